"""Compare solvers on the same states, cross-check their answers, and score them."""

import math
import os
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ambiguity.bench.families import Instance
from ambiguity.bench.harness.answers import Question, Rules, SolverAnswer, Status
from ambiguity.bench.harness.built_in import AUTO, PLAIN, WarmProcesses
from ambiguity.bench.harness.entrants import Entrant
from ambiguity.bench.harness.judging import judge
from ambiguity.board.state import State
from ambiguity.runner.running import Progress
from ambiguity.support.errors import BudgetError, InputError

DEFAULT_FAMILIES = ("expert", "dense", "stuck", "scatter-40", "lattice-15", "circuit-8")
DEFAULT_COUNT = 3
DEFAULT_TIMEOUT = 3.0
DEFAULT_MEMORY_MB = 2048

_TIMEOUTS_FOR_A_CERTIFICATE = 20


@dataclass(frozen=True)
class Run:
    instance: str
    family: str
    solver: str
    status: Status
    seconds: float
    cpu_seconds: float
    agrees: bool | None
    """None if the run has no answer, or nothing can check it."""
    detail: str

    @property
    def solved(self) -> bool:
        return self.status is Status.OK and self.agrees is not False


def _certified(state: State, timeout: float) -> SolverAnswer | None:
    """Return the answer that a certificate proves, if one is written in time and holds."""
    from ambiguity.proofs.certificate import certify, check_certificate

    with tempfile.TemporaryDirectory() as folder, suppress(BudgetError):
        result = certify(state, folder, timeout=_TIMEOUTS_FOR_A_CERTIFICATE * timeout)
        if check_certificate(folder).holds:
            answer = SolverAnswer(result.verdict, result.safe, result.certain_mines)
            return answer.answering(Question.CELLS)
    return None


def _runs_on(
    instance: Instance, entrants: Sequence[Entrant], rules: Rules, processes: WarmProcesses
) -> Iterator[Run]:
    def referee(state: State, question: Question) -> SolverAnswer | None:
        task = state, rules._replace(question=question), processes
        return PLAIN.attempt(*task).answer or AUTO.attempt(*task).answer

    def second_opinion() -> SolverAnswer | None:
        able = [AUTO] if rules.question is Question.ODDS else [AUTO, PLAIN]
        outsiders = [engine for engine in able if engine not in entrants]
        answer = (
            outsiders[0].attempt(instance.state, rules, processes).answer if outsiders else None
        )
        if answer is None and rules.question is Question.CELLS:
            return _certified(instance.state, rules.timeout)
        return answer

    attempts = [entrant.attempt(instance.state, rules, processes) for entrant in entrants]
    verdicts = judge(instance, rules.question, attempts, referee, second_opinion)
    for entrant, attempt, agrees in zip(entrants, attempts, verdicts, strict=True):
        names = instance.name, instance.family, entrant.name
        yield Run(*names, attempt.status, *attempt.times, agrees, attempt.detail)


def compare(
    instances: Sequence[Instance], entrants: Sequence[Entrant], rules: Rules, progress: Progress
) -> list[Run]:
    """Run each entrant on each instance, one process at a time."""
    if os.name != "posix":
        raise InputError("caps on time and memory need Linux or macOS")
    progress("instances", 0, len(instances))
    runs: list[Run] = []
    with WarmProcesses() as processes:
        for done, instance in enumerate(instances, start=1):
            runs += _runs_on(instance, entrants, rules, processes)
            progress("instances", done, len(instances))
    return runs


class Score(NamedTuple):
    """Runs, summed up as the SAT competitions do."""

    runs: int
    solved: int
    timeouts: int
    failed: int
    wrong: int
    par2: float
    """The mean of the CPU seconds, where a run that is not solved counts twice the timeout."""
    median: float  # This and the worst are infinite where the run did not finish.
    worst: float


def score_of(runs: Sequence[Run], timeout: float) -> Score:
    finished = [run.cpu_seconds if run.status is Status.OK else math.inf for run in runs]
    return Score(
        runs=len(runs),
        solved=sum(run.solved for run in runs),
        timeouts=sum(run.status is Status.TIMEOUT for run in runs),
        failed=sum(run.status in (Status.MEMORY, Status.ERROR) for run in runs),
        wrong=sum(run.agrees is False for run in runs),
        par2=statistics.fmean(run.cpu_seconds if run.solved else 2 * timeout for run in runs),
        median=statistics.median(finished),
        worst=max(finished),
    )
