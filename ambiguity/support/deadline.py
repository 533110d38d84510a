"""A time budget for long computations, and how it or Ctrl-C stops compiled code."""

import _signal  # type: ignore[import-not-found]  # `signal` would add a tenth to a quick call.
import math
import numbers
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

import numpy as np

from ambiguity.support.arrays import Array
from ambiguity.support.errors import BudgetError, InputError, Remedy

T = TypeVar("T")

THREAD_NAME = "ambiguity-kernel"
_HELD_SIGNALS = [getattr(_signal, name) for name in ("SIGINT", "SIGALRM") if hasattr(_signal, name)]
_ran_compiled: set[object] = set()


class WorkClock:
    """Seconds that pass while no kernel is being compiled, loaded or run as plain Python."""

    def __init__(self) -> None:
        self._pauses = 0  # They nest, as one kernel may call another.
        self._paused_at = 0.0
        self.skipped = 0.0

    def now(self) -> float:
        return (self._paused_at if self._pauses else monotonic()) - self.skipped

    def pause(self) -> None:
        if not self._pauses:
            self._paused_at = monotonic()
        self._pauses += 1

    def resume(self) -> None:
        if self._pauses == 1:
            self.skipped += monotonic() - self._paused_at
        self._pauses -= 1

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.pause()
        try:
            yield
        finally:
            self.resume()


CLOCK = WorkClock()


class Deadline:
    """The moment `seconds` from now, or never."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, numbers.Real) and float(seconds) >= 0):
            raise InputError(f"the timeout must be 0 seconds or more, not {seconds!r}")
        self._seconds = seconds
        self._end = math.inf if seconds is None else CLOCK.now() + seconds

    @property
    def passed(self) -> bool:
        return CLOCK.now() >= self._end

    @property
    def seconds_left(self) -> float | None:
        return None if self._seconds is None else max(self._end - CLOCK.now(), 0.0)

    def check(self) -> None:
        """Raise `BudgetError` if the time is up."""
        if self.passed:
            raise BudgetError(
                f"the timeout of {self._seconds:g} s ran out",
                remedies=[Remedy("allow more time", "timeout")],
            )


NEVER = Deadline()


class TimeLeft:
    """What remains of a deadline. It runs down only while it is being spent."""

    def __init__(self, deadline: Deadline) -> None:
        self._seconds = deadline.seconds_left

    @contextmanager
    def spending(self) -> Iterator[Deadline]:
        deadline = Deadline(self._seconds)
        try:
            yield deadline
        finally:
            self._seconds = deadline.seconds_left


def stop_flag() -> tuple[Array, Array]:
    """Return a flag to set, and a view of it for kernels.

    The view is read-only, so it is left alone when a kernel's arguments are restored.
    """
    flag = np.zeros(1, dtype=np.uint8)
    view = flag.view()
    view.flags.writeable = False
    return flag, view


NO_STOP = stop_flag()[1]


def _with_signals_held(work: Callable[[Array], T], stop: Array) -> T:
    """Put off Ctrl-C and alarms until `work` is done.

    numba runs Python code to hand a result back, and crashes if a signal's handler raises there.
    """
    if threading.current_thread() is not threading.main_thread():
        return work(stop)
    handlers, arrived = {}, []
    try:
        for number in _HELD_SIGNALS:
            if callable(handler := _signal.getsignal(number)):
                handlers[number] = handler
                _signal.signal(number, lambda number, _: arrived.append(number))
        return work(stop)
    finally:
        for number, handler in handlers.items():
            _signal.signal(number, handler)
        for number in arrived:
            _signal.raise_signal(number)


def run_stoppable(work: Callable[[Array], T], deadline: Deadline, *, brief: bool = False) -> T:
    """Return `work(stop)`, where `work` must return soon after `stop[0]` is set.

    Python handles no signal while compiled code runs, so `work` gets a thread of its own.
    `brief` work skips that cost, once it has run in compiled code alone.
    """
    deadline.check()
    if brief and work.__code__ in _ran_compiled:
        return _with_signals_held(work, NO_STOP)
    (flag, stop), skipped = stop_flag(), CLOCK.skipped
    results: list[T] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            results.append(work(stop))
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)  # Their tables may fill gigabytes.
            errors.append(error)
        done.set()

    thread = threading.Thread(target=run, name=THREAD_NAME, daemon=True)
    thread.start()
    try:
        while not done.wait(0.02):
            deadline.check()
    finally:
        flag[0] = 1
        thread.join(0.3)
    if errors:
        raise errors.pop()
    if CLOCK.skipped == skipped:
        _ran_compiled.add(work.__code__)
    return results[0]
