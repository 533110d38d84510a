"""CPU times of warm calls, each batch in a process of its own under caps."""

import gc
import multiprocessing
import resource
import signal
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

MEMORY_CAP = 8 << 30


class Timed(NamedTuple):
    seconds: list[float]
    answers: list[Any]
    peak_bytes: int

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    @property
    def total(self) -> float:
        return sum(self.seconds)


def _measure(connection: Any, call: Any, inputs: Any, warm: Any, digest: Any, cap: int) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP,) * 2)
    for item in warm:
        call(item)
    signal.alarm(cap)  # A limit on CPU time would make the CPU clock coarse.
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    seconds, answers = [], []
    for item in inputs:
        started = time.process_time()
        answer = call(item)
        seconds.append(time.process_time() - started)
        answers.append(digest(answer))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    connection.send(Timed(seconds, answers, (peak - before) << 10))


def timed(
    call: Callable[[Any], Any],
    inputs: Sequence[Any],
    warm: Sequence[Any] = (),
    *,
    digest: Callable[[Any], Any] = lambda _: None,
    cap: int = 600,
) -> Timed | None:
    """Time `call` on each input. Return None if it needs over `cap` seconds, or dies."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=_measure, args=(theirs, call, inputs, warm, digest, cap))
    gc.freeze()  # Or a collection of this process's heap would be timed in the child.
    child.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return None
    finally:
        child.join()


def span(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def versus(work: str, peer: str, ours: float, theirs: float, cut_off: bool = False) -> None:
    over = "over " if cut_off else ""
    row(work, span(ours), f"{peer}: {over}{span(theirs)}", f"{over}{theirs / ours:.1f}x")
