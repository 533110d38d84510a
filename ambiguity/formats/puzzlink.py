"""puzz.link's `mines` links: a pencil puzzle, with a letter for each run of hidden cells."""

import re
from urllib.parse import unquote

import numpy as np

from ambiguity.board.state import BLANK, HIDDEN, State, check_size
from ambiguity.formats.analysis_link import MAX_CELLS
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading
from ambiguity.formats.text import Content
from ambiguity.support.errors import InputError

_LINK = re.compile(
    r"(?:^|[?&])mines(?:_edit|_play)?/(v:[^/]*/)?(\d{1,9})/(\d{1,9})(?:/([^/&#\s]*))?"
)
_RUN_LETTERS = "ghijklmnopqrstuvwxyz"
# A dot is a clue that shows a question mark: an empty cell that says nothing.
_CELLS = (
    {str(clue): [clue] for clue in range(9)}
    | {".": [BLANK]}
    | {letter: [HIDDEN] * length for length, letter in enumerate(_RUN_LETTERS, start=1)}
)


def recognises(content: Content) -> bool:
    return "mines" in content.link and _LINK.search(unquote(content.link)) is not None


def read(content: Content, choices: Choices) -> Reading:
    if (match := _LINK.search(unquote(content.link))) is None:
        raise InputError("a puzz.link link ends in ?mines/WIDTH/HEIGHT/ and the cells")
    variant, width, height, code = match[1], int(match[2]), int(match[3]), match[4] or ""
    if variant:
        raise InputError("this puzzle is marked as a variant, with rules of its own")
    check_size(width, height, MAX_CELLS)
    if len(code) > width * height + 1:
        raise InputError(f"the link is too long for a board of {width}x{height}")
    if strange := set(code) - _CELLS.keys():
        raise InputError(
            f"{min(strange)!r} in this link is no clue from 0 to 8, nor a run of cells"
        )
    count = sum(len(_CELLS[symbol]) for symbol in code)
    if count == width * height + 1 and code.endswith("."):  # It ends a sentence.
        code, count = code[:-1], count - 1
    if count != width * height:
        raise InputError(
            f"the link holds {count:,} cells, but {width}x{height} needs {width * height:,}"
        )
    cells = np.array([cell for symbol in code for cell in _CELLS[symbol]], dtype=np.uint8)
    return Reading(state=State(cells.reshape(height, width)))


FORMAT = Format("puzzlink", Medium.LINK, recognises, read)
