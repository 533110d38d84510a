"""Reading a screenshot, beside reading the same state as text."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ambiguity.bench.families import instance
from ambiguity.formats import grid
from benchmarks.timing import versus
from tests.formats.screenshots.drawn import window


def _check(path):
    """Return the wall time of `check` as a process, and what it printed."""
    command = [Path(sys.executable).with_name("ambiguity"), "check", path]
    started = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return time.perf_counter() - started, printed


def screenshots(count=21):
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        picture, text = Path(folder, "state.png"), Path(folder, "state.txt")
        for number in range(count):
            state = instance("expert", 1, number).state
            window(str(state).split(), state.mines_left, timer=123).save(picture)
            text.write_text(grid.write(state).content)
            (ours, our_answer), (theirs, their_answer) = _check(picture), _check(text)
            if our_answer != their_answer:
                raise SystemExit("a screenshot and its text gave different answers")
            runs.append((ours, theirs))
    medians = map(statistics.median, zip(*runs, strict=True))
    work = f"`check` on a screenshot as a process, expert ({count}), median wall time"
    versus(work, "`check` on its text", *medians)
