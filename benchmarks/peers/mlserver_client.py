"""Load for MLServer's gRPC port, run in MLServer's own environment, which has the libraries.

It reads pickled (function name, arguments) from its input and writes each result to its output.
"""

import asyncio
import itertools
import pickle
import sys
import time

import grpc
import numpy as np
import uvloop
from mlserver.grpc.dataplane_pb2 import ModelInferRequest, ModelInferResponse

INFER = "/inference.GRPCInferenceService/ModelInfer"
OPTIONS = [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)]
Arrays = dict[str, np.ndarray]


def encoded(body: Arrays, encoding: str) -> bytes:
    request = ModelInferRequest(model_name="two-layer")
    for name, array in body.items():
        tensor = request.inputs.add(name=name, shape=array.shape, datatype="FP64")
        if encoding == "typed":
            tensor.contents.fp64_contents.extend(array.ravel().tolist())
        elif encoding == "raw":
            request.raw_input_contents.append(array.tobytes())
        else:
            tensor.datatype = "BYTES"
            tensor.contents.bytes_contents.append(array.tobytes())
    return request.SerializeToString()


async def answer(port: int, body: Arrays, encoding: str) -> Arrays:
    async with grpc.aio.insecure_channel(f"127.0.0.1:{port}", OPTIONS) as channel:
        sent = channel.unary_unary(INFER)(encoded(body, encoding), wait_for_ready=True, timeout=60)
        reply = ModelInferResponse.FromString(await sent)
    raw = reply.raw_output_contents or [
        b"".join(tensor.contents.bytes_contents) or np.array(tensor.contents.fp64_contents)
        for tensor in reply.outputs
    ]
    return {t.name: np.frombuffer(data) for t, data in zip(reply.outputs, raw, strict=True)}


async def throughput(
    port: int, bodies: list[Arrays], encoding: str, clients: int, seconds: float
) -> tuple[int, float]:
    """As for HTTP, requests are written before the clock starts and replies are not parsed."""
    endless = itertools.cycle([encoded(body, encoding) for body in bodies])
    async with grpc.aio.insecure_channel(f"127.0.0.1:{port}", OPTIONS) as channel:
        infer = channel.unary_unary(INFER)
        # A new channel's window is small, and grows with its first few messages.
        for _ in range(3):
            await infer(next(endless))
        count, start = 0, time.perf_counter()

        async def keep_asking() -> None:
            nonlocal count
            while time.perf_counter() < start + seconds:
                await infer(next(endless))
                count += 1

        await asyncio.gather(*(keep_asking() for _ in range(clients)))
        return count, time.perf_counter() - start


if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):
        function, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(uvloop.run(globals()[function](*arguments)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
