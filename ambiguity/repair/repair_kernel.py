"""A complete local search: change one layout until it fits again, or prove that it cannot.

To test a cell, give it the other value and mend each clue that this breaks, by backtracking
over the broken clue's cells. Cells that the search never reaches keep their value, so the
work depends on how far a change spreads and not on the size of the board.

A decision flips a free cell. Decisions are numbered by their level, from 1. Every assumed cell
records the decisions that it follows from, so a conflict tells which of them to take back.
"""

from enum import IntEnum

from ambiguity.repair.flat_kernel import NO_CELL, around
from ambiguity.repair.grid_kernel import (
    CLUE,
    FREE,
    MINED,
    NO_CONFLICT,
    NO_DECISION,
    Causes,
    SearchGrid,
    assume,
    change_at,
    code_at,
    is_mined,
    must_stop,
    propagate,
    surplus,
    undo,
)
from ambiguity.repair.random_kernel import jitter
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inlined, inner_loop

EVERY_CLUE = 1 << 40  # A horizon beyond every board.

_LAST_BIT = 62  # Deeper decisions share this bit, which only makes backjumps shorter.
_FIRST_CONFLICTS = 32  # What a search's first attempt may spend.
_SHORT_TRIES, _SHORT_CONFLICTS = 4, 2
_HARM_OF_A_CLUE = 8  # Jitter can outweigh this, so that attempts differ.
_MORE_THAN_ANY_HARM = 1 << 30


class Repair(IntEnum):
    FOUND = 0
    IMPOSSIBLE = 1
    GAVE_UP = 2  # This proves nothing.


@inner_loop
def _bit_of(level: int) -> Causes:
    return 1 << min(level, _LAST_BIT)


@inlined
def _next_broken_clue(grid: SearchGrid, horizon: int, mended: int) -> tuple[int, int]:
    """Return a broken clue up to `horizon`, or NO_CELL, and the new value of `mended`.

    Only a changed cell can break a clue, and the first `mended` cells of the trail have been
    looked at. If one of their clues breaks again, it is beside a later change too.
    """
    code, stride = grid.code, grid.stride
    if horizon != EVERY_CLUE and surplus(code, horizon, stride):
        return horizon, mended
    while mended < grid.trail_length[0]:
        if change_at(grid, mended):
            for clue in around(grid.trail[mended], stride):
                if code_at(code, clue) & CLUE and clue <= horizon and surplus(code, clue, stride):
                    return clue, mended
        mended += 1
    return NO_CELL, mended


@inlined
def _best_flip(grid: SearchGrid, clue: int, salt: int) -> int:
    """Choose the free cell whose flip helps a broken `clue` and does the least harm elsewhere.

    There is one, or else propagation would have ended in a conflict at this clue.
    """
    code, stride = grid.code, grid.stride
    too_many = surplus(code, clue, stride) > 0
    helpful = FREE | MINED if too_many else FREE
    best, least_harm = NO_CELL, _MORE_THAN_ANY_HARM
    for cell in around(clue, stride):
        if code_at(code, cell) == helpful:
            harm = jitter(cell, salt)
            for other in around(cell, stride):
                if code_at(code, other) & CLUE:
                    off = surplus(code, other, stride)
                    helps_too = off > 0 if too_many else off < 0
                    harm += -_HARM_OF_A_CLUE if helps_too else _HARM_OF_A_CLUE
            if harm < least_harm:
                best, least_harm = cell, harm
    return best


@inlined
def _backjump(grid: SearchGrid, level: int, conflict: Causes) -> int:
    """Reverse the last decision that had a part in a conflict, and return its level.

    The conflict would recur whatever later decisions were, so they are dropped. The decided cell
    gets its old value back, no longer by choice but as a result of the conflict's other causes.
    """
    while not conflict & _bit_of(level):
        level -= 1
    place = grid.decisions[level].place
    cell = grid.trail[place]
    undo(grid, place)
    # A bit that is shared with earlier decisions must stay, since they may have had a part too.
    if level <= _LAST_BIT:
        conflict ^= _bit_of(level)
    assume(grid, cell, is_mined(grid.code, cell), conflict)
    return level


