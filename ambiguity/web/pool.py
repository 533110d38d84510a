"""The processes that answer questions, as the server sees them. `child.py` is their other end.

Some are kept warm, and plain ones stand in while those compile or are busy.
"""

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
from ambiguity.web.answers import json_line, mishap, sentence
from ambiguity.web.asked import Limits

_WARM_WORKERS = 2
_PLAIN_WORKERS = 6  # At most. The page may put five kinds of question at once, while one warms up.
_PATIENT_SECONDS = 0.3  # Mostly a busy worker is free before a plain or new one would be done.
_SECONDS_BETWEEN_LOOKS = 0.01
_SECONDS_BEFORE_TRYING_AGAIN = 30
_STOPPED = "the server has stopped"
_SECONDS_BETWEEN_CHECKS = 0.1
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

    async def _reply(self) -> bytes:
        line = await self._replies.readline()
        if not line.endswith(b"\n"):
            raise WorkerCrashed("the process that did this work ended before it had an answer")
        return line

    async def warm_up(self) -> None:
        """Have it compile or load every kernel."""
        self._tasks.write(b"warm-up\n")
        await self._reply()
        self.is_warm = True

    async def answer(self, job: Job) -> None:
        """Deliver each part of the answer, or raise `WorkerLost`."""
        self._tasks.write(b"%d\n%b" % (len(job.question), job.question))
        started, paused = monotonic(), 0.0
        while True:
            try:
                async with asyncio.timeout(_SECONDS_BETWEEN_CHECKS):
                    line = await self._reply()
            except TimeoutError:
                seconds = monotonic() - started
                if seconds > _BRIEF_SECONDS and await job.is_cancelled():
                    raise WorkerLost("the work was cancelled") from None
                self._check_limits(seconds - paused)
                continue
            if line == b"\n":
                return
            if line.startswith(b"{"):
                await job.deliver(line)
            else:
                paused = float(line)


class Pool:
    def __init__(self, launcher: Launcher, limits: Limits) -> None:
        self._launcher, self.limits = launcher, limits
        self._is_closed = False
        self._workers: set[Worker] = set()
        self._idle: set[Worker] = set()
        self._starting = asyncio.Lock()
        self._lost_one = asyncio.Event()

    @property
    def _warm_count(self) -> int:
        return sum(worker.is_warm for worker in self._workers)

    async def open(self) -> None:
        self._idle.add(await self._start())
        self._keeper = asyncio.create_task(self._keep_warm())

    async def close(self) -> None:
        self._is_closed = True
        self._keeper.cancel()
        await asyncio.wait([self._keeper])
        async with self._starting:
            await asyncio.gather(*map(self._end, list(self._workers)))

    async def _start(self) -> Worker:
        worker = await Worker.start(self._launcher, self.limits)
        self._workers.add(worker)
        return worker

    async def _end(self, worker: Worker) -> None:
        self._workers.discard(worker)
        self._idle.discard(worker)
        self._lost_one.set()
        await worker.end()

    async def _keep_warm(self) -> None:
        """Warm one worker at a time, so that the second finds what the first has compiled."""
        while True:
            while self._warm_count >= _WARM_WORKERS:
                self._lost_one.clear()
                await self._lost_one.wait()
            worker = await self._start()
            try:
                await worker.warm_up()
                self._idle.add(worker)
            except WorkerLost:
                await self._end(worker)
                await asyncio.sleep(_SECONDS_BEFORE_TRYING_AGAIN)  # Plain workers do all meanwhile.

    async def _take(self, job: Job) -> Worker:
        started = monotonic()
        while not self._is_closed:
            if await job.is_cancelled():
                raise BudgetError("the work was cancelled")
            waited = monotonic() - started
            if waited > self.limits.seconds:
                raise BudgetError("the server is too busy with other questions")
            is_patient = waited < _PATIENT_SECONDS
            for ended in [worker for worker in self._idle if worker.has_ended]:
                await self._end(ended)
            best = max(self._idle, key=lambda worker: worker.is_warm, default=None)
            if best and (best.is_warm or not is_patient or self._warm_count == 0):
                self._idle.remove(best)
                return best
            async with self._starting:
                has_room = len(self._workers) - self._warm_count < _PLAIN_WORKERS
                if has_room and not is_patient and not self._is_closed:
                    return await self._start()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        raise BudgetError(_STOPPED)

    async def _answer(self, job: Job) -> None:
        worker = await self._take(job)
        try:
            await worker.answer(job)
        except BaseException:
            await self._end(worker)
            raise
        self._idle.add(worker)

    async def answer(self, job: Job) -> None:
        """Deliver the parts of an answer. If it cannot be finished, the last part says why."""
        try:
            try:
                await self._answer(job)
            except WorkerCrashed:
                await self._answer(job)  # Only a second crash is laid to the question.
        except BudgetError as error:
            if isinstance(error, WorkerLost) and not self._is_closed:
                await job.deliver(json_line(mishap(str(error))))
            else:  # The question had no part in this, so the page asks again by itself.
                cause = _STOPPED if self._is_closed else str(error)
                await job.deliver(json_line({"waitsFor": sentence(cause)}))
