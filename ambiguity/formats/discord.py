"""Discord spoiler boards: a layout of emoji, whose cells without bars are the opening."""

import re
from itertools import groupby

import numpy as np

from ambiguity.board.layout import view
from ambiguity.board.state import SHOWN_MINE, State, check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading, layout_in_play, numbered_mines
from ambiguity.formats.text import NUMBER_WORDS, Content
from ambiguity.formats.typed.captions import with_captions
from ambiguity.support.errors import InputError

_NUMBERS = {f":{word}:": n for n, word in enumerate(NUMBER_WORDS)} | {
    f"{n}\u20e3": n for n in range(9)
}
_EMOJI = r"<a?:\w{1,40}:\d{1,24}>|:[\w+-]{1,60}:|\d\u20e3|[^\x00-\x7f](?:\u200d[^\x00-\x7f]){0,4}"
_CELL = re.compile(rf"\|\| ?({_EMOJI}) ?\|\||({_EMOJI})")
_SPOILER = re.compile(rf"\|\| ?(?:{_EMOJI}) ?\|\|")


def recognises(content: Content) -> bool:
    return any("||" in line.text and _SPOILER.search(line.text) for line in content.lines)


def boards(content: Content, choices: Choices) -> list[Content]:
    """Return the paragraphs of a text in which each is a message with several rows."""
    runs = groupby(enumerate(content.lines), lambda pair: pair[1].number - pair[0])
    paragraphs = [[line for _, line in run] for _, run in runs]
    if choices.split is False or any(
        sum("||" in s.text for s in p) < 1 or len(p) < 2 for p in paragraphs
    ):
        return []
    return [Content(lines, str(lines[0].number)) for lines in paragraphs]


def read(content: Content, choices: Choices) -> Reading:
    rows: list[list[tuple[str, str]]] = []
    captions = []
    for line in (line for line in content.lines if line.bare):
        if stray := _CELL.sub("", line.text).strip(" \t,;"):
            if rows or "||" in line.text:
                raise InputError(f"line {line.number}: {stray[:20]!r} is no emoji cell")
            captions.append(line)
            continue
        rows.append(_CELL.findall(line.text))
        if len(rows[-1]) != len(rows[0]):
            raise InputError(
                f"line {line.number}: this row has {len(rows[-1])} cells, "
                f"but the first has {len(rows[0])}"
            )
    if not rows:
        raise InputError("the input holds no rows of emoji")
    check_size(len(rows[0]), len(rows))
    emoji = [[covered or plain for covered, plain in row] for row in rows]
    if len(others := sorted(set().union(*emoji) - _NUMBERS.keys())) > 1:
        raise InputError(f"both {others[0]} and {others[1]} are no numbers: which is the mine?")
    cells = np.array([[_NUMBERS.get(e, SHOWN_MINE) for e in row] for row in emoji], dtype=np.uint8)
    mines = numbered_mines(cells)
    opened = np.array([[not covered for covered, _ in row] for row in rows])
    layout = layout_in_play(mines, opened)
    state = State(view(mines, opened), layout.total) if opened.any() else None
    return with_captions(Reading(state, layout), captions, [], choices)


FORMAT = Format("discord", Medium.TEXT, recognises, read, boards=boards)
