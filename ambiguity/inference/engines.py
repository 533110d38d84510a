"""The two ways to decide a state, which give the same answers: PySAT alone, and the fast engine.

The fast engine runs the repair search and, where that stalls, several methods in turn.
docs/architecture.md says what each is good for. Work is in rough microseconds.
"""

from contextlib import suppress
from enum import StrEnum

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.findings import SAFE, Findings, reduced
from ambiguity.board.state import HIDDEN, State, beside_clues, known_mines
from ambiguity.inference.methods.counts import by_counts, count_few_cells
from ambiguity.inference.methods.repair import RepairSearch, by_kept_walks, by_repair_from_the_limit
from ambiguity.inference.methods.scheduler import Method, schedule, weighted_by_results
from ambiguity.inference.methods.shared import SharedState
from ambiguity.inference.sat_engine import settle_with_sat
from ambiguity.sums.solver import MINICARD, Backend, TooHard
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import NEVER, Deadline
from ambiguity.support.errors import InputError, NoAnswerError, Remedy

_EASY_CONFLICTS = 1000

GIVE_TOTAL = Remedy("give the total", "total", "N")


def begin(shared: SharedState) -> RepairSearch:
    """Go on only while cells are decided cheaply. That finishes all but hard states."""
    search = RepairSearch(shared)
    while search.is_gaining and not shared.finished():
        search.go_on()
        count_few_cells(shared)
    return search


def finish(shared: SharedState) -> None:
    """Do what `settle_with_sat` does, with the same answers."""
    search = begin(shared)
    if shared.finished():
        return
    from ambiguity.inference.methods import linear, whole_sat  # They are slow to load.

    deciding = [search.as_method(), whole_sat.by_sat(shared), by_counts(shared)]
    if not shared.layout_only:
        deciding += [by_repair_from_the_limit(shared), linear.by_probing(shared)]
    helping = [
        linear.by_parity(shared),
        linear.by_linear_programs(shared),
        linear.by_packing(shared),
    ]
    methods = [weighted_by_results(method, shared) for method in deciding] + helping
    for _ in schedule(methods, shared.finished):
        pass


def witness_cells(shared: SharedState) -> Method:
    """Go on from a layout, with only those methods that keep a layout for each cell they flip."""
    from ambiguity.inference.methods import linear, whole_sat

    deciding = [by_kept_walks(shared), whole_sat.by_sat(shared)]
    methods = [weighted_by_results(method, shared) for method in deciding]
    return schedule([*methods, linear.by_linear_programs(shared)], shared.finished)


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
        finish(SharedState(state, findings, backend, deadline, layout_only=layout_only, hint=hint))


def settle(
    state: State,
    deadline: Deadline = NEVER,
    engine: Engine = Engine.AUTO,
    *,
    layout_only: bool = False,
    hint: Mask | None = None,
) -> Findings:
    findings = Findings.nothing_yet(state)
    settle_into(findings, state, deadline, engine, layout_only=layout_only, hint=hint)
    return findings


def settle_easy_cells(state: State, deadline: Deadline, engine: Engine) -> Findings:
    """Return what a quick search proves. It cannot stall, but may leave cells undecided."""
    findings = Findings.nothing_yet(state)
    if engine is Engine.SAT:
        with suppress(TooHard):
            settle_with_sat(state, findings, MINICARD, deadline, max_conflicts=_EASY_CONFLICTS)
    else:
        begin(SharedState(state, findings, MINICARD, deadline, layout_only=False))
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


class UnknownTotalError(InputError):
    """The answer depends on a total or a density that was not given."""


def ask_for_total(cause: str, or_density: bool = False) -> UnknownTotalError:
    other = Remedy("judge by the clues alone", "no_total")
    if or_density:
        other = Remedy("each cell's chance of a mine", "density", "P")
    return UnknownTotalError(cause, remedies=[GIVE_TOTAL, other])


def some_total_gives_a_safe_cell(
    state: State, status: Codes, deadline: Deadline, engine: Engine
) -> bool:
    """Say whether any total makes a cell safe that the clues alone leave undetermined."""
    rest = reduced(state, status)
    hidden = rest.cells == HIDDEN
    if (hidden & ~beside_clues(rest.cells)).any():
        return True  # The least total leaves these cells empty.
    known = int(np.count_nonzero(known_mines(rest.cells)))
    for total in range(known, known + int(np.count_nonzero(hidden))):
        findings = settle(rest.with_total(total), deadline, engine)
        if findings.consistent and (findings.status == SAFE).any():
            return True
    return False
