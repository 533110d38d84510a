"""The routes, and their guard. They are private to the page, and may change with any release."""

import asyncio
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ambiguity.board.layout import STANDARD_SIZES
from ambiguity.render.marks import style
from ambiguity.web.pool import Pool
from ambiguity.web.protocol import MAX_CELLS
from ambiguity.web.saving import offers
from ambiguity.web.worker import Job

_PAGE = Path(__file__).with_name("page")
# The system's own table may take a module for plain text, which no browser runs.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_OWN_NAMES = ("127.0.0.1", "localhost")
_UNSPOKEN_PORT = 80
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Refuses another `Host`, as after DNS rebinding, and another site's `Origin`."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {f"{name}:{port}" for name in _OWN_NAMES}
        if port == _UNSPOKEN_PORT:
            self._hosts.update(_OWN_NAMES)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return f"This server answers only as {' or '.join(sorted(self._hosts))}."
        if any(origin != f"http://{host}" for origin in headers.getlist("origin")):
            return "This server answers only its own page."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        app = self._app if refusal is None else PlainTextResponse(refusal, 403)
        await app(scope, receive, send_with_headers)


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


def _file_route(path: Path) -> Route:
    """Each file has a route of its own, so no request's text is ever taken for a path."""
    content, media_type = path.read_bytes(), _MEDIA_TYPES[path.suffix]

    async def file(_: Request) -> Response:
        return Response(content, media_type=media_type)

    return Route("/" + path.relative_to(_PAGE).as_posix().removesuffix("index.html"), file)


def app_over(pool: Pool) -> Starlette:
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

    files = [_file_route(path) for path in _PAGE.rglob("*") if path.suffix in _MEDIA_TYPES]
    return Starlette(routes=[Route("/setup", setup), Route("/ask", ask, methods=["POST"]), *files])
