"""Our engines and their peers as entrants, and the processes that run them.

Each process loads its engine once, which takes longer than most runs. Then it makes a copy of
itself for each request on its standard input. So runs start warm, and none sees what another left.
"""

import pickle
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

import numpy as np

from ambiguity.bench.harness.answers import (
    CONSISTENT,
    NO_TIME,
    Attempt,
    Question,
    Rules,
    SolverAnswer,
    Status,
    Times,
)
from ambiguity.bench.harness.capped import AttemptOver, fork_capped
from ambiguity.bench.harness.searchers import PEERS, PySatSearcher, ask
from ambiguity.board.state import HIDDEN, State
from ambiguity.inference.analysis import Verdict, analyze
from ambiguity.inference.engines import Engine, InconsistentError, is_consistent
from ambiguity.inference.probabilities import odds
from ambiguity.sums.solver import MINICARD, Backend, BackendEncoding, Solver, SolverName
from ambiguity.sums.system import sums_of
from ambiguity.support.deadline import CLOCK, Deadline
from ambiguity.support.errors import BudgetError
from ambiguity.support.launcher import Launcher
from ambiguity.warming import SMALL_STATE, warm_up_inference

_UNTIMED_SECONDS = 15  # For warming up, and for handing the answer over.
_ORDINARY_SIZE = np.pad(SMALL_STATE.cells, ((0, 15), (0, 23)), constant_values=HIDDEN)
_WARM_UPS = State(_ORDINARY_SIZE, total=9), SMALL_STATE


class WarmProcesses(Launcher):
    """A launcher that keeps one process for each engine, started on first use."""

    def __init__(self) -> None:
        super().__init__()
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def close(self) -> None:
        for engine in list(self._processes):
            self._stop(engine)
        super().close()

    def _stop(self, engine: str) -> int:
        process = self._processes.pop(engine)
        self.end(process.pid)
        process.communicate()
        return process.returncode

    def ask(self, engine: str, request: object) -> Attempt:
        if engine not in self._processes:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self._processes[engine] = self.start_python(__name__, engine, **pipes)
        requests, replies = self._processes[engine].stdin, self._processes[engine].stdout
        assert requests and replies
        try:
            pickle.dump(request, requests)
            requests.flush()
            return cast(Attempt, pickle.load(replies))
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            detail = f"exit status {self._stop(engine)}: the process of {engine} ended"
            return Attempt(Status.ERROR, NO_TIME, detail=detail)


@dataclass(frozen=True)
class BuiltIn:
    """One of our engines, or a peer. Only the question is timed."""

    engine: str
    backend: Backend = MINICARD

    @property
    def name(self) -> str:
        if self.engine == "sat":
            return f"sat/{self.backend.solver}/{self.backend.encoding}"
        return self.engine

    def attempt(self, state: State, rules: Rules, processes: WarmProcesses) -> Attempt:
        return processes.ask(self.engine, (self, pickle.dumps(state), rules))

    def answer(self, state: State, question: Question, deadline: Deadline) -> SolverAnswer:
        """Answer in this process, perhaps with more than the question asks for."""
        if self.engine in PEERS:
            return PEERS[self.engine].answer(state, question)
        if self.engine == "sat" and question is not Question.CELLS:
            sums = sums_of(state).pooled()
            with Solver(sums.variables, self.backend, deadline) as solver:
                return ask(PySatSearcher(sums, solver), state, sums, question)
        if question is Question.CONSISTENT:
            return SolverAnswer(
                CONSISTENT if is_consistent(state, deadline) else Verdict.INCONSISTENT
            )
        if question is Question.ODDS:
            try:
                chances = odds(state, timeout=deadline.seconds_left).probabilities
            except InconsistentError:
                return SolverAnswer(Verdict.INCONSISTENT)
            return SolverAnswer(CONSISTENT, chances=tuple(chances[state.cells == HIDDEN].tolist()))
        result = analyze(
            state,
            engine=Engine(self.engine).value,
            solver=cast(SolverName, self.backend.solver),
            encoding=cast(BackendEncoding, self.backend.encoding),
            timeout=deadline.seconds_left,
        )
        return SolverAnswer(result.verdict, result.safe, result.certain_mines)


AUTO = BuiltIn("auto")
PLAIN = BuiltIn("sat")


def _timed(entrant: BuiltIn, pickled: bytes, rules: Rules) -> Attempt:
    # A copy's first write to each page of memory is slow. So before the clock starts, it unpacks
    # the state itself, and answers two others in just the same way.
    state = pickle.loads(pickled)
    for other in _WARM_UPS:
        entrant.answer(other, rules.question, Deadline(_UNTIMED_SECONDS))
    if entrant.engine != "auto":
        # Others may not heed a deadline. The alarm ends the process wherever it is.
        signal.setitimer(signal.ITIMER_REAL, rules.timeout)
    started = Times(CLOCK.now(), time.process_time())
    try:
        answer, fault = entrant.answer(state, rules.question, Deadline(rules.timeout)), ""
    except (MemoryError, BudgetError) as error:
        answer, fault = None, str(error) or "the memory ran out"
    times = Times(CLOCK.now() - started.wall, time.process_time() - started.cpu)
    signal.setitimer(signal.ITIMER_REAL, 0)
    if max(times) >= rules.timeout or (answer and answer.verdict == Verdict.UNKNOWN):
        return rules.timed_out()
    if answer is None:
        return Attempt(Status.MEMORY, times, detail=fault)
    return Attempt(Status.OK, times, answer.answering(rules.question))


def _in_a_copy(entrant: BuiltIn, pickled: bytes, rules: Rules) -> Attempt:
    with tempfile.TemporaryFile(buffering=0) as reply:

        def work() -> None:
            pickle.dump(_timed(entrant, pickled, rules), reply)

        try:
            ending = fork_capped(work, rules, rules.timeout + _UNTIMED_SECONDS)
        except AttemptOver as over:
            return over.attempt
        if ending.exit_status == -signal.SIGALRM:
            return rules.timed_out()
        if ending.exit_status:
            return ending.failure("it gave no answer").attempt
        reply.seek(0)
        return cast(Attempt, pickle.load(reply))


def _serve(engine: str) -> None:
    if engine == "auto":
        warm_up_inference()
    elif engine in PEERS:
        PEERS[engine].load()
    with suppress(EOFError, BrokenPipeError):  # The launcher has gone.
        while True:
            pickle.dump(_in_a_copy(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.flush()


if __name__ == "__main__":
    _serve(sys.argv[1])
