"""Choose solvers, compare them on the same states, and score them."""

import math
import os
import statistics
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from ambiguity.bench.families import Instance
from ambiguity.bench.harness.answers import Question, Rules, SolverAnswer, Status
from ambiguity.bench.harness.built_in import AUTO, PLAIN, BuiltIn, WarmProcesses
from ambiguity.bench.harness.judging import judge
from ambiguity.bench.harness.programs import Program
from ambiguity.bench.harness.searchers import PEERS
from ambiguity.board.state import State
from ambiguity.runner.running import Progress
from ambiguity.sums.encodings import NATIVE
from ambiguity.sums.solver import MINICARD, NATIVE_SOLVERS, Backend
from ambiguity.support.errors import BudgetError, InputError, one_of

Entrant = BuiltIn | Program

_NAMED = ("auto", "sat", *PEERS)

DEFAULT_FAMILIES = ("expert", "dense", "stuck", "scatter-40", "lattice-15", "circuit-8")
DEFAULT_COUNT = 3
DEFAULT_TIMEOUT = 3.0
DEFAULT_MEMORY_MB = 2048

_TIMEOUTS_FOR_A_CERTIFICATE = 20


def _built_in(names: Sequence[str], encodings: Sequence[str]) -> list[Entrant]:
    """Return each engine and peer that is named, and each PySAT solver with each encoding."""
    entrants = [AUTO] if "auto" in names else []
    solvers = [name for name in names if name not in _NAMED]
    if solvers or encodings or "sat" in names:
        for solver, encoding in product(solvers or [MINICARD.solver], encodings or [""]):
            if encoding == NATIVE and solver not in NATIVE_SOLVERS and len(encodings) > 1:
                continue
            entrants.append(BuiltIn("sat", Backend.chosen(solver, encoding or None)))
    for name in filter(PEERS.__contains__, names):
        if not PEERS[name].installed:
            raise InputError(f"{name} is not installed: install this package's bench extra")
        entrants.append(BuiltIn(name))
    return list(dict.fromkeys(entrants))


def entrants_for(
    question: Question,
    engines: Sequence[str] = (),
    solvers: Sequence[str] = (),
    encodings: Sequence[str] = (),
    commands: Mapping[str, Sequence[str] | None] = {},
) -> list[Entrant]:
    """Return the entrants asked for, built-in ones first. With no choice, all that are at hand.

    `commands` has the user's programs, as typed, under each kind of `Program`.
    """
    typed = [(kind, text) for kind, texts in commands.items() for text in texts or ()]
    # For convenience an engine may be named among the solvers.
    names = [*(one_of(engine, "the engine", _NAMED) for engine in engines), *solvers]
    if not (names or encodings):
        names = ["auto"]
        if not (typed or question is Question.ODDS):
            names += ["minicard", "cadical195", *(n for n, peer in PEERS.items() if peer.installed)]
    entrants = _built_in(names, encodings)
    encoding = next((encoding for encoding in encodings if encoding != NATIVE), "direct")
    entrants += [Program.typed(text, kind, encoding) for kind, text in typed]
    for entrant in entrants:
        can_count = entrant.kind == "command" if isinstance(entrant, Program) else entrant == AUTO
        if question is Question.ODDS and not can_count:
            raise InputError(f"{entrant.name} cannot count layouts, so it has no odds to give")
    if len({entrant.name for entrant in entrants}) < len(entrants):
        raise InputError("each command needs a name of its own")
    return entrants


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
