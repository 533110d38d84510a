import sys

import psutil
import pytest

from ambiguity.bench.harness import capped
from ambiguity.bench.harness.answers import Question, Rules, Times
from ambiguity.bench.harness.capped import Ending
from ambiguity.support.launcher import Launcher


def run_capped(command, seconds, memory_mb, *spent):
    rules = Rules(Question.CELLS, seconds, memory_mb)
    with Launcher() as launcher:
        try:
            return capped.run_capped(launcher, command, rules, *spent)
        except capped.AttemptOver as over:
            return over.attempt


def python(code):
    return [sys.executable, "-c", code]


def test_a_program_within_its_caps_is_heard_out():
    outcome = run_capped(python("import sys; print('yes'); sys.exit('no')"), 60, 500)
    assert outcome._replace(times=0) == (1, 0, "yes\n", "no\n")


def test_cpu_time_counts_a_programs_children_but_not_its_sleep():
    busy = python("import time\nwhile time.process_time() < 0.2: pass")
    code = f"import subprocess, time; subprocess.run({busy}); time.sleep(0.3)"
    times = run_capped(python(code), 60, 500).times
    assert 0.2 <= times.cpu <= times.wall - 0.25


def test_a_slow_program_is_ended():
    assert run_capped(python("import time; time.sleep(600)"), 0.2, 500).status == "timeout"


def test_earlier_calls_count_towards_the_timeout():
    assert min(run_capped(python("pass"), 600, 500, Times(100, 100)).times) > 100
    slow = python("import time; time.sleep(300)")
    assert run_capped(slow, 600, 500, Times(0, 599.9))[:2] == ("timeout", (600, 600))


def test_the_memory_of_a_programs_children_counts_and_they_are_ended_too(tmp_path):
    child = f"import os, time; print(os.getpid(), file=open({str(tmp_path / 'pid')!r}, 'w')); "
    child += "x = b'x' * 10**8; time.sleep(600)"
    outcome = run_capped(python(f"import subprocess; subprocess.run({python(child)})"), 60, 80)
    assert outcome.status == "memory"
    try:
        process = psutil.Process(int((tmp_path / "pid").read_text()))
        psutil.wait_procs([process], timeout=1)
        assert process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        pass


def test_endless_output_is_cut_off(monkeypatch):
    monkeypatch.setattr(capped, "_MAX_OUTPUT_BYTES", 1000)
    outcome = run_capped(python("while True: print('y')"), 60, 500)
    assert (outcome.status, outcome.detail) == ("error", "it printed too much")


@pytest.mark.parametrize(
    ("errors", "status"),
    [
        ("terminate called after throwing an instance of 'std::bad_alloc'", "memory"),
        ("Traceback (most recent call last):\nMemoryError", "memory"),
        ("java.lang.OutOfMemoryError: Java heap space\n\tat Solver.main", "memory"),
        ("memory allocation of 4096 bytes failed", "memory"),
        ("c memory used: 12 MB\nparse error in line 3", "error"),
        ("usage: solver [--memory-limit MB] FILE", "error"),
    ],
)
def test_a_failure_counts_as_memory_only_if_that_ran_out(errors, status):
    assert Ending(1, Times(0, 0), "", errors).failure("no answer").attempt.status == status
