// Typesetting an equation again and again, as in a drag, without making its elements anew.
import { make, set, setText } from "../ui/dom.js";

/** @import {Attributes, Child} from "../ui/dom.js" */
/** @typedef {{tag: string, attributes: Attributes, children: Child[], element: Element}} Made */

/** While a recycler works: what it made last time, and what it has made so far. @type {{before: Made[], now: Made[]} | null} */
let run = null;

/** Whether the element needs at most a new text and new values. @param {Made} old @param {string} tag @param {Attributes} attributes @param {Child[]} children */
function fits(old, tag, attributes, children) {
  if (old.tag !== tag || old.children.length !== children.length) return false;
  for (const name in old.attributes) if (!(name in attributes)) return false;
  if (children.length === 1 && typeof children[0] === "string") return true;
  return children.every((child, i) => child === old.children[i]);
}

/** A new element or, inside a recycler, last time's. @param {string} space @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function obtain(space, tag, attributes, children) {
  const old = run?.before[run.now.length];
  let element;
  if (old && fits(old, tag, attributes, children)) {
    element = old.element;
    for (const name in attributes)
      if (attributes[name] !== old.attributes[name]) set(element, { [name]: attributes[name] });
    if (children[0] !== old.children[0]) setText(element, `${children[0]}`);
  } else element = make(document.createElementNS(space, tag), attributes, children);
  run?.now.push({ tag, attributes, children, element });
  return element;
}

/** Fills `holder` with what `typeset` gives, which must not alter an element once it is made. @param {Element} holder */
export function recycler(holder) {
  /** @type {Made[]} */
  let before = [];
  return (/** @type {() => Element[]} */ typeset) => {
    run = { before, now: [] };
    try {
      const children = typeset();
      const same = (/** @type {Element} */ child, /** @type {number} */ i) =>
        child === holder.children[i];
      if (children.length !== holder.children.length || !children.every(same))
        holder.replaceChildren(...children);
    } finally {
      [before, run] = [run.now, null];
    }
  };
}
