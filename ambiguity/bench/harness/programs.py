"""The user's programs as entrants: commands that print JSON, and the field's solvers.

A SAT, pseudo-Boolean or backbone solver follows its competition's rules, and prints its claim on
a line that starts with `s`. It cannot be asked twice, so each call gets a new file. Models are
checked, and so are the proofs of a SAT solver that is asked for them.
"""

import json
import shlex
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ambiguity.bench.harness.answers import (
    NO_TIME,
    Attempt,
    Question,
    Rules,
    SolverAnswer,
    Status,
    read_answer,
)
from ambiguity.bench.harness.capped import AttemptOver, Ending, run_capped
from ambiguity.bench.harness.searchers import Searcher, ask
from ambiguity.bench.harness.submission import state_file
from ambiguity.board.state import State
from ambiguity.checker.files import Fault
from ambiguity.checker.proofs import check_proof
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.encodings import Clause, Formula
from ambiguity.sums.exports import opb_text
from ambiguity.sums.system import Sums, sums_of
from ambiguity.support.errors import BudgetError, InputError
from ambiguity.support.files import write_whole
from ambiguity.support.launcher import Launcher

PLACEHOLDERS = {"sat": "{cnf}", "opb": "{opb}", "backbone": "{cnf}", "command": "{file}"}
"""The kinds of program, and the word that stands for the file that each reads."""

# A script around a solver often loses its exit status. With 30, clasp adds that it saw all models.
_EXIT_STATUSES = {"SATISFIABLE": (0, 10, 30), "OPTIMUM FOUND": (0, 30), "UNSATISFIABLE": (0, 20)}


@dataclass(frozen=True)
class Program:
    """A program of the user's. Only the time inside its processes counts."""

    name: str
    command: tuple[str, ...]
    kind: str
    encoding: str = "direct"

    @classmethod
    def typed(cls, text: str, kind: str, encoding: str) -> Self:
        """Read NAME='program {cnf}', or the like."""
        name, _, line = text.partition("=")
        try:
            program = cls(name, tuple(shlex.split(line)), kind, encoding)
        except ValueError as error:
            raise InputError(f"cannot split the command {line!r}: {error}") from None
        if not (name and program.names(placeholder := PLACEHOLDERS[kind])):
            raise InputError(f"a command is written NAME='program {placeholder}', not {text!r}")
        if shutil.which(first := program.command[0]) is None:
            raise InputError(f"the program {first!r} of the command {name!r} was not found")
        if program.names("{proof}") and kind != "sat":
            raise InputError(f"only a SAT solver's proofs are checked, so {name} gets no {{proof}}")
        return program

    def names(self, placeholder: str) -> bool:
        return any(placeholder in word for word in self.command)

    def attempt(self, state: State, rules: Rules, launcher: Launcher) -> Attempt:
        with tempfile.TemporaryDirectory() as folder:
            calls = _Calls(self, rules, launcher, Path(folder))
            try:
                return (_by_command if self.kind == "command" else _by_solver)(state, calls)
            except BudgetError as error:  # The total is too wide to encode.
                return Attempt(Status.MEMORY, NO_TIME, detail=error.cause)
            except AttemptOver as over:
                return over.attempt


class _Calls:
    """The calls of one attempt, which share its timeout."""

    def __init__(self, program: Program, rules: Rules, launcher: Launcher, folder: Path) -> None:
        self.program, self.rules, self._launcher = program, rules, launcher
        self.proof = folder / "state.drat"
        self.times = NO_TIME

    def run(self, suffix: str, content: str | bytes) -> Ending:
        write_whole(path := self.proof.with_suffix(suffix), content)
        self.proof.unlink(missing_ok=True)
        placeholder = PLACEHOLDERS[self.program.kind]
        words = (word.replace(placeholder, str(path)) for word in self.program.command)
        arguments = [word.replace("{proof}", str(self.proof)) for word in words]
        ending = run_capped(self._launcher, arguments, self.rules, self.times)
        self.times = ending.times
        return ending


def _by_command(state: State, calls: _Calls) -> Attempt:
    ending, question = calls.run(*state_file(state)), calls.rules.question
    try:
        answer = read_answer(json.loads(ending.output), state, question)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        command = "odds" if question is Question.ODDS else "check"
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ending.failure(f"its output is not the JSON of `{command}`: {cause}") from None
    if answer.verdict == Verdict.UNKNOWN:
        return calls.rules.timed_out()
    if ending.exit_status:
        return Attempt(Status.ERROR, ending.times, detail=f"exit status {ending.exit_status}")
    return Attempt(Status.OK, ending.times, answer)


def _by_solver(state: State, calls: _Calls) -> Attempt:
    sums = sums_of(state).pooled()
    kinds = {"sat": _SatSolver, "opb": _OpbSolver, "backbone": _BackboneSolver}
    solver = kinds[calls.program.kind](sums, calls)
    answer = ask(solver, state, sums, calls.rules.question)
    # A true claim may have a proof that we cannot check, so the others then judge the answer.
    status = Status.ERROR if solver.refusal else Status.OK
    proved = calls.program.names("{proof}") and not solver.refusal
    return Attempt(status, calls.times, answer, solver.refusal, solver.models_hold, proved)


