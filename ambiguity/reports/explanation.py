"""Why a cell is safe, a certain mine, or undetermined."""

from collections.abc import Iterator
from typing import Any

from ambiguity.board.cells import cell_text, cells_of
from ambiguity.board.state import State
from ambiguity.inference.analysis import analyze
from ambiguity.reasons.explanation import Explanation
from ambiguity.reports import clue_sums, steps
from ambiguity.reports.words import attributes, counted, total_text

_MOST_TOLD = 4


def row(result: Explanation) -> str:
    status = "a certain mine" if result.status == "certain-mine" else result.status
    return f"{cell_text(result.cell)} is {status}"


def headline(result: Explanation) -> str:
    ending = ": both layouts fit, and it is a mine in only one." if result.witnesses else "."
    seen = " in the part that is seen" * result.state.is_part
    if result.none_is_safe:
        return f"No cell is safe{seen}. {row(result)}{ending}"
    return row(result) + seen * bool(result.witnesses) + ending


def reason_for(result: Explanation) -> str:
    texts = [step.text for step in result.chain[-_MOST_TOLD:]]
    if skipped := len(result.chain) - len(texts):
        texts.insert(0, f"It takes {len(result.chain):,} steps, and after the first {skipped:,}:")
    return " ".join((headline(result), *texts))


def _all_headline(result: Explanation) -> str:
    safe = counted(sum(len(step.safe) for step in result.steps), "safe cell")
    mines = counted(sum(len(step.certain_mines) for step in result.steps), "certain mine")
    return f"Logic gives {safe} and {mines}, in {counted(len(result.steps), 'step')}."


def lines(result: Explanation) -> Iterator[str]:
    is_one_chain = result.steps == result.chain
    yield headline(result) if is_one_chain else _all_headline(result)
    yield from steps.lines(result.steps)
    yield from remarks(result)


def remarks(result: Explanation) -> Iterator[str]:
    """Say what the steps take for granted, and which flags they show to be wrong."""
    if result.witnesses or any(step.uses_total for step in result.steps):
        yield total_text(result.total)
    else:
        yield "The total is not needed. Each F counts as a mine."
    marks = result.state.marks
    for cell in (cell for step in result.steps for cell in sorted(step.safe) if cell in marks):
        yield f"The flag at {cell_text(cell)} is wrong."


def as_json(result: Explanation) -> dict[str, Any]:
    answer = attributes(result, ("cell", "status", "total", "reason"))
    answer["steps"] = [steps.as_json(step) for step in result.steps]
    if result.witnesses:
        return answer | {"witnesses": [cells_of(layout.mask) for layout in result.witnesses]}
    answer |= attributes(result, ("clues", "uses_total"))
    return answer | {"clue_sum": clue_sums.as_json(result.clue_sum)}


def must_i_guess(state: State) -> str:
    """Answer without giving a cell away."""
    if analyze(state).safe:
        return "No: logic gives a safe cell."
    return "Yes: no cell is safe."
