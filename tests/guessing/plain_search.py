"""The exact best play over a list of layouts, in plain Python: the twin of `best_click`."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

from ambiguity.board.cells import Cell, neighbours
from ambiguity.sums.solver import TooHard
from ambiguity.support.deadline import Deadline

MAX_POSITIONS = 300_000

_ROUNDING = 1e-13  # Wins that differ by less than this share are a tie.


def mine_sets(part):
    return [frozenset(compress(part.cells, row)) for row in part.mined()]


class GuessSearch:
    """A position is the set of layouts that still fit, held as the bits of one number.

    Cells outside `cells` are settled, so they add the same to a clue in every layout. The search
    raises `TooHard` after `max_positions`.
    """

    def __init__(
        self,
        cells: Sequence[Cell],
        layouts: Sequence[frozenset[Cell]],
        mine_weight: float,
        deadline: Deadline,
        max_positions: int = MAX_POSITIONS,
    ) -> None:
        self._deadline, self._max_positions = deadline, max_positions
        self._everything = (1 << len(layouts)) - 1
        by_count: dict[int, int] = defaultdict(int)
        for number, mines in enumerate(layouts):
            by_count[len(mines)] |= 1 << number
        likeliest = (min if mine_weight < 1 else max)(by_count)
        self._weights = [(bits, mine_weight ** (n - likeliest)) for n, bits in by_count.items()]
        self._outcomes: dict[Cell, list[int]] = {}
        for cell in cells:
            deadline.check()
            around = frozenset(neighbours(cell))
            by_clue: dict[int, int] = defaultdict(int)
            for number, mines in enumerate(layouts):
                if cell not in mines:
                    by_clue[len(mines & around)] |= 1 << number
            self._outcomes[cell] = list(by_clue.values())
        self._empty = {cell: sum(outcomes) for cell, outcomes in self._outcomes.items()}
        self._known: dict[int, float] = {}

    def _weight(self, position: int) -> float:
        return sum((position & bits).bit_count() * weight for bits, weight in self._weights)

    def _after(self, position: int, cell: Cell) -> float:
        return sum(self._wins(position & outcome) for outcome in self._outcomes[cell])

    def _wins(self, position: int) -> float:
        """Return the weight of the layouts in which the best play wins."""
        if not position & (position - 1):
            return self._weight(position)
        if position not in self._known:
            self._deadline.check()
            if len(self._known) > self._max_positions:
                raise TooHard
            self._known[position] = self._best(position)[0]
        return self._known[position]

    def _best(self, position: int) -> tuple[float, Cell | None]:
        doubtful, all_mined = {}, position
        for cell, empty in self._empty.items():
            if position & empty == position:
                # A safe click costs nothing, so it comes first if it tells anything.
                if all(position & outcome != position for outcome in self._outcomes[cell]):
                    return self._after(position, cell), cell
            elif position & empty:
                doubtful[cell] = self._weight(position & empty)
                all_mined &= ~empty
        # If every doubtful cell is a mine, the game is won; that it goes on is information.
        if all_mined:
            rest = position ^ all_mined
            now_safe = next((c for c in doubtful if rest & self._empty[c] == rest), None)
            if now_safe is not None:
                return self._weight(all_mined) + self._wins(rest), now_safe
            wins, click = self._best(rest)
            return self._weight(all_mined) + wins, click
        best: tuple[float, Cell | None] = (0.0, None)
        for cell in sorted(doubtful, key=doubtful.__getitem__, reverse=True):
            # No play wins more often than its first click survives.
            if doubtful[cell] <= best[0]:
                break
            if (wins := self._after(position, cell)) > best[0] * (1 + _ROUNDING):
                best = wins, cell
        return best

    def best(self) -> tuple[Cell | None, float]:
        """Return the best click, if any tells or risks anything, and the chance of winning."""
        wins, cell = self._best(self._everything)
        return cell, wins / self._weight(self._everything)
