"""The exact search for the best click, beside its plain twin, and the best play on small boards."""

import statistics
from itertools import count, islice
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

import ambiguity
from ambiguity.bench.families.games import GAMES, stuck
from ambiguity.board.state import HIDDEN
from ambiguity.guessing.endgame import search
from ambiguity.guessing.endgame.parts import independent_parts
from ambiguity.inference.engines import settle_consistent
from ambiguity.sums.solver import TooHard
from ambiguity.support.chance import Chance
from ambiguity.support.deadline import NEVER
from benchmarks.timing import row, timed, versus
from tests.guessing.plain_search import GuessSearch, mine_sets

FEWEST_LAYOUTS, MOST_LAYOUTS = 500, 5000
SMALL_BOARDS = {(3, 3): 5, (4, 3): 5, (4, 4): 5, (5, 4): 5, (5, 5): 4, (6, 6): 3}


def _is_large_endgame(state):
    status = settle_consistent(state, NEVER, "best guess")
    try:
        parts = independent_parts(state, status, MOST_LAYOUTS, NEVER)
    except TooHard:
        return False
    return any(len(part.layouts) >= FEWEST_LAYOUTS for part in parts)


def _expert_endgames():
    """Yield the states in which perfect play ends, if their largest part is of the wanted size."""
    for seed in count(100_000):
        state = stuck(*GAMES["expert"], Chance(seed))
        if np.count_nonzero(state.cells == HIDDEN) <= 100 and _is_large_endgame(state):
            yield state


def _compiled_chance(state):
    return ambiguity.best_guess(state).win_chance


def _plain_chance(state):
    """Answer with the plain search alone, or return None where it gives up."""

    def plainly(part, *_):
        cell, chance = GuessSearch(part.cells, mine_sets(part), 1, NEVER).best()
        return SimpleNamespace(part=part, cell=cell, win_chance=chance)

    with patch.object(search, "PartSearch", plainly):
        try:
            return ambiguity.best_guess(state).win_chance
        except ambiguity.BudgetError:
            return None


def endgames(states=40):
    warm, *cases = islice(_expert_endgames(), states + 1)
    ours = timed(_compiled_chance, cases, [warm], digest=lambda chance: chance)
    twin = timed(_plain_chance, cases, digest=lambda chance: chance, cap=3000)
    if any(plain not in (None, own) for own, plain in zip(ours.answers, twin.answers, strict=True)):
        raise SystemExit("the plain search disagrees with the compiled one")
    ratios = [plain / own for own, plain in zip(ours.seconds, twin.seconds, strict=True)]
    gave_up = twin.answers.count(None)
    work = f"`best_guess`, expert endgames of {FEWEST_LAYOUTS} to {MOST_LAYOUTS} layouts ({states})"
    spread = f"median ratio {statistics.median(ratios):.0f}x, least {min(ratios):.0f}x"
    peer = f"the plain search, which gave up on {gave_up}"
    versus(f"{work}, sum; {spread}", peer, ours.total, twin.total, cut_off=gave_up > 0)


def small_boards():
    """Print the best chance of winning from a safe first click, by board and number of mines."""
    totals = range(1, max(SMALL_BOARDS.values()) + 1)
    row("Mines", *map(str, totals))
    row(*["---"] * (len(totals) + 1))
    for (width, height), most in SMALL_BOARDS.items():
        chances = []
        for total in range(1, most + 1):
            best = ambiguity.best_guess(ambiguity.State(np.full((height, width), HIDDEN), total))
            # Every first click has the same risk, so sparing it scales all chances alike.
            chances.append(f"{best.win_chance / (1 - total / (width * height)):.2%}")
        row(f"{width}x{height}", *chances, *[""] * (len(totals) - most))


PARTS = (endgames,)

if __name__ == "__main__":
    small_boards()
