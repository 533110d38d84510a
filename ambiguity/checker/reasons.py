"""Confirm the reason for each clause that the search added, and build that clause from it.

Such a clause is true of every state of the part, unless the certificate lists that state, or a
shape among its mines.
"""

import json
import operator
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .conditions import Clause, Clauses, PartBox, no, var, weighted_sum
from .files import Fault, text_of
from .grids import Cell, PlainPosition, around, envelope, settled
from .listing import ConnectedStates, MinimalShapes

Listing = MinimalShapes | ConnectedStates


def _cells(box: PartBox, pairs: Iterable[Any]) -> set[Cell]:
    cells = {(operator.index(row), operator.index(column)) for row, column in pairs}
    if not cells <= box.cells:
        raise Fault("it names a cell outside the box")
    return cells


def _sum(box: PartBox, reason: Any) -> Clauses:
    clues = [map(operator.index, clue) for clue in reason["clues"]]
    weights = {(row, column): weight for row, column, weight in clues}
    _cells(box, weights)
    return weighted_sum(box, weights)


def _settled(box: PartBox, reason: Any) -> Clause:
    """Some clues settle a cell. They still do if other hidden cells are opened or flagged."""
    clues, mined, empty = (_cells(box, reason[key]) for key in ("clues", "mined", "empty"))
    (cell,) = _cells(box, [reason["cell"]])
    if mined & empty or cell not in settled(mined, mined | empty, clues):
        raise Fault("its clues do not settle its cell")
    others = set().union(*map(around, clues)) - clues - mined - empty
    return [
        no(var("hidden", *cell)),
        *box.not_all_clues(clues),
        *box.any_of("hidden-empty", mined),
        *box.any_of("hidden-mine", empty),
        *box.any_of("hidden", others),
    ]


def _shape(box: PartBox, reason: Any, listing: MinimalShapes) -> Clause:
    mines = _cells(box, reason["mines"])
    if not listing.formed_by(sorted(mines), box.walls):
        raise Fault("its mines form no listed shape")
    return [no(var("mine", *cell)) for cell in mines]


def _position(box: PartBox, reason: Any, listing: ConnectedStates) -> Clause:
    """A position is listed, or has several regions. If no other cell within two steps of its
    hidden cells is hidden, a connected state that agrees with it on the envelope is this one.
    """
    mines, hidden = _cells(box, reason["mines"]), _cells(box, reason["hidden"])
    position = PlainPosition(frozenset(mines), frozenset(hidden), box.walls)
    if not hidden:
        raise Fault("it hides no cell")
    if reason["reason"] == "split" and position.is_one_region():
        raise Fault("its hidden cells form one region")
    if reason["reason"] == "state" and not listing.lists(position):
        raise Fault("its state is not listed")
    near = envelope(hidden, box.walls)
    return [
        *(no(var("mine", *cell)) for cell in mines),
        *(var("mine", *cell) for cell in near - mines),
        *(no(var("hidden", *cell)) for cell in hidden),
        *box.any_of("hidden", envelope(near, box.walls) - hidden),
    ]


def _clauses_for(box: PartBox, reason: Any, listing: Listing) -> list[Clause]:
    match reason["reason"], listing:
        case "sum", _:
            return list(_sum(box, reason))
        case "settled", _:
            return [_settled(box, reason)]
        case "shape", MinimalShapes() as shapes:
            return [_shape(box, reason, shapes)]
        case "state" | "split", ConnectedStates() as states:
            return [_position(box, reason, states)]
    raise Fault("it is of no kind that this claim allows")


def reasoned_clauses(box: PartBox, path: Path, listing: Listing) -> Clauses:
    for number, line in enumerate(text_of(path).splitlines(), start=1):
        try:
            yield from _clauses_for(box, json.loads(line), listing)
        except Fault as fault:
            raise Fault(f"reason {number} in {path.name} is false: {fault}") from None
        except (ValueError, TypeError, KeyError, RecursionError):
            raise Fault(f"reason {number} in {path.name} is malformed") from None
