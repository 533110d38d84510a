"""The library's answers as the page gets them. page/types.js has the shapes, which are private.

A cell is its index in reading order.
"""

import json
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from ambiguity.board.cells import Cell, CellSet
from ambiguity.board.layout import Layout
from ambiguity.board.state import FLAG, HIDDEN, MARK, SYMBOLS, State
from ambiguity.formats.registry import TARGETS
from ambiguity.guessing.advice.advise import Advice
from ambiguity.guessing.review.games import Outcome, Review
from ambiguity.guessing.review.moves import MoveKind, ReviewedMove
from ambiguity.inference.analysis import Analysis, Verdict
from ambiguity.inference.probabilities import Odds
from ambiguity.inference.regions import Region
from ambiguity.reasons.explanation import Explanation
from ambiguity.reasons.steps import Step
from ambiguity.render import marks, views
from ambiguity.reports import analysis, explanation, review, steps
from ambiguity.reports import odds as odds_report
from ambiguity.reports.advice import chance_text
from ambiguity.reports.words import FEW_CELLS, cells_text, counted, label_of, total_text
from ambiguity.support.errors import AmbiguityError

Part = dict[str, Any]

_NO_GUESS = (MoveKind.FIRST, MoveKind.SAFE)
_WITHOUT_SPOILERS = {
    Verdict.SAFE_MOVE: "No guess is needed now.",
    Verdict.MUST_GUESS: "You must guess: no cell is safe.",
}
_TIMED_OUT = "The verdict is unknown: the time ran out."
# The page draws no F, so it has words of its own for that.
_F_COUNTS = "Each F counts as a mine."
_FILLED_FLAGS_COUNT = "Each filled flag counts as a mine."
_FLAGS_ARE_IGNORED = "Flags were ignored, but for those that the clues prove."
# The remedies for which the page has a control of its own.
_CONTROLS = {
    "total": "Enter the total",
    "density": "Enter a density",
    "no_total": "Judge by the clues alone",
    "cell": "Click the mine that ended the game",
    "again": "Try again",
}


def json_line(part: Part) -> bytes:
    return json.dumps(part, separators=(",", ":"), allow_nan=False).encode() + b"\n"


def sentence(remark: str) -> str:
    """Make a sentence of a note or an error, unless it starts with a format's name.

    >>> sentence("the input is empty"), sentence("mbf cannot hold the start")
    ('The input is empty.', 'mbf cannot hold the start.')
    """
    if remark.partition(" ")[0] not in TARGETS:
        remark = remark[:1].upper() + remark[1:]
    return remark if remark.endswith((".", "?")) else remark + "."


def choice(label: str, means: str, value: str = "") -> Part:
    """Return a button. With a value it reads the file again, and without one it is a control."""
    return {"label": label, "means": means, "value": value}


def remark(text: str, *controls: str) -> Part:
    choices = [choice(_CONTROLS[means], means) for means in controls if means in _CONTROLS]
    return {"text": sentence(text), "choices": choices}


def refusal(error: AmbiguityError) -> Part:
    return {"failure": remark(error.cause, *(remedy.means for remedy in error.remedies))}


def mishap(cause: str) -> Part:
    """Return a failure that says nothing of the question, which may well be answered next time."""
    return {"failure": remark(cause, "again")}


def indices(cells: Iterable[Cell], width: int) -> list[int]:
    return sorted(row * width + column for row, column in cells)


def cells_of_board(board: State | Layout) -> Part:
    return {"width": board.width, "height": board.height, "cells": str(board).replace("\n", "")}


def board(state: State, is_played: bool = False) -> Part:
    """In a real game every flag is sent as a mark, since an edit may undo what proved one."""
    sent = state.with_cells(state.cells == FLAG, MARK) if is_played else state
    has_total = state.total_unread or (is_played and state.total is not None)
    return cells_of_board(sent) | {
        "total": state.total,
        "isPlayed": has_total,
        "isPart": state.is_part,
    }


def verdict(result: Analysis, no_spoilers: bool) -> Part:
    text, aside = analysis.sentence(result), ""
    if no_spoilers:
        text = _TIMED_OUT if result.timed_out else _WITHOUT_SPOILERS.get(result.verdict, text)
        if result.verdict is Verdict.SAFE_MOVE and result.assumption.cells == result.safe:
            text = "No guess is needed now, if the given mines are right."
    elif result.verdict is Verdict.MUST_GUESS:
        text = f"You must guess. {text}"
    elif result.verdict is Verdict.SAFE_MOVE and (wrong := result.wrong_flags):
        aside = f"Take away {counted(len(wrong), 'wrong flag')}: {cells_text(wrong, FEW_CELLS)}."
    return {"kind": result.verdict, "aside": aside, **remark(text)}


def _region(result: Analysis, region: Region) -> Part:
    return {
        "cells": indices(region.cells, result.state.width),
        "envelope": indices(region.envelope, result.state.width),
        "name": label_of(region),
        "remarks": analysis.region_remarks(result, region),
    }


