"""Why a cell is safe, a certain mine, or undetermined."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ambiguity.board.cells import cell_text, cells_of
from ambiguity.board.state import State
from ambiguity.inference.analysis import analyze
from ambiguity.inference.explanation import Explanation, explain
from ambiguity.reports import clue_sums
from ambiguity.reports.words import attributes, cells_text, counted, total_text


def row(result: Explanation) -> str:
    status = "a certain mine" if result.status == "certain-mine" else result.status
    return f"{cell_text(result.cell)} is {status}"


def reason_for(result: Explanation) -> str:
    if result.witnesses:
        return f"{row(result)}: both layouts fit, and it is a mine in only one."
    grounds = []
    if result.clues:
        grounds.append(f"{counted(len(result.clues), 'clue')}, at {cells_text(result.clues)}")
    if result.uses_total:
        grounds.append("the total")
    opposite = "a mine there" if result.status == "safe" else "leaving it empty"
    reason = f"{row(result)}: {opposite} would contradict {', and '.join(grounds)}."
    if result.clue_sum is not None:
        reason += f" Then {clue_sums.clause(result.clue_sum)}."
    return reason


def lines(result: Explanation) -> Iterator[str]:
    yield reason_for(result)
    if result.clue_sum is not None:
        yield from clue_sums.sides(result.clue_sum)
    if result.witnesses or result.uses_total:
        yield total_text(result.total)
    else:
        yield "The total is not needed. Each F counts as a mine."
    if result.status == "safe" and result.cell in result.state.marks:
        yield f"The flag at {cell_text(result.cell)} is wrong."


def as_json(result: Explanation) -> dict[str, Any]:
    answer = attributes(result, ("cell", "status", "total", "reason"))
    if result.witnesses:
        return answer | {"witnesses": [cells_of(layout.mask) for layout in result.witnesses]}
    answer |= attributes(result, ("clues", "uses_total"))
    return answer | {"clue_sum": clue_sums.as_json(result.clue_sum)}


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
