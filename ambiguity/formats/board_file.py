"""Metasweeper's .board files, in ASCII or emoji: a layout, a state, or both."""

import re

from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, SHOWN_MINE, played_state
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Reading, check_numbers, layout_in_play, numbered_mines
from ambiguity.formats.text import Content, Line, number_in
from ambiguity.formats.typed.rows import codes_under_header
from ambiguity.support.errors import InputError

_SECTION = re.compile(r"\[(\w+)\]")
_KEY = re.compile(r"(\w+) *: *(.*)")
_CLUES = {str(clue): clue for clue in range(9)}
_SYMBOLS = {
    "real": _CLUES | dict.fromkeys("*\U0001f4a3", SHOWN_MINE),
    "view": _CLUES
    | dict.fromkeys("Uu?\u2b1c\u2753", HIDDEN)
    | dict.fromkeys("Ff#\U0001f6a9\u274c", FLAG)
    | dict.fromkeys("X\U0001f4a5", EXPLODED)
    | dict.fromkeys("@\U0001f4a3", SHOWN_MINE),
}


def recognises(content: Content) -> bool:
    return any(line.bare.lower() in ("[real]", "[view]") for line in content.lines[:1000])


def read(content: Content, choices: Choices) -> Reading:
    keys: dict[str, str] = {}
    sections: dict[str, list[Line]] = {}
    current: list[Line] = []
    for line in content.lines:
        if section := _SECTION.fullmatch(line.bare):
            if section[1].lower() in sections:
                raise InputError(f"line {line.number} starts a second {section[0][:40]} section")
            current = sections.setdefault(section[1].lower(), [])
        elif key := _KEY.fullmatch(line.bare):
            keys[key[1].lower()] = key[2]
        else:
            current.append(line)
    if not sections.keys() & _SYMBOLS.keys() or not {"rows", "columns"} <= keys.keys():
        raise InputError("a .board file needs rows:, columns: and a [real] or [view] section")
    width, height = number_in(keys["columns"], "columns"), number_in(keys["rows"], "rows")
    total = number_in(keys["mines"], "mines") if "mines" in keys else None
    grids = {
        name: codes_under_header(sections[name], symbols, width, height, f"the [{name}] section")
        for name, symbols in _SYMBOLS.items()
        if name in sections
    }
    if "real" not in grids:
        return Reading(state=played_state(grids["view"], total))
    mines = numbered_mines(grids["real"])
    if total not in (None, mines.sum()):
        raise InputError(f"the file says {total} mines, but its [real] section has {mines.sum()}")
    if "view" not in grids:
        return Reading(layout=Layout(mines))
    check_numbers(grids["view"], mines)
    layout = layout_in_play(mines, grids["view"] < BLANK)
    return Reading(played_state(grids["view"], layout.total), layout)
