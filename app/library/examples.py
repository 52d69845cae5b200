"""The rows and labels that `train` learns from."""

from typing import Any

import numpy as np

from ..engine.columns import Column
from ..engine.learning.datasets import Dataset
from ..engine.problem import Problem
from ..formats.tables.examples import to_examples
from ..formats.tables.roles import assign
from .network import Network
from .rows import all_numbers, as_frame, as_table, places_of, rows_for, split_off, stacked
from .values import as_labels, as_numbers


def dataset(x: Any, y: Any, task: str | None, start: Network | None) -> Dataset:
    if y is None:
        raise Problem("missing", "y")
    frame = as_frame(x)
    if isinstance(y, str) and frame:
        if start is None or start.input_names is None:
            return from_table(frame, y, task)
        _, y = split_off(frame, y)
    labels, name = as_labels(y, "y"), getattr(y, "name", None)
    name = name if isinstance(name, str) else None
    if start and (frame is None or start.input_names):
        return Dataset(as_matrix(rows_for(start, x)), labels, task, output_name=name)
    if frame is None:
        return Dataset(as_matrix(as_numbers(x, "x")), labels, task, output_name=name)
    if all_numbers(frame):
        rows = as_matrix(stacked(frame))
        fills = np.median(rows, axis=0).tolist()
        columns = [Column(name, fill=fill) for name, fill in zip(frame, fills, strict=True)]
        return Dataset(rows, labels, task, list(frame), name, columns)

    if len(labels) != (count := next(iter(frame.values())).size):
        raise Problem("one_for_each_row", "y", count=len(labels), rows=count)
    table = as_table(frame)
    read = to_examples(table, assign(table, label=False, inputs=range(len(table.columns))))
    return Dataset(read.x, labels[places_of(read)], task, read.input_names, name, read.columns)


def from_table(frame: dict[str, Any], label: str, task: str | None) -> Dataset:
    """A whole table, read as a file is: ids and free text are left out."""
    table = as_table(frame)
    read = to_examples(table, assign(table, label=label), task=task)
    assert read.y is not None
    return Dataset(read.x, read.y, read.task, read.input_names, read.output_name, read.columns)


def as_matrix(rows: Any) -> Any:
    if rows.ndim == 1:
        raise Problem("row_expected", "x", 0, found=f"{rows[0]:g}")
    return rows.reshape(len(rows), -1)
