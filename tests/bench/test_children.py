import json
import signal

import psutil
import pytest

from ambiguity.bench.families import instance
from ambiguity.bench.harness.capped import Cap
from ambiguity.bench.harness.children import Children, Request
from ambiguity.bench.harness.submission import write_state


@pytest.fixture
def asking(tmp_path):
    def request(family, timeout=60, memory_mb=500):
        path = write_state(instance(family, 0, 0).state, tmp_path / family)
        return Request(str(path), "cells", timeout, memory_mb, "minicard", "native")

    return request


def test_a_run_that_is_ended_does_not_harm_the_next(asking):
    before = psutil.Process().children(recursive=True)
    with Children() as children:
        assert children.run("sat", asking("dominoes-41", memory_mb=1)).passed is Cap.MEMORY
        assert children.run("sat", asking("dominoes-41", 0.1)).exit_status == -signal.SIGALRM
        lost = children.run("sat", asking("dominoes-5")._replace(path="no such file"))
        assert lost.exit_status == 1 and "no such file" in lost.errors
        outcome = children.run("sat", asking("dominoes-5"))
        assert json.loads(outcome.output)["verdict"] == "inconsistent"
    assert set(psutil.Process().children(recursive=True)) <= set(before)


def test_a_process_that_dies_fails_one_run_and_is_replaced(asking):
    with Children() as children:
        before = set(psutil.Process().children())
        children.run("sat", asking("dominoes-5"))
        [process] = set(psutil.Process().children()) - before
        process.kill()
        assert "ended" in children.run("sat", asking("dominoes-5")).errors
        assert children.run("sat", asking("dominoes-5")).exit_status == 0
