"""A call as a bare ASGI endpoint, which costs half of what FastAPI's own decorators do."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive, Scope, Send

from app.api.body import Body
from app.api.cache import NetworkCache
from app.api.call import Call, run
from app.api.errors import refusal
from app.api.heavy import HeavyWork
from app.api.job import Job, TooHeavy
from app.api.reply import NPZ, PIECE_BYTES, Reply
from app.engine.problem import Problem
from app.settings import Settings

LIGHT_BODY_BYTES = 64 * 1024


class Endpoint:
    def __init__(
        self, call: Call, settings: Settings, heavy: HeavyWork, cache: NetworkCache
    ) -> None:
        self.call = call
        self.settings = settings
        self.heavy = heavy
        self.cache = cache
        self.light_bytes = min(LIGHT_BODY_BYTES, settings.max_body_bytes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            reply = await self.answer(scope, receive)
            if len(reply.body) <= PIECE_BYTES:
                # Requests that came together are all worked out before any is sent. Sending runs
                # the system's own code, which would push ours out of the processor's caches.
                await asyncio.sleep(0)
                await reply(scope, receive, send)
                return
            # A large reply stays in memory until it is read, so it needs room and a time limit.
            with self.heavy.slot(len(reply.body)):
                await reply(scope, receive, partial(self.send_in_time, send))
        except Problem as problem:
            await refusal(problem)(scope, receive, send)
        except (ClientDisconnect, TimeoutError):
            return

    async def send_in_time(self, send: Send, message: Message) -> None:
        async with asyncio.timeout(self.settings.upload_seconds):
            await send(message)

    async def answer(self, scope: Scope, receive: Receive) -> Reply:
        if scope["query_string"]:
            check_query(scope["query_string"], self.call)
        headers = dict(scope["headers"])
        as_npz = self.call.offers_npz and NPZ in headers.get(b"accept", b"")
        url = page_url(scope, self.settings) if self.call.needs_page_url else ""
        body = Body(headers, receive, self.settings)

        small = await body.read_up_to(self.light_bytes)
        if small is not None:
            return await self.answer_small(small, as_npz, url)
        with self.heavy.slot(body.largest_possible):
            return await self.hand_over(await body.read_all(), as_npz, url)

    async def answer_small(self, body: bytes, as_npz: bool = False, url: str = "") -> Reply:
        job = Job(self.settings, self.cache.mentioned_in(body), True, url)
        with suppress(TooHeavy):
            reply, to_cache = run(self.call, body, job, as_npz)
            self.cache.keep(to_cache)
            return reply
        with self.heavy.slot():
            return await self.hand_over(body, as_npz, url)

    async def hand_over(self, body: bytes, as_npz: bool, url: str) -> Reply:
        """Call while holding a slot."""
        job = Job(self.settings, self.cache.mentioned_in(body), False, url)
        work = partial(run, self.call, body, job, as_npz)
        reply, to_cache = await self.heavy.run(work, small=len(body) <= self.light_bytes)
        self.cache.keep(to_cache)
        return reply


def check_query(query: bytes, call: Call) -> None:
    """An option put there would be ignored unseen. Anything else may be a proxy's, and passes."""
    for key in QueryParams(query):
        if key in call.request.model_fields:
            raise Problem("in_address", key)


def page_url(scope: Scope, settings: Settings) -> str:
    if settings.public_url:
        return settings.public_url.rstrip("/") + "/"
    request = Request(scope)
    # Only this caller sees the result, so a proxy's word needs no checking.
    secure = request.headers.get("x-forwarded-proto", request.url.scheme).startswith("https")
    return f"{'https' if secure else 'http'}://{request.url.netloc}{settings.root_path}/"
