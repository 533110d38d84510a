"""The scenes of advice, and of a reviewed move beside what was better."""

from ambiguity.board.cells import Cell, mask_of
from ambiguity.board.state import marked_codes, size_of
from ambiguity.guessing.advice.advise import Advice
from ambiguity.guessing.review.games import Review
from ambiguity.guessing.review.moves import MoveKind, ReviewedMove
from ambiguity.render.scene import Look, Panel, Scene
from ambiguity.render.views import of_state


def of_advice(advice: Advice) -> Scene:
    size = size_of(advice.state)
    chances = {candidate.cell: candidate.mine_chance for candidate in advice.candidates}
    ranked = list(chances)
    advised, others = mask_of(ranked[:1], size), mask_of(ranked[1:], size)
    asked = None
    if advice.asked is not None and advice.asked.cell != advice.cell:
        asked = advice.asked.cell
        chances[asked] = advice.asked.mine_chance
    looks = {
        Look.SAFE: mask_of((cell for cell in chances if chances[cell] == 0), size),
        Look.CERTAIN_MINE: mask_of((cell for cell in chances if chances[cell] == 1), size),
    }
    panel = Panel(
        marked_codes(advice.state),
        looks=looks,
        outlined=advised,
        contrasted=others,
        asked=asked,
        pictured_chances={cell: chance for cell, chance in chances.items() if 0 < chance < 1},
        focus=advised,
    )
    return Scene((panel,), outline_means="advised", contrast_means="other candidate")


def _better(move: ReviewedMove) -> tuple[list[Cell], str]:
    """Return the cells that show what was better, and their name in the key."""
    if move.explanation is not None and move.kind is not MoveKind.FORCED_GUESS:
        clues = (clue for step in move.explanation.steps for clue in step.clues)
        return [move.explanation.cell, *clues], "missed cell and its proof"
    if move.advice is not None and move.advised is not None:
        return [move.advised], "advised click"
    return [], ""


def _chances(move: ReviewedMove) -> dict[Cell, float]:
    """Return the chances of those cells, played or advised, that were undetermined."""
    if move.odds is None:
        return {}
    cells = move.opens if move.advised is None else (*move.opens, move.advised)
    chances = {cell: float(move.odds.probabilities[cell]) for cell in cells}
    return {cell: chance for cell, chance in chances.items() if 0 < chance < 1}


def of_move(move: ReviewedMove) -> Scene:
    """Show the move beside a missed safe cell and its proof, or else the advised click."""
    position = move.position
    size = size_of(position)
    looks = {}
    if move.analysis is not None:
        position = position.without_flags()
        looks[Look.CERTAIN_MINE] = mask_of(move.analysis.certain_mines, size)
        looks[Look.SAFE] = mask_of(move.analysis.safe, size)
    better, better_means = _better(move)
    panel = Panel(
        marked_codes(position),
        "before the last move" if move.number is None else f"before move {move.number:,}",
        looks,
        outlined=mask_of(better, size),
        contrasted=mask_of(move.opens, size),
        pictured_chances=_chances(move),
        focus=mask_of([*move.opens, *better], size),
    )
    played_means = "fatal move" if move.fatal else "move played"
    return Scene((panel,), outline_means=better_means, contrast_means=played_means)


def of_review(result: Review) -> Scene:
    """Show the fatal move, or else the last needless guess, or else the last position."""
    if result.fatal_move is not None:
        return of_move(result.fatal_move)
    if result.needless_guesses:
        return of_move(result.needless_guesses[-1])
    return of_state(result.state)
