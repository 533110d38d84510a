"""What to show of a board, apart from how: the terminal and pictures both draw scenes."""

from dataclasses import dataclass, field, replace
from enum import Enum

import numpy as np

from ambiguity.board.cells import Box, Cell, Codes
from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE
from ambiguity.support.arrays import Array, Mask, Size


class Look(Enum):
    """A way to draw a cell: its character, its words in a key, and its colour.

    The colours are tints of Okabe and Ito's palette, and no two looks differ in colour alone.
    """

    HIDDEN = ("?", "hidden", "#c4c4c4")
    UNDETERMINED = ("?", "undetermined", "#c4c4c4")
    FORCED = ("!", "logic cannot settle it", "#f8f3b5")
    UNAVOIDABLE = ("%", "unavoidable guess", "#f0e442")
    UNRESOLVED = ("~", "unresolved", "#8f8f8f")
    SAFE = ("S", "safe", "#8ecdf1")
    CERTAIN_MINE = ("M", "certain mine", "#f0a070")
    HIDDEN_MINE = ("*", "mine", "#c4c4c4")
    HIDDEN_EMPTY = ("o", "empty", "#c4c4c4")
    FLAG = ("F", "flag", "#e2e2e2")
    MARK = ("P", "flag, not proved", "#c4c4c4")
    WRONG_FLAG = ("W", "wrong flag", "#8ecdf1")
    SHOWN_MINE = ("*", "mine", "#ffffff")
    EXPLODED = ("X", "exploded mine", "#d55e00")
    BLANK = (".", "no mine", "#ffffff")

    def __init__(self, symbol: str, meaning: str, colour: str) -> None:
        self.symbol, self.meaning, self.colour = symbol, meaning, colour


class Outline(Enum):
    """A way to single cells out: its brackets in text, and its colour in pictures."""

    MAIN = ("[]", "#0072b2")
    CONTRAST = ("{}", "#d55e00")
    ASKED = ("()", "#009e73")

    def __init__(self, brackets: str, colour: str) -> None:
        self.brackets, self.colour = brackets, colour


_OF_CODE = {
    HIDDEN: Look.HIDDEN,
    FLAG: Look.FLAG,
    MARK: Look.MARK,
    SHOWN_MINE: Look.SHOWN_MINE,
    EXPLODED: Look.EXPLODED,
}
ENVELOPE_COLOUR = "#ecd0e0"


@dataclass(frozen=True)
class Panel:
    cells: Codes
    title: str = ""
    looks: dict[Look, Mask] = field(default_factory=dict)  # Later ones win.
    # The cells of each outline, and what it means. Later ones win here too.
    outlines: dict[Outline, tuple[Mask, str]] = field(default_factory=dict)
    shaded: Mask | None = None
    chances: Array | None = None
    focus: Mask | None = None  # What a cropped view should keep.
    walls: tuple[bool, bool] = (False, False)
    # Chances of single cells. A terminal has no room for them inside an outline.
    pictured_chances: dict[Cell, float] = field(default_factory=dict)
    shade_covers: tuple[Look, ...] = (Look.FLAG, Look.BLANK)  # Beside clues.

    def outline_at(self, cell: Cell) -> Outline | None:
        around = (outline for outline, (mask, _) in reversed(self.outlines.items()) if mask[cell])
        return next(around, None)

    def is_shaded(self, cell: Cell) -> bool:
        """Say whether the shade shows on a cell. Most looks keep a colour of their own."""
        if self.shaded is None or not self.shaded[cell]:
            return False
        look = self.look_at(cell)
        return isinstance(look, int) or look in self.shade_covers

    def look_at(self, cell: Cell) -> Look | int | float:
        """Return a cell's look, its clue, or its chance of a mine."""
        for look, mask in reversed(self.looks.items()):
            if mask[cell]:
                return look
        code = int(self.cells[cell])
        if code == HIDDEN and self.chances is not None:
            return float(self.chances[cell])
        return code if code < BLANK else _OF_CODE.get(code, Look.BLANK)

    def window(self, most: Size) -> Box:
        """Return the whole board if it fits, or else a part around the focus."""
        size = self.cells.shape
        rows, columns = np.nonzero(self.cells == HIDDEN if self.focus is None else self.focus)
        spans = []
        for lines, length, room in zip((rows, columns), size, most, strict=True):
            first, last = (int(lines.min()), int(lines.max())) if len(lines) else (0, 0)
            if last - first >= room:
                first = last = int(lines[0])
            elif length > room:
                room = min(room, max(last - first + 9, 16))
            begin = max(min((first + last + 1 - room) // 2, length - room), 0)
            spans.append(slice(begin, min(begin + room, length)))
        return spans[0], spans[1]

    def heading(self, window: Box) -> str:
        """Return the title, and what part of the board a window shows unless it shows all."""
        if self.cells[window].shape == self.cells.shape:
            return self.title
        rows, columns = window
        part = (
            f"rows {rows.start}-{rows.stop - 1}, columns {columns.start}-{columns.stop - 1} "
            f"of {self.cells.shape[1]}x{self.cells.shape[0]}"
        )
        return f"{self.title}, {part}" if self.title else part


@dataclass(frozen=True)
class Scene:
    panels: tuple[Panel, ...]
    title: str = ""
    numbered: bool = True
    per_row: int = 4
    shade_means: str = "envelope"
    legend: bool = True

    def without_titles(self) -> "Scene":
        panels = tuple(replace(panel, title="") for panel in self.panels)
        return replace(self, title="", panels=panels)

    def meaning_of(self, outline: Outline) -> str:
        return next(p.outlines[outline][1] for p in self.panels if outline in p.outlines)


def percent(chance: float) -> str:
    """Write the chance of an undetermined cell, so that it never reads as certain."""
    rounded = round(100 * chance)
    return {0: "<1", 100: ">99"}.get(rounded, str(rounded))


def heat(chance: float) -> tuple[str, str]:
    """Return a background that darkens as the chance grows, and a colour for text on it."""
    stops = np.array([(255, 247, 188), (254, 196, 79), (217, 95, 14), (102, 37, 6)])
    channels = (round(np.interp(chance, np.linspace(0, 1, 4), stop)) for stop in stops.T)
    return "#{:02x}{:02x}{:02x}".format(*channels), "#ffffff" if chance > 0.6 else "#000000"
