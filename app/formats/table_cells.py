"""From a table's bytes or text to rows of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from app.engine.problem import Problem
from app.formats.table_numbers import readings

ENCODINGS = ["utf-8", "cp949", "cp1252"]
"""Tried in order, unless a byte-order mark says otherwise, as it does for UTF-16."""
DELIMITERS = "\t;|, "
"""In order of preference: a comma may be a decimal mark, and a space may be anything."""
SAMPLE_ROWS, SAMPLE_CHARACTERS = 60, 200_000
MEGABYTES, MOST_CELLS = 5, 500_000
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts rows: from 1, empty ones included."""
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def too_large() -> Problem:
    return Problem("table_too_large", limit=MOST_CELLS, megabytes=MEGABYTES)


def check_length(content: str | bytes) -> None:
    if len(content) > MEGABYTES * 2**20:
        raise too_large()


def decode(content: bytes) -> str:
    from bs4 import UnicodeDammit  # Slow to import, and few requests need it.

    check_length(content)
    if not content:
        raise Problem("table_empty")
    return UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup or ""


def split(text: str) -> tuple[list[Row], str]:
    """The rows that hold anything, and the delimiter."""
    check_length(text)
    if "\0" in text:
        raise Problem("table_not_text")
    text = unicodedata.normalize("NFC", text.translate(INVISIBLE))
    # Excel's own way to name the delimiter. It shows no row for this line.
    if named := re.match(r"sep=([\t;|,])[\t;|,]*(?:\r\n?|\n)", text):
        text, delimiter = text[named.end() :], named[1]
    else:
        sample = text[:SAMPLE_CHARACTERS]
        delimiter = max(DELIMITERS, key=lambda candidate: fit(sample, candidate))

    rows, cells = [], 0
    for row in read(text, delimiter):
        rows.append(row)
        cells += len(row.cells)
        if cells > MOST_CELLS:
            raise too_large()
    # np.savetxt begins its header with "# ", which would move every name along by one.
    if delimiter == " " and rows[0].cells[0] == "#" and len(rows[0].cells) > len(rows[-1].cells):
        del rows[0].cells[0]
    return rows, delimiter


def read(text: str, delimiter: str) -> Iterator[Row]:
    lines = (line.strip(" \r\n") + "\n" for line in io.StringIO(text, newline=None))
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True), start=1
        ):
            if not any(cells):
                continue
            if any(swallowed_rows(cell, delimiter) for cell in cells if "\n" in cell):
                raise Problem("table_quote", row=number)
            row = Row(number, [" ".join(cell.split()) for cell in cells])
            if any(row.cells):
                yield row
    except csv.Error:
        raise Problem("table_quote", row=number + 1) from None


def swallowed_rows(cell: str, delimiter: str) -> bool:
    """An open quotation mark runs on over whole rows, or up to the next row's own marks."""
    _, *whole_lines, last = cell.split("\n")
    return any(delimiter in line for line in whole_lines) or (delimiter in last and '"' in last)


def fit(sample: str, delimiter: str) -> tuple[bool, float]:
    """Whether `delimiter` makes columns of numbers, and what share of the cells they then are."""
    rows: list[Row] = []
    open_quote = False
    try:
        rows.extend(islice(read(sample, delimiter), SAMPLE_ROWS))
    except Problem:
        open_quote = True
    numeric = [row for row in rows if any(map(readings, row.cells))]
    cells = [cell for row in numeric for cell in row.filled]
    splits = 2 * sum(len(row.cells) > 1 for row in numeric) >= max(len(rows) - 5, len(rows) / 2, 1)
    if not splits:
        # If no delimiter fits, the one that met an open quotation mark has the most to say.
        return False, float(open_quote)
    share = sum(bool(readings(cell)) for cell in cells) / len(cells)
    # Commas serve only when no rarer delimiter does, and spaces only when nothing else does or
    # every comma then stands inside a number.
    inside = all(readings(c) and c[-1] != "," for row in rows for c in row.cells if "," in c)
    return True, share + {" ": -1 if inside else -2, ",": -1}.get(delimiter, 0)
