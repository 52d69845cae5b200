// Has the browser save the site for use offline, and says under More how far that has come.
import { asset } from "../../core/boot.js";
import { translate } from "../../core/messages.js";
import { byId, html } from "../../ui/dom.js";

/** This very version. It asks nothing of the host, which may not answer. */
async function isKept() {
  const registration = await navigator.serviceWorker.getRegistration();
  const sample = await caches.match(asset("engine.json"), { ignoreVary: true });
  return sample && registration?.active && !registration.installing;
}

async function install() {
  const { serviceWorker } = navigator;
  const { installing } = await serviceWorker.register("offline.js", { updateViaCache: "none" });
  if (!installing) return serviceWorker.ready;
  return new Promise((resolve, reject) => {
    installing.onstatechange = () => {
      if (installing.state === "activated") resolve(installing);
      if (installing.state === "redundant") reject(new Error("Not installed"));
    };
  });
}

/** @param {Promise<unknown>} engineStarted The engine's own download goes first. */
export async function keepOffline(engineStarted) {
  const line = html("p", { id: "kept", class: "hint", "data-t": "engine.keeping" });
  byId("more").append(line);
  try {
    await engineStarted;
    if (!(await isKept())) await install();
    document.documentElement.dataset.offline = "ready";
    line.dataset.t = "engine.kept";
  } catch {
    // Plain HTTP, a private window or a frame may allow no service worker.
    line.dataset.t = "engine.notKept";
  }
  translate(line);
}
