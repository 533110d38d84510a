"""Islands, their mine graphs, and the linear-time algorithm of the paper's section 4.3."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from ambiguity.board.cells import Cell, CellSet, boxed_groups, cells_of, dilate, moved, valid_cell
from ambiguity.board.layout import Layout, cascade, valid_layout
from ambiguity.game.perfect_play import needs_guess, play_out
from ambiguity.support.arguments import list_of
from ambiguity.support.errors import whole_number

BOX = 100
_REACH = 3


@dataclass(frozen=True)
class PaperRun:
    """The answer of `paper_algorithm`."""

    gave_up_at: int | None
    """The step, as the paper numbers them: 1 for the first click, 4 for the islands."""
    reason: str | None
    """"mine", "large-island" or "inference"."""
    islands: int
    largest_island: int
    """The longest side of an island's box."""
    hidden: Set[Cell] = field(repr=False)
    """The cells that were neither opened nor flagged."""

    @property
    def solved(self) -> bool:
        return self.gave_up_at is None


def islands(layout: Layout) -> list[frozenset[Cell]]:
    """Return the connected groups of cells that show no zero after the corner's cascade."""
    mines = valid_layout(layout).mask
    labels, boxes = boxed_groups(~cascade(mines, (0, 0)) | dilate(mines))
    return [
        frozenset(moved(cells_of(labels[box] == number), box[0].start, box[1].start))
        for number, box in enumerate(boxes, start=1)
    ]


def mine_graph(layout: Layout, cells: Iterable[Cell] | None = None) -> Any:
    """Return Lemma 13's `networkx.Graph` of the mines among `cells`, or of all mines.

    Two mines are adjacent if they are at most three steps apart.
    """
    import networkx

    mask = valid_layout(layout).mask
    if cells is None:
        listed = cells_of(mask)
    else:
        given = list_of(cells, "cells", "(row, column) pairs")
        listed = [valid_cell(cell, "a cell", mask.shape) for cell in given]
    graph: Any = networkx.Graph()
    graph.add_nodes_from(cell for cell in sorted(listed) if mask[cell])
    steps = [(r, c) for r, c in product(range(-_REACH, _REACH + 1), repeat=2) if (r, c) > (0, 0)]
    graph.add_edges_from([(m, near) for m in graph for near in moved(steps, *m) if near in graph])
    return graph


def paper_algorithm(layout: Layout, *, box: int = BOX) -> PaperRun:
    """Click the corner, cascade, find the islands, and infer on each if all fit `box`.

    >>> paper_algorithm(Layout([[0, 0, 0], [0, 0, 0], [0, 0, 1]])).solved
    True
    """
    mines = valid_layout(layout).mask
    whole_number(box, "the box", 1)
    if mines[0, 0]:
        return PaperRun(1, "mine", 0, 0, CellSet(np.ones_like(mines)))
    opened = cascade(mines, (0, 0))
    _, boxes = boxed_groups(~opened | dilate(mines))
    largest = max((side.stop - side.start for sides in boxes for side in sides), default=0)
    if largest > box:
        return PaperRun(4, "large-island", len(boxes), largest, CellSet(~opened))
    # No clue touches two islands, so one call of perfect play infers on each by itself.
    core = play_out(mines, ~opened)
    step, reason = (4, "inference") if needs_guess(mines, core) else (None, None)
    return PaperRun(step, reason, len(boxes), largest, CellSet(core))
