"""A worker that goes too far is ended, and the pool carries on."""

import asyncio
import json

import psutil
import pytest

from ambiguity.support.launcher import Launcher
from ambiguity.web.answers import board
from ambiguity.web.asked import Limits
from ambiguity.web.pool import Job, Worker, WorkerLost
from tests.web.serving import check, hard_state


@pytest.fixture
def launcher():
    with Launcher() as running:
        yield running


def job(question, cancelled=False):
    async def deliver(_):
        pass

    async def is_cancelled():
        return cancelled

    return Job(json.dumps(question).encode(), deliver, is_cancelled)


@pytest.mark.parametrize(
    ("limits", "cancelled", "mishap", "cause"),
    [
        (Limits(seconds=0.1, spare_seconds=0.1), False, "suspend", "time limit of 0.1 s"),
        (Limits(memory_mb=20), False, "resume", "memory limit of 20 MB"),
        (Limits(), True, "suspend", "cancelled"),
        (Limits(), False, "kill", "ended before it had an answer"),
    ],
)
def test_a_worker_is_given_up_with_the_cause(launcher, limits, cancelled, mishap, cause):
    async def ask():
        worker = await Worker.start(launcher, limits)
        process = psutil.Process(worker._process.pid)
        try:
            getattr(process, mishap)()
            with pytest.raises(WorkerLost, match=cause):
                await worker.answer(
                    job({"question": "check", "board": board(hard_state())}, cancelled)
                )
        finally:
            await worker.end()
        assert not process.is_running()

    asyncio.run(ask())


def test_brief_work_is_left_to_finish_when_it_is_cancelled(launcher, monkeypatch):
    monkeypatch.setattr("ambiguity.web.pool._BRIEF_SECONDS", 600)

    async def ask():
        worker = await Worker.start(launcher, Limits())
        await worker.answer(job(check("H1"), cancelled=True))
        assert not worker.has_ended
        await worker.end()

    asyncio.run(ask())


def test_compiling_does_not_count_against_the_time_limit(launcher, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    hard = {"question": "check", "board": board(hard_state())}

    async def ask():
        worker = await Worker.start(launcher, Limits())
        try:
            await worker.answer(job(check("H1")))
            worker._limits = Limits(seconds=5, spare_seconds=0)
            # The first kernel alone takes far longer than this to compile.
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(worker.answer(job(hard)), 8)
        finally:
            await worker.end()

    asyncio.run(ask())
