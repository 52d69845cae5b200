// A pad to draw a digit on, above what its ink says.

import { edit } from "../../core/edits.js";
import { when } from "../../core/store.js";
import { button, html, set, svg } from "../../ui/dom.js";
import { bars } from "./bars.js";
import { clear, draw, drawingOf, setInk } from "./drawing.js";
import { evidence } from "./evidence.js";
import { hasFixedInk, INKS, inkOf, toolsWithInk } from "./ink.js";
import { samplesMenu } from "./samples.js";
import { paintDigit, takesDigits } from "./thumbnail.js";

export const fits = takesDigits;

/** @param {import("./raster.js").Stroke[]} strokes */
const pathOf = (strokes) =>
  strokes.map((stroke) => `M${stroke[0]}L${stroke.map((point) => point.join(" "))}`).join("");

function surface() {
  const [backdrop, lines] = [html("canvas"), svg("path")];
  const about = { class: "draggable pad", role: "img", "data-label": "pad.label" };
  const element = html("div", about, backdrop, svg("svg", { viewBox: "0 0 1 1" }, lines));
  element.addEventListener("pointerdown", (press) => draw(press, element));
  const paint = when(
    (s) => [s.doc.x, s.dark],
    ({ doc }) => {
      const { strokes, image } = drawingOf(doc);
      set(lines, { d: pathOf(strokes) });
      set(backdrop, { hidden: image ? null : "" });
      if (image) paintDigit(backdrop, image);
    },
  );
  return { element, draw: paint };
}

function inkMenu() {
  const options = Object.keys(INKS).map((value) =>
    html("option", { value, "data-t": `pad.ink.${value}` }),
  );
  const menu = html("select", { name: "ink", onchange: () => setInk(menu.value) }, ...options);
  const element = html("label", { class: "hint" }, html("span", { "data-t": "pad.ink" }), menu);
  const draw = when(
    ({ doc }) => [doc.x, doc.tools, doc.lesson],
    ({ doc }) => {
      set(element, { hidden: hasFixedInk(doc) ? "" : null });
      if (hasFixedInk(doc)) return;
      const name = inkOf(doc);
      menu.value = name;
      // What was read off the image is kept before the image changes.
      if (name !== doc.tools?.digits?.pixels) edit({ tools: toolsWithInk(doc, name) });
    },
  );
  return { element, draw };
}

/** @param {HTMLElement} root @returns {Draw} */
export function mount(root) {
  root.classList.add("only-controls");
  const [pad, ink, outputs, says] = [surface(), inkMenu(), bars(), evidence()];
  const samples = samplesMenu(pad.element);
  const bar = html(
    "div",
    { class: "bar" },
    html("span", { class: "hint", "data-t": "pad.title" }),
    button("pad.clear", clear, { name: "clear" }),
    samples.opener,
  );
  const paper = html("div", { class: "paper" }, bar, pad.element);
  const easel = html("div", { class: "easel" }, paper, samples.menu, ink.element, outputs.element);
  root.append(easel, says.element);
  return (state) => {
    // The panel stays until the next document has been answered.
    if (takesDigits(state.doc)) for (const part of [pad, ink, samples]) part.draw(state);
    for (const part of [outputs, says]) part.draw(state);
  };
}
