"""Discord spoiler boards: a layout of emoji, whose cells without bars are the opening."""

import re
from itertools import groupby

import numpy as np

from ambiguity.board.layout import view
from ambiguity.board.state import SHOWN_MINE, State
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Reading, layout_in_play, numbered_mines
from ambiguity.formats.text import NUMBER_WORDS, Content
from ambiguity.formats.typed.captions import with_captions
from ambiguity.formats.typed.rows import Row, Table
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
    are_messages = all(len(lines) > 1 and recognises(Content(lines)) for lines in paragraphs)
    return list(map(Content, paragraphs)) if are_messages and choices.split is not False else []


def read(content: Content, choices: Choices) -> Reading:
    rows, covered, captions = list[Row](), [], []
    for line in (line for line in content.lines if line.bare):
        if not (stray := _CELL.sub("", line.text).strip(" \t,;")):
            cells = _CELL.findall(line.text)
            rows.append(Row(line, [spoiler or shown for spoiler, shown in cells], packable=False))
            covered.append([bool(spoiler) for spoiler, _ in cells])
        elif rows or "||" in line.text:
            raise InputError(f"line {line.number}: {stray[:20]!r} is no emoji cell")
        else:
            captions.append(line)
    table = Table(rows)
    table.check_rectangle()
    if len(others := sorted(table.present - _NUMBERS.keys())) > 1:
        raise InputError(f"both {others[0]} and {others[1]} are no numbers: which is the mine?")
    mines = numbered_mines(table.codes(_NUMBERS | dict.fromkeys(others, SHOWN_MINE)))
    opened = ~np.array(covered)
    layout = layout_in_play(mines, opened)
    state = State(view(mines, opened), layout.total) if opened.any() else None
    return with_captions(Reading(state, layout), captions, choices)
