// What there is to choose from, and what the learning views keep in the document and so in a link.
import { call } from "../../core/calls.js";
import { edit } from "../../core/edits.js";
import { state } from "../../core/store.js";
import { INKS, inkOf } from "../digits/ink.js";

/**
 * @typedef {object} Options LearningState of app/service/tools/learning.py.
 * @property {string} data
 * @property {string} table
 * @property {number} seed
 * @property {string | number | null} [first_weights]
 * @property {number} classes
 * @property {number} noise
 * @property {number | null} [test_ratio]
 * @property {number | null} [train_rows]
 * @property {number[]} [ink] Not kept: it is the pad's.
 * @property {string} optimiser
 * @property {number} learning_rate
 * @property {number | null} [batch_size]
 * @property {number} l1
 * @property {number | null} l2
 * @property {number} pace
 * @property {"loss" | "accuracy"} chart
 * @property {number} rule_rate
 * @property {string} rule_step
 * @property {number[]} [rule_start]
 * @property {number} rule_frame
 * @property {number[] | null} [target]
 * @property {string} loss
 * @property {number} update_rate
 * @property {number} source
 * @property {string} back_step
 * @property {number} back_stage
 *
 * @typedef {object} Choices The reply of /api/learning-choices.
 * @property {string[]} data
 * @property {string[]} generated
 * @property {string[]} with_classes
 * @property {number} most_classes
 * @property {string[]} features
 * @property {Record<string, number>} learning_rates
 * @property {Record<string, number>} digit_rates
 * @property {Options} link_defaults
 */

/** Empty until `loadChoices`, which every learning part awaits in its `start`. */
export const choices = /** @type {Choices} */ ({});

/** @type {Promise<void> | undefined} */
let loading;

export function loadChoices() {
  loading ??= call("learning-choices", {}).then(
    (reply) => void Object.assign(choices, reply),
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** Every view asks in every frame of a replay, which changes neither the tools nor the input. */
let last = /** @type {{doc: Doc, options: Options} | undefined} */ (undefined);

/** @param {Doc} doc @returns {Options} */
export function optionsOf(doc) {
  if (last && last.doc.tools === doc.tools && last.doc.x === doc.x && last.doc.step === doc.step)
    return last.options;
  const options = { ...choices.link_defaults, ...doc.tools?.learning };
  if (options.data === "digits") options.ink = INKS[inkOf(doc)];
  if (choices.link_defaults) last = { doc, options };
  return options;
}

/** The document's tools after a change. @param {Partial<Options>} change */
export function toolsWith(change) {
  // Real data gets a penalty that suits it, unless one was chosen. Left out, l2 would mean 0.
  const suited = change.data && !choices.generated.includes(change.data) && { l2: null };
  return { ...state.doc.tools, learning: { ...suited, ...state.doc.tools?.learning, ...change } };
}

/** @param {Partial<Options>} change */
export const setOptions = (change) => edit({ tools: toolsWith(change) });
