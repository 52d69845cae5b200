// The theme, and its colours as numbers for edges and maps. They are defined once, in page.css.

import { state, update } from "../core/store.js";
import { html } from "../ui/dom.js";

const CLASS_COUNT = 10;

/** @param {"light" | "dark" | null} [chosen] null follows the system. */
export function setTheme(chosen = null) {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.onchange = () => setTheme();
  let theme = chosen;
  try {
    if (chosen) localStorage.setItem("neurontrace.theme", chosen);
    else theme = /** @type {any} */ (localStorage.getItem("neurontrace.theme"));
  } catch {
    // An embedded page may have no storage. The choice then lasts until it is closed.
  }
  const dark = theme ? theme === "dark" : prefersDark.matches;
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  update({ dark });
}

/** @type {Map<string, number[]>} */
const known = new Map();

/** [red, green, blue] of the custom property --NAME. @param {string} name */
export function colour(name) {
  const key = name + state.dark;
  if (!known.has(key)) {
    const probe = document.body.appendChild(html("i"));
    probe.style.color = `var(--${name})`;
    known.set(key, (getComputedStyle(probe).color.match(/[\d.]+/g) ?? []).map(Number));
    probe.remove();
  }
  return /** @type {number[]} */ (known.get(key));
}

/** @param {string} from @param {string} to @param {number} share */
export function blend(from, to, share) {
  const target = colour(to);
  return colour(from).map((start, i) => Math.round(start + (target[i] - start) * share));
}

/** The name of a sign's colour. An error has its own, which say what to do with a weight. @param {number} value @param {boolean} [backwards] */
export const signName = (value, backwards) =>
  value === 0 ? "zero" : (backwards ? ["lower", "raise"] : ["warm", "cool"])[Number(value < 0)];

/**
 * A share of the scale in steps too fine to see, so that a small change restyles few shapes.
 * Like the colour, they crowd near zero. Past the scale's end there is one more.
 * @param {number} share @param {boolean} small Whether the shape is, and needs fewer.
 */
export function stepped(share, small) {
  const steps = small ? 16 : 64;
  const step = Math.min(steps + 1, Math.ceil(steps * Math.sqrt(Math.abs(share))));
  return Math.sign(share) * (step / steps) ** 2;
}

/** Grey at zero, and its sign's full colour at the scale's end. @param {number} share From −1 to 1. @param {boolean} [backwards] */
export const signalColour = (share, backwards) =>
  `rgb(${blend("zero", signName(share, backwards), Math.min(1, Math.abs(share)) ** 0.4)})`;

/** The custom property of an output's own colour. @param {number} index */
export const classColour = (index) => `class${index % CLASS_COUNT}`;
