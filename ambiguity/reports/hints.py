"""Hints for a player, whose flags may be wrong."""

from typing import NamedTuple

from ambiguity.board.cells import cell_text
from ambiguity.board.state import State
from ambiguity.inference.analysis import analyze
from ambiguity.inference.explanation import Explanation, explain


class Hint(NamedTuple):
    explanation: Explanation | None
    lines: list[str]


def hint_for(state: State) -> Hint:
    """Return the easiest safe cell, with its reason."""
    if not analyze(state).safe:
        return Hint(None, ["No cell is safe, so there is no hint: you must guess."])
    explanation = explain(state)
    lines = [explanation.reason]
    if explanation.cell in state.marks:
        lines.append(f"Your flag at {cell_text(explanation.cell)} is wrong.")
    return Hint(explanation, lines)


def must_i_guess(state: State) -> str:
    """Answer without giving a cell away."""
    if analyze(state).safe:
        return "No: logic gives a safe cell."
    return "Yes: no cell is safe."
