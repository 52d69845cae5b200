"""The backward pass: the chain rule, one layer after another, from the loss to the first weights.

An "error" is a derivative of the loss. For the weight from neuron i to neuron j,

    dLoss/dWeight = dLoss/dOutput[j] * h'(sum[j]) * output[i] = dLoss/dSum[j] * output[i]
"""

from collections.abc import Iterator

import numpy as np

from .activations import Array
from .forward import Trace, blocks, forward
from .losses import Loss
from .network import Network


def backward(network: Network, trace: Trace, target: Array, loss: Loss) -> list[Array]:
    """dLoss/dSum of every neuron, laid out like trace.sums."""
    last, sums, y = network.layers[-1], trace.sums[-1], trace.y
    if loss.at_sums is not None:
        error = loss.at_sums(sums, y, target)
    else:
        error = last.h.backward(loss.at_outputs(sums, y, target), sums, y, last.alpha_in_use)

    errors = [error]
    for k in reversed(range(len(network.layers) - 1)):
        layer = network.layers[k]
        error = sent_back(error, network.layers[k + 1].weights)
        error = layer.h.backward(error, trace.sums[k], trace.outputs[k + 1], layer.alpha_in_use)
        errors.append(error)
    return errors[::-1]


def sent_back(errors: Array, weights: Array) -> Array:
    """dLoss/dOutput of the layer before: errors travel back along the same edges, errors @ W.T."""
    before: Array = (weights @ errors.T).T
    return before


def mean_gradient(
    network: Network, x: Array, target: Array, loss: Loss, *, as_on_paper: bool = False
) -> Array:
    """The gradient of the mean loss over the rows of x, in the order of parameters.py."""
    total: Array | None = None
    for trace, wanted in in_blocks(network, x, target, as_on_paper=as_on_paper):
        errors, parts = backward(network, trace, wanted, loss), []
        for inputs, error in zip(trace.outputs[:-1], errors, strict=True):
            # A bias is the weight of an input that is always 1.
            parts += [(inputs.T @ error).ravel(), np.add.reduce(error)]
        total = np.concatenate(parts) if total is None else total + np.concatenate(parts)
    assert total is not None
    return total / len(x)


def mean_loss(network: Network, x: Array, target: Array, loss: Loss) -> float:
    traces = in_blocks(network, x, target, as_on_paper=True)
    return sum(float(loss.terms(t.sums[-1], t.y, wanted).sum()) for t, wanted in traces) / len(x)


def in_blocks(
    network: Network, x: Array, target: Array, *, as_on_paper: bool = False
) -> Iterator[tuple[Trace, Array]]:
    """Traces and their targets, a block of rows at a time."""
    for rows in blocks(network, len(x)):
        yield forward(network, x[rows], as_on_paper=as_on_paper), target[rows]


def blocking_layers(network: Network) -> list[int]:
    """A step is flat, so no error passes it: its layer and all before it cannot learn."""
    return [k for k, layer in enumerate(network.layers, start=1) if layer.activation == "step"]
