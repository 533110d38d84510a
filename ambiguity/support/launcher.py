"""Start child processes that end with their parent, however that ends.

A killed parent cannot end its children, and an outside program will not watch its parent. So
each launcher has a guard: a small process that runs this module. The launcher writes its
children's ids to the guard's standard input. That pipe closes when the parent dies, and the guard
then kills them.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import psutil


def python_command(module: str, *arguments: str) -> list[str]:
    """Return a command that runs a module. It needs `python_environment()`."""
    return [sys.executable, "-P", "-m", module, *arguments]


def python_environment() -> dict[str, str]:
    """Let a Python child find the modules that this process finds, and no others."""
    return {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}


def family_of(process: psutil.Process) -> list[psutil.Process]:
    """Return a process and its descendants, or nothing if it has ended."""
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def resident_bytes(family: Sequence[psutil.Process]) -> int:
    total = 0
    for process in family:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def kill_family(process: psutil.Process) -> None:
    """Kill a process, its descendants, and the orphans that are left in its process group."""
    id_is_anothers = psutil.pid_exists(process.pid) and not process.is_running()
    if id_is_anothers:
        return
    for member in family_of(process):
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def _start(
    command: Sequence[str], variables: Mapping[str, str], **options: Any
) -> subprocess.Popen[Any]:
    """Start a program in a session of its own, so that Ctrl-C is for the parent alone."""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **variables}
    return subprocess.Popen(command, env=environment, start_new_session=True, **options)


class Launcher:
    """Its children are killed when its `with` block ends, or when this process dies."""

    def __init__(self) -> None:
        self._children: dict[int, psutil.Process] = {}
        self._guard = _start(
            python_command(__name__),
            python_environment(),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for pid in list(self._children):
            self.end(pid)
        self._guard.kill()
        self._guard.communicate()

    def _tell_guard(self) -> None:
        assert self._guard.stdin
        with suppress(OSError):  # Without its guard, the launcher still ends its children.
            self._guard.stdin.write(" ".join(map(str, self._children)).encode() + b"\n")

    def adopt(self, pid: int) -> None:
        """Take charge of a child that a library started, such as a pool's or asyncio's."""
        if pid not in self._children:
            with suppress(psutil.NoSuchProcess):
                self._children[pid] = psutil.Process(pid)
            self._tell_guard()

    def start(
        self, command: Sequence[str], variables: Mapping[str, str] = {}, **options: Any
    ) -> subprocess.Popen[Any]:
        """Start a program without a shell, with more environment variables and `Popen` options."""
        process = _start(command, variables, **options)
        self.adopt(process.pid)
        return process

    def start_python(self, module: str, *arguments: str, **options: Any) -> subprocess.Popen[Any]:
        return self.start(python_command(module, *arguments), python_environment(), **options)

    def end(self, pid: int) -> None:
        """Kill what is left of a child and its descendants. The caller still waits for it."""
        if pid in self._children:
            kill_family(self._children[pid])
            del self._children[pid]
            self._tell_guard()


def _guard() -> None:
    children: dict[int, psutil.Process] = {}
    for line in sys.stdin:
        known, children = children, {}
        for pid in map(int, line.split()):
            with suppress(psutil.NoSuchProcess):
                children[pid] = known.get(pid) or psutil.Process(pid)
    for process in children.values():
        kill_family(process)


if __name__ == "__main__":
    _guard()
