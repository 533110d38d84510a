"""Enter SAT, pseudo-Boolean and backbone solvers that follow their competitions' rules.

Each prints its claim on a line that starts with `s`. It cannot be asked twice, so each call gets
a new file. Models are checked, and so are the proofs of a SAT solver that is asked for them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from ambiguity.bench.harness.answers import SolverAnswer
from ambiguity.bench.harness.attempts import (
    Assignment,
    Attempt,
    Status,
    over_a_cap,
    without_an_answer,
)
from ambiguity.bench.harness.capped import Ending, Times, run_capped
from ambiguity.bench.harness.searchers import Searcher, ask
from ambiguity.checker.files import Fault
from ambiguity.checker.proofs import check_proof
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.encodings import Clause, Formula
from ambiguity.sums.exports import opb_text
from ambiguity.sums.system import Sums, sums_of
from ambiguity.support.errors import BudgetError, cause_of
from ambiguity.support.files import write_whole

# A script around a solver often loses its exit status. With 30, clasp adds that it saw all models.
_EXIT_STATUSES = {"SATISFIABLE": (0, 10, 30), "OPTIMUM FOUND": (0, 30), "UNSATISFIABLE": (0, 20)}


class _Ended(Exception):
    """A call has ended the whole attempt."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


def _words_after(letter: str, output: str) -> list[str]:
    lines = (line.split() for line in output.splitlines())
    return [word for line in lines if line[:1] == [letter] for word in line[1:]]


def _says_satisfiable(ending: Ending) -> bool:
    claim = " ".join(_words_after("s", ending.output))
    if claim not in _EXIT_STATUSES:
        complaint = f"it answered {claim}" if claim else "it printed no line that starts with s"
        raise _Ended(without_an_answer(ending, complaint))
    if ending.exit_status not in _EXIT_STATUSES[claim]:
        raise _Ended(without_an_answer(ending, f"that does not go with {claim}"))
    return claim != "UNSATISFIABLE"


def _numbers_after(letter: str, what: str, ending: Ending) -> set[int]:
    """Read a list of literals that ends with 0."""
    try:
        *literals, end = map(int, _words_after(letter, ending.output))
    except ValueError:
        raise _Ended(without_an_answer(ending, f"it printed no {what} on {letter} lines")) from None
    if end != 0:
        raise _Ended(without_an_answer(ending, f"its {what} does not end with 0"))
    return set(literals)


def _contradicts_itself(literals: set[int]) -> bool:
    return any(-literal in literals for literal in literals)


def _binary_proof_lines(proof: bytes) -> Iterator[str]:
    """Spell binary DRAT as text. A literal is 2v or, if negative, 2v + 1, in digits of 7 bits."""
    for step in proof.split(b"\0")[:-1]:
        words, number, shift = ["d"] if step.startswith(b"d") else [], 0, 0
        for byte in step[1:]:
            number, shift = number | (byte & 127) << shift, shift + 7
            if byte < 128:
                words.append(str(-(number >> 1) if number & 1 else number >> 1))
                number = shift = 0
        yield " ".join([*words, "0\n"])


class _Calls(Searcher):
    """The calls of one attempt. Only the time inside the solver's processes counts."""

    def __init__(self, program: "Program", sums: Sums, task: Assignment) -> None:
        self.times = Times(0.0, 0.0)
        self.models_hold: bool | None = None
        self.refusal = ""  # Why a proof did not pass.
        self._program, self._sums, self._task = program, sums, task
        self._path = task.path.with_suffix(".opb" if program.kind == "opb" else ".cnf")
        self._proof = task.path.with_suffix(".drat")

    def _run(self, formula: str) -> Ending:
        write_whole(self._path, formula)
        self._proof.unlink(missing_ok=True)
        arguments = [
            word.replace(PLACEHOLDERS[self._program.kind], str(self._path)).replace(
                "{proof}", str(self._proof)
            )
            for word in self._program.command
        ]
        rules = self._task.rules
        time_left = rules.timeout - max(self.times)
        ending = run_capped(self._task.children, arguments, time_left, rules.memory_mb)
        self.times = Times(self.times.wall + ending.times.wall, self.times.cpu + ending.times.cpu)
        ending = ending._replace(times=self.times)
        if capped := over_a_cap(ending, rules):
            raise _Ended(capped)
        return ending

    def _caught(self, detail: str) -> _Ended:
        """End with an answer that counts as wrong."""
        return _Ended(Attempt(Status.OK, self.times, SolverAnswer(Verdict.UNKNOWN), detail, False))

    def _layout_in(self, model: set[int], fits: bool) -> set[int]:
        if not fits or _contradicts_itself(model):
            raise self._caught("its model does not satisfy the formula")
        self.models_hold = True
        return {x if x in model else -x for x in range(1, self._sums.variables + 1)}


