"""Boards that never need a guess."""

import math
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, count
from typing import Any, Literal, get_args

import numpy as np

from ambiguity.board.cells import Cell, CellSet, cells_of, mask_of, valid_cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import check_size
from ambiguity.game.moving_kernel import move_mines
from ambiguity.game.perfect_play import all_but, needs_guess, play_out
from ambiguity.game.rules import room_for_mines
from ambiguity.game.solution import MAX_CELLS, Move, difficulty_of, list_moves
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.chance import Chance, seed_or_fresh
from ambiguity.support.deadline import Deadline, run_stoppable
from ambiguity.support.errors import BudgetError, InputError, NoAnswerError, one_of, whole_number
from ambiguity.support.notebook import Pictured

MethodName = Literal["auto", "uniform", "moving"]
METHODS = get_args(MethodName)
TIMEOUT = 60.0

_MAX_LISTED_LAYOUTS = 20_000
# Drawing is practical if a board should pass within so many draws, and so many cells in all.
_UNIFORM_DRAWS = 128
_UNIFORM_CELLS = 2_000_000
_MOST_DRAWS = 600  # The estimate can be far too hopeful, as it is for thin boards.
_ROUNDS = 40

Passes = Callable[[Mask], bool]


@dataclass(frozen=True)
class Generated(Pictured):
    """The answer of `generate`."""

    layout: Layout
    method: str
    """"uniform" if every no-guess board was equally likely, or else "moving"."""
    seed: int
    _use_total: bool = field(default=True, repr=False)
    _timeout: float | None = field(default=None, repr=False, compare=False)

    @cached_property
    def difficulty(self) -> int | None:
        """The most clues that one step needs, or None beyond the timeout or `solve`'s limit."""
        mines, deadline = self.layout.mask, Deadline(self._timeout)
        if self.start is not None and mines.size <= MAX_CELLS:
            with suppress(BudgetError):
                return difficulty_of(list_moves(mines, [self.start], self._use_total, deadline))
        return None

    @property
    def mines(self) -> Set[Cell]:
        return CellSet(self.layout.mask)

    @property
    def start(self) -> Cell | None:
        return self.layout.start


def _draws_to_try(width: int, height: int, total: int) -> int:
    """Return how many uniform draws are worth making, by arithmetic that all machines share."""
    cells = width * height
    square = (total / cells) * (total / cells)
    # The leading terms of the catalogue's estimate, scaled to the pass rates of expert boards.
    obstacles = square * (4 + square * (8 * (width + height) + square * 2 * cells))
    expected = 1 << min(int(4.4 * obstacles), 60)
    if expected > 1 and (expected > _UNIFORM_DRAWS or expected * cells > _UNIFORM_CELLS):
        return 0
    return min(30 * expected, _MOST_DRAWS)


def _few_layouts(room: int, total: int) -> int | None:
    fewer = min(total, room - total)
    layouts = math.comb(room, fewer) if fewer < 20 else math.inf
    return int(layouts) if layouts <= _MAX_LISTED_LAYOUTS else None


def _drawn(
    allowed: Mask, total: int, passes: Passes, chance: Chance, draws: int | None
) -> Mask | None:
    for _ in count() if draws is None else range(draws):
        if passes(mines := chance.scatter(allowed, total)):
            return mines
    return None


def _listed(allowed: Mask, total: int, passes: Passes, chance: Chance) -> Mask | None:
    every = (mask_of(mines, allowed.shape) for mines in combinations(cells_of(allowed), total))
    passing = [mines for mines in every if passes(mines)]
    return passing[chance.below(len(passing))] if passing else None


def _valid_difficulty(difficulty: int | tuple[int, int] | range) -> range:
    if isinstance(difficulty, range) and difficulty.step == 1:
        difficulty = difficulty.start, difficulty.stop - 1
    is_pair = isinstance(difficulty, tuple | list) and len(difficulty) == 2
    ends: Any = difficulty if is_pair else (difficulty, difficulty)
    least, most = (whole_number(end, "the difficulty", 1) for end in ends)
    if least > most:
        raise InputError(f"no difficulty is at least {least} and at most {most}")
    return range(least, most + 1)


