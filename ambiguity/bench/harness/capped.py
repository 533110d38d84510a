"""Run a program under caps on time and memory."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from typing import IO, NamedTuple

import psutil

from ambiguity.bench.harness.answers import NO_TIME, Attempt, Rules, Status, Times
from ambiguity.support.errors import InputError
from ambiguity.support.launcher import Launcher, family_of, kill_family, resident_bytes

_MAX_OUTPUT_BYTES = 1 << 28
_SECONDS_BETWEEN_LOOKS = 0.02
_LOOKS_BETWEEN_SEARCHES = 10  # Finding a program's children costs far more than a look at them.
# Solvers also print statistics of memory, and usage that names options for it.
_OUT_OF_MEMORY = re.compile(
    r"out.?of.?memory|memory ?(error|exhausted|ran out|limit (exceeded|reached))|bad_alloc"
    r"|(cannot|could not|unable to|failed to) allocate|allocation .*failed",
    re.IGNORECASE,
)

_Start = Callable[[IO[bytes], IO[bytes]], int]
"""Starts a process that prints its output and its errors to these files, and returns its id."""


class AttemptOver(Exception):
    """A run has passed a cap or broken the rules, which ends the whole attempt."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


class Ending(NamedTuple):
    """How a program ended within its caps, and what it printed."""

    exit_status: int
    times: Times
    output: str
    errors: str

    def failure(self, complaint: str) -> AttemptOver:
        """Return the error for a run with no answer, with the program's last words if any."""
        detail = f"exit status {self.exit_status}: {complaint[:200]}"
        if last_words := self.errors.strip().splitlines():
            detail += f"; its last words were: {last_words[-1][:200]}"
        status = Status.MEMORY if _OUT_OF_MEMORY.search(self.errors) else Status.ERROR
        return AttemptOver(Attempt(status, self.times, detail=detail))


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    data = file.read(_MAX_OUTPUT_BYTES)
    return data.decode(json.detect_encoding(data), "replace")


def _run(start: _Start, rules: Rules, seconds: float, spent: Times = NO_TIME) -> Ending:
    """Wait for a process, and leave none behind. Raises `AttemptOver` if it passes a cap."""
    finished = threading.Event()

    def watch() -> tuple[Status, str] | None:
        """Return the cap that is passed. Memory is looked at, as macOS refuses to limit it."""
        try:
            for look in count():
                if finished.wait(_SECONDS_BETWEEN_LOOKS):
                    break
                if look % _LOOKS_BETWEEN_SEARCHES == 0:
                    family = family_of(program)
                if time.perf_counter() - started + max(spent) >= seconds:
                    return Status.TIMEOUT, ""
                if resident_bytes(family) > rules.memory_mb << 20:
                    return Status.MEMORY, f"over {rules.memory_mb} MB"
                if any(os.fstat(file.fileno()).st_size > _MAX_OUTPUT_BYTES for file in files):
                    return Status.ERROR, "it printed too much"
            return None
        finally:
            kill_family(program)

    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        files, started = (output, errors), time.perf_counter()
        program = psutil.Process(start(output, errors))
        with ThreadPoolExecutor(1) as thread:
            try:
                watching = thread.submit(watch)
                _, status, usage = os.wait4(program.pid, 0)
                wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
            finally:
                finished.set()
        times = Times(spent.wall + wall, spent.cpu + cpu)
        cap, detail = watching.result() or (None, "")
        if cap is Status.TIMEOUT or max(times) >= seconds:
            raise AttemptOver(rules.timed_out())
        if cap:
            raise AttemptOver(Attempt(cap, times, detail=detail))
        return Ending(os.waitstatus_to_exitcode(status), times, *map(_text_of, files))


def run_capped(
    launcher: Launcher, command: Sequence[str], rules: Rules, spent: Times = NO_TIME
) -> Ending:
    """Run a program, without a shell. Its times go on from what earlier calls have `spent`."""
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

        return _run(start, rules, rules.timeout, spent)


def fork_capped(work: Callable[[], object], rules: Rules, seconds: float) -> Ending:
    """Run `work` for at most `seconds` in a copy of this process, which has no threads.

    The copy stays in this process's group, so whoever launched this process ends the copy too.
    """

    def start(output: IO[bytes], errors: IO[bytes]) -> int:
        if pid := os.fork():
            return pid
        try:
            os.dup2(output.fileno(), sys.stdout.fileno())
            os.dup2(errors.fileno(), sys.stderr.fileno())
            work()
            os._exit(0)
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(1)  # The copy must never return to the caller.

    return _run(start, rules, seconds)
