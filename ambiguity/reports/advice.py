"""Where to click, and why: the advice, and the exact best guess."""

from collections.abc import Iterator
from math import isclose
from typing import Any

from ambiguity.board.cells import cell_text
from ambiguity.guessing.advice.advise import Advice, Candidate
from ambiguity.guessing.advice.choosing import Basis
from ambiguity.guessing.endgame.search import Guess
from ambiguity.reports.words import attributes, cells_text, counted, weighting_text

_NOT_PROVED = "it is not proved best"
_COLUMNS = {"mine_chance": "mine", "progress_chance": "progress", "win_chance": "win"}
_COLUMN_WIDTH = 10


def chance_text(chance: float) -> str:
    """Write a chance in percent, so that only a certainty reads as one.

    >>> [chance_text(chance) for chance in (0, 0.0001, 0.125, 0.5, 0.9999, 1)]
    ['0%', '<0.1%', '12.5%', '50%', '>99.9%', '100%']
    """
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{round(100 * chance, 1):g}%"


def _risk(candidate: Candidate) -> str:
    if candidate.mine_chance == 0:
        return "is safe"
    if candidate.mine_chance == 1:
        return "is a certain mine"
    return f"is a mine with chance {chance_text(candidate.mine_chance)}"


def reason_for(advice: Advice) -> str:
    """Return the advice in one sentence, which says whether it is proved best."""
    if advice.basis is Basis.WON:
        return "No click is left: the game is won."
    best = advice.candidates[0]
    fact = f"{cell_text(best.cell)} {_risk(best)}"
    if advice.win_chance is not None:
        wins = chance_text(advice.win_chance)
        return f"{fact}, and is proved best: the best play from it wins with chance {wins}."
    if advice.basis is Basis.SAFE:
        return f"{fact}, so there is no need to guess yet."
    if advice.basis is Basis.UNAVOIDABLE:
        return (
            f"{fact}, and is the best click in a region where a guess is unavoidable, "
            f"so its number may as well help now; for the whole board {_NOT_PROVED}."
        )
    if advice.basis is Basis.LOOKAHEAD:
        return (
            f"{fact}, and has the best estimate over the numbers that it could show; {_NOT_PROVED}."
        )
    return f"{fact}, and no cell is safer; {_NOT_PROVED}."


def comparison(advice: Advice) -> str | None:
    """Return a sentence on the cell that the user asked about, if there is one."""
    if (asked := advice.asked) is None:
        return None
    yours = f"Your cell {cell_text(asked.cell)}"
    if asked.cell == advice.cell:
        return f"{yours} is the advised one."
    fact = f"{yours} {_risk(asked)}"
    if asked.mine_chance in (0, 1):
        return f"{fact}."
    if asked.win_chance is None or advice.win_chance is None:
        return f"{fact}, against {chance_text(advice.candidates[0].mine_chance)} for the advised."
    if isclose(asked.win_chance, advice.win_chance):
        return f"{fact}, and wins as often as the advised."
    wins, best = chance_text(asked.win_chance), chance_text(advice.win_chance)
    return f"{fact}, and wins less often: with chance {wins}, against {best} for the advised."


def as_json(advice: Advice) -> dict[str, Any]:
    return {
        **attributes(advice, ("cell", "mine_chance", "win_chance", "exact", "reason")),
        "candidates": [candidate._asdict() for candidate in advice.candidates],
        "asked": None if advice.asked is None else advice.asked._asdict(),
    }


def row(advice: Advice) -> str:
    if advice.cell is None:
        return "no click is left"
    click = f"click {cell_text(advice.cell)}"
    if advice.basis is Basis.SAFE:
        return f"{click}, safe"
    return f"{click}, {'proved' if advice.exact else 'not proved'} best"


def _table(candidates: list[Candidate]) -> Iterator[str]:
    """Yield a line for each candidate, with those chances that are known for any of them."""
    known = [key for key in _COLUMNS if any(getattr(each, key) is not None for each in candidates)]
    table = [["cell", *(_COLUMNS[key] for key in known)]]
    for candidate in candidates:
        chances = (getattr(candidate, key) for key in known)
        texts = ("-" if chance is None else chance_text(chance) for chance in chances)
        table.append([cell_text(candidate.cell), *texts])
    widest = max(len(cell) for cell, *_ in table)
    for cell, *figures in table:
        yield cell.ljust(widest) + "".join(figure.rjust(_COLUMN_WIDTH) for figure in figures)
    if "progress_chance" in known:
        yield "Progress is the chance to survive the click and then have a safe cell."


def lines(advice: Advice, density: float | None) -> Iterator[str]:
    yield advice.reason
    if advice.cell in advice.state.marks:
        yield "That cell is flagged, but the clues do not prove the flag: take it away first."
    if sentence := comparison(advice):
        yield sentence
    listed = {candidate.cell: candidate for candidate in advice.candidates}
    if advice.asked is not None:
        listed.setdefault(advice.asked.cell, advice.asked)
    if len(listed) > 1:
        yield from ("", *_table(list(listed.values())), "")
    yield weighting_text(advice.state.total, density)


def guess_json(result: Guess) -> dict[str, Any]:
    return attributes(result, ("cell", "cells", "win_chance", "wins", "layouts", "total"))


def guess_row(result: Guess) -> str:
    advice = f"Click {cell_text(result.cell)}" if result.cell else "No click is left"
    return f"{advice}: the best play wins with chance {result.win_chance:.6g}."


def guess_lines(result: Guess, density: float | None) -> Iterator[str]:
    yield guess_row(result)
    if result.wins is not None and result.layouts is not None:
        yield f"That is {counted(result.wins, 'win')} of {counted(result.layouts, 'layout')}."
    if result.cells is None:
        yield "The limits did not allow a search for other cells that are as good."
    elif len(result.cells) > 1:
        yield f"These {len(result.cells):,} cells are equally good: {cells_text(result.cells)}."
    yield weighting_text(result.total, density)
