// A whole layer in a dialog: each neuron's output, what it sends to the explained sum and, after an
// image, what it looks for. Pressing one selects it.
import { setView } from "../../core/edits.js";
import { t } from "../../core/messages.js";
import { neuronName } from "../../core/notation.js";
import { clamp, signed } from "../../core/numbers.js";
import { isRevealed } from "../../core/stages.js";
import { state } from "../../core/store.js";
import { signName } from "../../picture/colours.js";
import { formatOutput } from "../../picture/disc.js";
import { imageShape } from "../../picture/kinds.js";
import { button, html } from "../../ui/dom.js";
import { largestOf } from "./cells.js";
import { paintWeights } from "./tiles.js";

/** The list is one tab stop, and arrows move within it. @param {KeyboardEvent} event @param {HTMLElement[]} cells */
export function moveFocus(event, cells) {
  const topOf = (/** @type {Element} */ cell) => cell.getBoundingClientRect().top;
  const across = cells.filter((cell) => topOf(cell) === topOf(cells[0])).length;
  const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!stride) return;
  event.preventDefault();
  const from = cells.indexOf(/** @type {HTMLElement} */ (event.target));
  const next = cells[clamp(from + stride, 0, cells.length - 1)];
  cells[from].tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

/** @param {number} layer */
export function open(layer) {
  const { doc, trace } = state.shown;
  const { decimals, selected } = doc.view;
  const { output } = trace.layers[layer];
  const tiled = layer === 1 && imageShape(doc.network);
  const [next, to] = trace.explained;
  const sends = next === layer + 1 && isRevealed(state, "sum", next, to);
  const full = largestOf(output) || 1;
  const first = selected[0] === layer ? selected[1] : 0;
  const cells = output.map((value, index) => {
    const known = isRevealed(state, "output", layer, index);
    const level = html("i");
    level.style.width = `${known ? (100 * Math.abs(value)) / full : 0}%`;
    const onclick = () => {
      dialog.close();
      setView({ selected: [layer, index] });
    };
    const signal = trace.incoming[index];
    return html(
      "button",
      {
        type: "button",
        class: known && !value ? "silent" : null,
        tabindex: index === first ? 0 : -1,
        onclick,
      },
      html("small", {}, neuronName(doc, layer, index)),
      tiled && paintWeights(html("canvas"), doc.network, index),
      html("b", {}, known ? formatOutput(value, decimals) : "?"),
      level,
      sends && signal !== 0 && html("span", { class: signName(signal) }, signed(signal, decimals)),
    );
  });
  const title = `${t("layer", { layer })} · ${t("count.neurons", { count: output.length })}`;
  const hint = sends ? t("large.sends", { name: neuronName(doc, next, to) }) : t("large.choose");
  const dialog = html(
    "dialog",
    { id: "layer", "aria-label": title, onclose: () => dialog.remove() },
    html(
      "div",
      { class: "bar" },
      html("h2", {}, title),
      html("p", { class: "hint" }, hint),
      button("close", () => dialog.close()),
    ),
    html("div", { class: "neurons", onkeydown: (event) => moveFocus(event, cells) }, ...cells),
  );
  document.body.append(dialog);
  dialog.showModal();
  cells[first].focus();
}
