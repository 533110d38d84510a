"""A worker's process: it does one task after another, until the server hangs up.

A task is the line `warm-up`, or a line with the length of a question and then the question. Each
line of the reply is a part of the answer as a JSON object, or the seconds that have gone to
compiling so far. An empty line ends the reply.
"""

import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from ambiguity.board.state import HIDDEN, State
from ambiguity.inference.analysis import analyze
from ambiguity.support.deadline import CLOCK
from ambiguity.warming import warm_up
from ambiguity.web.answers import evidence, json_line
from ambiguity.web.asked import Limits
from ambiguity.web.questions import answer

_SECONDS_BETWEEN_LOOKS = 0.25


@contextmanager
def _reporting_pauses(send: Callable[[bytes], None]) -> Iterator[None]:
    """Tell the server and the page when the work clock stands still, as it does for compiling."""
    finished, lag_at_start = threading.Event(), monotonic() - CLOCK.now()

    def watch() -> None:
        paused, was_compiling = 0.0, False
        while not finished.wait(_SECONDS_BETWEEN_LOOKS):
            before, paused = paused, monotonic() - CLOCK.now() - lag_at_start
            send(b"%f\n" % paused)
            compiling = paused - before > _SECONDS_BETWEEN_LOOKS / 2
            if compiling != was_compiling:
                send(json_line({"compiling": compiling}))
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
    # Whatever a library prints must not pass for a reply.
    tasks, replies = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(line: bytes) -> None:
        try:
            replies.write(line)
            replies.flush()
        except OSError:
            os._exit(0)  # The server is gone.

    # Tasks are read only between work. On Windows, a thread that waits for standard input makes
    # the loading of scipy hang.
    for task in tasks:
        if task == b"warm-up\n":
            warm_up()
            evidence(analyze(State([[HIDDEN, HIDDEN], [1, 1]])))  # This loads the catalogue.
        else:
            with _reporting_pauses(send):
                for part in answer(tasks.read(int(task)), limits):
                    send(json_line(part))
        send(b"\n")


if __name__ == "__main__":
    main(Limits(*json.loads(sys.argv[1])))
