"""A live PyTorch module: run once while its calls are recorded, then read as an ONNX graph is."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ....engine.activations import Array
from ....engine.network import Network
from ....engine.problem import Problem
from ..onnx.steps import Steps
from ..onnx.walk import Walk
from ..reading import Reading, shown
from ..refusals import refuse_families
from .probes import check, does_not_run
from .state import attributes_kept
from .torch_calls import START, Recording, tensors_in

ROWS = 3
OPSET = 20


def read_module(model: Any, torch: Any, reading: Reading) -> Network:
    model = getattr(model, "_orig_mod", model)  # What torch.compile was given.
    modules = list(model.modules())
    if any(isinstance(module, torch.jit.ScriptModule) for module in modules):
        raise Problem("import_torch_script", "model")
    tensors = [*model.parameters(), *model.buffers()]
    if any(torch.nn.parameter.is_lazy(tensor) or tensor.is_meta for tensor in tensors):
        raise Problem("import_not_built", "model", name=shown(type(model).__name__))
    attributes = tensors_in([vars(module) for module in modules], torch)
    matrices = [tensor for tensor in (*tensors, *attributes) if tensor.ndim == 2]
    like = next((matrix for matrix in matrices if matrix.is_floating_point()), torch.zeros(()))

    def as_input(x: Array, shape: tuple[int, ...]) -> Any:
        return torch.tensor(x.reshape(shape), dtype=like.dtype, device=like.device)

    in_training = any(module.training for module in modules)
    with attributes_kept(modules), values_kept(tensors, torch), torch.no_grad():
        model.eval()
        failure: Exception | None = None
        for shape in input_shapes(matrices):
            x = as_input(np.random.default_rng(0).normal(size=shape), shape)
            try:
                recording = Recording(model, x, torch)
                break
            except Exception as error:
                failure = failure or error
        else:
            refuse_families(type(module).__name__ for module in modules)
            raise does_not_run(failure) if failure else Problem("import_no_layers", "model")

        end, place, nodes = recording.path()
        steps = Steps(shape, OPSET, reading)
        Walk(nodes, recording.constants, START, steps).follow_to(end)
        network = steps.chain.finish()
        if in_training and any(node.op in ("Dropout", "BatchNormalization") for node in nodes):
            reading.note("note_eval")

        def run(x: Array) -> Any:
            return list(tensors_in(model(as_input(x, shape)), torch))[place]

        number_type = str(like.dtype).removeprefix("torch.")
        on_card = number_type == "float32" and like.device.type != "cpu"
        check(network, run, shape[0], "tensorfloat32" if on_card else number_type)
    return network


def input_shapes(matrices: list[Any]) -> Iterator[tuple[int, ...]]:
    """A module does not say what it takes, but some matrix has a side for each input."""
    sides = dict.fromkeys(matrix.shape[axis] for axis in (1, 0) for matrix in matrices)
    # One input would broadcast to any number, so it is tried last.
    widths = sorted(sides, key=lambda width: width == 1)
    for rows in (ROWS, 1):
        yield from ((rows, width) for width in widths)
    for width in widths:
        for channels in (1, 3):
            if channels * (side := math.isqrt(width // channels)) ** 2 == width:
                yield ROWS, channels, side, side


@contextlib.contextmanager
def values_kept(tensors: list[Any], torch: Any) -> Iterator[None]:
    """Put back the random numbers' state, and any tensor that `forward` wrote to."""
    saved = [tensor.detach().clone() for tensor in tensors]
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        for tensor, before in zip(tensors, saved, strict=True):
            if not torch.equal(tensor, before):
                tensor.data = before
