"""A load generator for servers on this machine, light enough to share its cores with them."""

import asyncio
import itertools
import re
import time
from collections.abc import Iterator, Sequence
from typing import cast

import uvloop
from websockets.frames import Frame, Opcode

from app.formats.json.text import to_json

JSON, NPZ = "application/json", "application/x-npz"
LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
SCRATCH = bytearray(1 << 20)
TEXT_FRAME = 0x81
UPGRADE = (
    b"GET /api/view HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def request(
    path: str, content: object, accept: str = "*/*", *, sent_as: str = JSON, browser: bool = False
) -> bytes:
    """A whole HTTP request, written before the clock starts."""
    body = content if isinstance(content, bytes) else to_json(content)
    origin = "Origin: http://127.0.0.1\r\n" if browser else ""
    head = (
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: {accept}\r\n{origin}"
        f"Content-Type: {sent_as}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


def socket_message(content: object) -> bytes:
    """A whole WebSocket frame, written before the clock starts."""
    return Frame(Opcode.TEXT, to_json(content)).serialize(mask=True)


class Connection(asyncio.BufferedProtocol):
    """One keep-alive connection. Replies are counted off and thrown away."""

    transport: asyncio.Transport
    done: asyncio.Future[int] | None = None
    status = 0
    remaining = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def ask(self, message: bytes) -> asyncio.Future[int]:
        """The reply's status once all of it has come, or 0 if the connection is lost."""
        self.done, self.status = asyncio.get_running_loop().create_future(), 0
        if self.transport.is_closing():
            self.done.set_result(0)
        else:
            self.transport.write(message)
        return self.done

    def get_buffer(self, sizehint: int) -> bytearray:
        return SCRATCH

    def buffer_updated(self, nbytes: int) -> None:
        if not self.status and SCRATCH[0] == TEXT_FRAME:
            # Every trace is from 126 to 65,535 bytes, so two bytes hold its length.
            self.remaining = 4 + int.from_bytes(SCRATCH[2:4])
            self.status = 400 if SCRATCH.startswith(b'{"detail"', 4) else 200
        elif not self.status:
            # On loopback a head arrives in one piece.
            head = SCRATCH.index(b"\r\n\r\n", 0, nbytes) + 4
            length = LENGTH.search(SCRATCH, 0, head)
            self.status = int(SCRATCH[9:12])
            assert length or self.status == 101, "a reply without Content-Length"
            self.remaining = head + (int(length[1]) if length else 0)
        self.remaining -= nbytes
        if self.remaining == 0 and self.done and not self.done.done():
            self.done.set_result(self.status)

    def connection_lost(self, exc: Exception | None) -> None:
        if self.done and not self.done.done():
            self.done.set_result(0)


async def connect(port: int, *, socket: bool = False) -> Connection:
    _, connection = await asyncio.get_running_loop().create_connection(
        Connection, "127.0.0.1", port
    )
    if socket and await connection.ask(UPGRADE) != 101:
        raise RuntimeError("The WebSocket was refused")
    return connection


async def keep_asking(port: int, messages: Iterator[bytes], until: float) -> list[int]:
    """One request after another, and at least one. Returns their statuses."""
    connection = await connect(port)
    statuses = [await connection.ask(next(messages))]
    while statuses[-1] and time.perf_counter() < until:
        statuses.append(await connection.ask(next(messages)))
    connection.transport.close()
    return statuses


def clients_for(message: bytes) -> int:
    return 16 if len(message) < 10_000 else 2


def throughput(port: int, messages: Sequence[bytes], seconds: float) -> tuple[int, float]:
    """How many requests were answered, and in how many seconds. Every answer must be 200."""
    clients = clients_for(messages[0])
    endless = itertools.cycle(messages)

    async def load() -> tuple[int, float]:
        start = time.perf_counter()
        each = [keep_asking(port, endless, start + seconds) for _ in range(clients)]
        statuses = list(itertools.chain(*await asyncio.gather(*each)))
        if set(statuses) != {200}:
            raise RuntimeError(f"{messages[0][:40]!r} was answered with {set(statuses)}")
        return len(statuses), time.perf_counter() - start

    return uvloop.run(load())
