"""Networks and requests drawn from a seed."""

from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

Body = dict[str, Any]

SMALL = [2, 2, 3]
DEEP = [2, 8, 8, 8, 8, 8, 8, 1]
DIGITS = [784, 100, 10]


def network(rng: Generator, sizes: list[int], hidden: str = "sigmoid") -> Body:
    layers = [
        {
            "weights": rng.normal(0, rows**-0.5, (rows, columns)),
            "bias": rng.normal(0, 0.5, columns),
            "activation": hidden,
        }
        for rows, columns in pairwise(sizes)
    ]
    layers[-1]["activation"] = "softmax" if sizes[-1] > 1 else "sigmoid"
    return {"layers": layers}


def inputs(rng: Generator, width: int, rows: int = 1) -> np.ndarray:
    return rng.uniform(-3, 3, width if rows == 1 else (rows, width))


def two_layer(rng: Generator, sizes: list[int], rows: int = 1) -> Body:
    first, second = network(rng, sizes)["layers"]
    return {
        "x": inputs(rng, sizes[0], rows),
        "W1": first["weights"],
        "b1": first["bias"],
        "W2": second["weights"],
        "b2": second["bias"],
    }


def as_npz(arrays: Body) -> bytes:
    np.savez(file := BytesIO(), **arrays)
    return file.getvalue()


def forward(rng: Generator, sizes: list[int], rows: int = 1, detail: str = "signals") -> Body:
    return {"network": network(rng, sizes), "x": inputs(rng, sizes[0], rows), "detail": detail}


def largest(rng: Generator) -> Body:
    """Near the default limits on bytes, values, parameters, work and reply, all at once."""
    body = forward(rng, [400, 1050, 540], rows=2000, detail="output")
    return body | {"x": body["x"].round(10)}


def edit(rng: Generator, sizes: list[int]) -> Body:
    """What the page sends to /api/view while a weight keeps changing, so that it needs new maps."""
    parameters = sum((rows + 1) * columns for rows, columns in pairwise(sizes))
    size = 32 if parameters > 100 else 64
    return {
        "network": network(rng, sizes, "sigmoid" if sizes == SMALL else "tanh"),
        "x": inputs(rng, 2),
        "selected": [1, 0],
        "most": 10,
        "plane": {"x1": [-3, 3], "x2": [-3, 3], "size": size, "hidden": True},
    }
