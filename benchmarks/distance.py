"""A local server made to seem far away. Chromium's own throttling does not delay a WebSocket."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread


@contextmanager
def far_from(port: int, round_trip_ms: int) -> Iterator[str]:
    """The address of a relay to the server, which holds every byte for half the round trip."""
    loop = asyncio.new_event_loop()

    async def pass_on(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                loop.call_later(round_trip_ms / 2000, sink.write, data)
        loop.call_later(round_trip_ms / 2000, sink.close)

    async def relay(from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pass_on(from_page, to_server), pass_on(from_server, to_page))

    Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(relay, "127.0.0.1", 0)
    listener = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(listener.close)
