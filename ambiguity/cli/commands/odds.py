"""`ambiguity odds`."""

from functools import partial
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, present
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, one_source, reads_boards
from ambiguity.inference.probabilities import MAX_MEMORY_MB, odds
from ambiguity.render.views import of_odds
from ambiguity.reports.odds import as_json as json_of
from ambiguity.reports.odds import lines, row


@reads_boards(*STATE_OPTIONS, "density")
def command(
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
    result = odds(
        load.state(source),
        timeout=timeout,
        density=load.density,
        exact=exact,
        max_memory_mb=max_memory,
    )
    report = Report(
        row(result),
        partial(json_of, result),
        partial(of_odds, result),
        partial(lines, result),
    )
    return present(report, source.name, as_json, picture)
