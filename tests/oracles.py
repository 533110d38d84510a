"""Plain routines, straight from the definitions. Only `slow_play` calls the package."""

from functools import cache
from itertools import combinations, product

import ambiguity

BLANK, HIDDEN, FLAG = 9, 10, 11


def around(cell):
    return [(cell[0] + r, cell[1] + c) for r, c in product((-1, 0, 1), repeat=2) if r or c]


def as_dict(array):
    return {(r, c): value for r, row in enumerate(array.tolist()) for c, value in enumerate(row)}


def mines_of(layout):
    return frozenset(cell for cell, mined in as_dict(layout.mask).items() if mined)


def subsets(items):
    return (frozenset(s) for n in range(len(items) + 1) for s in combinations(items, n))


def fits(cells, total, mines):
    return total in (None, len(mines)) and all(
        code == HIDDEN
        or (
            (code >= FLAG) == (cell in mines)
            and (code >= BLANK or code == len(mines.intersection(around(cell))))
        )
        for cell, code in cells.items()
    )


def fitting(cells, total):
    known = frozenset(cell for cell, code in cells.items() if code >= FLAG)
    hidden = [cell for cell, code in cells.items() if code == HIDDEN]
    return [known | more for more in subsets(hidden) if fits(cells, total, known | more)]


def layouts(state):
    return fitting(as_dict(state.cells), state.total)


def split(cells, every):
    """Return the safe cells, the certain mines and the undetermined cells."""
    hidden = {cell for cell, code in cells.items() if code == HIDDEN}
    safe = {cell for cell in hidden if not any(cell in mines for mines in every)}
    certain = {cell for cell in hidden if all(cell in mines for mines in every)}
    return safe, certain, hidden - safe - certain


def brute_play(cells, total, mines):
    """Return the core that perfect play leaves, by listing all layouts at each step."""
    cells = dict(cells)
    while True:
        safe, _, undetermined = split(cells, fitting(cells, total))
        if not safe:
            return undetermined
        cells |= {cell: len(mines.intersection(around(cell))) for cell in safe}


def slow_play(layout, start, use_total):
    """Return the core, asking only the reference engine."""
    mines = mines_of(layout)
    rows = [[HIDDEN] * layout.width for _ in range(layout.height)]
    safe = {start}
    while safe:
        for row, column in safe:
            rows[row][column] = len(mines.intersection(around((row, column))))
        state = ambiguity.State(rows, len(mines) if use_total else None)
        result = ambiguity.analyze(state, engine="sat")
        safe = result.safe
    return set(result.undetermined)


def win_chances(state, density=0.5):
    """Return the best win chance, and the chance after each first click, by trying all play."""
    hidden = frozenset(cell for cell, code in as_dict(state.cells).items() if code == HIDDEN)

    def weight(every):
        return sum((density / (1 - density)) ** len(mines) for mines in every)

    def after(cell, left, every):
        alive = [mines for mines in every if cell not in mines]
        clue = {mines: len(mines.intersection(around(cell))) for mines in alive}
        groups = (frozenset(m for m in alive if clue[m] == n) for n in set(clue.values()))
        return sum(wins(left - {cell}, group) for group in groups)

    def by_click(left, every):
        won = {mines for mines in every if left <= mines}
        return weight(won), {cell: weight(won) + after(cell, left, every - won) for cell in left}

    @cache
    def wins(left, every):
        won, clicks = by_click(left, every)
        return max([won, *clicks.values()])

    every = frozenset(layouts(state))
    clicks = {cell: chance / weight(every) for cell, chance in by_click(hidden, every)[1].items()}
    return wins(hidden, every) / weight(every), clicks
