"""Enter a SAT solver that follows the competitions' rules, and check its models.

It prints `s SATISFIABLE` and its model on `v` lines and exits with 10, or prints
`s UNSATISFIABLE` and exits with 20. It cannot be asked twice, so each call gets a new file.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ambiguity.bench.harness.answers import SolverAnswer
from ambiguity.bench.harness.asking import Searcher, ask
from ambiguity.bench.harness.attempts import (
    Assignment,
    Attempt,
    Status,
    over_a_cap,
    without_an_answer,
)
from ambiguity.bench.harness.capped import Ending, run_capped
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.encodings import Clause, Formula
from ambiguity.sums.system import Sums, sums_of
from ambiguity.support.errors import BudgetError, cause_of
from ambiguity.support.files import write_whole

_EXIT_STATUS = {"SATISFIABLE": 10, "UNSATISFIABLE": 20}


class _Ended(Exception):
    """A call has ended the whole attempt."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


def _words_after(letter: str, output: str) -> list[str]:
    lines = (line.split() for line in output.splitlines())
    return [word for line in lines if line[:1] == [letter] for word in line[1:]]


def _model_in(ending: Ending) -> set[int] | None:
    """Return the literals that a solver printed, or None if it says that there is no model."""
    claim = " ".join(_words_after("s", ending.output))
    if claim not in _EXIT_STATUS:
        complaint = f"it answered {claim}" if claim else "it printed no line that starts with s"
        raise _Ended(without_an_answer(ending, complaint))
    # A script around a solver often loses its exit status.
    if ending.exit_status not in (0, _EXIT_STATUS[claim]):
        raise _Ended(without_an_answer(ending, f"that does not go with {claim}"))
    if claim == "UNSATISFIABLE":
        return None
    try:
        *literals, end = map(int, _words_after("v", ending.output))
    except ValueError:
        raise _Ended(without_an_answer(ending, "it printed no model on v lines")) from None
    if end != 0:
        raise _Ended(without_an_answer(ending, "its model does not end with 0"))
    return set(literals)


def _satisfies(model: set[int], clauses: Sequence[Clause]) -> bool:
    """A model may leave out the variables whose values do not matter."""
    contradicts_itself = any(-literal in model for literal in model)
    return not (contradicts_itself or any(map(model.isdisjoint, clauses)))


class _Calls(Searcher):
    """The calls of one attempt. Only the time inside the solver's process counts."""

    def __init__(self, program: "SatProgram", sums: Sums, task: Assignment) -> None:
        self.seconds = 0.0
        self.models_hold: bool | None = None
        self._launcher = task.children
        self._rules, self._path = task.rules, task.path.with_suffix(".cnf")
        self._arguments = [word.replace("{cnf}", str(self._path)) for word in program.command]
        self._cells = list(range(1, sums.variables + 1))
        self._formula = Formula(len(self._cells))
        for _, variables, least, most in sums.rows():
            self._formula.between(variables, least, most, program.encoding)
        _, _, self._clause_lines = self._formula.dimacs().partition("\n")

    def _run(self, more: list[Clause]) -> Ending:
        header = f"p cnf {self._formula.variables} {len(self._formula.clauses) + len(more)}\n"
        lines = "".join(" ".join(map(str, clause)) + " 0\n" for clause in more)
        write_whole(self._path, header + self._clause_lines + lines)
        time_left = self._rules.timeout - self.seconds
        ending = run_capped(self._launcher, self._arguments, time_left, self._rules.memory_mb)
        self.seconds += ending.seconds
        return ending._replace(seconds=self.seconds)

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        more = [] if one_of is None else [list(one_of)]
        ending = self._run(more)
        if capped := over_a_cap(ending, self._rules):
            raise _Ended(capped)
        model = _model_in(ending)
        if model is None:
            return None
        self.models_hold = _satisfies(model, more) and _satisfies(model, self._formula.clauses)
        if not self.models_hold:
            detail = "its model does not satisfy the formula"
            raise _Ended(
                Attempt(Status.OK, self.seconds, SolverAnswer(Verdict.UNKNOWN), detail, False)
            )
        return {x if x in model else -x for x in self._cells}


@dataclass(frozen=True)
class SatProgram:
    name: str
    command: tuple[str, ...]
    encoding: str

    def attempt(self, task: Assignment) -> Attempt:
        sums = sums_of(task.state).pooled()
        try:
            calls = _Calls(self, sums, task)
            answer = ask(calls, task.state, sums, task.rules.question)
        except BudgetError as error:  # The total is too wide to encode.
            return Attempt(Status.MEMORY, 0.0, detail=cause_of(error))
        except _Ended as ended:
            return ended.attempt
        return Attempt(Status.OK, calls.seconds, answer, models_hold=calls.models_hold)
