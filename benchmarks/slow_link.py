"""A slow network between a browser and a server on this machine."""

import asyncio
import re
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Final

ROUND_TRIP: Final = 0.150


class SlowLink:
    """A relay that delays everything, handshakes too, and counts the bytes that come back.

    Unlike the browser's own throttling, it also sees what the service worker fetches.
    """

    def __init__(self, port: int) -> None:
        self.received: Counter[str] = Counter()
        """By the path that was asked for, headers included."""
        self._port = port
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        starting = asyncio.start_server(self._relay, "127.0.0.1", 0)
        server = asyncio.run_coroutine_threadsafe(starting, loop).result()
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def _relay(self, asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP)
        try:
            answered, ask = await asyncio.open_connection("127.0.0.1", self._port)
        except ConnectionError:  # The run is over.
            answer.close()
            return
        path = ""

        def note(request: bytes) -> None:
            nonlocal path
            if found := re.match(rb"[A-Z]+ (/[^ ?]*)", request):
                path = found[1].decode()

        def count(response: bytes) -> None:
            self.received[path] += len(response)

        await asyncio.gather(_pipe(asked, ask, note), _pipe(answered, answer, count))


async def _pipe(
    source: asyncio.StreamReader, to: asyncio.StreamWriter, watch: Callable[[bytes], None]
) -> None:
    later = asyncio.get_running_loop().call_later
    with suppress(ConnectionError):
        while data := await source.read(1 << 16):
            watch(data)
            later(ROUND_TRIP / 2, to.write, data)
    later(ROUND_TRIP / 2, to.close)
