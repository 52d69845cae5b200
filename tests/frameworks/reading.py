"""Reading a live model, or the file that its framework saves."""

import numpy as np
import pytest

import app as nt
from app.engine.forward import predict
from app.engine.problem import Problem
from app.formats.models.live.model import read_live
from app.messages import in_english

X = np.random.default_rng(1).normal(size=(20, 4)).astype(np.float32)


def assert_agrees(network, expected, x=X, atol=1e-5):
    y = predict(network, np.asarray(x, float).reshape(len(x), -1))
    np.testing.assert_allclose(y, np.reshape(expected, y.shape), rtol=1e-5, atol=atol)


def refused(model):
    """The refusal's English message."""
    with pytest.raises(Problem) as caught:
        read_live(model)
    return in_english(caught.value.kind, caught.value.facts)


def read_saved(path, activations=()):
    return nt.load(path, activations=activations)
