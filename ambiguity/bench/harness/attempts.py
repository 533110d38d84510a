"""What a solver is asked to do in one run, and how the run ends."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Protocol

from ambiguity.bench.harness.answers import Question, SolverAnswer
from ambiguity.bench.harness.capped import Cap, Ending, Times
from ambiguity.bench.harness.children import Children
from ambiguity.board.state import State

_MEMORY_WORDS = ("memory", "bad_alloc", "allocat")


class Rules(NamedTuple):
    """What holds for every run of a comparison."""

    question: Question
    timeout: float
    memory_mb: int


class Assignment(NamedTuple):
    state: State
    path: Path  # The state's file, in a folder that the run may write to.
    rules: Rules
    children: Children


class Status(StrEnum):
    OK = "ok"  # It answered in time, rightly or not.
    TIMEOUT = "timeout"
    MEMORY = "memory"
    ERROR = "error"


class Attempt(NamedTuple):
    status: Status
    times: Times
    answer: SolverAnswer | None = None
    detail: str = ""
    models_hold: bool | None = None
    """Whether the models that it showed satisfy their formulas; None if it showed none."""
    proved: bool = False
    """Each of its claims came with a model or a proof, and those were checked."""


class Entrant(Protocol):
    @property
    def name(self) -> str: ...

    def attempt(self, task: Assignment) -> Attempt: ...


def timed_out(rules: Rules) -> Attempt:
    return Attempt(Status.TIMEOUT, Times(rules.timeout, rules.timeout))


def over_a_cap(ending: Ending, rules: Rules) -> Attempt | None:
    """Return the attempt of a program that a cap has ended."""
    if ending.passed is Cap.TIME:
        return timed_out(rules)
    if ending.passed is Cap.MEMORY:
        return Attempt(Status.MEMORY, ending.times, detail=f"over {rules.memory_mb} MB")
    if ending.passed is Cap.OUTPUT:
        return Attempt(Status.ERROR, ending.times, detail="it printed too much")
    return None


def without_an_answer(ending: Ending, complaint: str) -> Attempt:
    """Return the attempt of a program that ended by itself, with its last words if it had any."""
    full = any(word in ending.errors.lower() for word in _MEMORY_WORDS)
    last_line = (ending.errors.strip() or complaint).splitlines()[-1]
    detail = f"exit status {ending.exit_status}: {last_line[:200]}"
    return Attempt(Status.MEMORY if full else Status.ERROR, ending.times, detail=detail)
