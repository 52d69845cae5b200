// Measuring and writing the picture's text. Users' fonts differ, so no width is assumed.
import { set, setText, svg } from "../ui/dom.js";

/** @type {{ruler?: CanvasRenderingContext2D | null, family?: string, widths: Map<string, number>}} */
const known = { widths: new Map() };

/** @param {string} words @param {number} [size] In pixels. @param {400 | 600} [weight] */
export function textWidth(words, size = 16, weight = 600) {
  // The page's digits are all of one width, so few texts need measuring.
  const sample = words.replace(/\d/g, "0");
  let width = known.widths.get(weight + sample);
  if (width === undefined) {
    known.ruler ??= document.createElement("canvas").getContext("2d");
    const ruler = /** @type {CanvasRenderingContext2D} */ (known.ruler);
    known.family ??= getComputedStyle(document.body).fontFamily;
    ruler.font = `${weight} 100px ${known.family}`;
    width = ruler.measureText(sample).width / 100;
    known.widths.set(weight + sample, width);
  }
  return width * size;
}

/** @param {string} words @param {number} room @param {number} [size] */
export function shortened(words, room, size) {
  let letters = [...words];
  while (letters.length > 2 && textWidth(letters.join(""), size) > room + 1) {
    letters = [...letters.slice(0, -2), "…"];
  }
  return letters.join("");
}

/** @param {string[]} lines @param {number} [size] */
export const widest = (lines, size) => Math.max(0, ...lines.map((line) => textWidth(line, size)));

/** A name broken where that leaves it narrowest. @param {string} name */
export function inTwoLines(name) {
  const breaks = [...name.matchAll(/(?<=.)[ _](?=.)/g)].map(({ index }) => [
    name.slice(0, index),
    name.slice(index + 1),
  ]);
  return breaks.reduce((best, lines) => (widest(lines) < widest(best) ? lines : best), [name]);
}

/** @param {string} kind @param {number} x @param {number} y @param {(Node | string)[]} content */
export const text = (kind, x, y, ...content) => svg("text", { class: kind, x, y }, ...content);

/** Write in smaller type rather than spill out. @param {Element} element @param {string} words @param {number} size @param {number} room */
export function writeWithin(element, words, size, room) {
  setText(element, words);
  if (words) set(element, { "font-size": Math.min(size, room / textWidth(words, 1)).toFixed(1) });
}

/** A rounded box by its centre. @param {string} kind @param {number[]} box x, y, width, height, radius */
export const pill = (kind, [x, y, width, height, rx = height / 2]) =>
  svg("rect", { class: kind, x: x - width / 2, y: y - height / 2, width, height, rx });

/** Path data, as in d`M${x} ${y}`, with numbers to a tenth. @param {TemplateStringsArray} parts @param {number[]} numbers */
export const d = (parts, ...numbers) =>
  numbers.reduce((path, number, i) => path + Math.round(number * 10) / 10 + parts[i + 1], parts[0]);

/** Slow at both ends. @param {number} share From 0 to 1. */
export const eased = (share) => share * share * (3 - 2 * share);

/** How far `share` is from one mark to another, from 0 to 1. @param {number} share @param {number} from @param {number} to */
export const between = (share, from, to) => Math.min(1, Math.max(0, (share - from) / (to - from)));
