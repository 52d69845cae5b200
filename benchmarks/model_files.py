"""One drawn network, saved in each format as its framework saves it. Needs the heavy packages."""

import os
import pickle
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import safetensors.numpy
from onnx import helper, numpy_helper

import app as nt
from app.engine.activations import Array

ANSWER = "relu,identity"
Weights = dict[str, Array]


def draw(sizes: tuple[int, int, int], random: np.random.Generator) -> Weights:
    shapes: dict[str, tuple[int, ...]] = {}
    for k, (inputs, outputs) in enumerate(pairwise(sizes), start=1):
        shapes |= {f"W{k}": (inputs, outputs), f"b{k}": (outputs,)}
    return {name: random.normal(0, 0.1, shape).astype("f4") for name, shape in shapes.items()}


def in_torch(weights: Weights) -> Any:
    import torch

    first, second = (torch.nn.Linear(*weights[name].shape) for name in ("W1", "W2"))
    for parameter, values in zip(
        [*first.parameters(), *second.parameters()], weights.values(), strict=True
    ):
        parameter.data = torch.tensor(values.T.copy())
    return torch.nn.Sequential(first, torch.nn.ReLU(), second)


def in_keras(weights: Weights) -> Any:
    os.environ.setdefault("KERAS_BACKEND", "torch")
    import keras

    inputs, hidden = weights["W1"].shape
    dense = [keras.layers.Dense(hidden, "relu"), keras.layers.Dense(len(weights["b2"]))]
    model = keras.Sequential([keras.Input((inputs,)), *dense])
    model.set_weights(list(weights.values()))
    return model


def in_scikit_learn(weights: Weights) -> Any:
    from sklearn.neural_network import MLPRegressor

    inputs, hidden = weights["W1"].shape
    model = MLPRegressor(hidden_layer_sizes=(hidden,))
    model.partial_fit(np.zeros((2, inputs)), np.zeros((2, len(weights["b2"]))))
    model.coefs_, model.intercepts_ = ([weights[f"{role}{k}"] for k in "12"] for role in "Wb")
    return model


def save_onnx(weights: Weights, path: Path) -> None:
    nodes = [
        helper.make_node("Gemm", ["x", "W1", "b1"], ["sum"]),
        helper.make_node("Relu", ["sum"], ["h"]),
        helper.make_node("Gemm", ["h", "W2", "b2"], ["y"]),
    ]
    x, y = (
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["rows", size])
        for name, size in (("x", len(weights["W1"])), ("y", len(weights["b2"])))
    )
    stored = [numpy_helper.from_array(values, name) for name, values in weights.items()]
    onnx.save(helper.make_model(helper.make_graph(nodes, "drawn", [x], [y], stored)), path)


def save_torch(content: object, path: Path) -> None:
    import torch

    torch.save(content, path)


def save_joblib(weights: Weights, path: Path) -> None:
    import joblib

    joblib.dump(in_scikit_learn(weights), path)


class Format(NamedTuple):
    save: Callable[[Weights, Path], object]
    activations: str = ""
    """The answer, for a file that asks."""
    in_browser: bool = True


FORMATS = {
    "network.json": Format(lambda w, path: nt.load(w, activations=ANSWER).save(path)),
    "arrays.npz": Format(lambda w, path: np.savez(path, **w), ANSWER),
    "arrays.npy": Format(lambda w, path: np.save(path, np.array(w)), ANSWER),
    "arrays.pkl": Format(lambda w, path: path.write_bytes(pickle.dumps(w)), ANSWER),
    "arrays.safetensors": Format(safetensors.numpy.save_file, ANSWER, in_browser=False),
    "model.onnx": Format(save_onnx),
    "state_dict.pt": Format(lambda w, path: save_torch(in_torch(w).state_dict(), path), ANSWER),
    "sequential.pt": Format(lambda w, path: save_torch(in_torch(w), path)),
    "sklearn.joblib": Format(save_joblib),
    "model.keras": Format(lambda w, path: in_keras(w).save(path), in_browser=False),
    "model.h5": Format(lambda w, path: in_keras(w).save(path), in_browser=False),
    "model.weights.h5": Format(lambda w, path: in_keras(w).save_weights(path), ANSWER, False),
}
LIVE = {"PyTorch": in_torch, "Keras": in_keras, "scikit-learn": in_scikit_learn}
