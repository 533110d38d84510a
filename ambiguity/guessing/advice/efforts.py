"""How much work a choice may take. It is counted, and never timed."""

from enum import StrEnum
from typing import Literal, NamedTuple

from ambiguity.support.errors import one_of


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    STRONG = "strong"


EffortName = Literal["quick", "normal", "strong"]


class Round(NamedTuple):
    """The best clicks so far are weighed again, one click deeper."""

    clicks: int
    margin: float
    """How far below the best a click may be, as a share of it."""


class Allowance(NamedTuple):
    layouts: int
    """The most that the exact search takes on,"""
    work: int
    """and its budget."""
    clicks: int
    """How many are weighed one click deep."""
    rounds: tuple[Round, ...]


ALLOWANCES = {
    Effort.QUICK: Allowance(layouts=300, work=300_000, clicks=10, rounds=()),
    Effort.NORMAL: Allowance(layouts=1500, work=3_000_000, clicks=12, rounds=(Round(4, 0.02),)),
    Effort.STRONG: Allowance(
        layouts=5000, work=10_000_000, clicks=16, rounds=(Round(6, 0.025), Round(3, 0.007))
    ),
}


def valid_effort(effort: str) -> Effort:
    return Effort(one_of(effort, "the effort", [level.value for level in Effort]))
