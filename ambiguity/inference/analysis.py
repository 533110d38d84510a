"""The verdict on a state."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal

import numpy as np

from ambiguity.board.cells import Cell, CellSet, Codes
from ambiguity.board.envelopes import Wall, walls_beside
from ambiguity.board.findings import (
    CERTAIN_MINE,
    SAFE,
    UNDETERMINED,
    UNLESS_TOTAL,
    UNRESOLVED,
    Findings,
)
from ambiguity.board.state import EXPLODED, FLAG, State, valid_state
from ambiguity.inference import conflicts
from ambiguity.inference.clue_sums import ClueSum
from ambiguity.inference.engines import (
    Engine,
    ask_for_total,
    settle_into,
    some_total_gives_a_safe_cell,
)
from ambiguity.inference.flags import Assumption, assumption_behind
from ambiguity.inference.methods.repair import settled_at_once
from ambiguity.inference.regions import Region, find_regions
from ambiguity.sums.solver import Backend, BackendEncoding, SolverName
from ambiguity.support.deadline import NEVER, Deadline, TimeLeft
from ambiguity.support.errors import BudgetError, one_of
from ambiguity.support.notebook import Pictured

_ENDLESS = TimeLeft(NEVER)
# numpy compares with an array in half the time that it needs for a number.
_SAFE, _CERTAIN_MINE = np.array(SAFE, np.uint8), np.array(CERTAIN_MINE, np.uint8)


class Verdict(StrEnum):
    INCONSISTENT = "inconsistent"
    LOST = "lost"
    SOLVED = "solved"
    SAFE_MOVE = "safe-move"
    MUST_GUESS = "must-guess"
    UNKNOWN = "unknown"


class _Kept:
    """A `cached_property` without Python 3.11's lock, which adds a twentieth to an analysis."""

    def __init__(self, cells_of: Callable[["Analysis"], CellSet]) -> None:
        self._cells_of, self._name = cells_of, cells_of.__name__

    def __get__(self, result: "Analysis", _: type) -> CellSet:
        if result is None:
            return self
        cells = result.__dict__[self._name] = self._cells_of(result)
        return cells


@dataclass(frozen=True, eq=False)
class Analysis(Pictured):
    """The answer of `analyze`. An inconsistent state has no safe or otherwise judged cells.

    A mark is judged like any hidden cell, but one that is proved is not listed. Regions, the
    conflict, and wrong or assumed flags are worked out on first use, in what the verdict left of
    the timeout. The time in between does not count.
    """

    state: State
    verdict: Verdict
    _status: Codes = field(repr=False)
    _flagged: State = field(repr=False)  # The state before its flags were ignored, if they were.
    _engine: Engine = field(repr=False)
    _time_left: TimeLeft = field(repr=False)
    _findings: Findings | None = field(default=None, repr=False)  # For a certificate.

    @property
    def total(self) -> int | None:
        return self.state.total

    @property
    def timed_out(self) -> bool:
        """Otherwise the verdict is unknown only for part of a board in which no cell is safe."""
        return self.verdict is Verdict.UNKNOWN and (bool(self.unresolved) or not self.state.is_part)

    @property
    def ambiguous(self) -> bool | None:
        """Whether every hidden cell is undetermined, as in the paper; None if unknown."""
        if self.verdict is Verdict.UNKNOWN:
            return None
        return self.verdict is Verdict.MUST_GUESS and not self.certain_mines

    @_Kept
    def safe(self) -> CellSet:
        return CellSet(self._status == _SAFE)

    @_Kept
    def certain_mines(self) -> CellSet:
        mines = self._status == _CERTAIN_MINE
        return CellSet(mines & ~self.state.marks.mask if self.state.has_marks else mines)

    @cached_property
    def undetermined(self) -> CellSet:
        return CellSet(self._status == UNDETERMINED)

    @cached_property
    def unresolved(self) -> CellSet:
        """The hidden cells that were not decided before the timeout."""
        return CellSet((self._status == UNRESOLVED) | (self._status == UNLESS_TOTAL))

    @property
    def walls(self) -> tuple[Wall, ...] | None:
        """The walls that an undetermined cell touches; None if the verdict is unknown.

        An ambiguous state is so in the plane, as the paper means it, only if there are none.
        """
        if self.verdict is Verdict.UNKNOWN or self.state.is_part:
            return None
        return walls_beside(self.undetermined, self.state.cells.shape)

    @cached_property
    def regions(self) -> tuple[Region, ...]:
        """The regions. There are none if the verdict is unknown, or in part of a board."""
        if self.verdict in (Verdict.UNKNOWN, Verdict.INCONSISTENT) or self.state.is_part:
            return ()
        with self._time_left.spending() as deadline:
            return find_regions(self.state.without_marks(), self._status, deadline)

    @cached_property
    def _conflict(self) -> conflicts.Conflict | None:
        if self.verdict is not Verdict.INCONSISTENT:
            return conflicts.NO_CONFLICT
        try:
            with self._time_left.spending() as deadline:
                return conflicts.find_conflict(self.state.without_marks(), deadline, self._engine)
        except BudgetError:
            return None

    @property
    def conflict(self) -> Set[Cell] | None:
        """A minimal set of clues and flags that cannot all be right; None if time ran out first."""
        return None if self._conflict is None else self._conflict.cells

    @property
    def conflict_uses_total(self) -> bool:
        return self._conflict is not None and self._conflict.uses_total

    @property
    def conflict_sum(self) -> ClueSum | None:
        """The counting argument behind the conflict, if a sum of its clues is the reason."""
        return None if self._conflict is None else self._conflict.clue_sum

    @cached_property
    def assumption(self) -> Assumption:
        """The assumed flags, with the safe cells that rest on them."""
        with self._time_left.spending() as deadline:
            given, safe = self.state.without_marks(), self._status == SAFE
            return assumption_behind(given, safe, deadline, self._engine)

    @property
    def assumed_flags(self) -> CellSet:
        """The given flags that the clues do not prove, and on which a safe cell rests."""
        return self.assumption.flags

    @cached_property
    def wrong_flags(self) -> Set[Cell] | None:
        """Flags on cells that the clues prove safe; None if time ran out first."""
        if self.verdict is not Verdict.INCONSISTENT:
            return CellSet((self._flagged.cells == FLAG) & (self._status == SAFE))
        try:
            with self._time_left.spending() as deadline:
                return CellSet(conflicts.wrong_flags(self._flagged, deadline, self._engine))
        except BudgetError:
            return None


