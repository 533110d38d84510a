"""`ambiguity patterns` and `ambiguity states`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, NamedTuple

from typer import Option

from ambiguity.census.search import search_patterns, search_states
from ambiguity.cli import options as o
from ambiguity.cli.options import made_by
from ambiguity.cli.output import note_certificate, progress_bar
from ambiguity.cli.shape_lists import ListFiles, MinMines, lists_shapes, present_list
from ambiguity.reports.shape_lists import ListKind, ShapeList
from ambiguity.shapes.patterns import Setting
from ambiguity.shapes.selection import Filters, conditions_of
from ambiguity.shapes.shape import Shape
from ambiguity.support.errors import InputError


class SearchOptions(NamedTuple):
    """The options that are arguments of the library's searches."""

    max_mines: Annotated[int, Option(metavar="K", help="Search up to this many mines.")] = 7
    where: Annotated[Setting, Option(help="The walls nearby.")] = "plane"
    jobs: o.Jobs = 1
    scheduler: o.Scheduler = None
    resume: o.Out = None
    certificate: o.Certificate = None


def _searched(
    find: Callable[..., Iterable[Shape]],
    kind: ListKind,
    search: SearchOptions,
    min_mines: int,
    filters: Filters,
) -> ShapeList:
    if min_mines > max(search.max_mines, 1):
        raise InputError("--max-mines must be no less than --min-mines")
    counts = range(max(min_mines, 1), search.max_mines + 1)
    with progress_bar() as progress:
        found = find(**search._asdict(), progress=progress, **filters)
        shapes = [shape for shape in found if shape.mine_count in counts]
    note_certificate(search.certificate)
    return ShapeList(shapes, [(search.where, counts)], conditions_of(filters), kind)


@made_by("search", SearchOptions)
@lists_shapes
def patterns_command(
    search: SearchOptions,
    filters: Filters,
    files: ListFiles,
    min_mines: MinMines = 1,
    connected: Annotated[
        bool, Option("--all", help="List every connected pattern, minimal or not.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Search for every minimal or connected ambiguous pattern.

    Example: ambiguity patterns --narrow 3 --max-mines 16 --latex counts.tex
    """
    find = partial(search_patterns, minimal=not connected)
    kind: ListKind = "connected" if connected else "minimal"
    present_list(_searched(find, kind, search, min_mines, filters), files, as_json)


@made_by("search", SearchOptions)
@lists_shapes
def states_command(
    search: SearchOptions,
    filters: Filters,
    files: ListFiles,
    min_mines: MinMines = 1,
    as_json: o.Json = False,
) -> None:
    """Search for every connected ambiguous state.

    Example: ambiguity states --max-mines 4 --where corner --picture states.pdf
    """
    present_list(_searched(search_states, "states", search, min_mines, filters), files, as_json)
