"""`ambiguity patterns`."""

from typing import Annotated

from typer import Option

from ambiguity.census.search import search_patterns
from ambiguity.cli import options as o
from ambiguity.cli.output import progress_bar
from ambiguity.cli.searches import (
    ListFiles,
    SearchOptions,
    note_certificate,
    say_counts,
    say_list,
    searches,
    write_lists,
)
from ambiguity.reports.shape_lists import ShapeList


@searches
def command(
    search: SearchOptions,
    files: ListFiles,
    connected: Annotated[
        bool, Option("--all", help="List every connected pattern, minimal or not.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Search for every minimal or connected ambiguous pattern.

    Example: ambiguity patterns --max-mines 9 --jobs 2 --resume nine.resume
    """
    minimal = not connected
    with progress_bar() as progress:
        found = list(search_patterns(**search._asdict(), minimal=minimal, progress=progress))
    scope = [(search.where, range(1, search.max_mines + 1))]
    listed = ShapeList(found, scope, minimal=minimal, fewer_walls_left_out=minimal)
    write_lists(listed, *files)
    if as_json or not any(files):
        say_list(listed, as_json)
    else:
        say_counts(listed)
    note_certificate(search.certificate)
