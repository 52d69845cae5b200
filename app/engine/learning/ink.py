"""Which pixel values a digit model was trained on. Its file does not say, but its answers do."""

import numpy as np

from ..activations import Array, log_softmax, softmax
from ..forward import blocks, forward
from ..network import Network
from .digits import TEST_IMAGES, Ink, as_inputs, digits_of_outputs, images

TRIAL_IMAGES = 250
CLEARLY_LOWER = 0.85
"""A model's misfit in a wrong ink is often a few per cent below that in its own."""
GAINS = (0.0, *np.geomspace(0.5, 16, 21))


def best_ink(network: Network, usual: Ink, others: list[Ink]) -> Ink:
    """The usual ink, unless the network reads digits clearly better in another."""
    if not others:
        return usual
    misfits = {ink: misfit(network, ink) for ink in others}
    best = min(others, key=misfits.__getitem__)
    return best if misfits[best] < CLEARLY_LOWER * misfit(network, usual) else usual


@np.errstate(all="ignore")
def misfit(network: Network, ink: Ink) -> float:
    """How badly it reads some test images. It is never worse than guessing, so a network that
    knows no digits ties in every ink."""
    pixels, labels = (each[:: TEST_IMAGES // TRIAL_IMAGES] for each in images("test"))
    target = (labels[:, None] == digits_of_outputs(network)).astype(float)
    x = as_inputs(pixels, ink)
    traces = (forward(network, x[rows], as_on_paper=False) for rows in blocks(network, len(x)))
    sums = np.concatenate([trace.sums[-1] for trace in traces])
    # The outputs may be meant as they are, or for a softmax that the model leaves out.
    readings = (network.layers[-1].activate(sums), softmax(sums, 0), 0.1)
    error = min(np.mean((y - target) ** 2) for y in readings)
    # Stronger ink makes any hesitant network surer, so being sure counts for little.
    return float(loss_at_best_gain(sums, target) * error**0.25)


def loss_at_best_gain(sums: Array, target: Array) -> float:
    """The cross-entropy, were the network just as sure as it has reason to be."""
    centred = sums - sums.mean(axis=1, keepdims=True)
    scaled = centred / (centred.std() or 1.0)
    return min(-float(np.sum(target * log_softmax(g * scaled, 0))) for g in GAINS) / len(sums)
