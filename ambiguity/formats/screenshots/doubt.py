"""A screenshot's best reading, and the questions that stand between it and an answer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.state import FLAG, State
from ambiguity.formats import grid
from ambiguity.formats.reading import with_game_total
from ambiguity.support.errors import InputError, Remedy

DOUBT = "~"
"""No reader takes this for a cell, so a grid with it cannot be used before it is corrected."""

SIDES: dict[str, tuple[int | slice, ...]] = {
    "top": np.s_[0, :],
    "right": np.s_[:, -1],
    "bottom": np.s_[-1, :],
    "left": np.s_[:, 0],
}
"""The index of each side's cells. Clockwise, which is the order that np.rot90 brings to the top."""

Box = tuple[int, int, int, int]


class DoubtfulReading(InputError):
    """A board was found in a screenshot, but some of it is in doubt.

    - `state` is the best reading. Each of its flags is a mark, as a clue may yet be corrected.
    - `doubtful` lists the cells to look at, in reading order.
    - `looks` has the same cells in groups that look alike, so one answer serves a whole group.
      `state` has the same guess for all the cells of a group.
    - `edges` names the sides at which the board may go on: top, right, bottom or left. Answer
      these first, by reading again with `edges` set to "whole", or to the sides at which it does
      go on, such as "top,left". That reading may have other cells and other coordinates.
    - `mines_left` is the total less the flags, by the game's counter. So the total of a corrected
      board is `mines_left` plus its flags. It is None if the total is unknown.
    - `box` is the left, top, right and bottom of `state` in the picture, in pixels.
    """

    def __init__(
        self,
        *args: object,
        state: State,
        box: Box,
        looks: Sequence[Sequence[Cell]] = (),
        edges: Sequence[str] = (),
        remedies: Sequence[Remedy] = (),
    ) -> None:
        super().__init__(*args, remedies=remedies)
        self.state, self.box, self.edges = state, box, tuple(edges)
        flags = int(np.count_nonzero(state.cells == FLAG))
        self.mines_left = None if state.total is None else state.total - flags
        self.looks = tuple(map(tuple, looks))
        self.doubtful = tuple(sorted(cell for look in looks for cell in look))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), state=self.state, box=self.box), self.args, self.__dict__

    @property
    def grid(self) -> str:
        """The best reading as text, with ~ for each doubtful cell and along each doubtful edge."""
        header, *lines = str(grid.write(with_game_total(self.state, None)).content).splitlines()
        rows = np.array([list(line) for line in lines])
        for place in (*self.doubtful, *(SIDES[side] for side in self.edges)):
            rows[place] = DOUBT
        # A total would go stale as soon as a ~ became a flag.
        has_count = self.mines_left is not None and self.mines_left >= 0  # Text has no minus.
        counter = [f"Mines left: {self.mines_left}"] if has_count else []
        return "\n".join([header, *map("".join, rows), *counter]) + "\n"
