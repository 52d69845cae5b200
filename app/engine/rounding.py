"""Make a sum that is zero on paper zero here too.

In binary floating point 0.1 + 0.2 - 0.3 is 5.6e-17, and a step function would fire on it.
So each sum gets a bound on its own rounding error, and a sum within that bound is zero. The
bound is relative to the terms: a sum that is truly tiny, such as 1e-20 * 1, is left alone.
"""

import numpy as np

from .activations import Array
from .features import expand
from .network import Layer, Network, Scaling

ROUNDOFF = 2.0**-53
"""The largest relative error of storing one decimal, or of one addition or multiplication."""

MOST_CARRIED = 1e-8
"""A worst-case bound multiplies from layer to layer though real errors do not. Without this
cap, relative to each output, it would swallow the true sums of a deep network."""


class PaperRule:
    """Follows one forward pass, and carries the bound on the error from layer to layer."""

    __slots__ = ("before", "carried", "depth")

    def __init__(self, network: Network, x: Array, layer_zero: Array) -> None:
        self.depth = 0
        self.carried: Array | None = None
        self.before: tuple[Layer, Array, Array] | None = None
        if network.scaling is not None:
            self.carried = error_of_scaling(expand(x, network.features), network.scaling)
            settle(layer_zero, self.carried)

    def apply(self, layer: Layer, inputs: Array, sums: Array) -> Array:
        if self.before is not None:
            compounded = self.depth > 1 and self.carried is not None
            self.carried = error_of_outputs(*self.before, inputs, compounded=compounded)
        error = error_of_sums(layer, inputs, self.carried)
        settle(sums, error)
        self.before = layer, sums, error
        self.depth += 1
        return sums


def leave_alone(layer: Layer, inputs: Array, sums: Array) -> Array:
    return sums


def settle(values: Array, error: Array) -> None:
    """Make zero whatever cannot be told from zero. From here on, that zero is exact."""
    zero = np.abs(values) <= error
    if np.count_nonzero(zero):
        values[zero] = error[zero] = 0.0


def error_of_scaling(features: Array, scaling: Scaling) -> Array:
    # A feature such as x1*x2 is rounded three times, and the offset once.
    uncertainty: Array = np.abs(features) * (3 * ROUNDOFF) + np.abs(scaling.offset) * ROUNDOFF
    return uncertainty * np.abs(scaling.scale)


def error_of_sums(layer: Layer, inputs: Array, carried: Array | None) -> Array:
    # Each term is stored twice and multiplied once, and there is one addition for each input.
    # Twice that covers the bias: in a sum near zero it is as large as the other terms together.
    uncertainty = np.abs(inputs) * (2 * (len(layer.weights) + 3) * ROUNDOFF)
    if carried is not None:
        uncertainty += 2 * carried
    error: Array = (np.abs(layer.weights).T @ uncertainty.T).T
    return error


def error_of_outputs(
    layer: Layer, sums: Array, error: Array, outputs: Array, *, compounded: bool
) -> Array | None:
    """What the next layer inherits: 4.2 - 4.1 is 0.1 only to 15 digits, even after a ReLU."""
    if not layer.h.piecewise_linear:
        return None
    error = error + ROUNDOFF * np.abs(sums)
    carried = np.abs(layer.h.backward(error, sums, outputs, layer.alpha_in_use))
    return np.minimum(carried, MOST_CARRIED * np.abs(outputs)) if compounded else carried
