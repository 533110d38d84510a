"""`ambiguity autoplay`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Option

from ambiguity.board.layout import game_size
from ambiguity.cli import options as o
from ambiguity.cli.output import as_typed, note, progress_bar, say, say_json
from ambiguity.guessing.advice.choosing import Effort
from ambiguity.guessing.autoplay.players import BUILT_IN
from ambiguity.guessing.autoplay.series import Rule
from ambiguity.guessing.autoplay.win_rates import GAMES, autoplay
from ambiguity.reports import autoplay as report
from ambiguity.support.errors import with_remedies

_PLAYER = f"{', '.join(BUILT_IN)}, module:function or file.py:function. Give two to compare them."
_STDOUT, _STDERR = 1, 2


@contextmanager
def _prints_as_notes() -> Iterator[None]:
    """Keep what a player prints out of the JSON. Workers inherit the file descriptor."""
    saved = os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, _STDOUT)
        os.close(saved)


def command(
    size: o.GameSize,
    games: Annotated[int, Option(metavar="N", help="Games for each player.")] = GAMES,
    player: Annotated[list[str] | None, Option(metavar="NAME", help=_PLAYER)] = None,
    effort: Annotated[
        Effort | None, Option(help="That of the built-in player; normal by default.")
    ] = None,
    first_click: Annotated[Rule, Option(help="What the first click is promised.")] = "safe",
    start: Annotated[
        str | None, Option(metavar="R,C", help="Make the first click for the players.")
    ] = None,
    seed: o.FixedSeed = 0,
    record: Annotated[
        Path | None, Option(metavar="F", help="Write each position and its odds as JSON Lines.")
    ] = None,
    only_guesses: Annotated[
        bool, Option("--only-guesses", help="Record only the clicks that were not safe.")
    ] = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    resume: o.Out = None,
    player_version: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="Reuse your function's games that were kept under this word."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Play whole games, and measure how often a player wins.

    Example: ambiguity autoplay expert --player bot.py:choose --player normal
    """
    width, height, total = game_size(size)
    with _prints_as_notes() if as_json else nullcontext(), progress_bar() as progress:
        result = autoplay(
            width=width,
            height=height,
            total=total,
            games=games,
            player=player or None,
            effort=effort,
            first_click=first_click,
            start=o.cell_from(start, "--start"),
            seed=seed,
            record=record,
            only_guesses=only_guesses,
            jobs=jobs,
            scheduler=scheduler,
            resume=resume,
            player_version=player_version or None,
            progress=progress,
        )
    if record is not None:
        note(f"wrote {record}")
    if remark := report.loose_pairing(result):
        note(with_remedies(remark, [report.SAME_START], as_typed))
    if as_json:
        say_json(report.as_json(result))
    else:
        say(*report.lines(result))
