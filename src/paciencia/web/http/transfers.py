"""Reading a request from ASGI and writing Django's reply, each with a deadline."""

import asyncio
import contextlib
import io
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Self, cast
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import close_old_connections
from django.http import FileResponse, HttpResponse, StreamingHttpResponse

from paciencia.web import limits
from paciencia.web.http.middleware import POLICY

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Application = Callable[[WSGIEnvironment, Any], Any]

READ_SECONDS: Final = 20
"""For the whole of a body."""
WRITE_SECONDS: Final = 30
"""For a client to take any more of a response at all."""
BYTES_DISCARDED: Final = 2 * 1024 * 1024
"""A body that is too large is still read up to here, or closing could cut the refusal off."""
CHUNK_BYTES: Final = 64 * 1024


class BodyError(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail


def wsgi_environ(scope: Scope) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
    }
    for header, value in scope["headers"]:
        if b"_" in header:
            continue  # It could pass for one with a hyphen, which a proxy has vouched for.
        name = header.decode("latin-1").upper().replace("-", "_")
        name = name if name in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{name}"
        earlier = f"{environ[name]}{';' if header == b'cookie' else ','}" if name in environ else ""
        environ[name] = earlier + value.decode("latin-1")
    return environ


async def read_body(environ: WSGIEnvironment, receive: Receive) -> None:
    """Put the whole body in `environ`, so that Django never waits for the network."""
    stated = environ.get("CONTENT_LENGTH")
    if stated is None and environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        return
    length = int(stated) if stated and stated.isdecimal() else None
    if length and length > BYTES_DISCARDED:
        return  # Django refuses it by that length.
    body, size, is_more = io.BytesIO(), 0, True
    try:
        async with asyncio.timeout(READ_SECONDS):
            while is_more and size <= BYTES_DISCARDED:
                message = await receive()
                part, is_more = message.get("body", b""), message.get("more_body", False)
                size += len(part)
                if size <= limits.REQUEST_BYTES:
                    body.write(part)
    except TimeoutError:
        raise BodyError(408, "The request took too long to arrive.") from None
    if size and length is None:
        # Such a body cannot be told from one that was cut short.
        raise BodyError(411, "A body needs a Content-Length, and cannot be sent in chunks.")
    if length and size < length <= limits.REQUEST_BYTES:
        raise BodyError(400, "The request was cut short.")
    body.seek(0)
    environ["wsgi.input"] = body


@dataclass(slots=True)
class Reply:
    status: int
    headers: list[tuple[str, str]]
    body: bytes = b""
    stream: Iterator[bytes] | None = None
    """In the place of a body, for a download that is too large to hold."""

    @classmethod
    def of(cls, response: HttpResponse) -> Self:
        """For a refusal that has not been through Django's middleware."""
        response["Content-Security-Policy"] = POLICY
        return cls(response.status_code, list(response.items()), response.content)

    @classmethod
    def from_django(cls, site: Application, environ: WSGIEnvironment) -> Self:
        headers: list[tuple[str, str]] = []
        response = site(environ, lambda _, given: headers.extend(given))
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            close_old_connections()
            is_head = environ["REQUEST_METHOD"] == "HEAD"
            return cls(response.status_code, headers, stream=None if is_head else iter(response))
        with contextlib.closing(response):
            return cls(response.status_code, headers, b"".join(response))

    @classmethod
    def within_transaction(cls, site: WSGIHandler, environ: WSGIEnvironment) -> Self:
        """Without the signals around a request, at which Django would close the connection."""
        response = cast("HttpResponse", site.get_response(WSGIRequest(environ)))
        cookies = [("Set-Cookie", it.OutputString()) for it in response.cookies.values()]
        return cls(response.status_code, [*response.items(), *cookies], response.content)

    async def send(self, send: Send) -> None:
        await self._send_headers(send)
        await send({"type": "http.response.body", "body": self.body})

    async def send_stream(self, receive: Receive, send: Send, thread: Executor) -> None:
        """Each chunk is made in `thread`, and only once the client has room for the last."""
        loop = asyncio.get_running_loop()
        await loop.run_in_executor(thread, close_old_connections)
        await self._send_headers(send)
        has_left = asyncio.create_task(_disconnection(receive))
        try:
            while not has_left.done():
                chunk = await loop.run_in_executor(thread, self._next_chunk)
                await send({"type": "http.response.body", "body": chunk, "more_body": bool(chunk)})
                if not chunk:
                    break
        finally:
            has_left.cancel()

    async def _send_headers(self, send: Send) -> None:
        headers = [(name.encode(), text.strip().encode("latin-1")) for name, text in self.headers]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})

    def _next_chunk(self) -> bytes:
        chunk = bytearray()
        for piece in self.stream or ():
            chunk += piece
            if len(chunk) >= CHUNK_BYTES:
                break
        return bytes(chunk)


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def set_write_deadline(port: int) -> None:
    """Have Linux drop a connection whose client has stopped reading. Others have no such option.

    Granian does not hand out its sockets, so they are found among the open files. Later
    connections inherit the option from the socket that listens.
    """
    if sys.platform != "linux":
        return
    for file in Path("/proc/self/fd").iterdir():
        with contextlib.suppress(OSError):
            if not file.is_socket():
                continue  # Closing a copy of SQLite's file would release its locks.
            with socket.fromfd(int(file.name), socket.AF_INET6, socket.SOCK_STREAM) as copy:
                if copy.getsockname()[1:2] == (port,):
                    deadline = 1000 * WRITE_SECONDS
                    copy.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, deadline)
