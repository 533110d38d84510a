"""A worker's process: it does one task after another, until the server hangs up."""

import json
import logging
import os
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, BinaryIO

from ambiguity.inference.engines import Engine
from ambiguity.support.deadline import CLOCK
from ambiguity.web.limits import Limits
from ambiguity.web.messages import Reply, Task, json_line
from ambiguity.web.questions import answer, warm_up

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
        except BrokenPipeError:
            os._exit(0)

    def send_part(self, part: dict[str, Any]) -> None:
        self.send(Reply.PART, json_line(part))


def _listen(pipe: BinaryIO, tasks: queue.SimpleQueue[tuple[Task, bytes]]) -> None:
    """Pass the tasks on. If the server is killed, this ends the process even in mid-task."""
    for line in pipe:
        task, length = line.split()
        tasks.put((Task(task), pipe.read(int(length))))
    os._exit(0)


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
    replies = _Replies()
    tasks: queue.SimpleQueue[tuple[Task, bytes]] = queue.SimpleQueue()
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")  # Python's exit would wait for sys.stdin.
    threading.Thread(target=_listen, args=(pipe, tasks), daemon=True).start()
    engine = Engine.ONE_OFF
    while True:
        task, question = tasks.get()
        if task is Task.WARM_UP:
            warm_up()
            engine = Engine.COMPILED
        else:
            with _reporting_pauses(replies):
                for part in answer(question, engine, limits):
                    replies.send_part(part)
        replies.send(Reply.DONE)


if __name__ == "__main__":
    main(Limits(*json.loads(sys.argv[1])))
