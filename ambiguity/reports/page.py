"""Answers as the page gets them. The shapes are private. A cell is its index in reading order."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ambiguity.board.cells import Cell, index_of
from ambiguity.board.sizes import STANDARD_SIZES
from ambiguity.board.state import State
from ambiguity.formats.registry import TARGETS
from ambiguity.guessing.advice import Advice
from ambiguity.inference.analysis import Analysis, Verdict
from ambiguity.inference.explanation import Explanation
from ambiguity.inference.probabilities import Odds
from ambiguity.inference.regions import Region
from ambiguity.reports import analysis, explanation
from ambiguity.reports import odds as odds_report
from ambiguity.reports.advice import chance_text
from ambiguity.reports.regions import label_of
from ambiguity.reports.words import cells_text, counted, total_text
from ambiguity.support.errors import BudgetError, cause_of

Part = dict[str, Any]

PICTURES = {"png": "PNG", "svg": "SVG", "pdf": "PDF", "tex": "TikZ, for LaTeX"}

_FORMAT_TITLES = {
    "grid": "Grid of text",
    "mine": "JSMinesweeper file",
    "analysis": "JSMinesweeper link",
    "json": "JSON rows",
    "bm": "Link with b= and m=",
    "tatham": "Game ID of Tatham's Mines",
    "mbf": "MBF file",
    "mbf-hex": "MBF in hex",
}
_WITHOUT_SPOILERS = {
    Verdict.SAFE_MOVE: "No guess is needed now.",
    Verdict.MUST_GUESS: "You must guess: no cell is safe.",
    Verdict.UNKNOWN: "The verdict is unknown: the time ran out.",
}


def sentence(remark: str) -> str:
    """Make a sentence of a note or an error, unless it starts with a format's name.

    >>> sentence("the input is empty"), sentence("mbf cannot hold the start")
    ('The input is empty.', 'mbf cannot hold the start.')
    """
    if remark.partition(" ")[0] not in TARGETS:
        remark = remark[:1].upper() + remark[1:]
    return remark.removesuffix(".") + "."


def failure(cause: str) -> Part:
    return {"failure": {"text": sentence(cause), "choices": []}}


def refusal(answer: str, error: BudgetError) -> Part:
    """Say why the odds or the advice is missing from an answer that otherwise stands."""
    return {"lines": [f"No {answer} can be given: {cause_of(error)}."], "cells": []}


def offers() -> Part:
    """Return the sizes, pictures and formats that the page lists."""
    titles = {name: f"{_FORMAT_TITLES.get(name, name)} ({name})" for name in reversed(TARGETS)}
    return {
        "sizes": STANDARD_SIZES,
        "pictures": PICTURES,
        "stateFormats": {
            name: title for name, title in titles.items() if TARGETS[name].write_state
        },
        "layoutFormats": {
            name: title for name, title in titles.items() if TARGETS[name].write_layout
        },
    }


def indices(cells: Iterable[Cell], width: int) -> list[int]:
    rows, columns = index_of(cells)
    return sorted((rows * width + columns).tolist())


def board(state: State) -> Part:
    cells = str(state).replace("\n", "")
    return {"width": state.width, "height": state.height, "cells": cells, "total": state.total}


def verdict(result: Analysis) -> Part:
    return {"kind": result.verdict, "sentence": analysis.sentence(result)}


def verdict_without_spoilers(result: Analysis) -> Part:
    words = _WITHOUT_SPOILERS.get(result.verdict) or analysis.sentence(result)
    return {"kind": result.verdict, "sentence": words}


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
    regions = [_region(result, region) for region in analysis.worst_first(result.regions)]
    return {"lines": lines, "total": total_text(result.total), "regions": regions}


def why(result: Explanation) -> Part:
    lines = list(explanation.lines(result))
    if result.witnesses:
        mined, empty = result.witnesses
        differing = int((mined.mask != empty.mask).sum())
        lines.insert(1, f"They differ in {counted(differing, 'cell')}, shaded here.")
    return {"lines": lines}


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
    return {"lines": [f"Advised: {result.reason}"], "cells": cells}
