"""The scene of a reviewed move: the position before it, and what was better."""

from dataclasses import replace

from ambiguity.board.cells import mask_of
from ambiguity.board.state import size_of
from ambiguity.guessing.review import Review
from ambiguity.guessing.review_moves import MoveKind, ReviewedMove
from ambiguity.render.scene import Look, Panel, Scene
from ambiguity.render.views import of_state


def of_move(move: ReviewedMove) -> Scene:
    """Show a missed safe cell with its proof, or else the odds and the advised click."""
    position = move.position
    size = size_of(position)
    opened = mask_of(move.opens, size)
    title = "before the last move" if move.number is None else f"before move {move.number:,}"
    panel = Panel(position.cells, title, focus=opened, contrasted=opened)
    means = ""
    if (analysis := move.analysis) is not None:
        looks = {
            Look.CERTAIN_MINE: mask_of(analysis.certain_mines, size),
            Look.SAFE: mask_of(analysis.safe, size),
        }
        panel = replace(panel, cells=analysis.state.cells, looks=looks)
    if move.explanation is not None and move.kind is not MoveKind.FORCED_GUESS:
        proof = mask_of([move.explanation.cell, *move.explanation.clues], size)
        panel, means = replace(panel, outlined=proof, focus=opened | proof), "missed cell and proof"
    elif move.odds is not None:
        panel = replace(panel, chances=move.odds.probabilities)
        if move.advice is not None and move.advised is not None:
            advised = mask_of([move.advised], size)
            panel, means = replace(panel, outlined=advised, focus=opened | advised), "advised click"
    played = "fatal move" if move.fatal else "move played"
    return Scene((panel,), outline_means=means, contrast_means=played)


def of_review(result: Review) -> Scene:
    """Show the fatal move, or else the last needless guess, or else the last position."""
    if result.fatal_move is not None:
        return of_move(result.fatal_move)
    if result.needless_guesses:
        return of_move(result.needless_guesses[-1])
    return of_state(result.state)
