"""The best click."""

from typing import Any

from ambiguity.board.cells import cell_text
from ambiguity.guessing.endgame.exact_guess import Guess
from ambiguity.reports.words import attributes, weighting_text


def as_json(result: Guess) -> dict[str, Any]:
    return attributes(result, ("cell", "win_chance", "total"))


def row(result: Guess) -> str:
    advice = f"Click {cell_text(result.cell)}" if result.cell else "No click is left"
    return f"{advice}: the best play wins with chance {result.win_chance:.6g}."


def lines(result: Guess, density: float | None) -> list[str]:
    return [row(result), weighting_text(result.total, density)]
