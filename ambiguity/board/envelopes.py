"""Envelopes, with their border and corner cells as the paper defines them."""

from collections.abc import Collection, Iterable, Set

from ambiguity.board.cells import (
    Cell,
    Size,
    box_around,
    cells_of,
    dilate,
    mask_of,
    moved,
    neighbours,
)


def envelope_on_board(hidden: Collection[Cell], size: Size) -> frozenset[Cell]:
    """Return the hidden cells and their neighbours."""
    if len(hidden) < 100:
        return frozenset(hidden).union(*(neighbours(cell, size) for cell in hidden))
    rows, columns = box_around(hidden, 1, size)
    box_size = (rows.stop - rows.start, columns.stop - columns.start)
    ring = dilate(mask := mask_of(moved(hidden, -rows.start, -columns.start), box_size)) & ~mask
    return frozenset(hidden).union(moved(cells_of(ring), rows.start, columns.start))


def border_of(envelope: Set[Cell], suspects: Iterable[Cell] | None = None) -> frozenset[Cell]:
    """Return the cells with fewer than eight neighbours in the envelope.

    `suspects` saves time, if it is known to hold them all.
    """
    cells = envelope if suspects is None else suspects
    return frozenset(c for c in cells if any(near not in envelope for near in neighbours(c)))


def corners_of(envelope: Set[Cell], border: Iterable[Cell]) -> frozenset[Cell]:
    """Return the border cells with at least two orthogonal neighbours outside the envelope."""
    return frozenset(
        (r, c)
        for r, c in border
        if sum(near not in envelope for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))
        > 1
    )
