"""Each cell's chance of a mine."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np

from ambiguity.board.cells import CellSet
from ambiguity.board.state import HIDDEN
from ambiguity.inference.probabilities import Odds
from ambiguity.reports.words import attributes, cells_text, weighting_text


def _digits(number: int) -> str:
    # str() refuses an int of more than 4300 digits.
    return f"{Decimal(number):f}"


def as_json(result: Odds) -> dict[str, Any]:
    rows = [[None if math.isnan(p) else p for p in row] for row in result.probabilities.tolist()]
    answer = {"probabilities": rows, **attributes(result, ("model", "total", "density"))}
    if result.layouts is not None:
        answer["layouts"] = _digits(result.layouts)
    return answer


def row(result: Odds) -> str:
    given = {"total": f"total {result.total}", "density": f"density {result.density}"}
    return f"odds, {given.get(result.model, 'no total')}"


def lines(result: Odds) -> Iterator[str]:
    yield weighting_text(result.total, result.density)
    if (hidden := result.state.without_marks().cells == HIDDEN).any():
        least = result.probabilities[hidden].min()
        safest = hidden & np.isclose(result.probabilities, least, rtol=1e-10, atol=0)
        yield f"Safest, with a mine's chance of {least:.6g}: {cells_text(CellSet(safest))}"
    marks, chances = result.state.marks.mask, result.probabilities
    kinds = {
        "Wrong flags": chances == 0,
        "Flags that are not proved": (chances > 0) & (chances < 1),
    }
    for kind, cells in kinds.items():
        if flags := CellSet(marks & cells):
            yield f"{kind}: {cells_text(flags)}"
    if result.layouts is not None:
        yield f"Layouts: {_digits(result.layouts)}"
