"""The processes that run built-in entrants.

Each loads its entrant once, which takes longer than most runs. Then, for each `Request` on its
standard input, it makes a copy of itself that prints what a command would, and prints the copy's
`Ending`. So runs start warm, and none sees what another left.
"""

import json
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, cast

from ambiguity.bench.harness.answers import CONSISTENT, Question, SolverAnswer
from ambiguity.bench.harness.capped import Cap, Ending, Times, fork_capped
from ambiguity.bench.harness.searchers import PEERS, PySatSearcher, ask
from ambiguity.board.state import State
from ambiguity.formats.parsing import read_state
from ambiguity.inference.analysis import Verdict, analyze
from ambiguity.inference.engines import Engine, InconsistentError, is_consistent
from ambiguity.inference.probabilities import odds
from ambiguity.sums.solver import Backend, BackendEncoding, Solver, SolverName
from ambiguity.sums.system import sums_of
from ambiguity.support.deadline import CLOCK, NEVER, Deadline
from ambiguity.support.errors import BudgetError
from ambiguity.support.launcher import Launcher
from ambiguity.warming import SMALL_STATE, warm_up_inference

OUT_OF_MEMORY = 4

_UNTIMED_SECONDS = 15  # For reading the state and printing the answer.

Report = dict[str, Any]


class Request(NamedTuple):
    path: str
    question: str
    timeout: float
    memory_mb: int
    solver: str
    encoding: str


def _report(answer: SolverAnswer) -> Report:
    return {"verdict": answer.verdict, "safe": answer.safe, "certain_mines": answer.certain_mines}


def _by_engine(
    engine: Engine, backend: Backend, state: State, question: Question, deadline: Deadline
) -> Report:
    if engine is Engine.SAT and question is not Question.CELLS:
        sums = sums_of(state).pooled()
        with Solver(sums.variables, backend, deadline) as solver:
            return _report(ask(PySatSearcher(sums, solver), state, sums, question))
    if question is Question.CONSISTENT:
        consistent = is_consistent(state, deadline, engine)
        return {"verdict": CONSISTENT if consistent else Verdict.INCONSISTENT}
    if question is Question.ODDS:
        try:
            return {
                "probabilities": odds(state, timeout=deadline.seconds_left).probabilities.tolist()
            }
        except InconsistentError:
            return {"verdict": Verdict.INCONSISTENT}
    result = analyze(
        state,
        engine=engine.value,
        solver=cast(SolverName, backend.solver),
        encoding=cast(BackendEncoding, backend.encoding),
        timeout=deadline.seconds_left,
    )
    return {"verdict": result.verdict, "safe": result.safe, "certain_mines": result.certain_mines}


def _answer(name: str, request: Request, state: State, deadline: Deadline) -> Report:
    question = Question(request.question)
    if name in PEERS:
        return _report(PEERS[name].answer(state, question))
    engine, backend = Engine(name), Backend(request.solver, request.encoding)
    try:
        return _by_engine(engine, backend, state, question, deadline)
    except BudgetError:
        if not deadline.passed:
            raise
        return _report(SolverAnswer(Verdict.UNKNOWN))


def _timed_run(name: str, request: Request) -> int:
    try:
        state = read_state(request.path)
        _answer(name, request, SMALL_STATE, NEVER)  # A copy's first use of a page is slow.
        if name != "auto":
            # Others may not heed a deadline. The alarm ends the process wherever it is.
            signal.setitimer(signal.ITIMER_REAL, request.timeout)
        started = Times(CLOCK.now(), time.process_time())
        report = _answer(name, request, state, Deadline(request.timeout))
        times = Times(CLOCK.now() - started.wall, time.process_time() - started.cpu)
        signal.setitimer(signal.ITIMER_REAL, 0)
    except (MemoryError, BudgetError) as error:
        print(str(error) or "the memory ran out", file=sys.stderr)
        return OUT_OF_MEMORY
    print(json.dumps(report | {"times": times}, default=list))
    return 0


def main(name: str) -> None:
    if name == "auto":
        warm_up_inference()
    elif name in PEERS:
        PEERS[name].load()
    for line in sys.stdin:
        request = Request(*json.loads(line))
        seconds = request.timeout + _UNTIMED_SECONDS
        ending = fork_capped(partial(_timed_run, name, request), seconds, request.memory_mb)
        print(json.dumps(ending), flush=True)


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

    def run(self, name: str, request: Request) -> Ending:
        if name not in self._processes:
            self._processes[name] = self.start_python(
                __name__, name, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        requests, replies = self._processes[name].stdin, self._processes[name].stdout
        assert requests and replies
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=requests, flush=True)
        if not (reply := replies.readline()):
            return Ending(
                None, self._stop(name), Times(0.0, 0.0), "", f"the process of {name} ended"
            )
        passed, status, times, output, errors = json.loads(reply)
        return Ending(passed and Cap(passed), status, Times(*times), output, errors)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        main(sys.argv[1])