def _is_within(wanted: range, moves: Iterable[Move]) -> bool:
    hardest = 0
    for move in moves:
        if (hardest := max(hardest, len(move.clues))) >= wanted.stop:
            break
    return hardest in wanted


def _moved(
    allowed: Mask, total: int, start: Cell, passes: Passes, chance: Chance, deadline: Deadline
) -> Mask:
    def work(stop: Array) -> Mask:
        mines, hidden = chance.scatter(allowed, total), all_but(start, allowed.shape)
        move_mines(mines, hidden, *start, chance.below(1 << 62), _ROUNDS, stop)
        return mines

    while not passes(mines := run_stoppable(work, deadline, brief=allowed.size <= 1000)):
        pass
    return mines


def generate(
    *,
    width: int,
    height: int,
    total: int,
    start: Cell | None = None,
    seed: int | None = None,
    use_total: bool = True,
    method: MethodName = "auto",
    difficulty: int | tuple[int, int] | range | None = None,
    timeout: float | None = TIMEOUT,
) -> Generated:
    """Return a board that opens at `start`, by default the centre, and needs no guess.

    With a `difficulty`, or the least and the most of one, its hardest step needs so many clues.
    The "uniform" method draws until a board passes; "moving" moves mines until it does; "auto"
    chooses by the size and the draws, never by the clock. Raises `NoAnswerError` if no such
    board exists and there are few enough layouts to tell, or `BudgetError` after `timeout`.

    >>> board = generate(width=9, height=9, total=10, seed=0)
    >>> board.layout.total, board.layout.start, board.method
    (10, (4, 4), 'uniform')
    """
    check_size(width, height)
    one_of(method, "the method", METHODS)
    total, seed, deadline = whole_number(total, "the total"), seed_or_fresh(seed), Deadline(timeout)
    first = valid_cell(
        (height // 2, width // 2) if start is None else start, "the start", (height, width)
    )
    allowed = room_for_mines(width, height, total, first, "opening")
    hidden, chance = all_but(first, allowed.shape), Chance(seed)

    wanted = None if difficulty is None else _valid_difficulty(difficulty)
    kind = "no-guess board"
    if wanted is not None:
        kind += f" of difficulty {' to '.join(map(str, sorted({wanted[0], wanted[-1]})))}"

    def passes(mines: Mask) -> bool:
        if needs_guess(mines, play_out(mines, hidden, use_total=use_total, deadline=deadline)):
            return False
        return wanted is None or _is_within(wanted, list_moves(mines, [first], use_total, deadline))

    try:
        mines = None
        if layouts := _few_layouts(int(np.count_nonzero(allowed)), total):
            mines = _drawn(allowed, total, passes, chance, layouts)
            mines = _listed(allowed, total, passes, chance) if mines is None else mines
            if mines is None:
                fault = "needs a guess" + ("" if wanted is None else " or has another difficulty")
                raise NoAnswerError(f"no such board exists: every layout of this size {fault}")
        elif method != "moving":
            draws = None if method == "uniform" else _draws_to_try(width, height, total)
            mines = _drawn(allowed, total, passes, chance, draws)
        if mines is not None and method != "moving":
            return Generated(Layout(mines, first), "uniform", seed, use_total, timeout)
        mines = _moved(allowed, total, first, passes, chance, deadline)
        return Generated(Layout(mines, first), "moving", seed, use_total, timeout)
    except BudgetError as error:
        tip = "fewer mines are easier" if wanted is None else "it may be too rare at this size"
        raise BudgetError(
            f"{error.cause} before a {kind} was found ({tip})", remedies=error.remedies
        ) from None
