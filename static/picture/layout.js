// Where everything in the picture goes. Lengths are pixels of a picture with 16-pixel type, which
// `zoom` then fits to the room. As many layers unfold as there is room for.
import { t } from "../core/messages.js";
import { neuronName } from "../core/notation.js";
import { clamp } from "../core/numbers.js";
import { imageShape, isGrid, isLarge, rawInputOf } from "./kinds.js";
import { nodesOf } from "./nodes.js";
import { inTwoLines, textWidth, widest } from "./text.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {import("./nodes.js").NodeBox} NodeBox
 * @typedef {{width: number, height: number, em: number, roomy: boolean}} Room
 *
 * @typedef {object} Column
 * @property {number} layer
 * @property {NodeBox[]} nodes
 * @property {string} tail What follows the outputs: "pour", "list" or "names".
 * @property {boolean} slides Whether each input has a slider under it.
 * @property {number} left
 * @property {number} width
 * @property {number} gap To the next column or, for the last, the width of its tail.
 * @property {number} stem From the column to its weights' tags.
 * @property {"all" | "some" | "none"} tags How many of the weights that leave it are written.
 * @property {{x: number, width: number, lines: string[][]}} heading Each line's strong and plain part.
 *
 * @typedef {ReturnType<typeof arrange>} Layout
 */

export const TAG_PITCH = 27;
export const [PAD, RAW, NAME_SIZE] = [280, 92, 15];
const USUAL_HEIGHT = 464;
const SMALLEST_ZOOM = 0.82;
/** The width of the inputs and one opened layer, which a phone shows at once. */
const PAGE = 476;

/** An input's name, on two lines if it is long and they have room. @param {string} name @param {NodeBox} node */
export const nameLines = (name, { height }) =>
  height > 34 && textWidth(name, NAME_SIZE) > 64 ? inTwoLines(name) : [name];

/** From the longest way to write a layer's heading to the shortest. @param {Shown} shown @param {number} layer */
function headingsOf({ doc, trace }, layer) {
  const { layers } = doc.network;
  const number = t("layer", { layer });
  const role = t(`role.${layer === 0 ? "input" : layer === layers.length ? "output" : "hidden"}`);
  const count = trace.layers[layer].output.length;
  const unit = layer === 0 && imageShape(doc.network) ? "pixels" : "neurons";
  const h = layer ? `${t(`activation.${layers[layer - 1].activation}`)} ▾` : "";
  const about = [isGrid(trace, layer) && t(`count.${unit}`, { count }), h]
    .filter(Boolean)
    .join(" · ");
  const named = `${number} · ${role}`;
  return [
    [[named, about && ` · ${about}`]],
    [
      [named, ""],
      ["", about],
    ],
    [
      [number, ""],
      ["", h],
    ],
  ];
}

/** @param {string[]} line */
export const lineWidth = ([strong, plain]) => textWidth(strong, 16) + textWidth(plain, 16, 400);

/** The least and the best width of a column. @param {import("./nodes.js").Plan} plan @param {number} layer @param {NodeBox[]} nodes */
function widthOf({ shown }, layer, nodes) {
  const digits = shown.doc.view.decimals === 4 ? 16 : 0;
  const card = nodes.find((node) => node.card);
  if (card?.radius) return [208 + digits, 284 + digits].map((width) => width * Number(card.card));
  if (card) return nodes.length === 1 ? [172 + digits, 244] : [150 + digits, 192];
  const disc = 2 * Math.max(0, ...nodes.map((node) => node.radius));
  if (!isGrid(shown.trace, layer) || !nodes.length) return [disc, disc];
  const image = imageShape(shown.doc.network);
  if (nodes.length === 1) return layer === 0 && image ? [120, 220] : [64, 110];
  return layer === 1 && image ? [disc + 96, disc + 104] : [100, 110];
}

