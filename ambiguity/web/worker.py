"""A process that answers questions, as the server sees it: watched, and ended if need be."""

import asyncio
import json
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import NamedTuple, Self

import psutil

from ambiguity.support.errors import BudgetError
from ambiguity.support.launcher import (
    Launcher,
    family_of,
    python_command,
    python_environment,
    resident_bytes,
)
from ambiguity.web.protocol import Limits, Reply, Task

_SECONDS_BETWEEN_LOOKS = 0.1
_BRIEF_SECONDS = 1  # Unwanted work may take this long, since a new process would cost more.
_LONGEST_LINE = 1 << 28


class Job(NamedTuple):
    question: bytes
    deliver: Callable[[bytes], Awaitable[None]]
    is_cancelled: Callable[[], Awaitable[bool]]


class WorkerLost(BudgetError):
    """A worker is of no more use: it passed a limit, was cancelled, or crashed."""


class WorkerCrashed(WorkerLost):
    """A worker's process ended, perhaps even before it got its question."""


class Worker:
    def __init__(
        self, process: asyncio.subprocess.Process, launcher: Launcher, limits: Limits
    ) -> None:
        assert process.stdin and process.stdout
        self._process, self._tasks, self._replies = process, process.stdin, process.stdout
        self._launcher, self._limits = launcher, limits
        self.is_warm = False

    @classmethod
    async def start(cls, launcher: Launcher, limits: Limits) -> Self:
        process = await asyncio.create_subprocess_exec(
            *python_command("ambiguity.web.child", json.dumps(limits)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | python_environment() | {"OPENBLAS_NUM_THREADS": "1"},
            limit=_LONGEST_LINE,
            start_new_session=True,  # Ctrl-C is for the server alone.
        )
        launcher.adopt(process.pid)
        return cls(process, launcher, limits)

    @property
    def has_ended(self) -> bool:
        return self._process.returncode is not None

    async def end(self) -> None:
        self._launcher.end(self._process.pid)
        await self._process.wait()

    def _check_limits(self, work_seconds: float) -> None:
        limits = self._limits
        if work_seconds > limits.seconds + limits.spare_seconds:
            raise WorkerLost(f"the work was stopped at the time limit of {limits.seconds:g} s")
        with suppress(psutil.NoSuchProcess):
            family = family_of(psutil.Process(self._process.pid))
            if resident_bytes(family) > limits.memory_mb << 20:
                cause = f"the work was stopped at the memory limit of {limits.memory_mb} MB"
                raise WorkerLost(cause)

    def _send(self, task: Task, question: bytes = b"") -> None:
        self._tasks.write(b"%b %d\n%b" % (task.value, len(question), question))

    async def _reply(self) -> tuple[Reply, bytes]:
        line = await self._replies.readline()
        if not line.endswith(b"\n"):
            raise WorkerCrashed("the process that did this work ended before it had an answer")
        kind, _, rest = line.partition(b" ")
        return Reply(kind), rest

    async def warm_up(self) -> None:
        """Have it compile or load every kernel."""
        self._send(Task.WARM_UP)
        await self._reply()
        self.is_warm = True

    async def answer(self, job: Job) -> None:
        """Deliver each part of the answer, or raise `WorkerLost`."""
        self._send(Task.ANSWER, job.question)
        started, paused = monotonic(), 0.0
        while True:
            try:
                async with asyncio.timeout(_SECONDS_BETWEEN_LOOKS):
                    reply, rest = await self._reply()
            except TimeoutError:
                seconds = monotonic() - started
                if seconds > _BRIEF_SECONDS and await job.is_cancelled():
                    raise WorkerLost("the work was cancelled") from None
                self._check_limits(seconds - paused)
                continue
            match reply:
                case Reply.PART:
                    await job.deliver(rest)
                case Reply.PAUSED:
                    paused = float(rest)
                case Reply.DONE:
                    return
