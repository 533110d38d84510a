"""rawvf, the replay as text: `Key: value` lines, the layout, and a line for each event."""

import re
from collections.abc import Sequence

import numpy as np

from ambiguity.board.state import check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Reading
from ambiguity.formats.record import MAX_CELLS
from ambiguity.formats.replays.mouse import Replay, unlike_its_file
from ambiguity.formats.text import Content, Line, number_in
from ambiguity.formats.typed.rows import codes_under_header
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError

_MAX_HEADER_LINES = 200
_USUAL_PIXELS = "16"
_CELLS = {"0": 0, "*": 1}
_ACTION = re.compile(r"-?[\d.]+ +(lc|lr|rc|rr|mc|mr|sc|mt)\b")
# The column and row before the pixels are optional, and programs disagree on where they start.
_CLICK = re.compile(r"-?[\d.]+ +(lc|lr|rc|rr|mc|mr|sc) [-\d ]*\((-?\d{1,9}) +(-?\d{1,9})\)")
_TIME = re.compile(r"^-?[\d.]+(?: +|$)")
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


def _fault_in(text: str, word: str) -> str:
    if word in _ANOTHER_GAME:
        return "a second game or board starts here, which is not supported: give each its own file"
    if _ACTION.match(text):
        return "this click has no (x y) in pixels"
    return f"the event {text[:30]!r} is not supported"


def _new_game(keys: dict[str, str], mines: Mask) -> Replay:
    if "mines" in keys and number_in(keys["mines"], "Mines") != mines.sum():
        raise InputError(f"the header says {keys['mines']} mines, but the board has {mines.sum()}")
    for cheat in _CHEATS:
        if keys.get(cheat.lower()) == "on":
            raise InputError(f"a replay with `{cheat}: on` has other rules, and is not supported")
    if (pixels := number_in(keys.get("squaresize", _USUAL_PIXELS), "SquareSize")) == 0:
        raise InputError("SquareSize must be at least 1")
    return Replay(
        mines,
        pixels,
        question_marks="on" in (keys.get("marks"), keys.get("questionmarks")),
        left_chords=keys.get("superclick") == "on",
        sweeps_flags=keys.get("program", "").startswith("llamasweeper"),
    )


def _follow(replay: Replay, events: Sequence[Line]) -> tuple[list[set[str]], int]:
    """Play the clicks. Return what other lines say: how the game ends, and how many cells open."""
    endings, opened = list[set[str]](), set()
    for line in events:
        if click := _CLICK.match(line.bare):
            replay.follow(click[1], int(click[2]), int(click[3]))
            continue
        word, _, rest = _TIME.sub("", line.bare.lower()).expandtabs().partition(" ")
        if word == "mt":
            replay.follow(word, 0, 0)
        elif word in _NUMBERS:
            if not endings:  # A game may uncover the board once it is over.
                opened.add(rest.lstrip())
        elif word in _ENDINGS:
            endings.append(_ENDINGS[word])
        elif word not in _HARMLESS and not word.startswith(("#", "//")):
            raise InputError(f"line {line.number}: {_fault_in(line.bare, word)}")
    return endings, len(opened)


def read(content: Content, choices: Choices) -> Reading:
    lines = [line for line in content.lines if line.bare]
    keys, first_row = _header(lines)
    if not {"width", "height"} <= keys.keys():
        raise InputError("a rawvf replay needs the lines Width:, Height: and Board:")
    width, height = number_in(keys["width"], "Width"), number_in(keys["height"], "Height")
    check_size(width, height, MAX_CELLS)
    rows, events = lines[first_row : first_row + height], lines[first_row + height :]
    if events and set(events[0].bare) <= _CELLS.keys():
        raise InputError(f"the board has more than the {height} rows that the header says")
    mines = codes_under_header(rows, _CELLS, width, height, "a rawvf board").view(np.bool_)
    replay = _new_game(keys, mines)
    endings, shown = _follow(replay, events)
    if replay.game.status == "lost" and number_in(keys.get("lives", "1"), "Lives") > 1:
        raise InputError("a game that goes on after a mine, with more `Lives`, is not supported")
    if keys.get("status") in _ENDINGS:
        endings.insert(0, _ENDINGS[keys["status"]])
    reading = replay.reading(*endings)
    if shown > (opened := np.count_nonzero(replay.game.opened_by)):
        raise unlike_its_file(f"shows {shown:,} open cells, but its moves open {opened:,}")
    return reading
