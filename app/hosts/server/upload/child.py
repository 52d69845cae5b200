"""The process that reads one upload and ends.

Its input is a line of JSON and then the request's body. Its output is a line of JSON and then
the arrays. Nothing is pickled, because the server must not trust what has touched an upload.
Outside Linux it starts anew for every upload, so it imports only what the file needs.
"""

import contextlib
import dataclasses
import math
import os
import sys
import threading
import time
import tracemalloc
from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson

from ....engine.activations import Array
from ....engine.problem import Problem
from ....formats.json.saved import read_saved
from ....formats.models.files import read_model
from ....formats.models.reading import Limits, Reading
from .confinement import confine
from .form import read_form
from .processes import NEEDS_LIBRARIES, OUT_OF_MEMORY

WATCH_SECONDS = 0.01


def set_limit(name: str, limit: int) -> bool:
    """Whether the system took the limit. Windows has none, and macOS refuses some."""
    try:
        import resource

        resource.setrlimit(getattr(resource, name), (limit, limit))
    except (ImportError, ValueError, OSError):
        return False
    return True


@contextlib.contextmanager
def memory_cap(limit: int) -> Iterator[None]:
    """The kernel's cap where there is one. Elsewhere, a watch on what Python and NumPy hold."""
    if sys.platform == "linux" and set_limit("RLIMIT_AS", limit):
        yield
        return

    def check() -> None:
        _, peak = tracemalloc.get_traced_memory()
        if peak > limit:
            os._exit(OUT_OF_MEMORY)

    def watch() -> None:
        while tracemalloc.is_tracing():
            check()
            time.sleep(WATCH_SECONDS)

    tracemalloc.start()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        check()
        tracemalloc.stop()


def written(values: Array) -> tuple[bytes, bytes]:
    """An array as JSON, and the float64 values that this JSON stands for.

    A float32 is written with the fewest digits that identify it: 0.1, not 0.10000000149011612.
    Whoever reads that back holds the float64 0.1, so that is what is cached and fingerprinted.
    """
    text = orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY)
    exact = values if values.dtype == np.float64 else np.array(orjson.loads(text), np.float64)
    return text, exact.tobytes()


def answer(task: dict[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
    with memory_cap(task["memory_bytes"]):
        files, answers = read_form(task["content_type"], sys.stdin.buffer.read())
        if task["confine"]:
            confine()
        reading = Reading(Limits(**task["limits"]), answers)
        network = read_model(files, reading, lambda data: read_saved(data, task["max_values"]))
    pieces = [
        piece
        for layer in network.layers
        for values in (layer.weights, layer.bias)
        for piece in written(values)
    ]
    layers = [{"activation": layer.activation, "alpha": layer.alpha} for layer in network.layers]
    given = [field.name for field in dataclasses.fields(network) if field.init]
    outline = {name: getattr(network, name) for name in given}
    header = {"network": outline | {"layers": layers}, "notes": reading.notes}
    return header | {"lengths": list(map(len, pieces))}, pieces


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(15)
    task = orjson.loads(sys.stdin.buffer.readline())
    set_limit("RLIMIT_CORE", 0)
    # The server's clock comes first. This one is for when the server itself has been killed.
    set_limit("RLIMIT_CPU", math.ceil(task["seconds"]) + 1)
    try:
        header, pieces = answer(task)
    except Problem as problem:
        header, pieces = {"problem": [problem.kind, problem.at, problem.facts]}, []
    except ImportError:
        if not task["confine"]:
            raise
        os._exit(NEEDS_LIBRARIES)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    line = orjson.dumps(header, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)
    sys.stdout.buffer.writelines([line, *pieces])
    sys.stdout.buffer.flush()
    os._exit(0)  # Libraries need not tidy up after a file that may have confused them.


if __name__ == "__main__":
    main()
