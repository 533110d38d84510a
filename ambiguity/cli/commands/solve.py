"""`ambiguity solve`."""

from functools import partial
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, answer_each
from ambiguity.cli.inputs import Loader, Source, reads_boards
from ambiguity.game.solution import solve
from ambiguity.render.views import of_solution
from ambiguity.reports import solution


@reads_boards("start")
def command(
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

    def answer(source: Source) -> Report:
        layout = load.layout(source, several_starts=True)
        result = solve(
            layout,
            start=load.starts() or None,
            use_total=not no_total,
            moves=moves,
            timeout=timeout,
        )
        return Report(
            solution.row(result),
            partial(solution.as_json, result),
            partial(of_solution, result),
            partial(solution.lines, result),
        )

    return answer_each(inputs, load, answer, as_json, picture)
