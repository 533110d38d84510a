"""Compare solvers on the same states, and cross-check their answers."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ambiguity.bench.families import Instance
from ambiguity.bench.harness.answers import Answer, Question
from ambiguity.bench.harness.attempts import Entrant, Rules, Status, Task
from ambiguity.bench.harness.children import Children
from ambiguity.bench.harness.entrants import AUTO, PLAIN
from ambiguity.bench.harness.instance_files import write_state
from ambiguity.bench.harness.judging import judge
from ambiguity.board.state import State
from ambiguity.runner.running import Progress
from ambiguity.support.errors import InputError

DEFAULT_FAMILIES = ("expert", "dense", "stuck", "scatter-40", "lattice-15", "circuit-8")
DEFAULT_COUNT = 3
DEFAULT_TIMEOUT = 3.0
DEFAULT_MEMORY_MB = 2048


@dataclass(frozen=True)
class Run:
    instance: str
    family: str
    solver: str
    status: Status
    seconds: float
    agrees: bool | None
    """None if the run has no answer, or nothing can check it."""
    detail: str

    @property
    def solved(self) -> bool:
        return self.status is Status.OK and self.agrees is not False


def _runs_on(
    instance: Instance, entrants: Sequence[Entrant], rules: Rules, folder: Path, children: Children
) -> Iterator[Run]:
    def task_for(state: State, question: Question) -> Task:
        path = write_state(state, folder / "state")
        return Task(state, path, rules._replace(question=question), children)

    def referee(state: State, question: Question) -> Answer | None:
        task = task_for(state, question)
        return PLAIN.attempt(task).answer or AUTO.attempt(task).answer

    def second_opinion() -> Answer | None:
        able = [AUTO] if rules.question is Question.ODDS else [AUTO, PLAIN]
        outsiders = [engine for engine in able if engine not in entrants]
        if not outsiders:
            return None
        return outsiders[0].attempt(task_for(instance.state, rules.question)).answer

    # Each gets a fresh file, in case a program changes it.
    attempts = [entrant.attempt(task_for(instance.state, rules.question)) for entrant in entrants]
    verdicts = judge(instance, rules.question, attempts, referee, second_opinion)
    for entrant, attempt, agrees in zip(entrants, attempts, verdicts, strict=True):
        status, seconds, detail = attempt.status, attempt.seconds, attempt.detail
        yield Run(instance.name, instance.family, entrant.name, status, seconds, agrees, detail)


def compare(
    instances: Sequence[Instance], entrants: Sequence[Entrant], rules: Rules, progress: Progress
) -> list[Run]:
    """Run each entrant on each instance, one process at a time."""
    if os.name != "posix":
        raise InputError("caps on time and memory need Linux or macOS")
    progress("instances", 0, len(instances))
    runs: list[Run] = []
    with tempfile.TemporaryDirectory() as folder, Children() as children:
        for done, instance in enumerate(instances, start=1):
            runs += _runs_on(instance, entrants, rules, Path(folder), children)
            progress("instances", done, len(instances))
    return runs
