"""The forward pass: weigh, add, activate, one layer after another."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .activations import Array
from .features import expand
from .network import Layer, Network, Scaling, check_input
from .problem import Problem
from .rounding import PaperRule, leave_alone

BLOCK_VALUES = 200_000


@dataclass(slots=True)
class Trace:
    """Every number of one pass. With a batch, each array has one row for each row of x."""

    outputs: list[Array]
    """outputs[0] is layer 0, and outputs[-1] is y."""
    sums: list[Array]
    """sums[k] belongs to network.layers[k]: it is made from outputs[k] and gives outputs[k + 1]."""

    @property
    def y(self) -> Array:
        return self.outputs[-1]


@np.errstate(all="ignore")
def forward(network: Network, x: Array, *, as_on_paper: bool = True) -> Trace:
    """Send one row, or a batch of rows, through the network.

    `as_on_paper` treats a sum within rounding error of zero as zero; see rounding.py.
    """
    check_input(network, x)
    output = layer_zero(x, network.features, network.scaling)
    rounded = PaperRule(network, x, output).apply if as_on_paper else leave_alone
    trace = Trace([output], [])

    for number, layer in enumerate(network.layers, start=1):
        sums = rounded(layer, output, finite(weighted_sums(layer, output), number))
        output = layer.activate(sums)
        trace.sums.append(sums)
        trace.outputs.append(output if layer.h.bounded else finite(output, number))
    return trace


def layer_zero(x: Array, features: list[str] | None, scaling: Scaling | None) -> Array:
    columns = expand(x, features)
    if scaling is not None:
        columns = (columns - scaling.offset) * scaling.scale
    return x if columns is x else finite(columns, 0)


def weighted_sums(layer: Layer, inputs: Array) -> Array:
    """x @ W + b. Transposed twice, so that each neuron's values lie together in memory:
    NumPy is several times faster on a batch that way when the layers are narrow."""
    sums: Array = (layer.weights.T @ inputs.T).T
    sums += layer.bias
    return sums


@np.errstate(all="ignore", over="raise")
def signals(network: Network, trace: Trace) -> list[Array]:
    """What travels along each edge: signals[k][i, j] = output i of layer k * weights[i, j]."""
    edges: list[Array] = []
    try:
        for output, layer in zip(trace.outputs, network.layers, strict=False):
            # NumPy is fastest along the longest axis, which in a large batch is that of the rows.
            order: Literal["F", "C"] = "F" if output.size > layer.weights.size else "C"
            edges.append(np.multiply(output[..., None], layer.weights, order=order))
    except FloatingPointError:
        raise Problem("overflow", "x", layer=len(edges) + 1) from None
    return edges


def predict(network: Network, x: Array) -> Array:
    """y alone."""
    if x.ndim == 1:
        return forward(network, x).y
    return np.concatenate([forward(network, x[rows]).y for rows in blocks(network, len(x))])


def blocks(network: Network, row_count: int) -> list[slice]:
    """A batch's rows, a few at a time, so that a large one needs little memory."""
    size = max(1, BLOCK_VALUES // sum(network.sizes))
    return [slice(start, start + size) for start in range(0, row_count, size)]


def finite(values: Array, layer: int) -> Array:
    # A finite sum of squares proves every value finite, in a third of the time of asking.
    flat = values.ravel("K")
    if not (math.isfinite(flat.dot(flat)) or np.isfinite(flat).all()):
        raise Problem("overflow", "x", layer=layer)
    return values
