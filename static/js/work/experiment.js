// Free play: training with all its controls.
import { button } from "../dom.js";
import { edit } from "../edits.js";
import { toolsWith } from "../learning/options.js";
import { stepOnce } from "../learning/player.js";
import { hasLabels, restart } from "../learning/restart.js";
import { targetOfRow } from "../learning/rows.js";
import { settingsControls } from "../learning/settings.js";
import { leadTraining } from "../learning/training.js";
import { state } from "../store.js";

export { mount } from "../learning/training.js";

function showBackward() {
  const { doc } = state;
  const view = { ...doc.view, work: "backward", panels: ["target", "data"] };
  edit({ view, tools: toolsWith({ target: targetOfRow(doc, doc.x), back_stage: 0 }) });
}

/** @param {() => void} action */
const withLabels = (action) => () => hasLabels(state.doc) && action();

leadTraining(
  "experiment",
  [
    button("learn.once", withLabels(stepOnce), { name: "step" }),
    button("learn.restart", withLabels(restart), { name: "restart" }),
  ],
  [...settingsControls, button("learn.backward", showBackward, { name: "backward" })],
);
