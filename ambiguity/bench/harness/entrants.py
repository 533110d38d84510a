"""The solvers that a benchmark compares."""

import json
import shlex
import shutil
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from ambiguity.bench.harness.answers import Question, read_answer
from ambiguity.bench.harness.attempts import (
    Assignment,
    Attempt,
    Entrant,
    Status,
    over_a_cap,
    timed_out,
    without_an_answer,
)
from ambiguity.bench.harness.capped import Ending, Times, run_capped
from ambiguity.bench.harness.children import OUT_OF_MEMORY, Request
from ambiguity.bench.harness.programs import PLACEHOLDERS, Program, ProgramKind
from ambiguity.bench.harness.searchers import PEERS
from ambiguity.inference.analysis import Verdict
from ambiguity.inference.engines import Engine
from ambiguity.sums.encodings import NATIVE
from ambiguity.sums.solver import MINICARD, NATIVE_SOLVERS, Backend
from ambiguity.support.errors import InputError, one_of

_NAMED = (*(engine.value for engine in Engine), *PEERS)


def _attempt_in(ending: Ending, task: Assignment, *, times_itself: bool) -> Attempt:
    """Read the JSON that a program printed."""
    if capped := over_a_cap(ending, task.rules):
        return capped
    try:
        report = json.loads(ending.output)
        answer = read_answer(report, task.state, task.rules.question)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        command = "odds" if task.rules.question is Question.ODDS else "check"
        return without_an_answer(ending, f"its output is not the JSON of `{command}`")
    times = Times(*report["times"]) if times_itself else ending.times
    if answer.verdict == Verdict.UNKNOWN or max(times) > task.rules.timeout:
        return timed_out(task.rules)
    if ending.exit_status:
        return Attempt(Status.ERROR, times, detail=f"exit status {ending.exit_status}")
    return Attempt(Status.OK, times, answer)


@dataclass(frozen=True)
class BuiltIn:
    """One of our engines, or a peer. Its time leaves out start-up and reading the file."""

    engine: str
    backend: Backend = MINICARD

    @property
    def name(self) -> str:
        if self.engine == "sat":
            return f"sat/{self.backend.solver}/{self.backend.encoding}"
        return self.engine

    def attempt(self, task: Assignment) -> Attempt:
        backend = self.backend.solver, self.backend.encoding
        request = Request(str(task.path), *task.rules, *backend)
        ending = task.children.run(self.engine, request)
        if ending.exit_status == -signal.SIGALRM:
            return timed_out(task.rules)
        attempt = _attempt_in(ending, task, times_itself=True)
        if ending.exit_status == OUT_OF_MEMORY:
            return attempt._replace(status=Status.MEMORY)
        return attempt


@dataclass(frozen=True)
class Command:
    """The user's program, which reads a state and prints JSON. It is timed as a whole."""

    name: str
    command: tuple[str, ...]

    def attempt(self, task: Assignment) -> Attempt:
        arguments = [word.replace("{file}", str(task.path)) for word in self.command]
        ending = run_capped(task.children, arguments, task.rules.timeout, task.rules.memory_mb)
        return _attempt_in(ending, task, times_itself=False)


AUTO = BuiltIn("auto")
PLAIN = BuiltIn("sat")


def _named_command(specification: str, placeholder: str) -> tuple[str, tuple[str, ...]]:
    name, _, text = specification.partition("=")
    try:
        words = tuple(shlex.split(text))
    except ValueError as error:
        raise InputError(f"cannot split the command {text!r}: {error}") from None
    if not name or not any(placeholder in word for word in words):
        raise InputError(
            f"a command is written NAME='program {placeholder}', not {specification!r}"
        )
    if shutil.which(words[0]) is None:
        raise InputError(f"the program {words[0]!r} of the command {name!r} was not found")
    return name, words


def _program(kind: ProgramKind, specification: str, encoding: str) -> Program:
    program = Program(*_named_command(specification, PLACEHOLDERS[kind]), kind, encoding)
    if program.writes_proofs and kind != "sat":
        raise InputError(
            f"only a SAT solver's proofs are checked, so {program.name} gets no {{proof}}"
        )
    return program


def _built_in(names: Sequence[str], encodings: Sequence[str]) -> list[BuiltIn]:
    """Return each engine and peer that is named, and each PySAT solver with each encoding."""
    entrants = [AUTO] if "auto" in names else []
    solvers = [name for name in names if name not in _NAMED]
    if solvers or encodings or "sat" in names:
        for solver, encoding in product(solvers or [MINICARD.solver], encodings or [""]):
            if encoding == NATIVE and solver not in NATIVE_SOLVERS and len(encodings) > 1:
                continue
            entrants.append(BuiltIn("sat", Backend.chosen(solver, encoding or None)))
    for name in names:
        if name in PEERS:
            if not PEERS[name].installed:
                raise InputError(f"{name} is not installed: install this package's bench extra")
            entrants.append(BuiltIn(name))
    return list(dict.fromkeys(entrants))


def entrants_for(
    question: Question,
    *,
    engines: Sequence[str] = (),
    solvers: Sequence[str] = (),
    encodings: Sequence[str] = (),
    commands: Sequence[str] = (),
    programs: Sequence[tuple[ProgramKind, str]] = (),
) -> list[Entrant]:
    """Return the entrants asked for, built-in ones first. With no choice, all that are at hand."""
    # For convenience an engine may be named among the solvers.
    names = [*(one_of(engine, "the engine", _NAMED) for engine in engines), *solvers]
    if not (names or encodings):
        names = ["auto"]
        if not (commands or programs or question is Question.ODDS):
            names += ["minicard", "cadical195"]
            names += [name for name, peer in PEERS.items() if peer.installed]
    entrants: list[Entrant] = [*_built_in(names, encodings)]
    encoding = next((encoding for encoding in encodings if encoding != NATIVE), "direct")
    entrants += [_program(kind, text, encoding) for kind, text in programs]
    if question is Question.ODDS:
        for entrant in entrants:
            if entrant != AUTO:
                raise InputError(f"{entrant.name} cannot count layouts, so it has no odds to give")
    entrants += [Command(*_named_command(text, "{file}")) for text in commands]
    if len({entrant.name for entrant in entrants}) < len(entrants):
        raise InputError("each command needs a name of its own")
    return entrants
