"""`odds`, `guess`, `advise` and `review`: what a click risks, and which is best."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, answer_each, present
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, Source, one_source, reads_boards
from ambiguity.formats.record import Record
from ambiguity.guessing.advice.advise import advise
from ambiguity.guessing.advice.choosing import Effort
from ambiguity.guessing.endgame.search import MAX_LAYOUTS, best_guess
from ambiguity.guessing.review.games import LOST_SYMBOLS, Review, review, source_in
from ambiguity.inference.probabilities import MAX_MEMORY_MB, odds
from ambiguity.render.views import of_advice, of_guess, of_odds, of_review
from ambiguity.reports import advice
from ambiguity.reports import odds as odds_report
from ambiguity.reports import review as review_report


@reads_boards(*STATE_OPTIONS, "density")
def odds_command(
    load: Loader,
    input: o.Input,
    exact: Annotated[bool, Option("--exact", help="Also count the layouts.")] = False,
    max_memory: o.MaxMemory = MAX_MEMORY_MB,
    timeout: o.Timeout = None,
    picture: o.Picture = None,
    as_json: o.Json = False,
) -> int:
    """Give each cell's exact chance of a mine.

    Example: ambiguity odds board.mine --exact
    """
    source = one_source(input)
    state, density = load.state(source), load.density
    result = odds(state, timeout=timeout, density=density, exact=exact, max_memory_mb=max_memory)
    report = Report(result, odds_report.row, odds_report.as_json, odds_report.lines, of_odds)
    return present(report, source.name, as_json, picture)


@reads_boards(*STATE_OPTIONS, "density")
def guess_command(
    load: Loader,
    input: o.Input,
    max_layouts: Annotated[int, Option(metavar="N", help="Refuse beyond this.")] = MAX_LAYOUTS,
    timeout: o.Timeout = None,
    picture: o.Picture = None,
    as_json: o.Json = False,
) -> int:
    """Find the click with the best chance of winning the whole game.

    Example: ambiguity guess endgame.mine
    """
    source = one_source(input)
    state = load.state(source)
    result = best_guess(state, density=load.density, max_layouts=max_layouts, timeout=timeout)
    lines = partial(advice.guess_lines, density=load.density)
    report = Report(result, advice.guess_row, advice.guess_json, lines, of_guess)
    return present(report, source.name, as_json, picture)


@reads_boards(*STATE_OPTIONS, "density")
def advise_command(
    load: Loader,
    input: o.Input,
    cell: Annotated[str | None, Option(metavar="R,C", help="Compare your own click.")] = None,
    top: Annotated[int, Option(metavar="N", help="List so many candidates.")] = 3,
    effort: Annotated[Effort, Option(help="How hard to search.")] = "normal",
    max_memory: o.MaxMemory = MAX_MEMORY_MB,
    timeout: o.Timeout = None,
    picture: o.Picture = None,
    as_json: o.Json = False,
) -> int:
    """Say where to click, also when you must guess.

    Example: ambiguity advise board.mine --cell 3,4
    """
    source = one_source(input)
    result = advise(
        load.state(source),
        timeout=timeout,
        effort=effort,
        top=top,
        cell=o.cell_from(cell, "--cell"),
        density=load.density,
        max_memory_mb=max_memory,
    )
    lines = partial(advice.lines, density=load.density)
    report = Report(result, advice.row, advice.as_json, lines, of_advice)
    return present(report, source.name, as_json, picture)


@reads_boards("total", "no_total", "density", "move")
def review_command(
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

    def answer(source: Source) -> Report[Review]:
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
        forms = review_report.row, review_report.as_json, review_report.details
        return Report(result, *forms, of_review, headline=result.summary, tags=review_report.tags)

    return answer_each(inputs, load, answer, as_json, picture, review_report.summary)
