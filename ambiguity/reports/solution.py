"""Whether a layout needs a guess, and generated boards that need none."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from ambiguity.board.cells import cell_text
from ambiguity.game.generation import Generated
from ambiguity.game.solution import Move, Solution
from ambiguity.reports.words import (
    FEW_CELLS,
    MAX_REGIONS,
    attributes,
    cells_text,
    counted,
    label_of,
    more_regions,
)

_KEYS = ("solved", "core", "start", "starts", "use_total", "needed_total", "difficulty")
_BOARD_KEYS = ("mines", "start", "method", "seed", "difficulty")


def as_json(result: Solution) -> dict[str, Any]:
    regions = [attributes(region, ("cells", "name", "aliases")) for region in result.regions]
    moves = None if result.moves is None else [asdict(move) for move in result.moves]
    return {**attributes(result, _KEYS), "regions": regions, "moves": moves}


def row(result: Solution) -> str:
    if not result.solved:
        outcome = f"needs a guess, core of {counted(len(result.core), 'cell')}"
    else:
        outcome = "solved with the total" if result.needed_total else "solved"
    return outcome if result.moves is None else f"{outcome}, difficulty {result.difficulty}"


def _move_line(move: Move) -> str:
    grounds = [cells_text(move.clues)] if move.clues else []
    if move.uses_total:
        grounds.append("the total")
    name = f", a {move.name}" if move.name else ""
    return f"{move.action} {cell_text(move.cell)} by {' and '.join(grounds)}{name}"


def lines(result: Solution) -> Iterator[str]:
    if result.moves is not None:
        yield from map(_move_line, result.moves)
        yield f"Difficulty: the hardest step needed {counted(result.difficulty or 0, 'clue')}."
    start = cells_text(result.starts)
    if result.solved:
        yield f"Solved: perfect play from {start} opens every empty cell without a guess."
        yield "The total was needed." if result.needed_total else "The total was not needed."
    else:
        yield f"Needs a guess: perfect play from {start} runs out of safe cells."
        yield "The total does not help enough." if result.use_total else "No total was used."
    for region in result.regions[:MAX_REGIONS]:
        remarks = counted(len(region.cells), "cell")
        if label := label_of(region):
            remarks += f", holds {label}"
        yield f"Core region of {remarks}: {cells_text(region.cells, FEW_CELLS)}"
    yield from more_regions(len(result.regions))


def boards_json(boards: Sequence[Generated]) -> dict[str, Any]:
    """Describe boards of one size."""
    listed = [attributes(board, _BOARD_KEYS) for board in boards]
    return {**attributes(boards[0].layout, ("width", "height", "total")), "boards": listed}
