"""Run a program under caps on time and memory."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum, auto
from typing import IO, NamedTuple, Protocol, cast

import psutil

from ambiguity.support.errors import InputError

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}

_MAX_OUTPUT_BYTES = 1 << 28
_SECONDS_BETWEEN_LOOKS = 0.02
_LOOKS_BETWEEN_SEARCHES = 10  # Finding a program's children costs far more than a look at them.


class Cap(StrEnum):
    TIME = auto()
    MEMORY = auto()
    OUTPUT = auto()


class Outcome(NamedTuple):
    passed: Cap | None  # The cap that ended the program, if one did.
    exit_status: int
    seconds: float
    output: str
    errors: str


class _Child(Protocol):
    pid: int

    def wait(self) -> int: ...


def _kill_group(pid: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:  # It has ended.
        return 0


class _Watch(threading.Thread):
    """Ends a program and its children once they pass a cap.

    It looks at their resident memory, since macOS refuses a limit on a process's data.
    """

    def __init__(self, pid: int, end: float, memory: int, files: Sequence[IO[bytes]]) -> None:
        super().__init__()
        self._pid, self._end, self._memory, self._files = pid, end, memory, files
        self.finished = threading.Event()
        self.passed: Cap | None = None

    def _cap_passed(self, family: Sequence[psutil.Process]) -> Cap | None:
        if time.perf_counter() >= self._end:
            return Cap.TIME
        if sum(map(_resident_bytes, family)) > self._memory:
            return Cap.MEMORY
        if any(os.fstat(file.fileno()).st_size > _MAX_OUTPUT_BYTES for file in self._files):
            return Cap.OUTPUT
        return None

    def run(self) -> None:
        family: list[psutil.Process] = []
        looks = 0
        while not self.finished.wait(_SECONDS_BETWEEN_LOOKS):
            if looks % _LOOKS_BETWEEN_SEARCHES == 0:
                with suppress(psutil.Error):
                    program = psutil.Process(self._pid)
                    family = [program, *program.children(recursive=True)]
            looks += 1
            self.passed = self._cap_passed(family)
            if self.passed:
                _kill_group(self._pid)
                return


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(_MAX_OUTPUT_BYTES).decode(errors="replace")


def _run(
    start: Callable[[IO[bytes], IO[bytes]], _Child], seconds: float, memory_mb: int
) -> Outcome:
    """Watch the process that `start` makes, in a session of its own, and leave none behind."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = start(output, errors)
        watch = _Watch(process.pid, started + seconds, memory_mb << 20, (output, errors))
        try:
            watch.start()
            status = int(process.wait())  # With a timeout it would poll, and blur short times.
            elapsed = time.perf_counter() - started
        finally:
            watch.finished.set()
            _kill_group(process.pid)
            process.wait()
        watch.join()
        passed = Cap.TIME if elapsed >= seconds else watch.passed
        return Outcome(passed, status, elapsed, _text_of(output), _text_of(errors))


def run_capped(arguments: Sequence[str], seconds: float, memory_mb: int) -> Outcome:
    """Run a program, without a shell."""

    def start(output: IO[bytes], errors: IO[bytes]) -> _Child:
        try:
            return subprocess.Popen(
                arguments,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                env=os.environ | ONE_THREAD,
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(f"cannot run {arguments[0]}: {error}") from None

    return _run(start, seconds, memory_mb)


def fork_capped(work: Callable[[], int], seconds: float, memory_mb: int) -> Outcome:
    """Run `work`, which returns an exit status, in a copy of this process, which has no threads."""

    def start(output: IO[bytes], errors: IO[bytes]) -> _Child:
        if pid := os.fork():
            return cast(_Child, psutil.Process(pid))
        status = 1
        try:
            os.setsid()
            os.dup2(output.fileno(), sys.stdout.fileno())
            os.dup2(errors.fileno(), sys.stderr.fileno())
            status = work()
            sys.stdout.flush()
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(status)  # The copy must never return to the caller.

    return _run(start, seconds, memory_mb)
