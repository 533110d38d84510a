"""`explain` and `solve`: the steps of logic to one cell, or through a whole layout."""

from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, answer_each, present
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, Source, one_source, reads_boards
from ambiguity.game.solution import Solution, solve
from ambiguity.reasons.explanation import explain
from ambiguity.render.views import of_explanation, of_solution, of_steps
from ambiguity.reports import explanation, solution


@reads_boards(*STATE_OPTIONS)
def explain_command(
    load: Loader,
    input: o.Input,
    cell: Annotated[str | None, Option(metavar="R,C", help="By default, the easiest move.")] = None,
    every: Annotated[bool, Option("--all", help="Go through every cell that is settled.")] = False,
    timeout: o.Timeout = None,
    picture: o.Picture = None,
    as_json: o.Json = False,
) -> int:
    """Show the steps that settle a cell, or two layouts that differ on it.

    Example: ambiguity explain board.mine --cell 2,3
    """
    source = one_source(input)
    state = load.state(source)
    result = explain(state, o.cell_from(cell, "--cell"), all=every, timeout=timeout)
    forms = explanation.row, explanation.as_json, explanation.lines
    report = Report(result, *forms, of_explanation, picture=of_steps)
    return present(report, source.name, as_json, picture)


@reads_boards("start")
def solve_command(
    load: Loader,
    inputs: o.Inputs,
    no_total: o.NoTotal = False,
    moves: Annotated[bool, Option("--moves", help="List the moves, and the difficulty.")] = False,
    timeout: o.Timeout = None,
    picture: o.Picture = None,
    as_json: o.Json = False,
) -> int:
    """Play a layout perfectly, and say whether it needs a guess.

    Example: ambiguity solve layout.mbf --start 3,3 --moves
    """

    def answer(source: Source) -> Report[Solution]:
        layout, starts = load.layout(source, several_starts=True), load.starts() or None
        result = solve(layout, start=starts, use_total=not no_total, moves=moves, timeout=timeout)
        return Report(result, solution.row, solution.as_json, solution.lines, of_solution)

    return answer_each(inputs, load, answer, as_json, picture)
