"""`ambiguity advise`."""

from functools import partial
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, present
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, one_source, reads_boards
from ambiguity.guessing.advice.advise import advise
from ambiguity.guessing.advice.comparison import Effort
from ambiguity.inference.probabilities import MAX_MEMORY_MB
from ambiguity.render.guess_views import of_advice
from ambiguity.reports import advice


@reads_boards(*STATE_OPTIONS, "density")
def command(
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
    report = Report(
        advice.row(result),
        partial(advice.as_json, result),
        partial(of_advice, result),
        partial(advice.lines, result, load.density),
    )
    return present(report, source.name, as_json, picture)