/** The least and the best width of what follows the outputs. @param {Doc} doc @param {string} tail @param {number} names @param {number} count */
function tailWidth({ view }, tail, names, count) {
  const digits = view.decimals === 4 ? 40 : 0;
  if (tail === "pour")
    return [142 + digits + Math.max(names, 18), 190 + digits + Math.max(names, 36)];
  if (tail === "list") return [names + 224, names + 280];
  return count > 1 && view.neurons !== "bare"
    ? [names + (count > 5 ? 110 : 66), names + 140]
    : [names + 14, names + 30];
}

/** @param {Shown} shown @param {string[]} housed @param {Room} room @param {{zoom: number, all: boolean, way: number}} choice */
function arrange(shown, housed, room, { zoom, all, way }) {
  const { doc, trace } = shown;
  const { view, network } = doc;
  const last = network.layers.length;
  const [available, height] = [room.width / zoom, Math.max(200, room.height / zoom)];
  const top =
    (way ? 54 : 36) + (view.editing ? 32 : 0) + (network.scaling || isLarge(trace) ? 14 : 0);
  const span = height - top - 6;
  const focused =
    view.selected[0] > 0 || isLarge(trace) ? trace.explained : [1, trace.layers[1].shown[0]];
  const focus = view.neurons === "open" ? focused : [-1, -1];
  const largest = clamp(available / Math.max(3, last + 1) / 4.9, 19, last === 1 ? 46 : 39);
  const plan = { shown, housed, focus, all, top, span, largest, width: available };
  const planned = trace.layers.map((_, layer) => nodesOf(plan, layer));

  const inputs = planned[0].nodes.filter(({ index }) => typeof index === "number");
  const namesOf = (/** @type {NodeBox} */ node) =>
    nameLines(neuronName(doc, 0, Number(node.index)), node);
  const inputNames = Math.min(150, widest(inputs.flatMap(namesOf), NAME_SIZE));
  const raw = inputs.some(({ index }) => rawInputOf(network, Number(index)) !== undefined)
    ? RAW
    : 0;
  const pad = housed.includes("pad") ? PAD + (inputs.length ? 14 : 0) : 0;
  const lead = pad + raw + (inputs.length ? Math.max(inputNames + 14, 30) : 4 * Number(!pad));
  const outputs = trace.layers[last].shown;
  const outputNames = Math.min(
    150,
    widest(
      outputs.map((i) => neuronName(doc, last, i)),
      NAME_SIZE,
    ) + 3,
  );
  const tagWidth = textWidth(`× −0.${"0".repeat(view.decimals)}`, 14, 400) + 12;

  const wanted = planned.map(({ nodes, tail }, layer) => {
    const lines = headingsOf(shown, layer)[way];
    const heading = { x: 0, width: Math.max(...lines.map(lineWidth)), lines };
    const width = widthOf(plan, layer, nodes);
    if (layer === last)
      return {
        heading,
        width,
        tags: "none",
        gap: tailWidth(doc, tail, outputNames, outputs.length),
      };
    const [sources, targets] = [nodes, planned[layer + 1].nodes].map((each) =>
      each.filter((node) => node.radius || node.card),
    );
    const count = sources.length * targets.filter(({ index }) => index !== "b").length;
    const next = layer + 1 === (focus[0] > 0 ? focus[0] : view.selected[0]);
    const every = count * TAG_PITCH <= span && !isLarge(trace) && (all || next);
    const some = next && count && sources.length * (TAG_PITCH - 4) <= span;
    const tags = view.neurons === "bare" ? "none" : every ? "all" : some ? "some" : "none";
    // Headings and the Layers buttons need the columns some way apart.
    const apart =
      Math.max(view.editing ? Math.max(94, 79 / zoom) : 0, way === 2 ? heading.width + 14 : 0) -
      width[0];
    const gap = tags === "none" ? [40, nodes.length ? 120 : 56] : [tagWidth + 66, tagWidth + 166];
    return { heading, width, tags, gap: gap.map((each) => Math.max(each, apart)) };
  });
  const [least, best] = [0, 1].map((i) =>
    wanted.reduce((total, { width, gap }) => total + width[i] + gap[i], lead + 4),
  );
  const width = Math.max(available, least);
  const scrolls = width > available + 1;
  const ease = Math.min(1, (width - least) / (best - least));
  const fitted = (/** @type {number[]} */ [low, high]) => low + (high - low) * ease;
  const spare = Math.max(0, width - best);
  const wider = Math.min(spare / last, 130);
  const margin = (spare - wider * last) / 2;

  let left = lead + margin;
  const columns = planned.map((each, layer) => {
    const { heading, tags } = wanted[layer];
    const [own, gap] = [
      fitted(wanted[layer].width),
      fitted(wanted[layer].gap) + (layer < last ? wider : 0),
    ];
    const over =
      layer === 0 && pad
        ? [margin, left + own]
        : [
            left,
            left +
              own +
              (layer === last && each.tail !== "names" && !(scrolls && own > 0) ? gap : 0),
          ];
    heading.x = clamp(
      (over[0] + over[1]) / 2,
      heading.width / 2 + 2,
      width - heading.width / 2 - 2,
    );
    const stem = isLarge(trace) ? 18 : clamp((gap - tagWidth - 70) * 0.45, 18, 54);
    const column = /** @type {Column} */ ({
      ...each,
      layer,
      left,
      width: own,
      gap,
      stem,
      tags,
      heading,
    });
    left += own + gap;
    return column;
  });
  const clear = columns.slice(1).every(({ heading: b }, i) => {
    const a = columns[i].heading;
    return b.x - a.x > (a.width + b.width) / 2 + 14;
  });

  return {
    zoom,
    width,
    height,
    top,
    span,
    margin,
    least,
    scrolls,
    clear,
    focus,
    columns,
    housed,
    raw,
    inputNames,
    outputNames,
    tagWidth,
  };
}

