"""Compile kernels with numba, and store the code so that a fault costs time and never an answer.

numba's own cache will not do. It goes stale when a callee in another file changes, runs damaged
machine code unchecked, and fails the call if its folder is full or its index is cut short.
"""

import hashlib
import logging
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, event, serialize
from numba.extending import register_jitable

from ambiguity.support.deadline import CLOCK
from ambiguity.support.files import write_whole

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class _StoredCode(caching.NullCache):  # type: ignore[misc]
    """One checksummed file for each version of a kernel, named by all that the code depends on."""

    def __init__(self, prefix: str, folder: Callable[[], Path]) -> None:
        self._prefix, self._folder = prefix, folder

    def _path(self, signature: Any, codegen: Any) -> Path:
        tools = (str(signature), numba.__version__, numba.config.BOUNDSCHECK, codegen.magic_tuple())
        key = hashlib.sha256(repr(tools).encode()).hexdigest()
        return self._folder() / f"{self._prefix}-{key[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Return the stored code, or None so that numba compiles it anew."""
        with CLOCK.paused(), suppress(Exception):
            context.refresh()
            content = self._path(signature, context.codegen()).read_bytes()
            checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # Such code holds addresses of this process.
        if compiled.library.has_dynamic_globals:
            return
        with suppress(Exception):
            code = serialize.dumps(compiled._reduce())
            path = self._path(signature, compiled.codegen)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, hashlib.sha256(code).digest() + code)


class _WhileCompiling(event.Listener):  # type: ignore[misc]
    """Says once why the user must wait, and keeps that wait out of every timeout."""

    has_spoken = False

    def on_start(self, compilation: Any) -> None:
        if self._is_ours(compilation):
            if not self.has_spoken:
                self.has_spoken = True
                logging.getLogger("ambiguity").warning(
                    "Compiling the solver. This takes from ten seconds to two minutes, once."
                )
            CLOCK.pause()

    def on_end(self, compilation: Any) -> None:
        if self._is_ours(compilation):
            CLOCK.resume()

    @staticmethod
    def _is_ours(compilation: Any) -> bool:
        """numba also reports its own routines, and those of the user's program."""
        return isinstance(getattr(compilation.data["dispatcher"], "_cache", None), _StoredCode)


LISTENER = _WhileCompiling()
event.register("numba:compile", LISTENER)


def dispatcher_of(
    function: Callable[..., Any],
    prefix: str,
    folder: Callable[[], Path],
    helpers: list[tuple[Callable[..., Any], dict[str, bool]]],
) -> Any:
    """Return numba's version of a kernel, after moving the `helpers` into numba's registry."""
    while helpers:
        helper, options = helpers.pop()
        register_jitable(error_model="numpy", no_cpython_wrapper=True, **options)(helper)
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = _StoredCode(prefix, folder)
    return compiled
