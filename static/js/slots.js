// Panels and worked views load when a document first names them. Each is a module in panels/ or
// work/ that exports `mount(root)`, which returns its Draw, and perhaps `fits(doc)`.
import { byId, html, set } from "./dom.js";
import { translateAll } from "./i18n.js";
import * as curve from "./panels/curve.js";
import * as inputs from "./panels/inputs.js";
import * as map from "./panels/map.js";
import { reportNotLoaded, update } from "./store.js";
import * as neuron from "./work/neuron.js";

/** @typedef {{mount: (root: HTMLElement) => Draw, fits?: (doc: Doc) => boolean}} Part */

/** The home page opens with these, so they come with the controls. @type {Record<string, Part>} */
const COMMON = {
  "panels/curve": curve,
  "panels/inputs": inputs,
  "panels/map": map,
  "work/neuron": neuron,
};

/** @param {string} path Such as "work/matrix". @returns {Promise<Part>} */
export const loadPart = async (path) => COMMON[path] ?? import(`./${path}.js`);

/**
 * @param {HTMLElement} holder @param {string} folder
 * @param {(view: View) => string[]} namesIn @param {string} kind The roots' class.
 * @returns {Draw}
 */
function slots(holder, folder, namesIn, kind) {
  /** @type {Map<string, {root: HTMLElement, part?: Part, draw?: Draw}>} */
  const known = new Map();

  /** @param {string} name */
  function slotFor(name) {
    let slot = known.get(name);
    if (!slot) {
      const made = { root: html("div", { class: kind, [`data-${folder}`]: name }) };
      slot = made;
      known.set(name, made);
      loadPart(`${folder}/${name}`).then((part) => {
        Object.assign(made, { part });
        update({});
      }, reportNotLoaded);
    }
    return slot;
  }

  return (state) => {
    const { doc } = state.shown;
    const wanted = [...new Set(namesIn(doc.view))].map(slotFor);
    set(holder, { "aria-busy": wanted.some(({ part }) => !part) });
    const open = wanted.filter(({ part }) => part && (part.fits?.(doc) ?? true));
    for (const slot of known.values()) if (!open.includes(slot)) slot.root.remove();
    for (const [i, slot] of open.entries()) {
      // A panel that was put away has missed any change of language.
      if (!slot.root.isConnected) translateAll(slot.root);
      // Only what is out of place moves, since moving an element takes its focus away.
      if (holder.children[i] !== slot.root)
        holder.insertBefore(slot.root, holder.children[i] ?? null);
      slot.draw ??= slot.part?.mount(slot.root);
      slot.draw?.(state);
    }
  };
}

export const panels = slots(byId("side"), "panels", (view) => view.panels, "card panel");
export const work = slots(byId("work"), "work", (v) => (v.work === "none" ? [] : [v.work]), "work");
