"""Turn the presses and releases of a mouse into moves, by the rules of the Windows game."""

from collections.abc import Set
from dataclasses import dataclass
from enum import Enum, auto

from ambiguity.board.cells import Cell
from ambiguity.board.state import BLANK, FLAG, check_size
from ambiguity.formats.reading import Note, Reading
from ambiguity.formats.record import MAX_CELLS, Recorder, check_length
from ambiguity.formats.text import counted
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError, Remedy

_ENDINGS = {"won": "won", "lost": "lost", "playing": "unfinished"}


class _Left(Enum):
    UP = auto()
    DOWN = auto()
    SHIFTED = auto()  # Down with the shift key, which makes a chord.
    SPENT = auto()  # Still down after a chord, so that its release does nothing.


@dataclass
class Replay:
    """A game that follows a mouse. Its events have rawvf's names: `lc` left click, `lr` release."""

    mines: Mask
    cell_pixels: int
    question_marks: bool = False  # A second right click leaves one, and only a third clears it.
    left_chords: bool = False  # A left click on a clue is a chord.
    sweeps_flags: bool = False  # A cascade opens flagged cells too.

    def __post_init__(self) -> None:
        check_size(self.mines.shape[1], self.mines.shape[0], MAX_CELLS)
        self.game = Recorder(self.mines, self.sweeps_flags)
        self._questioned: set[Cell] = set()
        self._left = _Left.UP
        self._right_is_down = self._middle_is_down = self._has_pressed = False
        self._goes_on = False  # Whether the left button is pressed again after the game's end.

    def _mark(self, cell: Cell) -> None:
        if cell in self._questioned:
            self._questioned.remove(cell)
            return
        if self.question_marks and self.game.cells.item(cell) == FLAG:
            self._questioned.add(cell)
        self.game.toggle_flag(cell)

    def _release_left(self, cell: Cell | None) -> None:
        left, self._left = self._left, _Left.UP
        if cell is None or left is _Left.UP:
            return
        on_clue = self.left_chords and self.game.cells.item(cell) < BLANK
        if self._right_is_down or left is _Left.SHIFTED or (on_clue and left is _Left.DOWN):
            self.game.chord(cell)
        elif left is _Left.DOWN:
            self.game.open(cell)

    def _press_right(self, cell: Cell | None) -> None:
        if cell is not None and self._left is _Left.UP and not self._right_is_down:
            self._mark(cell)
        self._right_is_down = True

    def _release_right(self, cell: Cell | None) -> None:
        if self._right_is_down and self._left is not _Left.UP:
            self._left = _Left.SPENT
            if cell is not None:
                self.game.chord(cell)
        self._right_is_down = False

    def _spelled_out(self, name: str) -> str:
        """evf may name only the button, which then changes from up to down or back."""
        left_is_down = self._left is not _Left.UP
        is_down = {"l": left_is_down, "r": self._right_is_down, "m": self._middle_is_down}
        return name + ("r" if is_down[name] else "c")

    def _handle(self, name: str, cell: Cell | None) -> None:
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
                    self.game.chord(cell)
            case "pf" if cell is not None:  # A flag from before the first click.
                self.game.toggle_flag(cell)
            case "mt":
                self.question_marks = not self.question_marks

    def follow(self, name: str, x: int, y: int) -> None:
        """Follow an event at a place in pixels."""
        if self.game.status != "playing":
            self._goes_on |= name == "lc"
            return
        height, width = self.mines.shape
        row, column = y // self.cell_pixels, x // self.cell_pixels
        cell = (row, column) if 0 <= row < height and 0 <= column < width else None
        if name == "lr" and not self._has_pressed:
            self._left = _Left.DOWN  # Some games record nothing before the first release.
        self._has_pressed |= name in ("lc", "lr", "sc", "cc", "l")
        self._handle(name, cell)
        check_length(self.game)

    def reading(self, *endings: Set[str]) -> Reading:
        """Return the game, unless it ends in a status that one of the file's `endings` lacks."""
        status = self.game.status
        for stated in endings:
            if status not in stated:
                says = " or ".join(word for allowed, word in _ENDINGS.items() if allowed in stated)
                raise unlike_its_file(
                    f"says that the game was {says}, but its moves leave it {_ENDINGS[status]}"
                )
        if endings and status == "lost" and self._goes_on:
            raise unlike_its_file("goes on after its moves open a mine")
        record = self.game.record()
        remedy = Remedy("pick a position", "move", "N")
        note = Note(f"the replay has {counted(len(record.moves), 'move')}", remedy)
        return Reading(layout=record.layout, notes=(note,), record=record)


def unlike_its_file(fault: str) -> InputError:
    return InputError(f"the replay {fault}: it is damaged, or its rules are not supported")
