"""A player for `ambiguity autoplay --player examples/bot.py:play`."""

import numpy as np

import ambiguity


def play(state: ambiguity.State) -> tuple[int, int]:
    """Click the cell that is least likely to be a mine."""
    chances = ambiguity.odds(state).probabilities  # NaN on open cells.
    return divmod(int(np.nanargmin(chances)), state.width)
