"""A review as the page gets it: a timeline with a step for each move that opened cells."""

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.state import HIDDEN, SYMBOLS, State
from ambiguity.guessing.review import Review
from ambiguity.guessing.review_moves import MoveKind, ReviewedMove
from ambiguity.reports import review
from ambiguity.reports.page import Part, board, indices, sentence
from ambiguity.support.errors import AmbiguityError, cause_of, remedies_of

_NO_GUESS = (MoveKind.FIRST, MoveKind.SAFE)


def _changes(before: Codes, after: Codes) -> list[tuple[int, str]]:
    changed = np.flatnonzero(before != after).tolist()
    return [(cell, SYMBOLS[int(after.flat[cell])]) for cell in changed]


def _step(move: ReviewedMove, width: int) -> Part:
    played = "fatal move" if move.fatal else "move played"
    outlines = [{"name": "CONTRAST", "meaning": played, "cells": indices(move.opens, width)}]
    if move.advised is not None and move.advised not in move.opens:
        cells = indices([move.advised], width)
        outlines.insert(0, {"name": "ADVISED", "meaning": "advised click", "cells": cells})
    return {
        "lines": list(review.move_lines(move)),
        "outlines": outlines,
        "guess": None if move.kind in _NO_GUESS else move.kind,
        "fatal": move.fatal,
    }


def timeline(result: Review) -> Part:
    """Each step has the board before its move, as the changes since the step before."""
    last = result.state
    blank = State(np.full_like(last.cells, HIDDEN), last.total)
    steps, before = [], blank.cells
    for move in result.moves:
        cells = move.position.cells
        steps.append(_step(move, last.width) | {"changes": _changes(before, cells)})
        before = cells
    if steps:
        end = {"lines": ["The last position."], "outlines": [], "guess": None, "fatal": False}
        steps.append(end | {"changes": _changes(before, last.cells)})
    lines = review.lines(result)
    if result.fatal_move is not None and result.total is None:
        lines.append("The total, which a player sees, may change the answer: set it under Mines.")
    start = len(steps) - 1 if result.fatal_move is None else len(steps) - 2
    return {"lines": lines, "blank": board(blank), "steps": steps, "start": start}


def refusal(error: AmbiguityError) -> Part:
    lines = [sentence(cause_of(error))]
    if any(remedy.means == "cell" for remedy in remedies_of(error)):
        lines.append("To get a review, make the fatal click the only exploded mine.")
    return {"lines": lines, "blank": None, "steps": [], "start": 0}
