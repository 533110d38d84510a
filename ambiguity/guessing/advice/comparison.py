"""What a piece of advice is made of, and how much work it may take: counted, never timed."""

from enum import StrEnum
from typing import Literal, NamedTuple, cast, get_args

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.support.arrays import Array
from ambiguity.support.errors import one_of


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
    """That the click survives and then the game is won or a cell safe. None unless a guess."""


class Comparison(NamedTuple):
    """The fields of an `Advice`, but for its state."""

    candidates: tuple[Candidate, ...]
    win_chance: float | None
    basis: Basis
    asked: Candidate | None


_DIGITS = 10  # Equal chances may differ by rounding, which must not choose between them.


def safest_first(chances: Array, most: int) -> list[Cell]:
    """Return the cells that may be empty, by their chance of a mine and then in reading order.

    >>> safest_first(np.array([[0.5, np.nan, 1], [0.5, 1e-300, 0]]), 9)
    [(1, 2), (1, 1), (0, 0), (1, 0)]
    """
    rows, columns = np.nonzero(chances < 1)
    risks = chances[rows, columns]
    order = np.lexsort((risks.round(_DIGITS), risks > 0))[:most]
    return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))


Effort = Literal["quick", "normal", "strong"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


class Round(NamedTuple):
    """The best clicks so far are weighed again, one click deeper."""

    clicks: int
    margin: float
    """How far below the best a click may be, as a share of it."""


class Allowance(NamedTuple):
    layouts: int
    """The most layouts that the exact search takes on."""
    work: int
    """The budget of the exact search."""
    clicks: int
    """How many candidates are evaluated one click deep."""
    rounds: tuple[Round, ...]


ALLOWANCES: dict[Effort, Allowance] = {
    "quick": Allowance(layouts=300, work=300_000, clicks=10, rounds=()),
    "normal": Allowance(layouts=1500, work=3_000_000, clicks=12, rounds=(Round(4, 0.02),)),
    "strong": Allowance(
        layouts=5000, work=10_000_000, clicks=16, rounds=(Round(6, 0.025), Round(3, 0.007))
    ),
}


def valid_effort(effort: str) -> Effort:
    return cast(Effort, one_of(effort, "the effort", EFFORTS))
