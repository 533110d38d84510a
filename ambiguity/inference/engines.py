"""The ways to decide a state. They give the same answers, and the caller says which to use."""

from contextlib import suppress
from enum import Enum

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.state import HIDDEN, State, beside_clues, known_mines
from ambiguity.inference.auto_engine import begin, finish
from ambiguity.inference.inquiry import Inquiry
from ambiguity.inference.sat_engine import settle_with_sat
from ambiguity.sat.solver import MINICARD, Backend, TooHard
from ambiguity.search.findings import Findings
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import NEVER, Deadline
from ambiguity.support.errors import NoAnswerError, Remedy, one_of

ENGINES = ("auto", "sat")
"""The names that users choose from."""

_TINY_CELLS = 64
_ORDINARY_CELLS = 2500
_ORDINARY_CONFLICTS = 10_000


class InconsistentError(NoAnswerError):
    """No layout fits the state that a question was about."""


class Engine(Enum):
    """Compiled code answers far sooner, but takes a second to load and much longer to compile."""

    SAT = "PySAT alone: the reference"
    COMPILED = "compiled code on every board"
    AUTO = "compiled code on all but tiny boards: the library's choice"
    ONE_OFF = "compiled code only for a large or hard board: the choice for a few questions"

    def starts_plain(self, cells: int) -> bool:
        """Say whether a board of that many cells is tried without compiled code first."""
        if self is Engine.ONE_OFF:
            return cells <= _ORDINARY_CELLS
        return self is Engine.AUTO and cells <= _TINY_CELLS


def engine_named(name: str, auto: Engine) -> Engine:
    """Return the engine that a user names, where "auto" stands for `auto`."""
    return Engine.SAT if one_of(name, "the engine", ENGINES) == "sat" else auto


def settle_into(
    findings: Findings,
    state: State,
    deadline: Deadline,
    engine: Engine,
    backend: Backend = MINICARD,
    *,
    layout_only: bool = False,
    hint: Mask | None = None,
) -> Engine:
    """Decide consistency and every hidden cell or, with `layout_only`, find one layout.

    Return the engine for further questions on such a state: once plain code has proved too slow,
    there is no point in trying it again.
    """
    if engine is Engine.SAT:
        settle_with_sat(state, findings, backend, deadline, layout_only=layout_only)
        return engine
    if engine.starts_plain(state.cells.size):
        with suppress(TooHard):
            settle_with_sat(
                state,
                findings,
                backend,
                deadline,
                max_conflicts=_ORDINARY_CONFLICTS,
                layout_only=layout_only,
            )
            return engine
    finish(Inquiry(state, findings, backend, deadline, layout_only=layout_only, hint=hint))
    return Engine.COMPILED


def settle(
    state: State,
    deadline: Deadline = NEVER,
    engine: Engine = Engine.COMPILED,
    *,
    layout_only: bool = False,
) -> Findings:
    findings = Findings.nothing_yet(state)
    settle_into(findings, state, deadline, engine, layout_only=layout_only)
    return findings


def settle_easy_cells(state: State, deadline: Deadline, engine: Engine) -> Findings:
    """Return what a quick search proves. It cannot stall, but may leave cells undecided."""
    findings = Findings.nothing_yet(state)
    if engine.starts_plain(state.cells.size):
        with suppress(TooHard):
            settle_with_sat(state, findings, MINICARD, deadline, max_conflicts=1000)
    else:
        begin(Inquiry(state, findings, MINICARD, deadline, layout_only=False))
    return findings


def is_consistent(state: State, deadline: Deadline, engine: Engine) -> bool:
    return bool(settle(state, deadline, engine, layout_only=True).consistent)


def find_layout(state: State, deadline: Deadline, engine: Engine) -> Mask | None:
    """Return all the mines of one fitting layout, or None if there is none."""
    findings = settle(state, deadline, engine, layout_only=True)
    if not findings.consistent or findings.layout is None:
        return None
    mines = findings.layout | known_mines(state.cells)
    if state.total is not None:
        far = (state.cells == HIDDEN) & ~beside_clues(state.cells)
        mines.flat[np.flatnonzero(far)[: state.total - np.count_nonzero(mines)]] = True
    return mines


def settle_consistent(state: State, deadline: Deadline, engine: Engine, answer: str) -> Codes:
    """Return each cell's status, or refuse to give an `answer` for an inconsistent state."""
    findings = settle(state, deadline, engine)
    if not findings.consistent:
        raise InconsistentError(
            f"the state is inconsistent, so it has no {answer}",
            remedies=[Remedy("see why", "analyze")],
        )
    return findings.status
