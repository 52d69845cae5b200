"""Requests a second of the other forward calls, small and large, on one core."""

from functools import partial

import httpx
import numpy as np

from app.formats.json.text import to_json
from benchmarks import inputs
from benchmarks.client import NPZ, request, throughput
from benchmarks.measure import race
from benchmarks.processes import SERVER_CORE, pinned
from benchmarks.report import Row
from tests.server import serve


def with_npz(path: str, **arrays: object) -> bytes:
    return request(path, inputs.as_npz(arrays), NPZ, sent_as=NPZ)


def run(seed: int) -> list[Row]:
    rng = np.random.default_rng(seed)

    def perceptron(rows: int) -> inputs.Body:
        return {"x": inputs.inputs(rng, 2, rows), "w": rng.normal(size=2), "b": rng.normal()}

    def forward(network: object, width: int, rows: int = 1, **options: str) -> bytes:
        accept = options.pop("accept", "*/*")
        body = {"network": network, "x": inputs.inputs(rng, width, rows), **options}
        return request("/api/forward", body, accept)

    with pinned(SERVER_CORE), serve() as server:
        deep, large = inputs.network(rng, inputs.DEEP), inputs.network(rng, inputs.DIGITS)
        first = to_json({"network": large, "x": inputs.inputs(rng, 784), "detail": "output"})
        reply = httpx.post(f"{server.url}/api/forward", content=first, timeout=60, trust_env=False)
        known = {"sha256": reply.json()["sha256"]}
        by_sha256 = f"/api/forward?sha256={known['sha256']}&detail=output"
        messages = {
            "perceptron, one row": request("/api/perceptron", perceptron(1)),
            "perceptron, 100,000 rows": request("/api/perceptron", perceptron(100_000)),
            "perceptron, 100,000 rows, npz": with_npz("/api/perceptron", **perceptron(100_000)),
            "forward, `xor` by name": forward("xor", 2),
            "forward, six hidden layers of eight": forward(deep, 2),
            "forward, six of eight, 1,000 rows": forward(deep, 2, 1000),
            "forward, six of eight, 1,000 rows, npz reply": forward(deep, 2, 1000, accept=NPZ),
            "forward, 784-100-10 inline, y alone": forward(large, 784, detail="output"),
            "forward, 784-100-10 by sha256, y alone": forward(known, 784, detail="output"),
            "forward, 784-100-10 by sha256, 1,000 rows": forward(known, 784, 1000, detail="output"),
            "the same as npz": with_npz(by_sha256, x=inputs.inputs(rng, 784, 1000)),
            "the same as npz of bytes, as images come": with_npz(
                by_sha256, x=rng.integers(256, size=(1000, 784), dtype=np.uint8)
            ),
            "view with maps, 2-2-3": request("/api/view", inputs.edit(rng, inputs.SMALL)),
            "view with maps, six hidden layers of eight": request(
                "/api/view", inputs.edit(rng, inputs.DEEP)
            ),
            "view, 784-100-10 by sha256": request(
                "/api/view", {"network": known, "x": inputs.inputs(rng, 784)}
            ),
        }
        loads = {name: partial(throughput, server.port, [each]) for name, each in messages.items()}
        speeds = race({name: (server, load) for name, load in loads.items()}, 0.4)
    return [Row(name, str(speed), "", None) for name, speed in speeds.items()]
