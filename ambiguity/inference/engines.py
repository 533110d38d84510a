"""The ways to decide a state. They give the same answers, and the caller says which to use."""

from contextlib import suppress
from enum import StrEnum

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
from ambiguity.support.errors import NoAnswerError, Remedy

_EASY_CONFLICTS = 1000


class InconsistentError(NoAnswerError):
    """No layout fits the state that a question was about."""


class Engine(StrEnum):
    AUTO = "auto"
    """The repair search and, on hard states, several methods in turn."""
    SAT = "sat"
    """PySAT alone: the reference."""


def settle_into(
    findings: Findings,
    state: State,
    deadline: Deadline,
    engine: Engine,
    backend: Backend = MINICARD,
    *,
    layout_only: bool = False,
    hint: Mask | None = None,
) -> None:
    """Decide consistency and every hidden cell or, with `layout_only`, find one layout."""
    if engine is Engine.SAT:
        settle_with_sat(state, findings, backend, deadline, layout_only=layout_only)
    else:
        finish(Inquiry(state, findings, backend, deadline, layout_only=layout_only, hint=hint))


def settle(
    state: State,
    deadline: Deadline = NEVER,
    engine: Engine = Engine.AUTO,
    *,
    layout_only: bool = False,
) -> Findings:
    findings = Findings.nothing_yet(state)
    settle_into(findings, state, deadline, engine, layout_only=layout_only)
    return findings


def settle_easy_cells(state: State, deadline: Deadline, engine: Engine) -> Findings:
    """Return what a quick search proves. It cannot stall, but may leave cells undecided."""
    findings = Findings.nothing_yet(state)
    if engine is Engine.SAT:
        with suppress(TooHard):
            settle_with_sat(state, findings, MINICARD, deadline, max_conflicts=_EASY_CONFLICTS)
    else:
        begin(Inquiry(state, findings, MINICARD, deadline, layout_only=False))
    return findings


def is_consistent(state: State, deadline: Deadline, engine: Engine = Engine.AUTO) -> bool:
    return bool(settle(state, deadline, engine, layout_only=True).consistent)


def find_layout(state: State, deadline: Deadline) -> Mask | None:
    """Return all the mines of one fitting layout, or None if there is none."""
    findings = settle(state, deadline, layout_only=True)
    if not findings.consistent or findings.layout is None:
        return None
    mines = findings.layout | known_mines(state.cells)
    if state.total is not None:
        far = (state.cells == HIDDEN) & ~beside_clues(state.cells)
        mines.flat[np.flatnonzero(far)[: state.total - np.count_nonzero(mines)]] = True
    return mines


def settle_consistent(state: State, deadline: Deadline, answer: str) -> Codes:
    """Return each cell's status, or refuse to give an `answer` for an inconsistent state."""
    findings = settle(state, deadline)
    if not findings.consistent:
        raise InconsistentError(
            f"the state is inconsistent, so it has no {answer}",
            remedies=[Remedy("see why", "analyze")],
        )
    return findings.status
