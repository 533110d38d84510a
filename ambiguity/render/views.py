"""The scene for each kind of board and answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ambiguity.board.cells import Cell, CellSet, Codes, dilate, index_of, mask_of
from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, FLAG, HIDDEN, SHOWN_MINE, State
from ambiguity.render.scene import Look, Outline, Panel, Scene
from ambiguity.support.arrays import Mask, Size

if TYPE_CHECKING:
    # Drawing one kind of answer must not load the code behind all the others.
    from ambiguity.game.solution import Solution
    from ambiguity.guessing.advice.advise import Advice
    from ambiguity.guessing.endgame.search import Guess
    from ambiguity.guessing.review.games import Review
    from ambiguity.guessing.review.moves import ReviewedMove
    from ambiguity.inference.analysis import Analysis
    from ambiguity.inference.probabilities import Odds
    from ambiguity.reasons.explanation import Explanation
    from ambiguity.reasons.steps import Step

_MOST_PANELS = 8


def _mask(cells: Iterable[Cell] | None, size: Size) -> Mask:
    return cells.mask if isinstance(cells, CellSet) else mask_of(cells or (), size)


def revealing(state: State, mines: Mask) -> dict[Look, Mask]:
    hidden = state.without_marks().cells == HIDDEN
    return {Look.HIDDEN_MINE: hidden & mines, Look.HIDDEN_EMPTY: hidden & ~mines}


def of_state(state: State) -> Scene:
    return Scene((Panel(state.marked_cells),))


def of_layout(layout: Layout) -> Scene:
    cells = np.where(layout.mask, SHOWN_MINE, BLANK).astype(np.uint8)
    start = mask_of(filter(None, [layout.start]), layout.mask.shape)
    return Scene((Panel(cells, outlines={Outline.MAIN: (start, "start")}, focus=start),))


def of_analysis(result: "Analysis") -> Scene:
    size = result.state.cells.shape
    forced, unavoidable = np.zeros(size, dtype=np.bool_), np.zeros(size, dtype=np.bool_)
    for region in result.regions:
        if region.forced:
            cells = index_of(region.cells)
            forced[cells], unavoidable[cells] = True, bool(region.unavoidable)
        for flip in region.coin_flips:
            unavoidable[index_of(flip)] = True
    marks = result.state.marks.mask
    looks = {
        Look.UNDETERMINED: _mask(result.undetermined, size),
        Look.UNRESOLVED: _mask(result.unresolved, size),
        Look.FORCED: forced,
        Look.UNAVOIDABLE: unavoidable,
        Look.CERTAIN_MINE: _mask(result.certain_mines, size),
        Look.SAFE: _mask(result.safe, size),
        Look.FLAG: marks & (result.verdict != "inconsistent"),
        Look.MARK: marks & (result.undetermined.mask | result.unresolved.mask),
        Look.WRONG_FLAG: _mask(result.wrong_flags, size),
    }
    conflict = _mask(result.conflict, size)
    outlines = {Outline.MAIN: (conflict, "conflict")}
    if result.conflict_sum is not None:
        outlines[Outline.MAIN] = conflict, "needing clue, or flag of the conflict"
        outlines[Outline.CONTRAST] = _mask(result.conflict_sum.allowing, size), "allowing clue"
    focus = next(filter(np.any, (conflict, looks[Look.SAFE], forced | unavoidable)), None)
    codes = result.state.marked_cells
    return Scene((Panel(codes, "", looks, outlines, dilate(forced), focus=focus),))


def _panel_of(codes: Codes, steps: Sequence["Step"], title: str = "") -> Panel:
    """Outline the clues, and shade the cells that they share. A long sum shows its two sides."""

    def cells(part: Callable[["Step"], Iterable[Cell]]) -> Mask:
        return mask_of((cell for step in steps for cell in part(step)), codes.shape)

    looks = {
        Look.SAFE: cells(lambda s: s.safe),
        Look.CERTAIN_MINE: cells(lambda s: s.certain_mines),
    }
    last = steps[-1]
    allowing = last.clues & {need.clue for need in last.sides[1] if len(last.needs) > 2}
    outlines = {
        Outline.MAIN: (cells(lambda s: s.clues), "clue of the proof"),
        Outline.CONTRAST: (mask_of(allowing, codes.shape), "allowing clue"),
    }
    shared, focus = cells(lambda s: s.shared), mask_of([*last.facts, *last.clues], codes.shape)
    return Panel(codes, title, looks, outlines, shared, focus=focus, shade_covers=(Look.HIDDEN,))


def _of_reason(*panels: Panel) -> Scene:
    return Scene(panels, per_row=2, shade_means="shared cell")


def of_each_step(state: State, steps: Iterable["Step"]) -> Iterator[Scene]:
    """Draw each step alone, with what the earlier ones settled as flags and blank cells."""
    codes = state.marked_cells
    for number, step in enumerate(steps, start=1):
        name = f": {step.name}" if step.name else ""
        yield _of_reason(_panel_of(codes, [step], f"step {number}{name}"))
        codes = codes.copy()
        codes[index_of(step.safe)], codes[index_of(step.certain_mines)] = BLANK, FLAG


def of_steps(result: "Explanation") -> Scene:
    """Give each step a panel, if they are few."""
    if not 1 < len(result.steps) <= _MOST_PANELS:
        return of_explanation(result)
    return _of_reason(*(scene.panels[0] for scene in of_each_step(result.state, result.steps)))


def of_explanation(result: "Explanation") -> Scene:
    state, codes = result.state, result.state.marked_cells
    if not result.witnesses:
        return _of_reason(_panel_of(codes, result.steps))
    cell = _mask([result.cell], state.cells.shape)
    outlines = {Outline.MAIN: (cell, "the cell")}
    differing = result.witnesses[0].mask != result.witnesses[1].mask
    panels = (
        Panel(codes, title, revealing(state, layout.mask), outlines, differing, focus=cell)
        for title, layout in zip(("a mine", "empty"), result.witnesses, strict=True)
    )
    return Scene(tuple(panels))


def of_odds(result: "Odds") -> Scene:
    hidden, chances = result.state.without_marks().cells == HIDDEN, result.probabilities
    marks = result.state.marks.mask
    looks = {
        Look.SAFE: hidden & (chances == 0),
        Look.CERTAIN_MINE: hidden & (chances == 1),
        Look.FLAG: marks & (chances == 1),
        Look.WRONG_FLAG: marks & (chances == 0),
    }
    safest = hidden & (chances == chances[hidden].min(initial=1))
    return Scene((Panel(result.state.marked_cells, "", looks, chances=chances, focus=safest),))


def of_guess(result: "Guess") -> Scene:
    cell = _mask(result.cells or filter(None, [result.cell]), result.state.cells.shape)
    outlines = {Outline.MAIN: (cell, "best click")}
    return Scene((Panel(result.state.marked_cells, outlines=outlines, focus=cell),))


def of_solution(result: "Solution") -> Scene:
    size = result.state.cells.shape
    core, start = _mask(result.core, size), _mask(result.starts, size)
    looks, focus = revealing(result.state, result.layout.mask), core if core.any() else start
    codes, outlines = result.state.marked_cells, {Outline.MAIN: (start, "start")}
    return Scene((Panel(codes, "", looks, outlines, dilate(core), focus=focus),))


def _undetermined(chances: dict[Cell, float]) -> dict[Cell, float]:
    return {cell: chance for cell, chance in chances.items() if 0 < chance < 1}


def of_advice(advice: "Advice") -> Scene:
    size = advice.state.cells.shape
    chances = {candidate.cell: candidate.mine_chance for candidate in advice.candidates}
    ranked = list(chances)
    advised = mask_of(ranked[:1], size)
    outlines = {
        Outline.MAIN: (advised, "advised"),
        Outline.CONTRAST: (mask_of(ranked[1:], size), "other candidate"),
    }
    if (asked := advice.asked) is not None and asked.cell != advice.cell:
        outlines[Outline.ASKED] = mask_of([asked.cell], size), "your cell"
        chances[asked.cell] = asked.mine_chance
    looks = {
        Look.SAFE: mask_of((cell for cell in chances if chances[cell] == 0), size),
        Look.CERTAIN_MINE: mask_of((cell for cell in chances if chances[cell] == 1), size),
    }
    codes, chances = advice.state.marked_cells, _undetermined(chances)
    return Scene((Panel(codes, "", looks, outlines, pictured_chances=chances, focus=advised),))


def _better(move: "ReviewedMove") -> tuple[list[Cell], str]:
    """Return the cells that show what was better, and their name in the key."""
    if move.explanation is not None and move.kind != "forced-guess":
        clues = (clue for step in move.explanation.steps for clue in step.clues)
        return [move.explanation.cell, *clues], "missed cell and its proof"
    if move.advice is not None and move.advised is not None:
        return [move.advised], "advised click"
    return [], ""


def of_move(move: "ReviewedMove") -> Scene:
    """Show the move beside a missed safe cell and its proof, or else the advised click."""
    position = move.position
    size = position.cells.shape
    looks = {}
    if move.analysis is not None:
        position = position.without_flags()
        looks[Look.CERTAIN_MINE] = mask_of(move.analysis.certain_mines, size)
        looks[Look.SAFE] = mask_of(move.analysis.safe, size)
    better, better_means = _better(move)
    outlines = {
        Outline.MAIN: (mask_of(better, size), better_means),
        Outline.CONTRAST: (
            mask_of(move.opens, size),
            "fatal move" if move.fatal else "move played",
        ),
    }
    chances = {}
    if move.odds is not None:
        cells = filter(None, (*move.opens, move.advised))
        chances = _undetermined({cell: float(move.odds.probabilities[cell]) for cell in cells})
    title = "before the last move" if move.number is None else f"before move {move.number:,}"
    codes, focus = position.marked_cells, mask_of([*move.opens, *better], size)
    return Scene((Panel(codes, title, looks, outlines, pictured_chances=chances, focus=focus),))


def of_review(result: "Review") -> Scene:
    """Show the fatal move, or else the last needless guess, or else the last position."""
    if result.fatal_move is not None:
        return of_move(result.fatal_move)
    if result.needless_guesses:
        return of_move(result.needless_guesses[-1])
    return of_state(result.state)
