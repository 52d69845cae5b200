// Measurements taken inside the page. page.py adds this before the page's own scripts.

const frame = () => new Promise(requestAnimationFrame);

/** Resolves with the time at which an edge's signal next changes. */
const nextRedraw = () =>
  new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(document, {
      subtree: true,
      childList: true,
      attributeFilter: ["data-signal"],
    });
  });

const sliderOf = (field) =>
  document.querySelector(field).closest(".slider").querySelector("[type=range]");

function slide(slider, value) {
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Each different from the last. */
const sliderValue = (i) => (((i * 7) % 50) - 24.5) / 10;

window.measure = {
  /** From a slider's event to the picture's change, with the last edit painted beforehand. */
  async edits(field, count) {
    const times = [];
    for (let i = 0; i < count; i++) {
      await frame();
      await new Promise((wake) => setTimeout(wake, 25));
      const slider = sliderOf(field);
      const start = performance.now();
      slide(slider, sliderValue(i));
      const edge = document.querySelector('[data-edge="1:0:0"]');
      const before = edge.dataset.signal;
      let end;
      do end = await nextRedraw();
      while (edge.isConnected && edge.dataset.signal === before);
      times.push(end - start);
    }
    return times;
  },

  /** The least that any round trip takes from a page that was at rest. */
  async requests(count) {
    const times = [];
    for (let i = 0; i < count; i++) {
      await new Promise((wake) => setTimeout(wake, 30));
      const start = performance.now();
      await (await fetch("healthz")).json();
      times.push(performance.now() - start);
    }
    return times;
  },

  /** Frames a second, while a slider moves on every frame if one is named. */
  async frames(count, field) {
    const start = await frame();
    let end;
    for (let i = 0; i < count; i++) {
      if (field) slide(sliderOf(field), sliderValue(i));
      end = await frame();
    }
    return (1000 * count) / (end - start);
  },

  /** Drag x₁. Gives the frames on which its field lagged, and the wait after the last move. */
  async drag(count) {
    const field = 'input[name="x1"]';
    let lagged = 0;
    for (let i = 0; i < count; i++) {
      await frame();
      slide(sliderOf(field), i / 20);
      lagged += Number(document.querySelector(field).value) !== i / 20;
    }
    const start = performance.now();
    const input = () => Number(document.querySelector('[data-neuron="0:0"]').dataset.output);
    while (input() !== (count - 1) / 20) await nextRedraw();
    return [lagged, performance.now() - start];
  },
};
