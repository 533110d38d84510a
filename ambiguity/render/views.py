"""The scene for each kind of board and answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ambiguity.board.cells import Cell, CellSet, Codes, dilate, index_of, mask_of
from ambiguity.board.layout import Layout
from ambiguity.board.state import (
    BLANK,
    FLAG,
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
    from ambiguity.inference.probabilities import Odds
    from ambiguity.reasons.explanation import Explanation
    from ambiguity.reasons.steps import Step

_MOST_PANELS = 8


def _mask(cells: Iterable[Cell] | None, size: Size) -> Mask:
    return cells.mask if isinstance(cells, CellSet) else mask_of(cells or (), size)


def revealing(state: State, mines: Mask) -> dict[Look, Mask]:
    hidden = without_marks(state).cells == HIDDEN
    return {Look.HIDDEN_MINE: hidden & mines, Look.HIDDEN_EMPTY: hidden & ~mines}


def _with_sum(scene: Scene, found: "ClueSum | None") -> Scene:
    """Outline the two sides of a sum in two ways."""
    if found is None:
        return scene
    (panel,) = scene.panels
    panel = replace(panel, contrasted=_mask(found.allowing, panel.cells.shape))
    needing = "needing clue, or flag of the conflict"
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
    return _with_sum(scene, result.conflict_sum)


def _panel_of(codes: Codes, steps: Sequence["Step"], title: str = "") -> Panel:
    """Outline the clues, and shade the cells that they share. A long sum shows its two sides."""

    def cells(part: Callable[["Step"], Iterable[Cell]]) -> Mask:
        return mask_of((cell for step in steps for cell in part(step)), codes.shape)

    looks = {
        Look.SAFE: cells(lambda s: s.safe),
        Look.CERTAIN_MINE: cells(lambda s: s.certain_mines),
    }
    clues, last = cells(lambda s: s.clues), steps[-1]
    allowing = last.clues & {need.clue for need in last.sides[1] if len(last.needs) > 2}
    return Panel(
        codes,
        title,
        looks,
        clues,
        shaded=cells(lambda s: s.shared),
        focus=mask_of([*last.facts, *last.clues], codes.shape),
        contrasted=mask_of(allowing, codes.shape),
        shade_covers=(Look.HIDDEN,),
    )


def _of_reason(*panels: Panel) -> Scene:
    return Scene(
        panels,
        outline_means="clue of the proof",
        per_row=2,
        contrast_means="allowing clue",
        shade_means="shared cell",
    )


def of_each_step(state: State, steps: Iterable["Step"]) -> Iterator[Scene]:
    """Draw each step alone, with what the earlier ones settled as flags and blank cells."""
    codes = marked_codes(state)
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
    state = result.state
    if not result.witnesses:
        return _of_reason(_panel_of(marked_codes(state), result.steps))
    cell = _mask([result.cell], size_of(state))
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
    cell = _mask(result.cells or filter(None, [result.cell]), size_of(result.state))
    return Scene(
        (Panel(marked_codes(result.state), outlined=cell, focus=cell),), outline_means="best click"
    )


def of_solution(result: "Solution") -> Scene:
    size = size_of(result.state)
    core, start = _mask(result.core, size), _mask(result.starts, size)
    looks, focus = revealing(result.state, result.layout.mask), core if core.any() else start
    panel = Panel(marked_codes(result.state), "", looks, start, dilate(core), focus=focus)
    return Scene((panel,), outline_means="start")
