"""Listen on this machine alone, until Ctrl-C."""

import errno
import os
import socket
from collections.abc import Callable

import uvicorn

from ambiguity.support.errors import InputError, Remedy
from ambiguity.support.launcher import Launcher
from ambiguity.web.pool import Pool
from ambiguity.web.protocol import Limits
from ambiguity.web.routes import Guard, app_over

_LOOPBACK = "127.0.0.1"
_LAST_PORT = 65535
_SECONDS_TO_FINISH = 1  # For a response that is under way at Ctrl-C.


class _Server(uvicorn.Server):
    def __init__(self, port: int, pool: Pool, announce: Callable[[str], None]) -> None:
        config = uvicorn.Config(
            Guard(app_over(pool), port),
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
