"""`ambiguity review`."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, answer_each
from ambiguity.cli.inputs import Loader, Source, reads_boards
from ambiguity.formats.record import Record
from ambiguity.guessing.advice.comparison import Effort
from ambiguity.guessing.review.games import LOST_SYMBOLS, review, source_in
from ambiguity.inference.probabilities import MAX_MEMORY_MB
from ambiguity.render.guess_views import of_review
from ambiguity.reports.review import as_json as json_of
from ambiguity.reports.review import details, row, summary, tags


@reads_boards("total", "no_total", "density", "move")
def command(
    load: Loader,
    inputs: o.Inputs,
    cell: Annotated[
        str | None, Option(metavar="R,C", help="The fatal click, if a board does not show it.")
    ] = None,
    effort: Annotated[Effort, Option(help="That of the advice.")] = "normal",
    max_memory: Annotated[
        int, Option(metavar="MB", help="Leave out chances that need more.")
    ] = MAX_MEMORY_MB,
    timeout: o.Timeout = None,
    picture: o.Picture = None,
    as_json: o.Json = False,
) -> int:
    """Say whether a loss was avoidable, and which guesses were needless.

    For several games, it also sums up which kinds of step were missed.

    Example: ambiguity review game.avf --picture loss.svg
    """
    fatal_click = o.cell_from(cell, "--cell")
    if load.dialect is None:
        usual = [f"{symbol}={meaning}" for symbol, meaning in LOST_SYMBOLS.items()]
        load = replace(load, symbols=[*usual, *(load.symbols or ())])

    def answer(source: Source) -> Report:
        game = source_in(load.reading(source, wants_layout=False))
        if isinstance(game, Record) and load.move is not None:
            game = replace(game, moves=game.first_moves(load.move))
        result = review(
            game,
            timeout=timeout,
            total=load.total,
            use_total=not load.no_total,
            cell=fatal_click,
            effort=effort,
            density=load.density,
            max_memory_mb=max_memory,
        )
        return Report(
            row(result),
            partial(json_of, result),
            partial(of_review, result),
            partial(details, result),
            headline=result.summary,
            tags=partial(tags, result),
        )

    return answer_each(inputs, load, answer, as_json, picture, summary)