class _OpbCalls(_Calls):
    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        rows = list(self._sums.rows())
        ending = self._run(opb_text(self._sums.variables, rows, clause=one_of))
        if not _says_satisfiable(ending):
            return None
        try:
            model = {int(word.replace("x", "", 1)) for word in _words_after("v", ending.output)}
        except ValueError:
            raise _Ended(without_an_answer(ending, "its v lines are no model")) from None
        model.discard(0)
        if self._sums.variables and not model:
            raise _Ended(without_an_answer(ending, "it printed no model on v lines"))
        fits = all(row.least <= len(model.intersection(row.variables)) <= row.most for row in rows)
        differs = one_of is None or any((abs(x) in model) == (x > 0) for x in one_of)
        return self._layout_in(model, fits and differs)


class _SatCalls(_Calls):
    def __init__(self, program: "Program", sums: Sums, task: Assignment) -> None:
        super().__init__(program, sums, task)
        self._formula = Formula(sums.variables)
        for _, variables, least, most in sums.rows():
            self._formula.between(variables, least, most, program.encoding)
        _, _, self._clause_lines = self._formula.dimacs().partition("\n")

    def _run_with(self, more: list[Clause]) -> Ending:
        header = f"p cnf {self._formula.variables} {len(self._formula.clauses) + len(more)}\n"
        lines = "".join(" ".join(map(str, clause)) + " 0\n" for clause in more)
        return self._run(header + self._clause_lines + lines)

    def _check_proof(self, clauses: list[Clause]) -> None:
        proof = b""
        with suppress(OSError):  # Where unit propagation refutes the formula, none is needed.
            proof = self._proof.read_bytes()
        if b"\0" in proof:
            proof = "".join(_binary_proof_lines(proof)).encode()
        write_whole(self._proof, proof + b"\n0\n")  # Some solvers leave out the empty clause.
        try:
            check_proof([list(clause) for clause in clauses], self._proof)
        except Fault as fault:
            self.refusal = self.refusal or str(fault)

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        more: list[Clause] = [] if one_of is None else [list(one_of)]
        ending, clauses = self._run_with(more), self._formula.clauses + more
        if not _says_satisfiable(ending):
            if self._program.writes_proofs:
                self._check_proof(clauses)
            return None
        # A model may leave out the variables whose values do not matter.
        model = _numbers_after("v", "model", ending)
        return self._layout_in(model, not any(map(model.isdisjoint, clauses)))


class _BackboneCall(_SatCalls):
    """One call answers every question. It shows no model, so the backbone stands in for one."""

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        ending = self._run_with([])
        if ending.exit_status == 20 and not _words_after("s", ending.output):
            return None  # CadiBack's quiet mode.
        if _words_after("s", ending.output) and not _says_satisfiable(ending):
            return None
        if ending.exit_status not in _EXIT_STATUSES["SATISFIABLE"]:
            raise _Ended(without_an_answer(ending, "that does not go with a backbone"))
        backbone = _numbers_after("b", "backbone", ending)
        if _contradicts_itself(backbone):
            raise self._caught("its backbone holds a literal and its negation")
        return {x for x in backbone if abs(x) <= self._sums.variables}

    def settled(self, first: set[int]) -> set[int]:
        return first

    def one_safe(self, first: set[int]) -> list[int]:
        return sorted((x for x in first if x < 0), key=abs)[:1]


ProgramKind = Literal["sat", "opb", "backbone"]
PLACEHOLDERS: dict[ProgramKind, str] = {"sat": "{cnf}", "opb": "{opb}", "backbone": "{cnf}"}
_CALLS: dict[ProgramKind, type[_SatCalls | _OpbCalls]] = {
    "sat": _SatCalls,
    "opb": _OpbCalls,
    "backbone": _BackboneCall,
}


@dataclass(frozen=True)
class Program:
    name: str
    command: tuple[str, ...]
    kind: ProgramKind
    encoding: str

    @property
    def writes_proofs(self) -> bool:
        return any("{proof}" in word for word in self.command)

    def attempt(self, task: Assignment) -> Attempt:
        sums = sums_of(task.state).pooled()
        try:
            calls = _CALLS[self.kind](self, sums, task)
            answer = ask(calls, task.state, sums, task.rules.question)
        except BudgetError as error:  # The total is too wide to encode.
            return Attempt(Status.MEMORY, Times(0.0, 0.0), detail=cause_of(error))
        except _Ended as ended:
            return ended.attempt
        if calls.refusal:
            # A true claim may have a proof that we cannot check, so the others judge the answer.
            return Attempt(Status.ERROR, calls.times, answer, calls.refusal, calls.models_hold)
        return Attempt(Status.OK, calls.times, answer, "", calls.models_hold, self.writes_proofs)
