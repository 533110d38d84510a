"""The routes. They are private to the page, and may change with any release."""

import asyncio
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ambiguity.render.marks import style
from ambiguity.reports import page
from ambiguity.web.limits import MAX_CELLS
from ambiguity.web.pool import Pool
from ambiguity.web.worker import Job

_PAGE = Path(__file__).with_name("page")
# The system's own table may take a module for plain text, which no browser runs.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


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

    async def setup(_: Request) -> Response:
        most = {"maxCells": MAX_CELLS, "maxFileMb": limits.file_mb}
        return JSONResponse({"style": style(), **page.offers(), **most})

    async def status(_: Request) -> Response:
        return JSONResponse({"warming": pool.is_warming})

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
    routes = [
        Route("/setup", setup),
        Route("/status", status),
        Route("/ask", ask, methods=["POST"]),
    ]
    return Starlette(routes=[*routes, *files])
