"""Boards that need no guess."""

from collections.abc import Sequence
from typing import Any

from ambiguity.game.generation import Generated
from ambiguity.reports.words import attributes

_KEYS = ("mines", "start", "method", "seed", "difficulty")


def as_json(boards: Sequence[Generated]) -> dict[str, Any]:
    """Describe boards of one size."""
    listed = [attributes(board, _KEYS) for board in boards]
    return {**attributes(boards[0].layout, ("width", "height", "total")), "boards": listed}
