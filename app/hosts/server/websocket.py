"""A call over a WebSocket: each message is a request's body, and is answered with a reply's.

A browser spends more on a fetch than the server does on a small network's trace.
"""

import asyncio
from contextlib import suppress

from starlette import status
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...engine.problem import Problem
from ...service.job import Job
from ...service.refusals import refusal
from .body import LIGHT_BODY_BYTES
from .endpoint import Endpoint
from .sending import PIECE_BYTES
from .settings import Settings, words

IDLE_SECONDS = 50
"""Shorter than a proxy's usual 60, after which it might drop the connection without a word."""
TOO_LARGE = {
    "type": "websocket.close",
    "code": status.WS_1009_MESSAGE_TOO_BIG,
    "reason": "Too large for a message. Use POST.",
}


async def converse(endpoint: Endpoint, socket: WebSocket) -> None:
    if not is_welcome(socket, endpoint.settings):
        return await socket.close(status.WS_1008_POLICY_VIOLATION)

    async def send_in_time(message: Message) -> None:
        try:
            await endpoint.send_in_time(socket.send, message)
        except (TimeoutError, RuntimeError):
            # The client has stopped reading, or uvicorn has closed on a later message's size.
            raise WebSocketDisconnect from None

    early: list[Message] = []

    async def read_ahead() -> Message:
        """While heavy work waits, to see whether the client has gone. One message, and no more."""
        if early:
            await asyncio.Future()
        early.append(await socket.receive())
        return early[0]

    with suppress(WebSocketDisconnect, ClientDisconnect):
        await socket.accept()
        while (body := await next_body(socket, early)) is not None:
            text = await answer(endpoint, body, read_ahead)
            if text is None:
                return await send_in_time(TOO_LARGE)
            # Gives the others their turn, which a stream of messages would otherwise never do.
            await asyncio.sleep(0)
            await send_in_time({"type": "websocket.send", "text": text})
        await send_in_time({"type": "websocket.close"})


async def next_body(socket: WebSocket, early: list[Message]) -> bytes | None:
    """None once the client has been idle for too long."""
    try:
        async with asyncio.timeout(IDLE_SECONDS):
            message = early.pop() if early else await socket.receive()
    except TimeoutError:
        return None
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("bytes") or (message.get("text") or "").encode()


async def answer(endpoint: Endpoint, body: bytes, receive: Receive) -> str | None:
    """None for what is large, which needs the room that a POST reserves for it."""
    if len(body) > min(LIGHT_BODY_BYTES, endpoint.settings.max_body_bytes):
        return None
    try:
        reply = await endpoint.work_out(body, Job(endpoint.settings), receive)
    except Problem as problem:
        reply = refusal(problem)
    return reply.body.decode() if len(reply.body) <= PIECE_BYTES else None


def is_welcome(socket: WebSocket, settings: Settings) -> bool:
    """Browsers apply no CORS to a WebSocket, so allowed_origins is checked here."""
    origin, allowed = socket.headers.get("origin"), words(settings.allowed_origins)
    if origin is None or origin in allowed or "*" in allowed:
        return True
    return origin.partition("://")[2] == socket.headers.get("host")
