"""The solvers that a benchmark compares."""

import json
import shlex
import shutil
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from ambiguity.bench.harness import child
from ambiguity.bench.harness.answers import Question, read_answer
from ambiguity.bench.harness.attempts import (
    Assignment,
    Attempt,
    Entrant,
    Status,
    over_a_cap,
    without_an_answer,
)
from ambiguity.bench.harness.capped import Ending, run_capped
from ambiguity.bench.harness.peers import PEERS
from ambiguity.bench.harness.sat_programs import SatProgram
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
    seconds = report["seconds"] if times_itself else ending.seconds
    if answer.verdict == Verdict.UNKNOWN or seconds > task.rules.timeout:
        return Attempt(Status.TIMEOUT, task.rules.timeout)
    if ending.exit_status:
        return Attempt(Status.ERROR, seconds, detail=f"exit status {ending.exit_status}")
    return Attempt(Status.OK, seconds, answer)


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
        request = child.Request(str(task.path), *task.rules, *backend)
        ending = task.children.run(self.engine, request)
        if ending.exit_status == -signal.SIGALRM:
            return Attempt(Status.TIMEOUT, task.rules.timeout)
        attempt = _attempt_in(ending, task, times_itself=True)
        if ending.exit_status == child.OUT_OF_MEMORY:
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
    sat_commands: Sequence[str] = (),
) -> list[Entrant]:
    """Return the entrants asked for, built-in ones first. With no choice, all that are at hand."""
    # For convenience an engine may be named among the solvers.
    names = [*(one_of(engine, "the engine", _NAMED) for engine in engines), *solvers]
    if not (names or encodings):
        names = ["auto"]
        if not (commands or sat_commands or question is Question.ODDS):
            names += ["minicard", "cadical195"]
            names += [name for name, peer in PEERS.items() if peer.installed]
    entrants: list[Entrant] = [*_built_in(names, encodings)]
    encoding = next((encoding for encoding in encodings if encoding != NATIVE), "direct")
    entrants += [SatProgram(*_named_command(text, "{cnf}"), encoding) for text in sat_commands]
    if question is Question.ODDS:
        for entrant in entrants:
            if entrant != AUTO:
                raise InputError(f"{entrant.name} cannot count layouts, so it has no odds to give")
    entrants += [Command(*_named_command(text, "{file}")) for text in commands]
    if len({entrant.name for entrant in entrants}) < len(entrants):
        raise InputError("each command needs a name of its own")
    return entrants