def evidence(result: Analysis) -> Part:
    lines: list[str] = []
    if result.verdict is Verdict.INCONSISTENT:
        lines += analysis.conflict_lines(result)
    if result.wrong_flags:
        lines.append(f"Wrong flags, on cells that are safe: {cells_text(result.wrong_flags)}.")
    return {
        "lines": lines,
        "total": total_text(result.total),
        "regions": [_region(result, region) for region in analysis.worst_first(result.regions)],
        "marks": marks.of(views.of_analysis(result)),
    }


def _step_of_reason(state: State, step: Step, text: str) -> Part:
    return {
        "text": text,
        "clues": indices(step.clues, state.width),
        "shared": indices(step.shared, state.width),
        "safe": indices(step.safe, state.width),
        "mines": indices(step.certain_mines, state.width),
    }


def why(result: Explanation, asked: State) -> Part:
    has_given_flags = (asked.marked_cells == FLAG).any()
    flags = _FILLED_FLAGS_COUNT if has_given_flags else _FLAGS_ARE_IGNORED
    remarks = [line.replace(_F_COUNTS, flags) for line in explanation.remarks(result)]
    lines, scene = [explanation.headline(result)], views.of_explanation(result)
    if not result.witnesses:
        told = zip(result.steps, steps.lines(result.steps), strict=True)
        return {
            "lines": lines,
            "steps": [_step_of_reason(result.state, step, text) for step, text in told],
            "remarks": remarks,
            "flags": np.flatnonzero(result.state.marked_cells == FLAG).tolist(),
            "outlines": marks.of(scene)["outlines"],
        }
    mined, empty = result.witnesses
    layouts, differing = marks.close_ups(scene, result.cell), mined.mask != empty.mask
    count = counted(int(differing.sum()), "cell")
    top, left, part = (layouts[0][key] for key in ("top", "left", "board"))
    differing[top : top + part["height"], left : left + part["width"]] = False
    beyond = f" but for {cells_text(CellSet(differing))}, out of view" if differing.any() else ""
    lines.append(f"They differ in {count}, shaded here{beyond}.")
    return {"lines": lines, "remarks": remarks, "layouts": layouts}


def odds(result: Odds) -> Part:
    """Give each undetermined cell's chance of a mine in words, and in whole percent."""
    chances = result.probabilities
    undetermined = (chances > 0) & (chances < 1)
    return {
        "lines": list(odds_report.lines(result)),
        "cells": np.flatnonzero(undetermined).tolist(),
        "chances": list(map(chance_text, chances[undetermined].tolist())),
        "percents": np.rint(100 * chances[undetermined]).astype(int).tolist(),
    }


def advice(result: Advice) -> Part:
    cells = indices(filter(None, [result.cell]), result.state.width)
    lines = [f"Advised: {result.reason}"]
    if result.cell in result.state.marks:
        lines.append("That cell is flagged, but the clues do not prove the flag.")
    return {"lines": lines, "cells": cells}


def _step(move: ReviewedMove, width: int) -> Part:
    played = "fatal move" if move.fatal else "move played"
    outlines = [{"name": "CONTRAST", "meaning": played, "cells": indices(move.opens, width)}]
    if move.advised is not None and move.advised not in move.opens:
        cells = indices([move.advised], width)
        outlines.insert(0, {"name": "ADVISED", "meaning": "advised click", "cells": cells})
    return {
        "move": (move.number or 1) - 1,
        "lines": list(review.move_lines(move)),
        "outlines": outlines,
        "guess": None if move.kind in _NO_GUESS else move.kind,
        "fatal": move.fatal,
    }


def _changes(result: Review) -> Iterable[list[tuple[int, str]]]:
    """Yield the cells in which the board of each step differs from that of the step before."""
    before = np.full(result.state.cells.size, ord(SYMBOLS[HIDDEN]), np.uint8)
    for state in chain((move.position for move in result.moves), [result.state]):
        after = np.frombuffer(board(state, is_played=True)["cells"].encode(), np.uint8)
        yield [(cell, chr(after[cell])) for cell in np.flatnonzero(before != after).tolist()]
        before = after


def timeline(result: Review) -> Part:
    """Return a step for each move that opened cells, and one for the end."""
    steps = [_step(move, result.state.width) for move in result.moves]
    end = {"move": None, "lines": ["The last position."], "outlines": []}
    steps.append(end | {"guess": None, "fatal": False})
    if result.whole_game:
        for step, changes in zip(steps, _changes(result), strict=True):
            step["changes"] = changes
    # Of a game that goes on, a player wants to know the next move.
    kind = {Outcome.LOST: "lost", Outcome.WON: "solved"}.get(result.outcome)
    summary = {"kind": kind, **remark(result.summary)} if kind else None
    lines = review.lines(result)
    return {"summary": summary, "lines": lines[1:] if summary else lines, "steps": steps}
