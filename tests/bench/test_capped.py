import sys

import psutil

from ambiguity.bench.harness import capped
from ambiguity.bench.harness.capped import Cap
from ambiguity.support.launcher import Launcher


def run_capped(*arguments):
    with Launcher() as launcher:
        return capped.run_capped(launcher, *arguments)


def python(code):
    return [sys.executable, "-c", code]


def test_a_program_within_its_caps_is_heard_out():
    outcome = run_capped(python("import sys; print('yes'); sys.exit('no')"), 60, 500)
    assert outcome._replace(times=0) == (None, 1, 0, "yes\n", "no\n")


def test_cpu_time_counts_a_programs_children_but_not_its_sleep():
    busy = python("import time\nwhile time.process_time() < 0.2: pass")
    code = f"import subprocess, time; subprocess.run({busy}); time.sleep(0.3)"
    times = run_capped(python(code), 60, 500).times
    assert 0.2 <= times.cpu <= times.wall - 0.25


def test_a_slow_program_is_ended():
    assert run_capped(python("import time; time.sleep(600)"), 0.2, 500).passed is Cap.TIME


def test_the_memory_of_a_programs_children_counts_and_they_are_ended_too():
    child = "import os, time; print(os.getpid(), flush=True); x = b'x' * 10**8; time.sleep(600)"
    outcome = run_capped(python(f"import subprocess; subprocess.run({python(child)})"), 60, 80)
    assert outcome.passed is Cap.MEMORY
    try:
        process = psutil.Process(int(outcome.output))
        psutil.wait_procs([process], timeout=1)
        assert process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        pass


def test_endless_output_is_cut_off(monkeypatch):
    monkeypatch.setattr(capped, "_MAX_OUTPUT_BYTES", 1000)
    outcome = run_capped(python("while True: print('y')"), 60, 500)
    assert (outcome.passed, len(outcome.output)) == (Cap.OUTPUT, 1000)
