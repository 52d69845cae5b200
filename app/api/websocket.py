"""A call over a WebSocket: each message is a request's body, and is answered with a reply's.

A browser spends more on a fetch than the server does on a small network's trace.
"""

import asyncio
from contextlib import suppress

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.api.endpoint import Endpoint
from app.api.errors import refusal
from app.api.reply import PIECE_BYTES
from app.engine.problem import Problem
from app.settings import Settings, words

IDLE_SECONDS = 50
"""Shorter than a proxy's usual 60, after which it might drop the connection without a word."""


async def converse(endpoint: Endpoint, socket: WebSocket) -> None:
    if not is_welcome(socket, endpoint.settings):
        return await socket.close(status.WS_1008_POLICY_VIOLATION)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            while True:
                async with asyncio.timeout(IDLE_SECONDS):
                    await answer_one(endpoint, socket)
        except TimeoutError:
            await socket.close()


async def answer_one(endpoint: Endpoint, socket: WebSocket) -> None:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    body = message.get("bytes") or (message.get("text") or "").encode()
    try:
        reply = await endpoint.answer_small(body) if len(body) <= endpoint.light_bytes else None
    except Problem as problem:
        reply = refusal(problem)
    # What is large needs the room and the time limits that a POST gives it.
    if reply is None or len(reply.body) > PIECE_BYTES:
        await socket.close(status.WS_1009_MESSAGE_TOO_BIG, "Too large for a message. Use POST.")
        raise WebSocketDisconnect
    # Gives the others their turn, which a stream of messages would otherwise never do.
    await asyncio.sleep(0)
    await socket.send_text(reply.body.decode())


def is_welcome(socket: WebSocket, settings: Settings) -> bool:
    """Browsers apply no CORS to a WebSocket, so allowed_origins is checked here."""
    origin, allowed = socket.headers.get("origin"), words(settings.allowed_origins)
    if origin is None or origin in allowed or "*" in allowed:
        return True
    return origin.partition("://")[2] == socket.headers.get("host")
