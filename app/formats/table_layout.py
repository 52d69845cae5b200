"""Finding a table's header and examples among its titles, notes and totals."""

from collections import Counter
from dataclasses import dataclass

from app.engine.problem import Problem
from app.formats.table_cells import MOST_CELLS, Row, too_large
from app.formats.table_numbers import is_missing, readings

SUBTOTALS = frozenset({"subtotal", "소계"})
TOTALS = frozenset({"total", "totals", "grand total", "sum", "합계", "총계"})
AVERAGES = frozenset({"average", "mean", "평균"})
"""These can be grades too, so they count only at the end."""
MOST_TITLE_ROWS = 30


@dataclass(slots=True)
class Layout:
    names: list[str]
    """Empty for a column that has none."""
    rows: list[Row]
    """Each has one cell for each name."""
    skipped: list[int]
    has_header: bool


def lay_out(rows: list[Row], header: bool | None) -> Layout:
    counts = Counter(len(row.filled) for row in rows if any(map(readings, row.filled)))
    if not counts:
        raise Problem("table_empty")
    width = max(counts, key=lambda count: (counts[count], count))
    kept = [row for row in rows if not is_note(row, width)]
    start = None if header is False else find_header(kept, width, header)
    names = [] if start is None else kept[start].cells
    headings = [name for name in names if name]
    body = [row for row in kept[0 if start is None else start + 1 :] if row.filled != headings]
    body = without_totals(body[1:] if names and starts_with_units(body) else body)
    if not body:
        raise Problem("table_empty")

    check_lengths(body, names)
    lines = [names, *(row.cells for row in body)]
    used = sorted({i for cells in lines for i, cell in enumerate(cells) if cell})
    if len(used) * len(body) > MOST_CELLS:
        raise too_large()
    taken = {row.number for row in body} | (set() if start is None else {kept[start].number})
    return Layout(
        cells_at(names, used),
        [Row(row.number, cells_at(row.cells, used)) for row in body],
        [row.number for row in rows if row.number not in taken],
        start is not None,
    )


def numbers_in(row: Row) -> int:
    return sum(bool(readings(cell)) for cell in row.filled)


def is_note(row: Row, width: int) -> bool:
    """A title or a remark: one cell of words, or a comment with a # that is not a column's name."""
    first, *others = row.filled
    if first.startswith("# ") and len(others) + 1 != width:
        return True
    return width > 2 and not others and not readings(first)


def find_header(rows: list[Row], width: int, header: bool | None) -> int | None:
    """The fullest row of words before the examples begin."""
    above: list[Row] = []
    for row in rows[:MOST_TITLE_ROWS]:
        if numbers_in(row) and 2 * len(row.filled) > width:
            break
        above.append(row)
    fullness = [min(width, len(row.filled)) * (not numbers_in(row)) for row in above]
    if fullness and 2 * max(fullness) >= width:
        return fullness.index(max(fullness))
    if len(above) < len(rows) and header:
        return len(above)
    if len(above) + 1 < len(rows) and might_be_names(rows[len(above)], rows[len(above) + 1 :]):
        raise Problem("table_header", "header", row=rows[len(above)].number)
    return None


def might_be_names(row: Row, below: list[Row]) -> bool:
    """Names may be numbers too: years, or the 0, 1, 2 that pandas writes."""
    numbers = [cell for cell in row.filled if readings(cell)]
    if len(numbers) > 1 and all(cell.isdecimal() for cell in numbers):
        counting = numbers == [str(int(numbers[0]) + k) for k in range(len(numbers))]
        if counting and (len(numbers) > 2 or len(numbers) < len(row.filled)):
            return True
    return any(
        not is_missing(cell) and not readings(cell) and readings(under)
        for cell, under in zip(row.cells, below[0].cells, strict=False)
    )


def starts_with_units(rows: list[Row]) -> bool:
    """A row such as "cm, kg" under the header: words that are neither gaps nor anyone's label."""
    if len(rows) < 2 or numbers_in(rows[0]):
        return False
    words = set(rows[0].filled) - {"-"}
    return not any(map(is_missing, words)) and all(words.isdisjoint(row.cells) for row in rows[1:])


def without_totals(rows: list[Row]) -> list[Row]:
    """Drop totals and closing remarks. A word that also labels other rows is a class."""

    def word(row: Row) -> str:
        return row.filled[0].casefold().rstrip(":")

    lone = {first for first, count in Counter(map(word, rows)).items() if count == 1}
    totals = SUBTOTALS | (TOTALS & lone)
    kept = [row for row in rows if word(row) not in totals]
    while kept and word(last := kept[-1]) in lone:
        if word(last) not in AVERAGES and (len(last.filled) > 1 or numbers_in(last)):
            break
        kept.pop()
    return kept


def check_lengths(rows: list[Row], names: list[str]) -> None:
    def reach(cells: list[str]) -> int:
        return max((i + 1 for i, cell in enumerate(cells) if cell), default=0)

    usual = Counter(reach(row.cells) for row in rows).most_common(1)[0][0]
    # A header may end in unnamed columns, but then it has their empty cells.
    expected = max(reach(names), min(usual, len(names))) if names else usual
    for row in rows:
        if reach(row.cells) > expected:
            raise Problem("table_ragged", row=row.number, count=reach(row.cells), expected=expected)


def cells_at(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[i] if i < len(cells) else "" for i in columns]
