"""Where to click next."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, cell_text, cells_of, valid_cell
from ambiguity.board.state import EXPLODED, HIDDEN, State, size_of, valid_state
from ambiguity.guessing.exact_guess import guess_with
from ambiguity.inference.engines import Engine
from ambiguity.inference.probabilities import MAX_MEMORY_MB, odds_with
from ambiguity.support import handed_down
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError, InputError, NoAnswerError, one_of, whole_number
from ambiguity.support.notebook import Pictured


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    STRONG = "strong"


class Basis(StrEnum):
    """What the advice rests on."""

    WON = "won"
    """Every hidden cell is a certain mine, so there is no cell to name."""
    SAFE = "safe"
    """The cell is proved safe."""
    SEARCH = "search"
    """The exact search finished."""
    UNAVOIDABLE = "unavoidable"
    """Nothing outside the cell's region can ever help, and this is the best play within it."""
    LOOKAHEAD = "lookahead"
    """The cell has the best estimate, over all the numbers that it could show."""
    SAFEST = "safest"
    """The state is too wide to look ahead, and no cell is safer."""


class Candidate(NamedTuple):
    """A cell that one might click."""

    cell: Cell
    mine_chance: float
    win_chance: float | None = None
    """With the best play after this click, if the exact search finished."""
    progress_chance: float | None = None
    """That the click survives and some cell is safe after it, if that was counted."""


@dataclass(frozen=True)
class Advice(Pictured):
    """The answer of `advise`."""

    state: State
    """The state as it was counted: without its total if a density was given."""
    candidates: tuple[Candidate, ...]
    """The best first. There are none if the game is already won."""
    win_chance: float | None
    """With the best play, or None if the exact search did not finish."""
    basis: Basis
    asked: Candidate | None = None
    """The cell that the caller wanted compared."""

    @property
    def cell(self) -> Cell | None:
        return self.candidates[0].cell if self.candidates else None

    @property
    def mine_chance(self) -> float | None:
        return self.candidates[0].mine_chance if self.candidates else None

    @property
    def exact(self) -> bool:
        """Whether the click is proved best, and has its win chance."""
        return self.win_chance is not None

    @property
    def reason(self) -> str:
        return str(handed_down.reason_for_advice(self))


def valid_effort(effort: object) -> Effort:
    return Effort(one_of(effort, "the effort", [level.value for level in Effort]))


def advice_with(
    engine: Engine,
    state: State,
    deadline: Deadline,
    *,
    effort: str = "normal",
    top: int = 3,
    cell: Cell | None = None,
    density: float | None = None,
    max_memory_mb: int = MAX_MEMORY_MB,
) -> Advice:
    valid_effort(effort)
    whole_number(top, "the number of candidates", 1)
    if cell is not None:
        cell = valid_cell(cell, "the cell", size_of(state))
        if state.cells[cell] != HIDDEN:
            raise InputError(f"cell {cell_text(cell)} is not hidden")
    counted = odds_with(engine, state, deadline, density=density, max_memory_mb=max_memory_mb)
    if (state.cells == EXPLODED).any():
        raise NoAnswerError("a mine has exploded, so the game is already lost")
    chances = counted.probabilities
    cells = sorted(cells_of(np.less(chances, 1)), key=lambda cell: round(chances[cell], 9))
    asked = None if cell is None else Candidate(cell, float(chances[cell]))
    if not cells:
        return Advice(counted.state, (), 1.0, Basis.WON, asked)
    basis, win_chance = Basis.SAFEST, None
    with suppress(BudgetError):
        best = guess_with(engine, state, deadline, density, 100)
        cells.sort(key=lambda cell: cell != best.cell)
        basis, win_chance = Basis.SEARCH, best.win_chance
    if chances[cells[0]] == 0:
        basis = Basis.SAFE
    first, *others = (Candidate(cell, float(chances[cell])) for cell in cells[:top])
    candidates = (first._replace(win_chance=win_chance), *others)
    return Advice(counted.state, candidates, win_chance, basis, asked)


def advise(
    state: State,
    *,
    effort: str = "normal",
    top: int = 3,
    cell: Cell | None = None,
    density: float | None = None,
    max_memory_mb: int = MAX_MEMORY_MB,
    timeout: float | None = None,
) -> Advice:
    """Return the cell to click, and the `top` candidates. A `cell` is weighed beside them.

    `effort` is "quick", "normal" or "strong". It is counted in work, so the advice is the same on
    every machine. Layouts are weighted, and states refused, as in `odds`.

    >>> advice = advise(State([[10, 10], [1, 1]]))
    >>> advice.cell, advice.exact, advice.win_chance
    ((0, 0), True, 0.5)
    """
    return advice_with(
        Engine.AUTO,
        valid_state(state),
        Deadline(timeout),
        effort=effort,
        top=top,
        cell=cell,
        density=density,
        max_memory_mb=max_memory_mb,
    )
