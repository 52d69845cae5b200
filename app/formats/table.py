"""A user's table as inputs and labels. What is unclear is refused, naming the row."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from app.engine.activations import Array
from app.engine.problem import Problem
from app.formats.table_cells import split
from app.formats.table_layout import lay_out
from app.formats.table_numbers import is_missing, readings

COUNTER_NAMES = frozenset(
    {"", "#", "id", "no", "no.", "index", "row", "unnamed: 0", "번호", "순번"}
)
LONGEST_NAME = 200


@dataclass
class Column:
    index: int
    heading: str
    name: str
    cells: list[str]
    rows: list[int]

    @cached_property
    def readings(self) -> dict[str, dict[str, float]]:
        return {cell: readings(cell) for cell in set(self.cells)}

    @cached_property
    def is_text(self) -> bool:
        """A column of mostly numbers is a column of numbers with mistakes in it."""
        present = [cell for cell in self.cells if not is_missing(cell)]
        return not present or 2 * sum(bool(self.readings[cell]) for cell in present) < len(present)

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that some cell here cannot be read without."""
        sure = {mark for found in self.readings.values() if len(found) == 1 for mark in found}
        return set() if self.is_text else sure

    def refusal(self, kind: str, cell: str) -> Problem:
        row = self.rows[self.cells.index(cell)]
        return Problem(kind, row=row, column=self.name, index=self.index, found=cell[:40])

    def numbers(self, mark: str | None) -> Array:
        values = {}
        for cell in dict.fromkeys(self.cells):
            found = self.readings[cell]
            if not found:
                raise self.refusal("table_gap" if is_missing(cell) else "table_not_number", cell)
            if len(set(found.values())) == 1:
                values[cell] = next(iter(found.values()))
            elif mark:
                values[cell] = found[mark]
            else:
                raise self.refusal("table_decimal", cell)
        return np.array([values[cell] for cell in self.cells])

    def labels(self) -> NDArray[Any]:
        spellings: dict[str, str] = {}
        labels = []
        for cell in self.cells:
            # "-" is a gap, unless it is the opposite of a class called "+".
            if is_missing(cell) and not (cell == "-" and "+" in self.readings):
                raise self.refusal("table_gap", cell)
            # Different labels may have been reduced to the same replacement marks.
            if "\ufffd" in cell:
                raise self.refusal("table_garbled", cell)
            # Setosa is setosa, but the letter A need not be the letter a.
            key = normalize("NFKC", cell).casefold().removesuffix(".") if len(cell) > 2 else cell
            labels.append(spellings.setdefault(key, cell[:LONGEST_NAME]))
        return np.array(labels, object)


class Table:
    def __init__(
        self, text: str, *, header: bool | None = None, decimal: str | None = None
    ) -> None:
        rows, delimiter = split(text)
        layout = lay_out(rows, header)
        self.has_header, self.skipped_rows = layout.has_header, layout.skipped
        self.rows = [row.number for row in layout.rows]
        self.columns: list[Column] = []
        self.by_key: dict[int | str, Column] = {}
        for index, heading in enumerate(layout.names):
            name = heading[:LONGEST_NAME] or f"x{index + 1}"
            # A network finds its inputs by name, so no two columns may share one.
            if name in self.by_key:
                name = f"{name[: LONGEST_NAME - 10]} ({index + 1})"
            column = Column(index, heading, name, [r.cells[index] for r in layout.rows], self.rows)
            self.columns.append(column)
            self.by_key[index] = self.by_key[name] = column
        self.decimal = decimal or usual_mark(self.columns, delimiter)

    def column(self, key: int | str, *at: str | int) -> Column:
        if key in self.by_key:
            return self.by_key[key]
        choices = ", ".join(column.name for column in self.columns[:30])
        raise Problem("table_no_column", *at, found=str(key)[:40], choices=choices)

    def pick(self, keys: Sequence[int | str], field: str) -> list[Column]:
        return [self.column(key, field, place) for place, key in enumerate(keys)]

    def usable(self, leave_out: Sequence[Column]) -> list[Column]:
        unwanted = {column.index for column in leave_out}
        return [c for c in self.columns if c.index not in unwanted and not self.counts_rows(c)]

    def counts_rows(self, column: Column) -> bool:
        """Row numbers say nothing about an example, but in a sorted table they give it away."""
        named = self.has_header and column.heading.casefold() in COUNTER_NAMES
        whole = all(cell.isdecimal() for cell in column.cells)
        return named and whole and len(set(column.cells)) == len(column.cells)


def usual_mark(columns: list[Column], delimiter: str) -> str | None:
    """The decimal mark for cells such as 1,234, which can be read either way."""
    marks = set().union(*(column.decimal_marks for column in columns))
    if marks:
        return marks.pop() if len(marks) == 1 else None
    # Where the comma is the decimal mark, spreadsheets split cells by semicolons instead.
    commas = any("," in cell for c in columns if not c.is_text for cell in c.readings)
    return "." if delimiter == "," or not (commas or delimiter == ";") else None


def likely_label(columns: list[Column]) -> Column:
    """The last column of text whose words recur, as those of classes do, or else the last."""
    # A remark that is the same in every row tells nothing apart.
    telling = [c for c in columns if not (c.is_text and len(c.readings) == 1 and c.cells[0])]
    for column in reversed(telling):
        words = len(column.readings.keys() - {""})
        if column.is_text and 2 <= words <= max(2, len(column.cells) // 2):
            return column
    return (telling if len(telling) > 1 else columns)[-1]
