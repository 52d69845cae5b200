"""From a live PyTorch, Keras or scikit-learn model to a Network that is known to agree with it."""

import sys
import warnings

import numpy as np

from ....engine.network import Network
from ....engine.problem import Problem
from ..reading import OWN_FILES, Reading, shown
from ..scikit_learn import sklearn_class
from .estimator import read_fitted
from .keras_model import read_keras_model
from .torch_module import read_module


def read_live(model: object, reading: Reading | None = None) -> Network:
    """The model is left as it was. Give a `reading` to set limits or to collect the notes."""
    reading = reading or Reading(OWN_FILES)
    packages = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    # What a framework has to say about probe inputs is nothing that its user did.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        # Keras first, since on PyTorch its models are modules too.
        if package := next((p for p in ("keras", "tf_keras") if p in packages), None):
            network = read_keras_model(model, sys.modules[package], reading)
        elif "torch" in packages and isinstance(model, sys.modules["torch"].nn.Module):
            network = read_module(model, sys.modules["torch"], reading)
        elif sklearn_class(model):
            network = read_fitted(model, reading)
        else:
            kind = "class" if isinstance(model, type) else type(model).__name__
            raise Problem("import_not_a_model", "model", name=shown(kind))
    return network
