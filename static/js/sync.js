// Keeps state.shown up with state.doc. One request is out at a time and the next asks for the
// newest document, so replies cannot cross and a drag never builds a queue.
import { asNotice, postNetwork, Refusal } from "./api.js";
import { boot } from "./boot.js";
import { hasMap, isGate, parameterCount, rangeOf } from "./network.js";
import { state, update, when } from "./store.js";

const RETRY_MS = 1000;
const CALM_MS = 300;

/** Changes to the network since it was last left alone. */
let changes = 0;
let calming = 0;

const countChanges = when(
  ({ doc }) => [doc.network],
  () => {
    changes++;
    clearTimeout(calming);
    calming = setTimeout(() => {
      changes = 0;
      update({});
    }, CALM_MS);
  },
);

/** The map's width in pixels. @param {Network} network */
function mapSize(network) {
  // A large network's map is most of the server's work, so it is rough until the weights rest.
  if (parameterCount(network) > 100) return state.playing && changes ? 48 : changes > 1 ? 32 : 64;
  // A step's boundary is sharp, and shows the pixels that a smooth one hides.
  return network.layers.some((layer) => layer.activation === "step") ? 128 : 64;
}

/** @param {Doc} doc */
function requestFor(doc) {
  const { network, x, view } = doc;
  const wants = (/** @type {string[]} */ ...names) => names.some((n) => view.panels.includes(n));
  const size = mapSize(network);
  const plane =
    hasMap(doc) && wants("map", "hidden", "data")
      ? { x1: rangeOf(doc, 0), x2: rangeOf(doc, 1), size, hidden: wants("hidden") }
      : undefined;
  const corners = isGate(doc) && wants("truth", "space");
  return { network, x, selected: view.selected, corners, plane };
}

/** @typedef {ReturnType<typeof requestFor>} ViewRequest */

/** @param {ViewRequest} a @param {ViewRequest | null} b */
const samePlane = (a, b) =>
  a.network === b?.network && JSON.stringify(a.plane) === JSON.stringify(b.plane);

/** @param {ViewRequest} a @param {ViewRequest | null} b */
const same = (a, b) =>
  samePlane(a, b) && a.x === b?.x && a.corners === b.corners && `${a.selected}` === `${b.selected}`;

/** @type {ViewRequest | null} */
let answered = null;
/** @type {ViewRequest | null} */
let refused = null;
let waiting = false;

/** The trace of a document, for a first picture that the page did not come with. @param {Doc} doc */
export const traceOf = (doc) => postNetwork("api/view", requestFor(doc), 30);

/** @type {Draw} */
export function sync({ doc, epoch, shown, trouble }) {
  countChanges(state);
  const request = requestFor(doc);
  // The page came with its first trace, and perhaps with that trace's map.
  if (shown.trace === boot.trace)
    answered ??= { ...requestFor(shown.doc), corners: false, plane: boot.plane };
  if (same(request, answered)) {
    if (shown.doc !== doc || shown.epoch !== epoch) update({ shown: { ...shown, doc, epoch } });
    if (trouble) update({ trouble: null });
    refused = null;
  } else if (!waiting && !same(request, refused)) {
    ask(request, doc, epoch);
  }
}

/** @param {ViewRequest} request @param {Doc} doc @param {number} epoch */
async function ask(request, doc, epoch) {
  waiting = true;
  const keepPlane = samePlane(request, answered);
  /** @type {Partial<State>} */
  const change = {};
  try {
    /** @type {Trace} */
    const trace = await postNetwork(
      "api/view",
      keepPlane ? { ...request, plane: undefined } : request,
    );
    if (keepPlane) trace.plane = state.shown.trace.plane;
    change.trouble = refused = null;
    // A reply for a picture that has since been replaced is of no use.
    if (epoch === state.epoch) {
      answered = request;
      change.shown = { doc, trace, epoch };
    }
  } catch (error) {
    change.trouble = asNotice(error);
    if (error instanceof Refusal && error.status < 500) refused = request;
    else {
      update(change);
      // Spread out, so that a whole class does not come back at the same instant.
      await new Promise((wake) => setTimeout(wake, RETRY_MS * (1 + Math.random() / 2)));
    }
  }
  waiting = false;
  update(change);
}
