"""The two-layer trace in each of our encodings, beside three peers that return the same numbers."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from typing import Any

import httpx
import numpy as np

from app.formats.json.text import to_json
from benchmarks import inputs
from benchmarks.client import JSON, NPZ, clients_for, request, throughput
from benchmarks.inputs import Body
from benchmarks.measure import Load, race
from benchmarks.peers.start import grpc_client, mlserver, under_uvicorn
from benchmarks.peers.trace import by_name, trace
from benchmarks.processes import CLIENT_CORE, SERVER_CORE, pinned
from benchmarks.report import Row
from tests.server import Server, free_port, serve

CASES = {
    "2-2-3, one row": (inputs.SMALL, 1),
    "2-2-3, 10,000 rows": (inputs.SMALL, 10_000),
    "784-100-10 inline, one row": (inputs.DIGITS, 1),
}
TUTORIAL = "tutorial FastAPI"
SECONDS = 0.6


def check(arrays: Body, body: Body) -> None:
    for key, expected in by_name(trace(body)).items():
        np.testing.assert_allclose(np.reshape(arrays[key], expected.shape), expected, 1e-9, 1e-12)


def over_http(server: Server, bodies: list[Body], encoding: str = "json") -> Load:
    path, media_type, write = "/api/two-layer", JSON, to_json
    if encoding == "npz":
        media_type, write = NPZ, inputs.as_npz
    elif encoding == "tensors":
        path, write = "/v2/models/two-layer/infer", as_tensors
    headers = {"Accept": media_type, "Content-Type": media_type}
    with httpx.Client(base_url=server.url, headers=headers, timeout=60, trust_env=False) as client:
        reply = client.post(path, content=write(bodies[0])).raise_for_status()
    if encoding == "tensors":
        check({tensor["name"]: tensor["data"] for tensor in reply.json()["outputs"]}, bodies[0])
    else:
        check(
            np.load(BytesIO(reply.content)) if encoding == "npz" else by_name(reply.json()),
            bodies[0],
        )
    messages = [request(path, write(body), media_type, sent_as=media_type) for body in bodies]
    return partial(throughput, server.port, messages)


def as_tensors(body: Body) -> bytes:
    tensors = [
        {"name": key, "shape": array.shape, "datatype": "FP64", "data": array.ravel()}
        for key, array in body.items()
    ]
    return to_json({"inputs": tensors})


def over_grpc(ask: Callable[..., Any], port: int, bodies: list[Body], encoding: str) -> Load:
    check(ask("answer", port, bodies[0], encoding), bodies[0])
    return partial(ask, "throughput", port, bodies, encoding, clients_for(to_json(bodies[0])))


def verdicts(case: str, rates: dict[str, float]) -> list[Row]:
    def fastest(start: str) -> str:
        return max((name for name in rates if name.startswith(start)), key=rates.__getitem__)

    rivals = {
        "the tutorial": TUTORIAL,
        "MLServer's best with its own codecs": fastest("MLServer,"),
        "MLServer's best": fastest("MLServer"),
    }
    ours = fastest("Neurontrace")
    return [
        Row(f"{case}: our best over {what}", f"{ratio:.2f}× ({rival})", "2×", ratio >= 2)
        for what, rival in rivals.items()
        if (ratio := rates[ours] / rates[rival])
    ]


def run(seed: int) -> list[Row]:
    rng, grpc_port = np.random.default_rng(seed), free_port()
    rows = []
    with ExitStack() as stack:
        with pinned(CLIENT_CORE):
            ask = stack.enter_context(grpc_client())
        with pinned(SERVER_CORE):
            peer = stack.enter_context(mlserver(grpc_port))
            tutorial = stack.enter_context(under_uvicorn("tutorial"))
            bare = stack.enter_context(under_uvicorn("bare"))
            ours = stack.enter_context(serve())
        for case, (sizes, count) in CASES.items():
            bodies = [inputs.two_layer(rng, sizes, count) for _ in range(8)]
            on_grpc = partial(over_grpc, ask, grpc_port, bodies)
            contestants = {
                TUTORIAL: (tutorial, over_http(tutorial, bodies)),
                "bare ASGI": (bare, over_http(bare, bodies)),
                "MLServer, REST": (peer, over_http(peer, bodies, "tensors")),
                "MLServer, gRPC with typed tensors": (peer, on_grpc("typed")),
                "MLServer, gRPC with raw tensors": (peer, on_grpc("raw")),
                "MLServer past its codecs, gRPC with opaque bytes": (peer, on_grpc("opaque")),
                "Neurontrace, JSON": (ours, over_http(ours, bodies)),
                "Neurontrace, npz": (ours, over_http(ours, bodies, "npz")),
            }
            speeds = race(contestants, SECONDS)
            rows += [Row(f"{case}: {name}", str(speed), "", None) for name, speed in speeds.items()]
            rows += verdicts(case, {name: speed.per_second for name, speed in speeds.items()})
    return rows
