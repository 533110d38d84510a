"""rawvf, the replay as text: `Key: value` lines, the layout, and a line for each event."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ambiguity.board.state import FLAG, HIDDEN, check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading
from ambiguity.formats.record import MAX_CELLS
from ambiguity.formats.replays.mouse import MouseEvent, Settings, check_ending, reading_of, replayed
from ambiguity.formats.text import Content, Line, number_in
from ambiguity.formats.typed.table import table_under_header
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError

_MAX_HEADER_LINES = 200
_USUAL_PIXELS = "16"
_CELLS = {"0": 0, "*": 1}
_ACTION = re.compile(r"-?[\d.]+ +(lc|lr|rc|rr|mc|mr|sc|mt)\b")
# The column and row before the pixels are optional, and programs disagree on where they start.
_CLICK = re.compile(r"-?[\d.]+ +(lc|lr|rc|rr|mc|mr|sc) [-\d ]*\((-?\d{1,9}) +(-?\d{1,9})\)")
_OTHER_EVENT = re.compile(r"(?:-?[\d.]+(?: +|$))?(\S*) *(.*)")
_HARMLESS = {"", "events:", "checksum:", "mv", "sx", "sy", "start"}
_HARMLESS |= {"closed", "flag", "pressed", "pressedqm", "questionmark"}
_NUMBERS = {f"number{clue}" for clue in range(9)}
_ANOTHER_GAME = {"description:", "rawvf_version:", "board:"}
# The statuses that each word allows, as an event or after `Status:`.
_ENDINGS = {
    **{word: {"won"} for word in ("won", "win")},
    **{word: {"lost"} for word in ("lost", "loss", "boom", "blast")},
    "defeat": {"lost", "playing"},
    "nonstandard": {"playing"},
}
_CHEATS = ("Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")


def _header(lines: Sequence[Line]) -> tuple[dict[str, str], int]:
    """Return the keys above `Board:`, in lower case, and the place of the first row."""
    keys: dict[str, str] = {}
    for at, line in enumerate(lines[:_MAX_HEADER_LINES]):
        key, _, value = line.bare.lower().partition(":")
        if key == "board" and not value:
            return keys, at + 1
        keys[key.strip()] = value.strip()
    return {}, 0


def recognises(content: Content) -> bool:
    keys, first_row = _header(content.lines)
    rest = content.lines[first_row:]
    is_marked = "rawvf_version" in keys or any(_ACTION.match(line.bare) for line in rest if keys)
    return is_marked and {"width", "height"} <= keys.keys()


def _mines(lines: Sequence[Line], width: int, height: int) -> Mask:
    table = table_under_header(lines[:height], _CELLS.keys(), width)
    table.refuse_others(_CELLS.keys(), "a rawvf board")
    if len(table.rows) < height or any(
        set(line.bare) <= _CELLS.keys() for line in lines[height:][:1]
    ):
        raise InputError(f"the board does not have the {height} rows that the header says")
    return table.codes(_CELLS).view(np.bool_)


class _Events:
    """Yields what the buttons did, and keeps what the other lines say of the game."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.endings: list[set[str]] = []
        self.opened: set[str] = set()  # As the file writes the cells.

    def __iter__(self) -> Iterator[MouseEvent]:
        for line in self._lines:
            text = line.bare
            if click := _CLICK.match(text):
                yield click[1], int(click[2]), int(click[3])
                continue
            event = _OTHER_EVENT.match(text.lower())
            assert event is not None
            word, rest = event.groups()
            if word == "mt":
                yield "mt", 0, 0
            elif word in _NUMBERS:
                if not self.endings:  # A game may uncover the board once it is over.
                    self.opened.add(rest)
            elif word in _ENDINGS:
                self.endings.append(_ENDINGS[word])
            elif word not in _HARMLESS and not word.startswith(("#", "//")):
                raise InputError(f"line {line.number}: {_fault_in(text, word)}")


def _fault_in(text: str, word: str) -> str:
    if word in _ANOTHER_GAME:
        return "a second game or board starts here, which is not supported: give each its own file"
    if _ACTION.match(text):
        return "this click has no (x y) in pixels"
    return f"the event {text[:30]!r} is not supported"


def _settings(keys: dict[str, str]) -> Settings:
    for cheat in _CHEATS:
        if keys.get(cheat.lower()) == "on":
            raise InputError(f"a replay with `{cheat}: on` has other rules, and is not supported")
    if (pixels := number_in(keys.get("squaresize", _USUAL_PIXELS), "SquareSize")) == 0:
        raise InputError("SquareSize must be at least 1")
    return Settings(
        cell_pixels=pixels,
        question_marks="on" in (keys.get("marks"), keys.get("questionmarks")),
        left_chords=keys.get("superclick") == "on",
        sweeps_flags=keys.get("program", "").startswith("llamasweeper"),
    )


def read(content: Content, choices: Choices) -> Reading:
    lines = [line for line in content.lines if line.bare]
    keys, first_row = _header(lines)
    if not {"width", "height"} <= keys.keys():
        raise InputError("a rawvf replay needs the lines Width:, Height: and Board:")
    width, height = number_in(keys["width"], "Width"), number_in(keys["height"], "Height")
    check_size(width, height, MAX_CELLS)
    mines = _mines(lines[first_row:], width, height)
    if "mines" in keys and number_in(keys["mines"], "Mines") != mines.sum():
        raise InputError(f"the header says {keys['mines']} mines, but the board has {mines.sum()}")
    events = _Events(lines[first_row + height :])
    replay = game, _ = replayed(mines, events, _settings(keys))
    if game.status == "lost" and number_in(keys.get("lives", "1"), "Lives") > 1:
        raise InputError("a game that goes on after a mine, with more `Lives`, is not supported")
    if keys.get("status") in _ENDINGS:
        check_ending(replay, _ENDINGS[keys["status"]])
    for stated in events.endings:
        check_ending(replay, stated)
    if len(events.opened) > (ours := np.count_nonzero(~np.isin(game.cells, (HIDDEN, FLAG)))):
        raise InputError(
            f"the replay shows {len(events.opened):,} open cells, but its moves open {ours:,}: "
            "it is damaged, or its rules are not supported"
        )
    return reading_of(game)


FORMAT = Format("rawvf", Medium.TEXT, recognises, read)
