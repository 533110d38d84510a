"""Choose the solvers that a benchmark compares."""

from collections.abc import Mapping, Sequence
from itertools import product

from ambiguity.bench.harness.answers import Question
from ambiguity.bench.harness.built_in import AUTO, BuiltIn
from ambiguity.bench.harness.programs import Program
from ambiguity.bench.harness.searchers import PEERS
from ambiguity.sums.encodings import NATIVE
from ambiguity.sums.solver import MINICARD, NATIVE_SOLVERS, Backend
from ambiguity.support.errors import InputError, one_of

Entrant = BuiltIn | Program

_NAMED = ("auto", "sat", *PEERS)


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
