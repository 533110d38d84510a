"""Run a program under caps on time and memory."""

import os
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from enum import StrEnum, auto
from typing import IO, NamedTuple

import psutil

from ambiguity.support.errors import InputError
from ambiguity.support.launcher import Launcher, family_of, kill_family, resident_bytes

_MAX_OUTPUT_BYTES = 1 << 28
_SECONDS_BETWEEN_LOOKS = 0.02
_LOOKS_BETWEEN_SEARCHES = 10  # Finding a program's children costs far more than a look at them.


class Cap(StrEnum):
    TIME = auto()
    MEMORY = auto()
    OUTPUT = auto()


class Times(NamedTuple):
    """Seconds by the wall clock, and of CPU in all threads and in the children waited for."""

    wall: float
    cpu: float


class Ending(NamedTuple):
    """How a program ended, and what it printed."""

    passed: Cap | None  # The cap that ended the program, if one did.
    exit_status: int
    times: Times
    output: str
    errors: str


class _Watch(threading.Thread):
    """Ends a program and its children once they pass a cap.

    It looks at their resident memory, since macOS refuses a limit on a process's data.
    """

    def __init__(
        self, program: psutil.Process, end: float, memory: int, files: Sequence[IO[bytes]]
    ) -> None:
        super().__init__()
        self._program, self._end, self._memory, self._files = program, end, memory, files
        self.finished = threading.Event()
        self.passed: Cap | None = None

    def _cap_passed(self, family: Sequence[psutil.Process]) -> Cap | None:
        if time.perf_counter() >= self._end:
            return Cap.TIME
        if resident_bytes(family) > self._memory:
            return Cap.MEMORY
        if any(os.fstat(file.fileno()).st_size > _MAX_OUTPUT_BYTES for file in self._files):
            return Cap.OUTPUT
        return None

    def run(self) -> None:
        family: list[psutil.Process] = []
        looks = 0
        while not self.finished.wait(_SECONDS_BETWEEN_LOOKS):
            if looks % _LOOKS_BETWEEN_SEARCHES == 0:
                family = family_of(self._program)
            looks += 1
            self.passed = self._cap_passed(family)
            if self.passed:
                kill_family(self._program)
                return


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(_MAX_OUTPUT_BYTES).decode(errors="replace")


def _run(start: Callable[[IO[bytes], IO[bytes]], int], seconds: float, memory_mb: int) -> Ending:
    """Watch the process whose id `start` returns, and leave none behind."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        program = psutil.Process(start(output, errors))
        watch = _Watch(program, started + seconds, memory_mb << 20, (output, errors))
        try:
            watch.start()
            _, status, usage = os.wait4(program.pid, 0)
            times = Times(time.perf_counter() - started, usage.ru_utime + usage.ru_stime)
        finally:
            watch.finished.set()
            kill_family(program)
            program.wait()
        watch.join()
        passed = Cap.TIME if max(times) >= seconds else watch.passed
        exit_status = os.waitstatus_to_exitcode(status)
        return Ending(passed, exit_status, times, _text_of(output), _text_of(errors))


def run_capped(
    launcher: Launcher, command: Sequence[str], seconds: float, memory_mb: int
) -> Ending:
    """Run a program, without a shell."""
    with ExitStack() as afterwards:

        def start(output: IO[bytes], errors: IO[bytes]) -> int:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": errors}
            try:
                process = launcher.start(command, {}, **streams)
            except OSError as error:
                raise InputError(f"cannot run {command[0]}: {error}") from None
            afterwards.callback(process.wait)  # Or else `Popen` warns that it still runs.
            afterwards.callback(launcher.end, process.pid)
            return process.pid

        return _run(start, seconds, memory_mb)


def fork_capped(work: Callable[[], int], seconds: float, memory_mb: int) -> Ending:
    """Run `work`, which returns an exit status, in a copy of this process, which has no threads.

    The copy stays in this process's group, so whoever launched this process ends the copy too.
    """

    def start(output: IO[bytes], errors: IO[bytes]) -> int:
        if pid := os.fork():
            return pid
        status = 1
        try:
            os.dup2(output.fileno(), sys.stdout.fileno())
            os.dup2(errors.fileno(), sys.stderr.fileno())
            status = work()
            sys.stdout.flush()
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(status)  # The copy must never return to the caller.

    return _run(start, seconds, memory_mb)
