// An input to show a network with. It is made from the network alone, so it gives nothing away.
import { inputColumns, sizesOf, stepOf } from "./network.js";
import { round } from "./numbers.js";

/** Inputs as layer 0 gets them. All differ from zero, so that every edge carries something. */
const START = [1, 0.5, 0.8, 0.3];

/** A little above a column's mean, and whole if the column may hold nothing else. @param {number} mean @param {number} spread @param {number} start */
function typicalValue(mean, spread, start) {
  const decimals = -Math.round(Math.log10(stepOf([0, spread])));
  const value = round(mean + (start * spread) / 2, decimals);
  // Some value of every column lies within its deviation of its mean, both of which are rounded.
  const isNear = (/** @type {number} */ whole) => Math.abs(whole - mean) <= 1.1 * spread;
  return [round(value, 0), round(mean, 0)].find(isNear) ?? value;
}

/** @param {Network} network */
export function exampleInput(network) {
  const { features, scaling, layers, columns = [] } = network;
  const x = Array.from({ length: features ? 2 : sizesOf(network)[0] }, (_, i) => {
    const start = layers[0].activation === "step" ? 1 - (i % 2) : START[i % START.length];
    if (features || !scaling?.scale[i]) return start;
    return typicalValue(scaling.offset[i], 1 / Math.abs(scaling.scale[i]), start);
  });
  // A column of words holds just one of them: the commonest.
  for (const { words, first, end } of inputColumns(columns)) {
    const shares = scaling?.offset.slice(first, end) ?? [1];
    const commonest = first + shares.indexOf(Math.max(...shares));
    if (words) x.fill(0, first, end)[commonest] = words.length === 2 ? Number(shares[0] >= 0.5) : 1;
  }
  return x;
}
