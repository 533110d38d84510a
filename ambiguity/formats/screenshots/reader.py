"""From an image to a state, or to the questions that must be answered first."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from ambiguity.board.cells import Cell, Codes, cell_text, cells_of, dilate
from ambiguity.board.state import (
    BLANK,
    EXPLODED,
    FLAG,
    HIDDEN,
    MARK,
    SHOWN_MINE,
    State,
    played_state,
)
from ambiguity.formats.choices import WHOLE_BOARD
from ambiguity.formats.reading import Note, Reading
from ambiguity.formats.screenshots.counter import read_displays, trusted_counter
from ambiguity.formats.screenshots.doubt import DOUBT, SIDES, DoubtfulReading
from ambiguity.formats.screenshots.finding import Survey, find_boards
from ambiguity.formats.screenshots.judging import Judgement, judge
from ambiguity.formats.screenshots.patches import Grid
from ambiguity.formats.screenshots.sides import SLIVER, cramped_sides, open_sides, unclear_sides
from ambiguity.formats.screenshots.signs import EMPTY, NUMBERS, Sign, impossible_cells
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.errors import InputError, Remedy

# Any other sign is a hidden cell. So is a crossed flag, which the game says is no mine.
_CODES = {Sign(clue): clue for clue in range(9)} | {
    Sign.FLAG: FLAG,
    Sign.MINE: SHOWN_MINE,
    Sign.EXPLODED: EXPLODED,
}
_NO_BOARD = "no Minesweeper board was found in the image"
_NO_TOTAL = Note(
    "no total is known, as no counter is surely legible", Remedy("give it", "total", "N")
)
_FEW_NUMBERS = 8
_LEAST_CLEAR = 0.5  # A grid with a smaller share of clear cells is taken for something else.
_MOST_QUESTIONS = 24  # Where more looks are unclear, those that seem clear cannot be trusted.


def _only_board(image: Image.Image) -> Survey:
    boards = [
        board for board in find_boards(image) if board.evidence > _LEAST_CLEAR * board.numbers.size
    ]
    if not boards:
        raise InputError(_NO_BOARD)
    if any(other.numbers.sum() > _FEW_NUMBERS for other in boards[1:]):
        raise InputError("the image seems to show more than one board: crop it to one")
    return boards[0]


def _widths(sides: Sequence[str]) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return one line for each of these sides, in the form that np.pad takes."""
    top, right, bottom, left = (int(side in sides) for side in SIDES)
    return (top, bottom), (left, right)


def _without_lines(survey: Survey, sides: Sequence[str]) -> Survey:
    (rows, columns), ((top, bottom), (left, right)) = survey.board, _widths(sides)
    rows = slice(rows.start + top, rows.stop - bottom)
    return survey._replace(board=(rows, slice(columns.start + left, columns.stop - right)))


def _breaks(signs: Array, unknown: Mask, sides: Sequence[str]) -> Mask:
    """Return what no game could show, whatever is in the unknown cells and beyond these sides."""
    (top, _), (left, _) = widths = _widths(sides)
    known = np.pad(np.where(unknown, Sign.STRANGE, signs), widths, constant_values=Sign.STRANGE)
    return impossible_cells(known)[top : top + len(signs), left : left + signs.shape[1]]


def _doubtful_cells(judgement: Judgement, sides: Sequence[str]) -> Mask:
    """Return the unclear cells, and each cell that may be to blame if the rest break the rules.

    The cell that is misread need not be the clue that fails. It is an odd cell nearby, or else
    all the cells of some sign are misread alike.
    """
    signs, unclear = judgement.signs, judgement.unclear
    broken = _breaks(signs, unclear, sides)
    if not broken.any():
        return unclear
    odd = unclear | (judgement.odd & dilate(dilate(broken)))
    if not _breaks(signs, odd, sides).any():
        return odd
    # Open and hidden cells are mistaken for each other, so they are suspected together.
    kinds = [np.isin(signs, EMPTY), *(signs == sign for sign in {*signs.flat} - {*EMPTY})]
    suspects = [cells for cells in kinds if not _breaks(signs, odd | cells, sides).any()]
    if not suspects:
        raise InputError(f"{_NO_BOARD}, only a grid that no game could show as it was read")
    return np.asarray(odd | np.any(suspects, axis=0))


def _sides_in_question(survey: Survey, judgement: Judgement, size: tuple[int, int]) -> list[str]:
    """Return the sides that are unclear, and those whose clues need more mines than are seen."""
    signs, unclear = judgement.signs, judgement.unclear
    sides = unclear_sides(survey, signs, size)
    if _breaks(signs, unclear, sides).any() and not _breaks(signs, unclear, list(SIDES)).any():
        others = {side: [other for other in SIDES if other != side] for side in SIDES}
        sides += [side for side in SIDES if _breaks(signs, unclear, others[side]).any()]
    if sides:  # A usual size vouches for a side with no frame only while the other sides hold.
        sides += cramped_sides(survey.board_grid, size, SLIVER)
    return [side for side in SIDES if side in sides]


