// What every part that shows a run needs, set going once.
import { setView } from "../../core/edits.js";
import { placeOf } from "../../core/places.js";
import { state, subscribe, when } from "../../core/store.js";
import { button, byId } from "../../ui/dom.js";
import { keepRunsOverReload } from "./earlier.js";
import { loadChoices } from "./options.js";
import { startPlayer } from "./player.js";
import { startRestarts } from "./restart.js";
import { followRun, seenOfRun } from "./timeline.js";

let started = false;

/** A button that leads back to the run from Neuron, Matrix or Code. */
function offerWayBack() {
  const ownWork = () => placeOf(state.doc).step.view.work;
  const back = button("back.leave", () => setView({ work: ownWork() }), { name: "to-run" });
  byId("works").prepend(back);
  subscribe(
    when(
      (s) => [s.doc.view],
      ({ doc }) => {
        back.hidden = !["train", "experiment"].includes(ownWork()) || doc.view.work === ownWork();
      },
    ),
  );
}

export async function start() {
  await loadChoices();
  if (started) return;
  started = true;
  keepRunsOverReload(seenOfRun);
  subscribe(followRun);
  startPlayer();
  startRestarts();
  offerWayBack();
}
