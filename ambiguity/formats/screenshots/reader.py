"""From an image to a state, or to the reasons for doubting it."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ambiguity.board.cells import Cell
from ambiguity.board.state import EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE, State
from ambiguity.formats.screenshots.counter import read_displays, total_of
from ambiguity.formats.screenshots.doubt import DOUBT, Box, DoubtfulReading
from ambiguity.formats.screenshots.finding import find_boards
from ambiguity.formats.screenshots.judging import judge
from ambiguity.formats.screenshots.signs import NUMBERS, Sign
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError

_CODES = {Sign(clue): clue for clue in range(9)} | {
    Sign.HIDDEN: HIDDEN,
    Sign.QUESTION: HIDDEN,
    Sign.FLAG: FLAG,
    Sign.MINE: SHOWN_MINE,
    Sign.EXPLODED: EXPLODED,
    Sign.CROSSED: HIDDEN,  # A flag would count as a mine, and the game says that this is none.
}
_NO_BOARD = "no Minesweeper board was found in the image"
_FEW_NUMBERS = 8
_LEAST_CLEAR = 0.5  # A grid with a smaller share of clear cells is taken for something else.


class Screenshot(NamedTuple):
    state: State
    box: Box
    crossed: tuple[Cell, ...]


def _cells_in(mask: Mask) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in np.argwhere(mask).tolist())


def read_image(image: Image.Image) -> Screenshot:
    boards = [
        board for board in find_boards(image) if board.evidence > _LEAST_CLEAR * board.numbers.size
    ]
    if not boards:
        raise InputError(_NO_BOARD)
    survey, *others = boards
    signs, doubts = judge(survey, image.size)
    doubtful = _cells_in(np.any(list(doubts.values()), axis=0)) if doubts else ()
    if any(other.numbers.sum() > _FEW_NUMBERS for other in others):
        raise InputError("the image seems to show more than one board: crop it to one")
    board = survey.board_grid
    cells = np.array([_CODES.get(sign, HIDDEN) for sign in Sign])[signs]
    state = State(cells, total_of(signs, read_displays(image, board)))
    # Without a number or a counter, this could be any tiled wall or empty table.
    if state.total is None and not np.isin(signs, NUMBERS).any():
        raise InputError(f"{_NO_BOARD}, only a grid with no number on it")
    if doubts:
        raise DoubtfulReading(
            f"the {state.width}x{state.height} board in the screenshot is in doubt, as "
            f"{' and '.join(doubts)}: correct each {DOUBT} in its grid, and give that instead",
            state=State(np.where(cells == FLAG, MARK, cells), state.total),
            looks=[[cell] for cell in doubtful],
            mines_left=None if state.total is None else state.total - int((cells == FLAG).sum()),
            box=board.box,
        )
    return Screenshot(state, board.box, _cells_in(signs == Sign.CROSSED))
