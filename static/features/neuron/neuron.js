// The selected neuron's arithmetic.

import { isPerceptron } from "../../core/network.js";
import { symbol } from "../../core/notation.js";
import { when, whenShown } from "../../core/store.js";
import { node, notated } from "../../math/mathml.js";
import { activationEquation, inputEquation, sumEquation } from "../../math/neuron.js";
import { equationSheet, latexButton } from "../../math/sheet.js";
import { html, patch } from "../../ui/dom.js";

/** @param {HTMLElement} root */
export function mount(root) {
  const badge = html("div", { class: "badge", "aria-hidden": true });
  const sheet = equationSheet("work.neuron");
  root.append(html("div", { class: "formula" }, badge, sheet), latexButton());
  const name = when(
    ({ shown: { doc } }) => [doc.view, doc.network.layers.length, isPerceptron(doc.network)],
    ({ shown: { doc } }) => {
      const [layer, index] = doc.view.selected;
      patch(badge, node("math", {}, notated(symbol(doc, "output", layer, index))));
    },
  );
  return whenShown((state) => {
    name(state);
    const [layer, index] = state.shown.doc.view.selected;
    if (layer === 0) patch(sheet, inputEquation(state, index));
    else patch(sheet, sumEquation(state, layer, index), activationEquation(state, layer, index));
  });
}
