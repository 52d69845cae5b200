// Panels and worked views load when a document first names them. Each is a module that exports
// `mount(root)`, which returns its Draw, and perhaps `fits(doc)`.
import { partIfHere } from "../core/loading.js";
import { translateAll } from "../core/messages.js";
import { changes, subscribe } from "../core/store.js";
import { byId, html, set } from "./dom.js";

/** @typedef {{mount: (root: HTMLElement) => Draw, fits?: (doc: Doc) => boolean}} Part */
/** @typedef {{name: string, root: HTMLElement, part?: Part, draw?: Draw}} Slot */

/**
 * @param {HTMLElement} holder @param {string} folder
 * @param {(state: State) => string[]} namesIn @param {string} kind The roots' class.
 * @returns {Draw}
 */
function slots(holder, folder, namesIn, kind) {
  /** @type {Map<string, Slot>} */
  const known = new Map();

  /** @param {string} name */
  function slotFor(name) {
    const slot = known.get(name) ?? {
      name,
      root: html("div", { class: kind, [`data-${folder}`]: name }),
    };
    known.set(name, slot);
    slot.part ??= partIfHere(`${folder}/${name}`);
    return slot;
  }

  /** @param {Slot[]} open @param {boolean} busy @param {State} state */
  function arrange(open, busy, { housed = [] }) {
    set(holder, { "aria-busy": busy });
    for (const slot of known.values()) if (!open.includes(slot)) slot.root.remove();
    for (const inside of [true, false]) {
      const parent = inside ? byId("housed") : holder;
      const here = open.filter(({ name }) => housed.includes(name) === inside);
      for (const [i, { root }] of here.entries()) {
        // A panel that was put away has missed any change of language.
        if (!root.isConnected) translateAll(root);
        // Only what is out of place moves, since moving an element takes its focus away.
        if (parent.children[i] !== root) parent.insertBefore(root, parent.children[i] ?? null);
      }
    }
  }

  const isRearranged = changes();
  return (state) => {
    const { doc } = state.shown;
    const wanted = [...new Set(namesIn(state))].map(slotFor);
    const open = wanted.filter(({ part }) => part && (part.fits?.(doc) ?? true));
    const busy = wanted.some(({ part }) => !part);
    if (isRearranged([busy, state.housed, ...open])) arrange(open, busy, state);
    for (const slot of open) {
      slot.draw ??= slot.part?.mount(slot.root);
      slot.draw?.(state);
    }
  };
}

/** @param {State} state */
const workIn = ({ shown: { doc } }) => (doc.view.work === "none" ? [] : [doc.view.work]);

/** An opened neuron shows its own curve, and those that `state.housed` names go into the drawing. @param {State} state */
const panelsIn = ({ shown: { doc } }) =>
  doc.view.panels.filter((name) => name !== "curve" || doc.view.neurons !== "open");

export function startSlots() {
  subscribe(slots(byId("work"), "work", workIn, "work"));
  subscribe(slots(byId("side"), "panels", panelsIn, "card panel"));
}
