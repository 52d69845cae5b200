"""Finding the pixel values that a digit model was trained on."""

import numpy as np
import pytest

from app.engine.learning.digits import images

UNIT, *_ = INKS = [[0, 1], [0, 255], [-1, 1], [-0.4242, 2.8215]]


def found(call, network, usual=UNIT):
    others = [ink for ink in INKS if ink != usual]
    return call("ink", network=network, inks=[usual, *others])["ink"]


def trained(ink=UNIT, hidden="relu", steps=100, shuffled=False):
    """On the ink as it is: `"data": "digits"` would give the network a scaling that undoes it."""
    pixels, labels = (each[:3000] for each in images("train"))
    x, target = ink[0] + pixels / 255 * (ink[1] - ink[0]), np.eye(10)[labels]
    rng = np.random.default_rng(0)
    if shuffled:
        x = x[:, rng.permutation(784)]
    w1, w2 = rng.normal(0, 0.03 / ink[1], (784, 30)), rng.normal(0, 0.2, (30, 10))
    b1, b2 = rng.normal(0, 0.2, 30), np.zeros(10)
    for rows in rng.integers(0, len(x), (steps, 100)):
        sums = x[rows] @ w1 + b1
        h = np.maximum(sums, 0) if hidden == "relu" else np.tanh(sums)
        y = np.exp(h @ w2 + b2)
        error = (y / y.sum(axis=1, keepdims=True) - target[rows]) / len(rows)
        back = error @ w2.T * (h > 0 if hidden == "relu" else 1 - h * h)
        w1 -= 0.2 / (ink[1] - ink[0]) ** 2 * x[rows].T @ back
        w2 -= 0.2 * h.T @ error
        b1, b2 = b1 - 0.2 * back.sum(axis=0), b2 - 0.2 * error.sum(axis=0)
    layers = [(w1, b1, hidden), (w2, b2, "identity")]
    return {
        "layers": [
            {"weights": w.tolist(), "bias": b.tolist(), "activation": name} for w, b, name in layers
        ]
    }


@pytest.mark.parametrize("hidden", ["relu", "tanh"])
@pytest.mark.parametrize("ink", INKS)
def test_a_model_gets_the_ink_that_it_was_trained_on(call, ink, hidden):
    # A ReLU network of -1 to 1 can read standardised pixels just as well.
    alike = INKS[2:] if (ink, hidden) == ([-1, 1], "relu") else [ink]
    assert found(call, trained(ink, hidden, steps=300)) in alike


def test_a_model_that_shrinks_its_own_inputs_is_tried_through_its_scaling(call):
    scaling = {"offset": [127.5] * 784, "scale": [1 / 127.5] * 784}
    assert found(call, trained([-1, 1], "tanh", steps=300) | {"scaling": scaling}) == [0, 255]


def test_stronger_ink_does_not_win_by_making_a_hesitant_model_surer(api, call):
    network = api.get("/api/networks/digits").json()
    last = network["layers"][1]
    last |= {key: (np.array(last[key]) / 2).tolist() for key in ("weights", "bias")}
    for hesitant in (network, trained(steps=40)):
        assert found(call, hesitant) == UNIT


@pytest.mark.parametrize("usual", INKS[:2])
def test_a_model_that_reads_no_digits_keeps_the_usual_ink(call, usual):
    silent = {"layers": [{"weights": [[0] * 10] * 784, "bias": [0] * 10, "activation": "softmax"}]}
    for network in ("untrained-digits", silent, trained([-1, 1], shuffled=True)):
        assert found(call, network, usual) == usual


def test_outputs_in_another_order_are_tried_by_their_names(call):
    network = trained([0, 255]) | {"output_names": list("9876543210")}
    last = network["layers"][1]
    last |= {"weights": [row[::-1] for row in last["weights"]], "bias": last["bias"][::-1]}
    assert found(call, network) == [0, 255]


def test_only_a_digit_model_is_tried(refusal):
    assert "784 inputs" in refusal("ink", network="xor", inks=INKS)["msg"]
