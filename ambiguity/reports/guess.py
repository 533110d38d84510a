"""The best click."""

from collections.abc import Iterator
from typing import Any

from ambiguity.board.cells import cell_text
from ambiguity.guessing.endgame.exact_guess import Guess
from ambiguity.reports.words import attributes, cells_text, counted, weighting_text


def as_json(result: Guess) -> dict[str, Any]:
    return attributes(result, ("cell", "cells", "win_chance", "wins", "layouts", "total"))


def row(result: Guess) -> str:
    advice = f"Click {cell_text(result.cell)}" if result.cell else "No click is left"
    return f"{advice}: the best play wins with chance {result.win_chance:.6g}."


def lines(result: Guess, density: float | None) -> Iterator[str]:
    yield row(result)
    if result.wins is not None and result.layouts is not None:
        yield f"That is {counted(result.wins, 'win')} of {counted(result.layouts, 'layout')}."
    if result.cells is None:
        yield "The limits did not allow a search for other cells that are as good."
    elif len(result.cells) > 1:
        yield f"These {len(result.cells):,} cells are equally good: {cells_text(result.cells)}."
    yield weighting_text(result.total, density)
