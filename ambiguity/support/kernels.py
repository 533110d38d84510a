"""Hot loops in two tiers from one source: plain Python at first, and compiled once that pays.

Compiling a kernel takes seconds, and even loading numba takes about one, while most questions take
less than that in plain Python. So a kernel runs as it stands until it has used about as much time
as compiled code would cost. The call that passes this allowance is abandoned, its arrays are
restored, and it is made again in compiled code. Timeouts count only compiled runs.
"""

import ast
import ctypes
import hashlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, update_wrapper
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar, cast

import numpy as np

from ambiguity.support.arrays import Array, with_attributes
from ambiguity.support.deadline import CLOCK

F = TypeVar("F", bound=Callable[..., Any])

# Seconds of plain Python: for all kernels before stored code is loaded, and for one kernel or all
# before code is compiled.
_BEFORE_LOADING, _EACH_BEFORE_COMPILING, _ALL_BEFORE_COMPILING = 0.3, 6.0, 12.0
_MAX_PLAIN_BYTES = 32 << 20  # Arguments this large mean more work than any allowance covers.
_ROOT = Path(__file__).parents[2]

helpers: list[tuple[Callable[..., Any], dict[str, bool]]] = []
"""The functions that numba has yet to be told of, each with its options."""

_plain_threads: set[int] = set()


def cache_folder() -> Path:
    import platformdirs

    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "ambiguity")
    return platformdirs.user_cache_path("ambiguity", appauthor=False)


def _file_of(module: str) -> Path:
    return _ROOT.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _fingerprint(module: str) -> str:
    """Hash a module's source and all that it imports from this package."""
    digest = hashlib.sha256(source := _file_of(module).read_bytes())
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom) and statement.module:
            origin = statement.module
            for name in (origin, *(f"{origin}.{alias.name}" for alias in statement.names)):
                if name.startswith("ambiguity.") and _file_of(name).is_file():
                    digest.update(_fingerprint(name).encode())
    return digest.hexdigest()


def _writable_arrays(value: object) -> Iterator[Array]:
    if isinstance(value, tuple):
        for item in value:
            yield from _writable_arrays(item)
    elif isinstance(value, np.ndarray) and value.flags.writeable:
        yield value


def _for_plain_tier(value: Any) -> Any:
    """Give records their attributes again, which they lose when compiled code returns them."""
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_for_plain_tier, value))
    if isinstance(value, np.ndarray) and value.dtype.names:
        return value.view(with_attributes(value.dtype))
    return value


class _PlainCall(threading.Thread):
    """One call in plain Python. It has a thread of its own, so that it can be abandoned."""

    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        super().__init__(daemon=True)
        self._function, self._arguments = function, arguments
        self.results: list[Any] = []

    def run(self) -> None:
        _plain_threads.add(threading.get_ident())
        # numpy's small integers wrap where compiled code widens them, and `math` raises where
        # compiled code gives infinity. Either ends the attempt, so the tiers cannot disagree.
        with suppress(Exception, SystemExit), np.errstate(all="ignore", over="raise"):
            self.results.append(self._function(*self._arguments))

    def end(self) -> None:
        while self.is_alive():
            ident, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)
            self.join(0.05)
        _plain_threads.discard(self.ident or 0)


class Kernel:
    """A function that runs in whichever tier answers sooner."""

    plain_seconds = 0.0
    """What all kernels have spent in the plain tier."""
    plain_tier = True
    """Cleared by `warm_up`, after which every kernel is compiled on its first call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.plain = function
        self._own_seconds = 0.0
        self._compiled: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if _plain_threads and threading.get_ident() in _plain_threads:
            return self.plain(*arguments)
        if self._compiled is None and self.plain_tier and (results := self._try_plain(arguments)):
            return results[0]
        return (self._compiled or self.compiled())(*arguments)

    @property
    def file_prefix(self) -> str:
        """What the files of its stored code begin with. It changes with the source."""
        source = (_fingerprint(self.plain.__module__), sys.version, os.getenv("NUMBA_BOUNDSCHECK"))
        return f"{self.plain.__name__}-{hashlib.sha256(repr(source).encode()).hexdigest()[:16]}"

    def compiled(self) -> Any:
        """Return numba's function, which loads or compiles its code when it is first called."""
        if self._compiled is None:
            with CLOCK.paused():
                from ambiguity.support.compiler import dispatcher_of

                self._compiled = dispatcher_of(self.plain, self.file_prefix, cache_folder, helpers)
        return self._compiled

    @property
    def _numba_type_(self) -> Any:
        """This is how numba sees a kernel that another one calls."""
        return self.compiled()._numba_type_

    def _allowances(self) -> Iterator[float]:
        """Yield seconds that a plain call may take. The disk is searched only after the first."""
        yield _BEFORE_LOADING - Kernel.plain_seconds
        if not any(cache_folder().glob(f"{self.file_prefix}-*")):
            own = _EACH_BEFORE_COMPILING - self._own_seconds
            yield min(own, _ALL_BEFORE_COMPILING - Kernel.plain_seconds)

    def _try_plain(self, arguments: tuple[Any, ...]) -> list[Any]:
        """Return a list of the result or, with the arguments as they were, an empty one."""
        arrays = list(_writable_arrays(arguments))
        if sum(array.nbytes for array in arrays) > _MAX_PLAIN_BYTES:
            return []
        with CLOCK.paused():
            copies = [array.copy() for array in arrays]
            call, started = _PlainCall(self.plain, _for_plain_tier(arguments)), monotonic()
            try:
                for allowance in self._allowances():
                    if allowance > 0:
                        if call.ident is None:
                            call.start()
                        call.join(started + allowance - monotonic())
                        if not call.is_alive():
                            break
            finally:
                call.end()
            self._own_seconds += (spent := monotonic() - started)
            Kernel.plain_seconds += spent
            if not call.results:
                for array, copy in zip(arrays, copies, strict=True):
                    array[...] = copy
        return call.results


def kernel(function: F) -> F:
    """Mark a function that Python calls, with positional arguments only."""
    return cast(F, Kernel(function))


def helper(function: F) -> F:
    """Mark a function that kernels call."""
    helpers.append((function, {}))
    return function


def inner_loop(function: F) -> F:
    """Mark a helper that allocates nothing, and so needs no reference counting."""
    helpers.append((function, {"_nrt": False}))
    return function


def inlined(function: F) -> F:
    """Mark an inner loop whose arguments cost more to pass than it takes to run."""
    helpers.append((function, {"_nrt": False, "forceinline": True}))
    return function


def is_compiled(function: Callable[..., Any]) -> bool:
    """Say whether a kernel has its compiled code at hand, so that a call cannot take long."""
    return bool(getattr(cast(Kernel, function)._compiled, "overloads", None))