def _looks(judgement: Judgement, doubtful: Mask) -> list[Array]:
    """Return the doubtful cells in groups, as flat indices. Odd ones may each be anything."""
    alike = judgement.stains.looks(np.flatnonzero(doubtful & ~judgement.odd))
    alone = np.flatnonzero(doubtful & judgement.odd)[:, None]
    return sorted([*alike, *alone], key=lambda look: look[0])


def _check_is_a_game(signs: Array, doubtful: Mask, has_counter: bool) -> None:
    """Refuse a tiled wall, an empty table, a chessboard, a sudoku or a calendar."""
    numbers = signs[np.isin(signs, NUMBERS)]
    clear_numbers = np.count_nonzero(np.isin(signs[~doubtful], NUMBERS))
    if not has_counter and clear_numbers < (_FEW_NUMBERS if doubtful.mean() > 0.25 else 1):
        raise InputError(f"{_NO_BOARD}, only a grid with too few clear numbers on it")
    # Few clues of a game are above 4, and half of the digits of anything else.
    if doubtful.any() and len(numbers) > _FEW_NUMBERS and np.mean(numbers > Sign.FOUR) > 1 / 3:
        raise InputError(f"{_NO_BOARD}, only a grid of other numbers")


def _question(state: State, look: Sequence[Cell]) -> str:
    row, column = look[0]
    others = f" and {len(look) - 1} more like it" if len(look) > 1 else ""
    return f"{cell_text(look[0])}{others}, perhaps {str(state).split()[row][column]}"


def _doubt(state: State, board: Grid, looks: list[list[Cell]], sides: list[str]) -> DoubtfulReading:
    cause, remedies = f"the {state.width}x{state.height} board in the screenshot is in doubt", []
    if sides:
        cause += f", as it may go on at the {' or '.join(sides)}"
        remedies = [
            Remedy("say that it ends there", "edges", WHOLE_BOARD),
            Remedy("say where it goes on", "edges", ",".join(sides)),
        ]
    else:
        questions = (_question(state, look) for look in looks)
        cause += (
            f", as some cells are unclear: {'; '.join(questions)}. "
            f"Correct each {DOUBT} in its grid, with P for a flag, and give that instead"
        )
    return DoubtfulReading(
        cause, state=state, box=board.box, looks=looks, edges=sides, remedies=remedies
    )


def _with_rim(signs: Array, doubtful: Mask, sides: Sequence[str]) -> Codes:
    """Return the codes of the cells, and a line for the unseen ones that clues at a cut count."""
    widths = _widths(sides)
    codes = np.array([_CODES.get(sign, HIDDEN) for sign in Sign], np.uint8)[signs]
    cells = np.pad(codes, widths, constant_values=HIDDEN)
    is_unseen = np.pad(np.zeros(signs.shape, bool), widths, constant_values=True)
    zeros = np.pad((signs == Sign.ZERO) & ~doubtful, widths)
    cells[is_unseen & dilate(zeros)] = BLANK  # These are open already.
    return cells


def _notes(state: State, crossed: Mask, goes_on: Sequence[str]) -> Iterator[str | Note]:
    yield f"read a {state.width}x{state.height} board from the screenshot"
    if crossed.any():
        yield f"read the crossed flags as hidden: {' '.join(map(cell_text, cells_of(crossed)))}"
    if goes_on:
        yield f"its last line at the {' and '.join(goes_on)} stands for the cells not seen"
    elif state.total is None:
        yield _NO_TOTAL
    else:
        yield f"took the total, {state.total}, from the counter and the flags"


def read_image(image: Image.Image, edges: str | None) -> Reading:
    goes_on = [] if edges is None else open_sides(edges)
    survey = _only_board(image)
    halved = cramped_sides(survey.board_grid, image.size, -SLIVER)
    survey = _without_lines(survey, [side for side in goes_on if side in halved])
    judgement = judge(survey)
    asked = _sides_in_question(survey, judgement, image.size) if edges is None else []
    signs, doubtful = judgement.signs, _doubtful_cells(judgement, goes_on or asked)
    looks = _looks(judgement, doubtful)
    for look in looks:
        signs.flat[look] = np.bincount(signs.flat[look]).argmax()
    mines_left = trusted_counter(signs, doubtful, read_displays(image, survey.board_grid))
    _check_is_a_game(signs, doubtful, mines_left is not None)
    if len(looks) > _MOST_QUESTIONS:
        raise InputError("too much of the screenshot is unclear: give a cleaner one, or type it")

    (top, bottom), (left, right) = widths = _widths(goes_on)
    across, down = survey.board_grid
    board = Grid(across.part(-left, across.cells + right), down.part(-top, down.cells + bottom))
    cells, total = _with_rim(signs, doubtful, goes_on), None
    if mines_left is not None and not goes_on and not asked:
        total = mines_left + int(np.count_nonzero(cells == FLAG))
    marked = played_state(cells, None).marked_cells
    state = State(marked, total, total_unread=True, is_part=bool(goes_on))
    if asked or looks:
        places = np.indices(signs.shape).reshape(2, -1).T + np.array([top, left])
        groups = [[(row, column) for row, column in places[look].tolist()] for look in looks]
        raise _doubt(state.with_cells(cells == FLAG, MARK), board, groups, asked)
    notes = _notes(state, np.pad(signs == Sign.CROSSED, widths), goes_on)
    return Reading(state=state, notes=tuple(notes), box=board.box)
