"""The workers. Some are kept warm, and plain ones stand in while those compile or are busy."""

import asyncio
from time import monotonic

from ambiguity.support.errors import BudgetError
from ambiguity.support.launcher import Launcher
from ambiguity.web.answers import mishap, sentence
from ambiguity.web.protocol import Limits, json_line
from ambiguity.web.worker import Job, Worker, WorkerCrashed, WorkerLost

_WARM_WORKERS = 2
_PLAIN_WORKERS = 6  # At most. The page may put five kinds of question at once, while one warms up.
_PATIENT_SECONDS = 0.3  # Mostly a busy worker is free before a plain or new one would be done.
_SECONDS_BETWEEN_LOOKS = 0.01
_SECONDS_BEFORE_TRYING_AGAIN = 30
_STOPPED = "the server has stopped"


class Pool:
    def __init__(self, launcher: Launcher, limits: Limits) -> None:
        self._launcher, self.limits = launcher, limits
        self._is_closed = False
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._starting = asyncio.Lock()
        self._lost_one = asyncio.Event()

    @property
    def _warm_count(self) -> int:
        return sum(worker.is_warm for worker in self._workers)

    async def open(self) -> None:
        self._idle.append(await self._start())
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
        self._lost_one.set()
        await worker.end()

    async def _add_warm_worker(self) -> None:
        worker = await self._start()
        try:
            await worker.warm_up()
            self._idle.append(worker)
        except WorkerLost:
            await self._end(worker)
            await asyncio.sleep(_SECONDS_BEFORE_TRYING_AGAIN)  # Plain workers do all meanwhile.

    async def _keep_warm(self) -> None:
        """Warm one worker at a time, so that the second finds what the first has compiled."""
        while True:
            self._lost_one.clear()
            if self._warm_count < _WARM_WORKERS:
                await self._add_warm_worker()
            else:
                await self._lost_one.wait()

    async def _take_idle(self, only_warm: bool) -> Worker | None:
        while self._idle:
            worker = max(self._idle, key=lambda worker: worker.is_warm)
            if only_warm and not worker.is_warm:
                break
            self._idle.remove(worker)
            if not worker.has_ended:
                return worker
            await self._end(worker)
        return None

    async def _take(self, job: Job) -> Worker:
        started = monotonic()
        while not self._is_closed:
            if await job.is_cancelled():
                raise BudgetError("the work was cancelled")
            waited = monotonic() - started
            if waited > self.limits.seconds:
                raise BudgetError("the server is too busy with other questions")
            is_patient = waited < _PATIENT_SECONDS
            if worker := await self._take_idle(only_warm=is_patient and self._warm_count > 0):
                return worker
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
        self._idle.append(worker)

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
