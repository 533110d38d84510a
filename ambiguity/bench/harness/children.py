"""Start the processes that run built-in entrants, and pass them requests."""

import json
import subprocess
from contextlib import suppress

from ambiguity.bench.harness import child
from ambiguity.bench.harness.capped import Cap, Ending
from ambiguity.support.launcher import Launcher


class Children(Launcher):
    """A launcher that keeps one process for each entrant's name, started on first use."""

    def __init__(self) -> None:
        super().__init__()
        self._processes: dict[str, subprocess.Popen[str]] = {}

    def close(self) -> None:
        for name in list(self._processes):
            self._stop(name)
        super().close()

    def _stop(self, name: str) -> int:
        process = self._processes.pop(name)
        self.end(process.pid)
        process.communicate()
        return process.returncode

    def run(self, name: str, request: child.Request) -> Ending:
        if name not in self._processes:
            self._processes[name] = self.start_python(
                child.__name__, name, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        requests, replies = self._processes[name].stdin, self._processes[name].stdout
        assert requests and replies
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=requests, flush=True)
        if not (reply := replies.readline()):
            return Ending(None, self._stop(name), 0.0, "", f"the process of {name} ended")
        passed, *rest = json.loads(reply)
        return Ending(passed and Cap(passed), *rest)
