import signal
import subprocess
import sys

import pytest

from ambiguity.support.deadline import NEVER, run_stoppable


def test_ctrl_c_waits_for_brief_work_and_is_then_delivered():
    steps = []

    def work(_):
        if steps:  # The first run has a thread of its own.
            signal.raise_signal(signal.SIGINT)
        steps.append("done")

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        run_stoppable(work, NEVER, brief=True)
        with pytest.raises(KeyboardInterrupt):
            run_stoppable(work, NEVER, brief=True)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, handler)
    assert steps == ["done", "done"]


def test_an_alarm_in_a_loop_of_questions_never_crashes():
    program = """
import signal, ambiguity
from ambiguity.bench.families import instance
from ambiguity.support.kernels import Kernel

state = instance("expert", 0, 0).state
Kernel.plain_tier = False  # The crash is one of compiled code.
for _ in range(2):
    ambiguity.odds(state), ambiguity.analyze(state)
signal.signal(signal.SIGALRM, signal.default_int_handler)
for round in range(1, 300):
    try:
        signal.setitimer(signal.ITIMER_REAL, round * 3e-6)
        while signal.getitimer(signal.ITIMER_REAL)[0]:
            ambiguity.odds(state), ambiguity.analyze(state)
    except KeyboardInterrupt:
        pass
"""
    subprocess.run([sys.executable, "-c", program], check=True)
