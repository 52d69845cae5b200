// A site with no server. Its lessons come with their answers, and all else waits for the engine.
import { boot } from "../../core/boot.js";
import { translate } from "../../core/messages.js";
import { Engine, throughWorkers } from "../../transports/worker.js";
import { byId, html } from "../../ui/dom.js";
import { preparedAnswer } from "./prepared.js";
import { progressBar } from "./progress.js";

/** @param {ServiceWorker} worker */
const activated = (worker) =>
  new Promise((resolve, reject) => {
    worker.onstatechange = () => {
      if (worker.state === "activated") resolve(worker);
      if (worker.state === "redundant") reject(new Error("Not installed"));
    };
  });

/** Says under More how far that has come. @param {Promise<unknown>} engineStarted It goes first. */
async function keepOffline(engineStarted) {
  const line = html("p", { id: "kept", class: "hint", "data-t": "engine.keeping" });
  byId("more").append(line);
  try {
    await engineStarted;
    const { serviceWorker } = navigator;
    const { installing } = await serviceWorker.register("offline.js", { updateViaCache: "none" });
    await (installing ? activated(installing) : serviceWorker.ready);
    document.documentElement.dataset.offline = "ready";
    line.dataset.t = "engine.kept";
  } catch {
    // Plain HTTP, a private window or a frame may allow no service worker.
    line.dataset.t = "engine.notKept";
  }
  translate(line);
}

/** @returns {Transport} */
export function workerTransport() {
  const progress = progressBar();
  const engine = new Engine(progress.show);
  const send = throughWorkers(engine);
  // The first call that needs the engine tries again, and says so if that fails too.
  const started = engine.start();
  started.catch(() => {});
  // A course platform's pages are not ours to keep.
  if (!boot.homework) keepOffline(started);
  return async (name, request, options) => {
    if (engine.ready) return send(name, request, options);
    // A package of homework holds no prepared answers.
    const content = !boot.homework && (await preparedAnswer(name, request));
    return content ? { status: 200, content } : progress.during(send(name, request, options));
  };
}
