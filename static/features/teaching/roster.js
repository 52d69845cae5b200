// A class list as it is pasted: one student to a line, perhaps in a spreadsheet's columns.

export const MOST_STUDENTS = 300;
const LONGEST_NAME = 100;
/** As a spreadsheet writes a cell that holds a comma, a quote or a line break. */
const QUOTED_CELL = /(?<=^|[\t,;] *)"((?:[^"]|"")*)"(?= *(?:$|[\t,;]))/gm;
const BETWEEN_CELLS = /[\s,;]+/g;
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\ufeff]/g;

/** Namesakes are numbered, so that each has her own sheet and her own row of the key. @param {string} pasted */
export function namesIn(pasted) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return pasted
    .normalize("NFC")
    .replace(INVISIBLE, "")
    .replace(QUOTED_CELL, (_, cell) => cell.replaceAll('""', '"').replaceAll("\n", " "))
    .split("\n")
    .map((line) => line.replace(BETWEEN_CELLS, " ").trim())
    .filter(Boolean)
    .map((line) => {
      const name = [...line].slice(0, LONGEST_NAME).join("");
      const count = (seen.get(name) ?? 0) + 1;
      seen.set(name, count);
      return count > 1 ? `${name} (${count})` : name;
    });
}
