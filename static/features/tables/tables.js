// The user's tables. A document holds only a table's tag, so a link gives away none of its rows.
// They are kept in the browser, where a reload finds them again.

import { newId } from "../../core/link.js";
import { update } from "../../core/store.js";
import { keepTable, keptTable } from "../address/kept.js";

/**
 * @typedef {object} Table These two parts of /api/table's reply.
 * @property {{x: number[][], input_names: string[], columns?: Network["columns"], y?: (number | string)[], task?: "classification" | "regression"}} data
 * @property {number[]} rows
 */

/** By tag. null for one that this browser turned out not to have. */
export const tables = /** @type {Map<string, Table | null>} */ (new Map([["", null]]));

/** Returns its tag. @param {Table} table */
export function addTable(table) {
  const tag = newId();
  tables.set(tag, table);
  keepTable(tag, table).catch(() => update({ notice: { key: "table.cannotKeep" } }));
  return tag;
}

/** @param {string} tag */
export async function findTable(tag) {
  if (!tables.has(tag)) {
    tables.set(tag, (await keptTable(tag)) ?? null);
    update({});
  }
  return tables.get(tag);
}