def _words_after(letter: str, ending: Ending) -> list[str]:
    lines = (line.split() for line in ending.output.splitlines())
    return [word for line in lines if line[:1] == [letter] for word in line[1:]]


def _says_satisfiable(ending: Ending) -> bool:
    if not (claim := " ".join(_words_after("s", ending))):
        raise ending.failure("it printed no line that starts with s")
    if claim not in _EXIT_STATUSES:
        raise ending.failure(f"it answered {claim}")
    if ending.exit_status not in _EXIT_STATUSES[claim]:
        raise ending.failure(f"that does not go with {claim}")
    return claim != "UNSATISFIABLE"


def _literals_after(letter: str, what: str, ending: Ending) -> set[int]:
    """Read a list of literals that ends with 0."""
    try:
        *literals, end = map(int, _words_after(letter, ending))
    except ValueError:
        raise ending.failure(f"it printed no {what} on {letter} lines") from None
    if end != 0:
        raise ending.failure(f"its {what} does not end with 0")
    return set(literals)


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


@dataclass
class _OutsideSolver(Searcher):
    sums: Sums
    calls: _Calls
    models_hold: bool | None = None
    refusal: str = ""  # Why a proof did not pass.

    def _require(self, literals: set[int], fit: bool, fault: str) -> None:
        """Unless the literals fit and agree, end with an answer that counts as wrong."""
        if not fit or any(-literal in literals for literal in literals):
            answer = SolverAnswer(Verdict.UNKNOWN)
            raise AttemptOver(Attempt(Status.OK, self.calls.times, answer, fault, False))

    def _layout_in(self, model: set[int], fits: bool) -> set[int]:
        self._require(model, fits, "its model does not satisfy the formula")
        self.models_hold = True
        return {x if x in model else -x for x in range(1, self.sums.variables + 1)}


class _OpbSolver(_OutsideSolver):
    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        rows = list(self.sums.rows())
        ending = self.calls.run(".opb", opb_text(self.sums.variables, rows, clause=one_of))
        if not _says_satisfiable(ending):
            return None
        try:
            model = {int(word.replace("x", "", 1)) for word in _words_after("v", ending)} - {0}
        except ValueError:
            raise ending.failure("its v lines are no model") from None
        if self.sums.variables and not model:
            raise ending.failure("it printed no model on v lines")
        fits = all(row.least <= len(model.intersection(row.variables)) <= row.most for row in rows)
        differs = one_of is None or any((abs(x) in model) == (x > 0) for x in one_of)
        return self._layout_in(model, fits and differs)


class _SatSolver(_OutsideSolver):
    def __init__(self, sums: Sums, calls: _Calls) -> None:
        super().__init__(sums, calls)
        self._formula = Formula(sums.variables)
        for _, variables, least, most in sums.rows():
            self._formula.between(variables, least, most, calls.program.encoding)
        _, _, self._clause_lines = self._formula.dimacs().partition("\n")

    def _run_with(self, more: list[Clause]) -> Ending:
        header = f"p cnf {self._formula.variables} {len(self._formula.clauses) + len(more)}\n"
        lines = "".join(" ".join(map(str, clause)) + " 0\n" for clause in more)
        return self.calls.run(".cnf", header + self._clause_lines + lines)

    def _check_proof(self, clauses: list[Clause]) -> None:
        path, proof = self.calls.proof, b""
        with suppress(OSError):  # Where unit propagation refutes the formula, none is needed.
            proof = path.read_bytes()
        if b"\0" in proof:
            proof = "".join(_binary_proof_lines(proof)).encode()
        write_whole(path, proof + b"\n0\n")  # Some solvers leave out the empty clause.
        try:
            check_proof([list(clause) for clause in clauses], path)
        except Fault as fault:
            self.refusal = self.refusal or str(fault)

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        more: list[Clause] = [] if one_of is None else [list(one_of)]
        ending, clauses = self._run_with(more), self._formula.clauses + more
        if not _says_satisfiable(ending):
            if self.calls.program.names("{proof}"):
                self._check_proof(clauses)
            return None
        # A model may leave out the variables whose values do not matter.
        model = _literals_after("v", "model", ending)
        return self._layout_in(model, not any(map(model.isdisjoint, clauses)))


class _BackboneSolver(_SatSolver):
    """One call answers every question. It shows no model, so the backbone stands in for one."""

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        ending = self._run_with([])
        if _words_after("s", ending):
            if not _says_satisfiable(ending):
                return None
        elif ending.exit_status == 20:  # CadiBack's quiet mode.
            return None
        elif ending.exit_status not in _EXIT_STATUSES["SATISFIABLE"]:
            raise ending.failure("that does not go with a backbone")
        backbone = _literals_after("b", "backbone", ending)
        self._require(backbone, True, "its backbone holds a literal and its negation")
        return {x for x in backbone if abs(x) <= self.sums.variables}

    def forced(self, literals: set[int]) -> Iterator[int]:
        return iter(sorted(literals, key=abs))

    def settled(self, first: set[int]) -> set[int]:
        return first
