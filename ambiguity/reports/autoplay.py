"""Win rates, and the difference between two players."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from ambiguity.board.cells import cell_text
from ambiguity.guessing.autoplay.win_rates import Autoplay
from ambiguity.reports.words import attributes, counted
from ambiguity.support.errors import Remedy

SAME_START = Remedy("give both one first click", "start", "R,C")

_FIRST_CLICKS = {
    "safe": "a safe first click",
    "opening": "an opening at the first click",
    "any": "an unprotected first click",
}


def as_json(result: Autoplay) -> dict[str, Any]:
    return {
        **attributes(result, ("games", "wins", "win_rate", "interval")),
        "players": [asdict(score) for score in result.players],
        **attributes(result, ("difference", "difference_interval", "same_layouts")),
        **attributes(result, ("width", "height", "total", "first_click", "start", "seed")),
    }


def _difference(result: Autoplay) -> Iterator[str]:
    if result.difference is None or result.difference_interval is None:
        return
    first, second = (score.name for score in result.players)
    low, high = result.difference_interval
    yield (
        f"{first} minus {second}, game by game: {100 * result.difference:+.2f} points "
        f"(95% interval {100 * low:+.2f} to {100 * high:+.2f})."
    )
    if low <= 0 <= high:
        yield "These games do not show which is stronger."
    else:
        yield f"{first if low > 0 else second} is stronger, at 95% confidence."


def lines(result: Autoplay) -> Iterator[str]:
    start = "" if result.start is None else f" on {cell_text(result.start)}"
    yield (
        f"{counted(result.games, 'game')} of {result.width}x{result.height} with "
        f"{counted(result.total, 'mine')} and {_FIRST_CLICKS[result.first_click]}{start}; "
        f"seed {result.seed}."
    )
    for score in result.players:
        low, high = score.interval
        yield (
            f"{score.name} won {score.wins:,}: {score.win_rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%})."
        )
        if score.avoidable_losses is not None and score.wins < result.games:
            yield (
                f"Of its losses, logic could have avoided {score.avoidable_losses:,}, and "
                f"{score.forced_losses:,} came from forced guesses."
            )
    yield from _difference(result)


def loose_pairing(result: Autoplay) -> str | None:
    """Say so if the players' first clicks gave them different layouts. `SAME_START` mends it."""
    if result.same_layouts in (None, result.games):
        return None
    return (
        f"the players' first clicks gave them the same layout in {result.same_layouts:,} of "
        f"{counted(result.games, 'game')}, so the interval is valid but wider than it need be"
    )
