"""The review of a game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from typing import Any

from ambiguity.board.cells import Cell, cell_text, neighbours
from ambiguity.board.state import FLAG
from ambiguity.guessing.review.games import Loss, Outcome, Review
from ambiguity.guessing.review.moves import MoveKind, ReviewedMove
from ambiguity.reports import explanation, steps
from ambiguity.reports.advice import chance_text
from ambiguity.reports.words import attributes, cells_text, counted, total_text, weighting_text

_KEYS = ("outcome", "loss", "summary", "total", "whole_game", "three_bv")
_MOVE_KEYS = (
    *("number", "cell", "kind", "mine_chance", "advised", "advised_mine_chance"),
    *("opens", "chord", "fatal", "missed"),
)
_MAX_LISTED = 20
_KIND_NAMES = {
    MoveKind.FIRST: "first",
    MoveKind.SAFE: "safe",
    MoveKind.FORCED_GUESS: "forced guess",
    MoveKind.NEEDLESS_GUESS: "needless guess",
    MoveKind.CERTAIN_MINE: "certain mine",
}


def as_json(result: Review) -> dict[str, Any]:
    # The last move matters most, so a timeout should cost its figures last.
    moves = [attributes(move, _MOVE_KEYS) for move in reversed(result.moves)]
    return {**attributes(result, _KEYS), "moves": moves[::-1]}


def row(result: Review) -> str:
    if (move := result.fatal_move) is not None:
        return f"{result.loss} loss at {cell_text(move.cell)}"
    if not result.whole_game:
        return str(result.outcome)
    return f"{result.outcome}, {_needless_text(len(result.needless_guesses))}"


def _needless_text(count: int) -> str:
    return "1 needless guess" if count == 1 else f"{count:,} needless guesses"


def _safe_count(move: ReviewedMove) -> int:
    return 0 if move.analysis is None else len(move.analysis.safe)


def _coin_flip(move: ReviewedMove) -> Set[Cell] | None:
    assert move.analysis is not None
    flips = (flip for region in move.analysis.regions for flip in region.coin_flips)
    return next((flip for flip in flips if move.cell in flip), None)


def _judgement(move: ReviewedMove) -> str:
    """Return a clause that says what kind of move this was."""
    cell = cell_text(move.cell)
    if move.kind is MoveKind.FIRST:
        return f"{cell} was the first click"
    if move.kind is MoveKind.SAFE:
        return f"logic proved {cells_text(move.opens)} safe"
    if move.kind is MoveKind.NEEDLESS_GUESS:
        return f"{cell} was a guess, while logic gave {counted(_safe_count(move), 'safe cell')}"
    if move.kind is MoveKind.FORCED_GUESS:
        if _safe_count(move) and (flip := _coin_flip(move)):
            return f"no play could tell {cells_text(flip)} apart, so a coin flip was unavoidable"
        if _safe_count(move):
            return f"a guess in the region of {cell} was unavoidable"
        return f"no cell was safe, so {cell} was a forced guess"
    assert move.analysis is not None
    if move.cell in move.analysis.certain_mines:
        return f"{cell} was a certain mine"
    return f"one of {cells_text(move.opens)} was certain to be a mine"


def headline(result: Review) -> str:
    """Answer "was my loss avoidable?" in one sentence."""
    if (move := result.fatal_move) is not None:
        if result.loss is Loss.AVOIDABLE:
            return f"The loss was avoidable: {_judgement(move)}."
        has_a_total = result.total is not None or result.state.total_unread
        if not has_a_total and move.kind is not MoveKind.FIRST:
            return f"By the clues alone, the loss was forced: {_judgement(move)}."
        return f"The loss was forced: {_judgement(move)}."
    ending = "was won" if result.outcome is Outcome.WON else "is unfinished"
    if not result.whole_game:
        return f"There is no loss to judge: the game {ending}."
    needless = _needless_text(len(result.needless_guesses))
    return f"There was no loss: the game {ending}, with {needless}."


def _risk_line(move: ReviewedMove) -> str:
    if move.mine_chance is None and move.position.total is None:
        return "Its chance of a mine was not counted, as no total is known."
    if move.mine_chance is None:
        return "Its chance of a mine could not be counted within the limits of time and memory."
    whose = "The chord's" if len(move.opens) > 1 else "Its"
    return f"{whose} chance of a mine was {chance_text(move.mine_chance)}."


def _unavoidable_lines(move: ReviewedMove) -> Iterator[str]:
    assert move.analysis is not None
    yield f"Logic still gave {counted(_safe_count(move), 'safe cell')}, but none could settle it."
    if move.odds is not None and not _coin_flip(move):
        chances = move.odds.probabilities
        rounded = chances.round(9)  # Equal chances may differ in their last digits.
        region = next(region for region in move.analysis.regions if move.cell in region.cells)
        safest = min(sorted(region.cells), key=lambda cell: float(rounded[cell]))
        if rounded[safest] < rounded[move.cell]:
            chance = chance_text(chances[safest])
            yield f"The safest cell of the region was {cell_text(safest)}, at {chance}."
        else:
            yield "No cell of the region was safer."


def _advice_lines(move: ReviewedMove) -> Iterator[str]:
    advice = move.advice
    if advice is None or advice.cell is None or advice.mine_chance is None:
        return
    if move.opens == (advice.cell,):
        yield "That was the advised click."
    else:
        chance = chance_text(advice.mine_chance)
        yield f"The advised click was {cell_text(advice.cell)}, a mine with chance {chance}."
    if advice.win_chance is None:
        yield "The advice is not proved best."
        return
    best = f"The best play would win with chance {chance_text(advice.win_chance)}"
    taken = None if advice.asked is None else advice.asked.win_chance
    if taken is not None and len(move.opens) == 1 and move.cell != advice.cell:
        yield f"{best}, and the best play from {cell_text(move.cell)} with {chance_text(taken)}."
    else:
        yield f"{best}."


def _evidence_lines(move: ReviewedMove) -> Iterator[str]:
    if move.analysis is None:
        return
    if move.kind is not MoveKind.CERTAIN_MINE:
        yield _risk_line(move)
    elif move.mine_explanation is not None:
        yield explanation.headline(move.mine_explanation)
        yield from steps.lines(move.mine_explanation.steps)
    if not move.analysis.safe:
        if move.kind is MoveKind.CERTAIN_MINE:
            yield "No cell was safe, so some guess was needed."
        yield from _advice_lines(move)
    elif move.kind is MoveKind.FORCED_GUESS:
        yield from _unavoidable_lines(move)
    elif move.explanation is not None:
        yield f"Missed: {explanation.headline(move.explanation)}"
        yield from steps.lines(move.explanation.steps)
    else:
        yield f"Missed: {cells_text(move.analysis.safe, 1)}. The time ran out before the reason."


def _title(move: ReviewedMove) -> str:
    title = "The last move" if move.number is None else f"Move {move.number:,}"
    return title if move.chord is None else f"{title}, a chord on {cell_text(move.chord)}"


def move_lines(move: ReviewedMove) -> Iterator[str]:
    """Say what one move was, what it risked, and what was better."""
    yield f"{_title(move)}: {_judgement(move)}."
    yield from _evidence_lines(move)


def _fatal_lines(result: Review, move: ReviewedMove) -> Iterator[str]:
    if move.chord is not None and result.layout is not None:
        around = neighbours(move.chord, result.state.cells.shape)
        flags = [cell for cell in around if move.position.cells[cell] == FLAG]
        wrong = [cell for cell in flags if not result.layout.mask[cell]]
        yield (
            f"That was move {move.number:,}, a chord on {cell_text(move.chord)}, which trusted "
            f"{counted(len(wrong), 'wrong flag')}: {cells_text(wrong)}."
        )
    elif move.number is not None:
        yield f"That was move {move.number:,}."
    yield from _evidence_lines(move)
    if result.whole_game or move.kind is MoveKind.FIRST:
        return
    if len(move.opens) > 1:
        yield (
            f"A chord must have opened the {len(move.opens)} exploded mines. A board does not show "
            "what else it opened, so those cells count as seen, which may be hindsight."
        )
    else:
        yield (
            "A board does not show its moves, so the last was taken to be a single click. "
            "If it was a chord, the other cells that it opened count as seen."
        )


def _needless_line(move: ReviewedMove) -> str:
    risk = "" if move.mine_chance is None else f" risked {chance_text(move.mine_chance)}"
    assert move.advised is not None
    safe = f"{cell_text(move.advised)} was safe" + (f", by {move.missed}" if move.missed else "")
    return f"  {_title(move)}: {cell_text(move.cell)}{risk}; {safe}."


def _game_lines(result: Review) -> Iterator[str]:
    counts = Counter(move.kind for move in result.moves)
    if counts:
        tally = (f"{name} {counts[kind]:,}" for kind, name in _KIND_NAMES.items() if counts[kind])
        yield f"Moves that opened cells: {', '.join(tally)}."
    if needless := result.needless_guesses:
        yield "Needless guesses:"
        yield from map(_needless_line, needless[:_MAX_LISTED])
        if len(needless) > _MAX_LISTED:
            yield f"  ... and {len(needless) - _MAX_LISTED:,} more, which the JSON lists."


def details(result: Review) -> Iterator[str]:
    """Yield the lines that follow the headline."""
    if result.fatal_move is not None:
        yield from _fatal_lines(result, result.fatal_move)
    if result.whole_game:
        yield from _game_lines(result)
    if (three_bv := result.three_bv) is not None:
        yield f"The board's 3BV is {three_bv:,}."
    if result.needless_guesses or (result.fatal_move and result.fatal_move.odds):
        yield f"No flag was trusted. {weighting_text(result.total, result.density)}"
    else:
        yield f"No flag was trusted. {total_text(result.total)}"


def tags(result: Review) -> list[str]:
    """Return what a summary of several games counts: the ending, and each step that was missed."""
    ending = f"{result.loss} loss" if result.loss else str(result.outcome)
    return [ending, *filter(None, (move.missed for move in result.moves))]


def _tally(tags: Iterable[str]) -> str:
    return ", ".join(f"{tag} ({count:,})" for tag, count in Counter(tags).most_common()) or "none"


def summary(games: list[list[str]]) -> Iterator[str]:
    """Sum up the `tags` of several games."""
    yield f"{counted(len(games), 'game')}: {_tally(game[0] for game in games)}."
    yield f"Steps that were missed: {_tally(tag for game in games for tag in game[1:])}."


def lines(result: Review) -> list[str]:
    return [headline(result), *details(result)]
