"""`ambiguity guess`."""

from functools import partial
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, present
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, one_source, reads_boards
from ambiguity.guessing.endgame.exact_guess import MAX_LAYOUTS, best_guess
from ambiguity.render.views import of_guess
from ambiguity.reports import guess


@reads_boards(*STATE_OPTIONS, "density")
def command(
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
    report = Report(
        guess.row(result),
        partial(guess.as_json, result),
        partial(of_guess, result),
        partial(guess.lines, result, load.density),
    )
    return present(report, source.name, as_json, picture)
