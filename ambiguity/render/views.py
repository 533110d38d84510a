"""The scene for each kind of board and answer."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ambiguity.board.cells import Cell, CellSet, dilate, index_of, mask_of
from ambiguity.board.layout import Layout
from ambiguity.board.state import (
    BLANK,
    HIDDEN,
    SHOWN_MINE,
    State,
    marked_codes,
    size_of,
    without_marks,
)
from ambiguity.render.scene import Look, Panel, Scene
from ambiguity.support.arrays import Mask, Size

if TYPE_CHECKING:
    # Drawing one kind of answer must not load the code behind all the others.
    from ambiguity.game.solution import Solution
    from ambiguity.guessing.endgame.exact_guess import Guess
    from ambiguity.inference.analysis import Analysis
    from ambiguity.inference.clue_sums import ClueSum
    from ambiguity.inference.explanation import Explanation
    from ambiguity.inference.probabilities import Odds


def _mask(cells: Iterable[Cell] | None, size: Size) -> Mask:
    return cells.mask if isinstance(cells, CellSet) else mask_of(cells or (), size)


def revealing(state: State, mines: Mask) -> dict[Look, Mask]:
    hidden = without_marks(state).cells == HIDDEN
    return {Look.HIDDEN_MINE: hidden & mines, Look.HIDDEN_EMPTY: hidden & ~mines}


def _with_sum(scene: Scene, found: "ClueSum | None", needing: str) -> Scene:
    """Outline the two sides of a sum in two ways."""
    if found is None:
        return scene
    (panel,) = scene.panels
    panel = replace(panel, contrasted=_mask(found.allowing, panel.cells.shape))
    return replace(scene, panels=(panel,), outline_means=needing, contrast_means="allowing clue")


def of_state(state: State) -> Scene:
    return Scene((Panel(marked_codes(state)),))


def of_layout(layout: Layout) -> Scene:
    cells = np.where(layout.mask, SHOWN_MINE, BLANK).astype(np.uint8)
    start = mask_of(filter(None, [layout.start]), layout.mask.shape)
    return Scene((Panel(cells, outlined=start, focus=start),), outline_means="start")


def of_analysis(result: "Analysis") -> Scene:
    size = size_of(result.state)
    forced, unavoidable = np.zeros(size, dtype=np.bool_), np.zeros(size, dtype=np.bool_)
    for region in result.regions:
        if region.forced:
            cells = index_of(region.cells)
            forced[cells], unavoidable[cells] = True, bool(region.unavoidable)
        for flip in region.coin_flips:
            unavoidable[index_of(flip)] = True
    marks, open_to_doubt = (
        result.state.marks.mask,
        result.undetermined.mask | result.unresolved.mask,
    )
    looks = {
        Look.UNDETERMINED: _mask(result.undetermined, size),
        Look.UNRESOLVED: _mask(result.unresolved, size),
        Look.FORCED: forced,
        Look.UNAVOIDABLE: unavoidable,
        Look.CERTAIN_MINE: _mask(result.certain_mines, size),
        Look.SAFE: _mask(result.safe, size),
        Look.FLAG: marks & (result.verdict != "inconsistent"),
        Look.MARK: marks & open_to_doubt,
        Look.WRONG_FLAG: _mask(result.wrong_flags, size),
    }
    conflict = _mask(result.conflict, size)
    focus = next(
        (mask for mask in (conflict, looks[Look.SAFE], forced | unavoidable) if mask.any()), None
    )
    panel = Panel(marked_codes(result.state), "", looks, conflict, dilate(forced), focus=focus)
    scene = Scene((panel,), outline_means="conflict")
    return _with_sum(scene, result.conflict_sum, "needing clue, or flag of the conflict")


def of_explanation(result: "Explanation") -> Scene:
    state, size = result.state, size_of(result.state)
    cell, clues = _mask([result.cell], size), _mask(result.clues, size)
    if not result.witnesses:
        looks = {Look.SAFE if result.status == "safe" else Look.CERTAIN_MINE: cell}
        panel = Panel(marked_codes(state), "", looks, clues, focus=cell | clues)
        scene = Scene((panel,), outline_means="clue of the proof")
        return _with_sum(scene, result.clue_sum, "needing clue")
    differing = result.witnesses[0].mask != result.witnesses[1].mask
    panels = (
        Panel(
            marked_codes(state), title, revealing(state, layout.mask), cell, differing, focus=cell
        )
        for title, layout in zip(("a mine", "empty"), result.witnesses, strict=True)
    )
    return Scene(tuple(panels), outline_means="the cell")


def of_odds(result: "Odds") -> Scene:
    hidden, chances = without_marks(result.state).cells == HIDDEN, result.probabilities
    marks = result.state.marks.mask
    looks = {
        Look.SAFE: hidden & (chances == 0),
        Look.CERTAIN_MINE: hidden & (chances == 1),
        Look.FLAG: marks & (chances == 1),
        Look.WRONG_FLAG: marks & (chances == 0),
    }
    safest = hidden & (chances == chances[hidden].min(initial=1))
    return Scene((Panel(marked_codes(result.state), "", looks, chances=chances, focus=safest),))


def of_guess(result: "Guess") -> Scene:
    cell = _mask(filter(None, [result.cell]), size_of(result.state))
    return Scene(
        (Panel(marked_codes(result.state), outlined=cell, focus=cell),), outline_means="best click"
    )


def of_solution(result: "Solution") -> Scene:
    size = size_of(result.state)
    core, start = _mask(result.core, size), _mask(result.starts, size)
    looks, focus = revealing(result.state, result.layout.mask), core if core.any() else start
    panel = Panel(marked_codes(result.state), "", looks, start, dilate(core), focus=focus)
    return Scene((panel,), outline_means="start")
