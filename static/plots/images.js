// Painting the server's one-byte images onto a canvas.

import { state } from "../core/store.js";
import { blend, classColour } from "../picture/colours.js";

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Int8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @type {Map<string, Uint32Array>} */
const ramps = new Map();

/** 128 packed pixels from the card's colour towards a named one. @param {string} name @param {number} depth @param {(share: number) => number} curve */
function ramp(name, depth, curve = (share) => share) {
  const key = `${name} ${depth} ${state.dark}`;
  if (!ramps.has(key)) {
    const shades = Array.from({ length: 128 }, (_, i) => [
      ...blend("soft", name, depth * curve(i / 127)),
      255,
    ]);
    ramps.set(key, new Uint32Array(new Uint8Array(shades.flat()).buffer));
  }
  return /** @type {Uint32Array} */ (ramps.get(key));
}

/** A level past the end of the shades, whose pixel is left clear. */
export const CLEAR = -128;

/** Warm above zero and cool below. @param {Int8Array} levels @param {number} [depth] */
export function bySign(levels, depth = 0.6) {
  const [warm, cool] = [ramp("warm", depth), ramp("cool", depth)];
  const pixels = new Uint32Array(levels.length);
  for (let i = 0; i < levels.length; i++)
    pixels[i] = levels[i] < 0 ? cool[-levels[i]] : warm[levels[i]];
  return pixels;
}

/** The winning output's colour, paler where it barely wins. @param {Int8Array} winners @param {Int8Array} leads */
export function byWinner(winners, leads) {
  /** @type {Uint32Array[]} */
  const colours = [];
  const pixels = new Uint32Array(leads.length);
  for (let i = 0; i < leads.length; i++) {
    colours[winners[i]] ??= ramp(
      classColour(winners[i]),
      0.52,
      (lead) => 0.15 + 0.85 * Math.tanh(2.2 * lead),
    );
    pixels[i] = colours[winners[i]][leads[i]];
  }
  return pixels;
}

/** @param {HTMLCanvasElement} canvas @param {number} width @param {Uint32Array<ArrayBuffer>} pixels Row by row. */
export function paintImage(canvas, width, pixels) {
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
  const { height } = image;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  // A software canvas: for images this small, the trip to the GPU costs more than the drawing.
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
}

/** @param {HTMLCanvasElement} canvas @param {Plane} plane */
export function paintPlane(canvas, { size, level, winner }) {
  const levels = bytesOf(level);
  paintImage(canvas, size, winner ? byWinner(bytesOf(winner), levels) : bySign(levels));
}
