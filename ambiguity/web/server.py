"""Serve the page on this machine alone, until Ctrl-C. The routes are private to the page."""

import asyncio
import errno
import mimetypes
import os
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from ambiguity.board.layout import STANDARD_SIZES
from ambiguity.render.marks import style
from ambiguity.support.errors import InputError, Remedy
from ambiguity.support.launcher import Launcher
from ambiguity.web.asked import MAX_CELLS, Limits
from ambiguity.web.pool import Job, Pool
from ambiguity.web.saving import offers

_PAGE = Path(__file__).with_name("page")
_LOOPBACK = "127.0.0.1"
_UNSPOKEN_PORT, _LAST_PORT = 80, 65535
_SECONDS_TO_FINISH = 1  # For a response that is under way at Ctrl-C.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _guarded(app: ASGIApp, port: int) -> ASGIApp:
    """Refuse another `Host`, as after DNS rebinding, and another site's `Origin`."""
    names = (_LOOPBACK, "localhost")
    hosts = [f"{name}:{port}" for name in names] + list(names if port == _UNSPOKEN_PORT else ())

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        headers, respond = Headers(scope=scope), app
        host = headers.get("host", "").lower()
        if host not in hosts:
            respond = PlainTextResponse(f"This server answers only as {' or '.join(hosts)}.", 403)
        elif any(origin != f"http://{host}" for origin in headers.getlist("origin")):
            respond = PlainTextResponse("This server answers only its own page.", 403)
        await respond(scope, receive, send)

    return guard


class _Answer(Response):
    """A worker's answer: a line of JSON for each part, sent as soon as it is known."""

    def __init__(self, pool: Pool, request: Request, body: bytes) -> None:
        super().__init__(media_type="application/x-ndjson")
        del self.headers["content-length"]
        self._pool, self._request, self._question = pool, request, body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def deliver(line: bytes) -> None:
            await send({"type": "http.response.body", "body": line, "more_body": True})

        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        await self._pool.answer(Job(self._question, deliver, self._request.is_disconnected))
        await send({"type": "http.response.body"})


async def _body_within(request: Request, most_bytes: int) -> bytes | None:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            return None
    return bytes(body)


def _app_over(pool: Pool) -> Starlette:
    limits = pool.limits
    examples = {path.stem: path.read_text() for path in _PAGE.glob("examples/*.txt")}

    async def setup(_: Request) -> Response:
        most = {"maxCells": MAX_CELLS, "maxFileMb": limits.file_mb}
        boards = {"sizes": STANDARD_SIZES, "examples": examples}
        return JSONResponse({"style": style(), **offers(), **boards, **most})

    async def ask(request: Request) -> Response:
        try:
            async with asyncio.timeout(limits.seconds):
                body = await _body_within(request, limits.request_bytes)
        except (TimeoutError, ClientDisconnect):
            return PlainTextResponse(f"The request did not arrive in {limits.seconds:g} s.", 408)
        if body is None:
            return PlainTextResponse(f"The input is beyond the limit of {limits.file_mb} MB.", 413)
        return _Answer(pool, request, body)

    # The system's own table may take a module for plain text, which no browser runs.
    mimetypes.add_type("text/javascript", ".js")
    files = Mount("/", StaticFiles(directory=_PAGE, html=True))
    return Starlette(routes=[Route("/setup", setup), Route("/ask", ask, methods=["POST"]), files])


class _Server(uvicorn.Server):
    def __init__(self, port: int, pool: Pool, announce: Callable[[str], None]) -> None:
        config = uvicorn.Config(
            _guarded(_app_over(pool), port),
            headers=list(_HEADERS.items()),
            loop="asyncio",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            proxy_headers=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self._pool, self._announce = pool, announce
        self._address = f"http://{_LOOPBACK}:{port}/"

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self._pool.open()
        self._announce(self._address)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._pool.close()  # First, or uvicorn would wait for the answers under way.
        await super().shutdown(sockets)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise InputError(f"the port must be from 0 to {_LAST_PORT}, not {port}")
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = f"cannot listen on port {port} ({os.strerror(error.errno or 0)})"
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is in use"
        raise InputError(cause, remedies=[Remedy("choose another", "port", "N")]) from None
    # An answer comes in small parts, and none should wait for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(port: int, limits: Limits, announce: Callable[[str], None]) -> None:
    """Serve the page, and pass its address to `announce` once it is up. Port 0 is any free one."""
    with _listen(port) as listener, Launcher() as launcher:
        _, port = listener.getsockname()
        _Server(port, Pool(launcher, limits), announce).run([listener])