def _verdict(state: State, status: Codes) -> Verdict:
    """Return the verdict on a consistent state whose cells are all decided."""
    # Searching bytes is far quicker than numpy on the small boards that most calls bring.
    present = status.tobytes()
    if EXPLODED in state.cells.tobytes():
        return Verdict.LOST
    if SAFE in present:
        return Verdict.SAFE_MOVE
    if state.is_part:
        return Verdict.UNKNOWN
    return Verdict.MUST_GUESS if UNDETERMINED in present else Verdict.SOLVED


def analyze(
    state: State,
    *,
    ignore_flags: bool = False,
    engine: Literal["auto", "sat"] = "auto",
    solver: SolverName | None = None,
    encoding: BackendEncoding | None = None,
    timeout: float | None = None,
) -> Analysis:
    """Decide whether a state is consistent, and which hidden cells are safe or certain mines.

    `ignore_flags` takes all flags as hidden cells, and still lists the wrong ones.
    `engine="sat"` uses PySAT alone; "auto" gives the same answers sooner. `solver` and
    `encoding` choose PySAT's back end. If `timeout` seconds pass first, the verdict is
    unknown and only what was proved is listed. A game whose total is unread is refused where
    the total could turn "must guess" into a safe move.

    >>> result = analyze(State([[10, 10, 10], [1, 2, 1]]))
    >>> str(result.verdict), result.safe, result.certain_mines
    ('safe-move', {(0, 1)}, {(0, 0), (0, 2)})
    """
    flagged = valid_state(state)
    state = flagged.without_flags() if ignore_flags else flagged
    given = state.without_marks()
    is_usual = engine == "auto" and solver is None and encoding is None and timeout is None
    if is_usual and not state.total_unread and (status := settled_at_once(given)) is not None:
        return Analysis(state, _verdict(state, status), status, flagged, Engine.AUTO, _ENDLESS)
    chosen = Engine(one_of(engine, "the engine", list(Engine)))
    backend, deadline = Backend.chosen(solver, encoding), Deadline(timeout)
    findings = Findings.nothing_yet(given)
    try:
        settle_into(findings, given, deadline, chosen, backend)
        status = findings.status if findings.consistent else np.zeros_like(findings.status)
        verdict = _verdict(state, status) if findings.consistent else Verdict.INCONSISTENT
        is_in_doubt = verdict is Verdict.MUST_GUESS and state.total_unread
        if is_in_doubt and some_total_gives_a_safe_cell(given, status, deadline, chosen):
            raise ask_for_total("the clues alone give no safe cell, but the total might")
    except BudgetError:
        if not deadline.passed:
            raise
        # A copy, as an abandoned kernel may still be writing.
        verdict, status = Verdict.UNKNOWN, findings.status.copy()
    return Analysis(state, verdict, status, flagged, chosen, TimeLeft(deadline), findings)
