"""Run compiled code so that a deadline or Ctrl-C can stop it."""

import _signal  # type: ignore[import-not-found]  # `signal` would add a tenth to a quick call.
import threading
import traceback
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline
from ambiguity.support.kernels import Kernel

T = TypeVar("T")

THREAD_NAME = "ambiguity-kernel"
_HELD_SIGNALS = [getattr(_signal, name) for name in ("SIGINT", "SIGALRM") if hasattr(_signal, name)]
_ran_compiled: set[object] = set()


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
    (flag, stop), plain_seconds = stop_flag(), Kernel.plain_seconds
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
    if Kernel.plain_seconds == plain_seconds:
        _ran_compiled.add(work.__code__)
    return results[0]