@inner_loop
def _note_lemma(grid: SearchGrid, given: int, level: int, conflict: Causes, lemmas: Array) -> None:
    """Append the clause that denies the trail's first `given` cells and a conflict's decisions."""
    end = lemmas[0]
    if end + given + level >= len(lemmas):
        lemmas[0] = len(lemmas)
        return
    for step in range(given + level):
        decision = step - given + 1
        if step < given or conflict & _bit_of(decision):
            cell = grid.trail[step if step < given else grid.decisions[decision].place]
            lemmas[end] = -cell if is_mined(grid.code, cell) else cell
            end += 1
    lemmas[end], lemmas[0] = NO_CELL, end + 1


@inner_loop
def mend(
    grid: SearchGrid, horizon: int, max_conflicts: int, salt: int, lemmas: Array | None = None
) -> Repair:
    """Extend the trail until the layout obeys every clue up to the cell `horizon`.

    On entry only the clue at `horizon`, and clues beside the trail, may be broken, and nothing on
    the trail has a cause. IMPOSSIBLE proves that no layout agrees with the trail as it was.
    The caller must empty the trail, whatever the outcome. `salt` varies the choices.

    For a certificate, `lemmas` gets a clause for each conflict, which unit propagation confirms:
    cells, negative for "empty", and then NO_CELL. Its first entry says how far it is filled.
    """
    level = mended = place = 0
    given = grid.trail_length[0]
    while True:
        conflict = propagate(grid, place)
        if lemmas is not None and conflict != NO_CONFLICT:
            _note_lemma(grid, given, level, conflict, lemmas)
        if conflict == NO_DECISION:
            return Repair.IMPOSSIBLE
        if conflict != NO_CONFLICT:
            max_conflicts -= 1
            if max_conflicts < 0 or must_stop(grid):
                return Repair.GAVE_UP
            level = _backjump(grid, level, conflict)
            place, mended = grid.decisions[level].place, grid.decisions[level].mended
            level -= 1
            continue
        clue, mended = _next_broken_clue(grid, horizon, mended)
        if clue == NO_CELL:
            return Repair.FOUND
        level += 1
        if level == len(grid.decisions):
            return Repair.GAVE_UP
        place = grid.trail_length[0]
        grid.decisions[level].place, grid.decisions[level].mended = place, mended
        cell = _best_flip(grid, clue, salt)
        assume(grid, cell, not is_mined(grid.code, cell), _bit_of(level))


@inlined
def _try_once(
    grid: SearchGrid, cell: int, horizon: int, max_conflicts: int, salt: int, lemmas: Array | None
) -> Repair:
    if lemmas is not None:
        lemmas[0] = 1
    if cell != NO_CELL:
        assume(grid, cell, not is_mined(grid.code, cell), NO_DECISION)
    outcome = mend(grid, horizon, max_conflicts, salt, lemmas)
    if outcome != Repair.FOUND:
        undo(grid, 0)
    return outcome


@inner_loop
def search(
    grid: SearchGrid, cell: int, horizon: int, attempts: int, lemmas: Array | None = None
) -> Repair:
    """Flip the free `cell`, unless it is NO_CELL, and mend, with twice the effort at each attempt.

    An attempt is one long try, as a proof needs, and many short ones with other choices. These
    find a flip far sooner where there is one, since a try that starts badly seldom recovers.
    The trail must be empty. After FOUND it holds the change; otherwise the grid is as it was.
    """
    salt = 0
    for attempt in range(attempts):
        for short_tries_left in range(_SHORT_TRIES * ((1 << attempt) - 1), -1, -1):
            if must_stop(grid):
                return Repair.GAVE_UP
            conflicts = _SHORT_CONFLICTS if short_tries_left else _FIRST_CONFLICTS << attempt
            outcome = _try_once(grid, cell, horizon, conflicts, salt, lemmas)
            if outcome != Repair.GAVE_UP:
                return outcome
            salt += 1
    return Repair.GAVE_UP
