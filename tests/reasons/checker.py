"""A plain checker of steps. It knows the rules of the game, and nothing of the explainer."""

from functools import cache
from itertools import combinations

from tests.oracles import BLANK, FLAG, HIDDEN, around


@cache
def _ways(rows):
    """Return every set of mines that gives each (cells, mines) row its count."""
    ways, done = [frozenset()], frozenset()
    for cells, mines in rows:
        ways = [
            way.union(more)
            for way in ways
            if (lacking := mines - len(way & cells)) >= 0
            for more in combinations(cells - done, lacking)
        ]
        done |= cells
    return ways, done


def settled_by(cells, clues, total):
    """Return the hidden cells, each with whether it is mined, that these clues settle."""
    rows = []
    for clue in sorted(clues):
        assert cells[clue] < BLANK
        near = [cell for cell in around(clue) if cell in cells]
        lacking = cells[clue] - sum(cells[cell] >= FLAG for cell in near)
        rows.append((frozenset(cell for cell in near if cells[cell] == HIDDEN), lacking))
    ways, touched = _ways(tuple(rows))
    values = {}
    if total is not None:
        others = [cell for cell in cells if cells[cell] == HIDDEN and cell not in touched]
        left = total - sum(code >= FLAG for code in cells.values())
        ways = [way for way in ways if 0 <= left - len(way) <= len(others)]
        if (counts := {left - len(way) for way in ways}) in ({0}, {len(others)}):
            values = dict.fromkeys(others, counts != {0})
    assert ways
    values |= dict.fromkeys(frozenset.intersection(*ways), True)
    return values | dict.fromkeys(touched.difference(*ways), False)


def knowing(cells, values):
    return cells | {cell: FLAG if mined else BLANK for cell, mined in values.items()}


def conclusion_of(step):
    return dict.fromkeys(step.safe, False) | dict.fromkeys(step.certain_mines, True)


def live_clues(cells):
    hidden = {cell for cell in cells if cells[cell] == HIDDEN}
    return [clue for clue in cells if cells[clue] < BLANK and hidden.intersection(around(clue))]


def reached_with(most, cells):
    """Return all that steps of so many clues settle, without the total."""
    reached = {}
    while True:
        new = {}
        for size in range(1, most + 1):
            for clues in combinations(live_clues(cells), size):
                new |= settled_by(cells, clues, None)
        if not new:
            return reached
        reached, cells = reached | new, knowing(cells, new)


def check_each_follows(cells, total, steps):
    """Each step settles new cells, by its clues and the earlier steps that it cites."""
    known = {}
    for number, step in enumerate(steps, start=1):
        cited, conclusion = {}, conclusion_of(step)
        for earlier in step.after:
            assert 1 <= earlier < number
            cited |= conclusion_of(steps[earlier - 1])
        assert total is not None or not step.uses_total
        follows = settled_by(knowing(cells, cited), step.clues, total if step.uses_total else None)
        assert conclusion and conclusion.items() <= follows.items()
        assert not conclusion.keys() & known.keys()
        known |= conclusion
    return known


def check_each_is_smallest(cells, total, steps):
    for step in steps:
        conclusion, used = conclusion_of(step), total if step.uses_total else None
        for size in range(min(len(step.clues), 5)):
            for clues in combinations(live_clues(cells), size):
                assert not conclusion.items() <= settled_by(cells, clues, used).items()
        if step.uses_total:
            assert not conclusion.items() <= settled_by(cells, live_clues(cells), None).items()
        cells = knowing(cells, conclusion)


def check_each_is_needed(cells, total, steps, cell):
    """Without any one step, the others do not reach the cell, each within its own conclusion."""
    for dropped in range(len(steps)):
        known = cells
        for step in steps[:dropped] + steps[dropped + 1 :]:
            follows = settled_by(known, step.clues, total if step.uses_total else None)
            known = knowing(known, dict(follows.items() & conclusion_of(step).items()))
        assert known[cell] == HIDDEN
