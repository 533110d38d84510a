"""Hints for a player, whose flags may be wrong."""

from typing import NamedTuple

from ambiguity.board.cells import cell_text
from ambiguity.board.state import State
from ambiguity.inference.analysis import analyze_with
from ambiguity.inference.engines import Engine
from ambiguity.inference.explanation import Explanation, explain_with
from ambiguity.support.deadline import NEVER


class Hint(NamedTuple):
    explanation: Explanation | None
    lines: list[str]


def hint_for(state: State, engine: Engine) -> Hint:
    """Return the easiest safe cell, with its reason."""
    if not analyze_with(engine, state, NEVER).safe:
        return Hint(None, ["No cell is safe, so there is no hint: you must guess."])
    explanation = explain_with(engine, state, None, NEVER)
    lines = [explanation.reason]
    if explanation.cell in state.marks:
        lines.append(f"Your flag at {cell_text(explanation.cell)} is wrong.")
    return Hint(explanation, lines)


def must_i_guess(state: State, engine: Engine) -> str:
    """Answer without giving a cell away."""
    if analyze_with(engine, state, NEVER).safe:
        return "No: logic gives a safe cell."
    return "Yes: no cell is safe."
