"""A warm request of the page, beside `check` as a process."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from ambiguity import warm_up
from ambiguity.formats import mine
from ambiguity.web.answers import board
from benchmarks.inference import states
from benchmarks.timing import versus
from tests.web.serving import serving

_SETTLING_SECONDS = 20  # The workers load the kernels one after the other, and take a core.


def _request_seconds(server, state):
    started = time.perf_counter()
    answer = server.ask({"question": "check", "board": board(state)})
    answer |= server.ask({"question": "odds", "board": board(state)})
    seconds = time.perf_counter() - started
    if not {"verdict", "evidence", "percents"} <= answer.keys():
        raise SystemExit(f"the page's answer is not whole: {answer}")
    return seconds


def _process_seconds(state):
    check = [str(Path(sys.executable).with_name("ambiguity")), "check", "-"]
    started = time.perf_counter()
    subprocess.run(
        check, input=mine.write(state).content, text=True, capture_output=True, check=True
    )
    return time.perf_counter() - started


def warm_request(count=21):
    boards = states("expert", count)
    warm_up()
    with serving(stderr=subprocess.DEVNULL) as server:
        time.sleep(_SETTLING_SECONDS)
        ours = [_request_seconds(server, state) for state in boards]
    theirs = [_process_seconds(state) for state in boards]
    work = f"The page's requests for verdict, regions and odds, expert ({count}), median wall time"
    versus(work, "`check` as a process", statistics.median(ours), statistics.median(theirs))
