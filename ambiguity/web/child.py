"""A worker's process: it does one task after another, until the server hangs up."""

import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from ambiguity.support.deadline import CLOCK
from ambiguity.web.protocol import Limits, Reply, Task, json_line
from ambiguity.web.questions import answer, get_ready

_SECONDS_BETWEEN_LOOKS = 0.25


class _Replies:
    def __init__(self) -> None:
        # Whatever a library prints must not pass for a reply.
        self._pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(self, reply: Reply, line: bytes = b"\n") -> None:
        try:
            self._pipe.write(reply.value + b" " + line)
            self._pipe.flush()
        except OSError:
            os._exit(0)  # The server is gone.

    def send_part(self, part: dict[str, Any]) -> None:
        self.send(Reply.PART, json_line(part))


@contextmanager
def _reporting_pauses(replies: _Replies) -> Iterator[None]:
    """Tell the server and the page when the work clock stands still, as it does for compiling."""
    finished, lag_at_start = threading.Event(), monotonic() - CLOCK.now()

    def watch() -> None:
        paused, was_compiling = 0.0, False
        while not finished.wait(_SECONDS_BETWEEN_LOOKS):
            before, paused = paused, monotonic() - CLOCK.now() - lag_at_start
            replies.send(Reply.PAUSED, b"%f\n" % paused)
            compiling = paused - before > _SECONDS_BETWEEN_LOOKS / 2
            if compiling != was_compiling:
                replies.send_part({"compiling": compiling})
            was_compiling = compiling

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def main(limits: Limits) -> None:
    logging.getLogger("ambiguity").setLevel(logging.ERROR)  # The page tells of compiling.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, the server's Ctrl-C comes here too.
    replies, tasks = _Replies(), sys.stdin.buffer
    # Tasks are read only between work. On Windows, a thread that waits for standard input makes
    # the loading of scipy hang.
    for line in tasks:
        task, length = line.split()
        question = tasks.read(int(length))
        if Task(task) is Task.WARM_UP:
            get_ready()
        else:
            with _reporting_pauses(replies):
                for part in answer(question, limits):
                    replies.send_part(part)
        replies.send(Reply.DONE)


if __name__ == "__main__":
    main(Limits(*json.loads(sys.argv[1])))