/** @param {Column} column */
export const isPartlyOpen = ({ nodes }) =>
  nodes.some(({ card }) => card) &&
  nodes.some(({ card, index }) => !card && typeof index === "number");

/** @param {Shown} shown @param {string[]} housed @param {Room} room */
export function layOut(shown, housed, room) {
  const smallest = Math.min(SMALLEST_ZOOM, room.em / 17, Math.max(0.74, room.width / PAGE));
  const tall = clamp(room.height / USUAL_HEIGHT, smallest, 2);
  /** The largest picture that fits the width, with the longest headings that stay apart. @param {boolean} all */
  function fit(all) {
    const at = (/** @type {number} */ zoom, way = 0) =>
      arrange(shown, housed, room, { zoom, all, way });
    let layout = at(tall);
    let zoom = clamp(room.width / (layout.least * 1.08), smallest, tall);
    if (zoom < tall) layout = at(zoom);
    // Smaller type is a fair price for opening every neuron.
    if (all && layout.columns.some(isPartlyOpen) && zoom > smallest) {
      const small = at(Math.max(smallest, zoom * 0.85));
      if (!small.columns.some(isPartlyOpen)) [layout, zoom] = [small, small.zoom];
    }
    for (let way = 1; way < 3 && !layout.clear; way++) layout = at(zoom, way);
    return layout;
  }
  const whole = fit(true);
  if (!whole.scrolls) return whole;
  const folded = fit(false);
  // A phone scrolls in any case, and then goes from one unfolded layer to the next.
  return folded.scrolls && shown.doc.network.layers.length < 4 ? whole : folded;
}

/** Where a node's disc is centred. @param {Column} column @param {NodeBox} node @returns {Point} */
export function discOf({ left, width, nodes }, { index, card, radius, y }) {
  if (card) return { x: left + width - radius - 6 * card, y };
  // Beside a card, discs keep to its left edge, so that no edge has to pass under it.
  const carded = nodes.some((node) => node.card);
  if (carded && index !== "b") return { x: left + (radius || 40), y };
  const flush = carded || nodes.some((node) => node.index === "grid");
  return { x: flush ? left + width - radius : left + width / 2, y };
}
