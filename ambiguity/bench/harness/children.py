"""Start the processes that run built-in entrants, and pass them requests."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from typing import Self

from ambiguity.bench.harness import child
from ambiguity.bench.harness.capped import ONE_THREAD, Cap, Outcome


class Children:
    """One process for each entrant's name, started on first use. Use it with `with`."""

    def __init__(self) -> None:
        self._processes: dict[str, subprocess.Popen[str]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for name in list(self._processes):
            self._stop(name)

    def _stop(self, name: str) -> int:
        process = self._processes.pop(name)
        process.terminate()
        process.communicate()
        return process.returncode

    def run(self, name: str, request: child.Request) -> Outcome:
        if name not in self._processes:
            self._processes[name] = subprocess.Popen(
                [sys.executable, "-m", child.__name__, name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD,
                text=True,
            )
        requests, replies = self._processes[name].stdin, self._processes[name].stdout
        assert requests and replies
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=requests, flush=True)
        if not (reply := replies.readline()):
            return Outcome(None, self._stop(name), 0.0, "", f"the process of {name} ended")
        passed, *rest = json.loads(reply)
        return Outcome(passed and Cap(passed), *rest)
