"""`ambiguity explain`."""

from functools import partial
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, present
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, one_source, reads_boards
from ambiguity.reasons.explanation import explain
from ambiguity.render.views import of_explanation, of_steps
from ambiguity.reports import explanation


@reads_boards(*STATE_OPTIONS)
def command(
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
    report = Report(
        explanation.row(result),
        partial(explanation.as_json, result),
        partial(of_explanation, result),
        partial(explanation.lines, result),
        picture=partial(of_steps, result),
    )
    return present(report, source.name, as_json, picture)
