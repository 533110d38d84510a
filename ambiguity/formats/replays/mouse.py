"""Turn the presses and releases of a mouse into moves, by the rules of the Windows game."""

from collections.abc import Iterable, Set
from enum import Enum, auto
from typing import NamedTuple

from ambiguity.board.cells import Cell
from ambiguity.board.state import BLANK, FLAG, check_size
from ambiguity.formats.reading import Note, Reading
from ambiguity.formats.record import MAX_CELLS, Recorder, check_length
from ambiguity.formats.text import counted
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError, Remedy

_ENDINGS = {"won": "won", "lost": "lost", "playing": "unfinished"}

MouseEvent = tuple[str, int, int]
"""What a button did, in rawvf's words (`lc` is left click, `lr` left release), and its x and y."""


class Settings(NamedTuple):
    cell_pixels: int
    question_marks: bool = False  # A second right click leaves one, and only a third clears it.
    left_chords: bool = False  # A left click on a clue is a chord.
    sweeps_flags: bool = False  # A cascade opens flagged cells too.


class _Left(Enum):
    UP = auto()
    DOWN = auto()
    SHIFTED = auto()  # Down with the shift key, which makes a chord.
    SPENT = auto()  # Still down after a chord, so that its release does nothing.


class _Mouse:
    def __init__(self, game: Recorder, settings: Settings) -> None:
        self._game, self._settings = game, settings
        self._question_marks = settings.question_marks
        self._questioned: set[Cell] = set()
        self._left = _Left.UP
        self._right_is_down = self._middle_is_down = False

    def _mark(self, cell: Cell) -> None:
        if cell in self._questioned:
            self._questioned.remove(cell)
            return
        if self._question_marks and self._game.cells.item(cell) == FLAG:
            self._questioned.add(cell)
        self._game.toggle_flag(cell)

    def _release_left(self, cell: Cell | None) -> None:
        left, self._left = self._left, _Left.UP
        if cell is None or left is _Left.UP:
            return
        on_clue = self._settings.left_chords and self._game.cells.item(cell) < BLANK
        if self._right_is_down or left is _Left.SHIFTED or (on_clue and left is _Left.DOWN):
            self._game.chord(cell)
        elif left is _Left.DOWN:
            self._game.open(cell)

    def _press_right(self, cell: Cell | None) -> None:
        if cell is not None and self._left is _Left.UP and not self._right_is_down:
            self._mark(cell)
        self._right_is_down = True

    def _release_right(self, cell: Cell | None) -> None:
        if self._right_is_down and self._left is not _Left.UP:
            self._left = _Left.SPENT
            if cell is not None:
                self._game.chord(cell)
        self._right_is_down = False

    def _spelled_out(self, name: str) -> str:
        """evf may name only the button, which then changes from up to down or back."""
        is_down = {
            "l": self._left is not _Left.UP,
            "r": self._right_is_down,
            "m": self._middle_is_down,
        }
        return name + ("r" if is_down[name] else "c")

    def handle(self, name: str, cell: Cell | None) -> None:
        """Follow an event on `cell`, which is None off the board."""
        match name if len(name) > 1 else self._spelled_out(name):
            case "lc":
                self._left = _Left.DOWN
            case "sc":
                self._left = _Left.SHIFTED
            case "cc":
                self._left, self._right_is_down = _Left.DOWN, True
            case "lr":
                self._release_left(cell)
            case "rc":
                self._press_right(cell)
            case "rr":
                self._release_right(cell)
            case "mc":
                self._middle_is_down = True
            case "mr":
                self._middle_is_down = False
                if cell is not None:
                    self._game.chord(cell)
            case "pf" if cell is not None:  # A flag from before the first click.
                self._game.toggle_flag(cell)
            case "mt":
                self._question_marks = not self._question_marks


class Replayed(NamedTuple):
    game: Recorder
    goes_on: bool  # Whether the left button is pressed again after the game's end.


def replayed(mines: Mask, events: Iterable[MouseEvent], settings: Settings) -> Replayed:
    height, width = mines.shape
    check_size(width, height, MAX_CELLS)
    game = Recorder(mines, settings.sweeps_flags)
    mouse = _Mouse(game, settings)
    has_pressed = goes_on = False
    for name, x, y in events:
        if game.status != "playing":
            goes_on = goes_on or name == "lc"
            continue
        row, column = y // settings.cell_pixels, x // settings.cell_pixels
        cell = (row, column) if 0 <= row < height and 0 <= column < width else None
        if name == "lr" and not has_pressed:
            mouse.handle("lc", cell)  # Some games record nothing before the first release.
        has_pressed = has_pressed or name in ("lc", "lr", "sc", "cc", "l")
        mouse.handle(name, cell)
        check_length(game)
    return Replayed(game, goes_on)


def check_ending(replay: Replayed, stated: Set[str]) -> None:
    """Refuse a game that ends otherwise than its file says, which allows the `stated` statuses."""
    status = replay.game.status
    if status not in stated:
        says = " or ".join(word for allowed, word in _ENDINGS.items() if allowed in stated)
        fault = f"says that the game was {says}, but its moves leave it {_ENDINGS[status]}"
    elif status == "lost" and replay.goes_on:
        fault = "goes on after its moves open a mine"
    else:
        return
    raise InputError(f"the replay {fault}: it is damaged, or its rules are not supported")


def reading_of(game: Recorder) -> Reading:
    record = game.record()
    remedy = Remedy("pick a position", "move", "N")
    note = Note(f"the replay has {counted(len(record.moves), 'move')}", remedy)
    return Reading(layout=record.layout, notes=(note,), record=record)
