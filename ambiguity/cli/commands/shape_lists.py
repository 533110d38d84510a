"""`patterns`, `states` and `catalogue`: lists of shapes, with their filters and their files."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Option

from ambiguity.census.audit import audit
from ambiguity.census.search import search_patterns, search_states, shape_or_state_named
from ambiguity.census.states import StateShape
from ambiguity.cli import options as o
from ambiguity.cli.options import Command, made_by
from ambiguity.cli.output import (
    NO_ANSWER,
    PictureFile,
    deliver,
    draw,
    note,
    note_certificate,
    progress_bar,
    say,
    say_json,
    say_table,
    write_csv,
)
from ambiguity.render.atlas import atlas_page
from ambiguity.render.shape_views import of_shape, of_shapes
from ambiguity.reports import shape_lists as report
from ambiguity.reports.shape_lists import ListKind, Scope, ShapeList
from ambiguity.reports.words import counted
from ambiguity.shapes.catalogue import entries, load_catalogue, mine_limit
from ambiguity.shapes.patterns import PAPER_PATTERNS, SETTINGS, SYMMETRY_GROUPS, Setting
from ambiguity.shapes.selection import Filters, conditions_of, selected
from ambiguity.shapes.shape import Shape
from ambiguity.support.errors import InputError, one_of

_MAX_PICTURED = 200

MinMines = Annotated[int, Option(metavar="K", min=0, help="The fewest mines.")]

# The whole catalogue would make a page too heavy for a browser.
_ATLAS_MINES = {"plane": 12, "edge": 8, "corner": 6}
_CORES = os.cpu_count() or 1


def _file(help: str) -> Any:
    return Option(metavar="F", callback=o.output_path, help=help)


def _only(help: str) -> Any:
    return Option(metavar="N,...", help=f"Only {help}.")


class ListFiles(NamedTuple):
    """The files that take the place of the printed list."""

    csv: o.Csv = None
    b_file: Annotated[Path | None, _file("Write the counts up to symmetry, for OEIS.")] = None
    oriented_b_file: Annotated[Path | None, _file("The same, counting each orientation.")] = None
    latex: Annotated[Path | None, _file("Write the counts as a LaTeX table.")] = None
    html: Annotated[Path | None, _file("Write an atlas.")] = None
    picture: o.Picture = None


def _filters(
    narrow: Annotated[
        list[str] | None, _only("with this shorter side. N may be 4, 4-6, 4- or -6")
    ] = None,
    width: Annotated[list[str] | None, _only("this wide as drawn")] = None,
    height: Annotated[list[str] | None, _only("this high as drawn")] = None,
    flags: Annotated[list[str] | None, _only("with this many flags")] = None,
    hidden: Annotated[list[str] | None, _only("with this many hidden cells")] = None,
    layouts: Annotated[list[str] | None, _only("with this many layouts")] = None,
    symmetry: Annotated[
        list[str] | None,
        Option(metavar="G,...", help=f"Only these groups: {', '.join(SYMMETRY_GROUPS)}."),
    ] = None,
    rectangular: Annotated[
        bool | None,
        Option("--rectangular/--no-rectangular", help="Only those that fill their box, or not."),
    ] = None,
    balanced: Annotated[
        bool | None,
        Option("--balanced/--unbalanced", help="Only those that the total cannot settle, or can."),
    ] = None,
) -> dict[str, object]:
    return {name: value for name, value in locals().items() if value not in (None, [])}


def lists_shapes(command: Command) -> Command:
    """Offer the options behind a command's parameters `filters` and `files`."""
    return made_by("filters", _filters)(made_by("files", ListFiles)(command))


def _check_pictured(count: int) -> None:
    if not 0 < count <= _MAX_PICTURED:
        raise InputError(
            f"a picture holds 1 to {_MAX_PICTURED} shapes, and there are {'more' if count else 0}: "
            "choose them with the filters, or --min-mines and --max-mines"
        )


def _draw(listed: ShapeList, picture: PictureFile) -> None:
    shapes = listed.shapes
    _check_pictured(len(shapes))
    titles = {shape: listed.titles.get(shape, shape.label) for shape in shapes}
    if len(shapes) == 1:
        draw(of_shape(shapes[0]), picture, titles[shapes[0]])
    else:
        draw(of_shapes(titles), picture, "")


def write_list(listed: ShapeList, files: ListFiles) -> None:
    if files.b_file is not None:
        deliver(report.b_file(listed, oriented=False), files.b_file)
    if files.oriented_b_file is not None:
        deliver(report.b_file(listed, oriented=True), files.oriented_b_file)
    if files.latex is not None:
        deliver(report.latex_table(listed), files.latex)
    if files.csv is not None:
        write_csv(files.csv, list(report.csv_rows(listed)), report.csv_columns(listed))
    if files.html is not None:
        holds = report.scope_lines(listed) or ["These shapes were chosen by name."]
        deliver(atlas_page(listed.shapes, holds), files.html)
        for sentence in holds:
            note(sentence)
    if files.picture is not None:
        _draw(listed, files.picture)


def present_list(listed: ShapeList, files: ListFiles, as_json: bool) -> None:
    """Write the files. Print the counts, and unless a file holds them, the shapes before."""
    write_list(listed, files)
    if as_json:
        say_json(report.list_json(listed))
        return
    if not any(files):
        say(*report.list_lines(listed))
    if listed.scope and not (files.html or files.picture):
        say(*report.scope_lines(listed))
        say_table(("where", "mines", "shapes", listed.oriented), report.counts_of(listed))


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
    files: ListFiles,
) -> ShapeList:
    if min_mines > max(search.max_mines, 1):
        raise InputError("--max-mines must be no less than --min-mines")
    counts, shapes = range(max(min_mines, 1), search.max_mines + 1), []
    with progress_bar() as progress:
        for shape in find(**search._asdict(), progress=progress, **filters):
            if shape.mine_count in counts:
                shapes.append(shape)
                if files.picture is not None:  # Each further count takes several times as long.
                    _check_pictured(len(shapes))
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
    present_list(_searched(find, kind, search, min_mines, filters, files), files, as_json)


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
    present_list(
        _searched(search_states, "states", search, min_mines, filters, files), files, as_json
    )


def _scope(where: str, least: int, most: int | None, for_atlas: bool) -> Scope:
    one_of(where, "--where", (*SETTINGS, "all"))
    settings = [setting for setting in SETTINGS if where in (setting, "all")]
    highest = max(map(mine_limit, settings))
    if max(least, most or 0) > highest:
        raise InputError(f"the catalogue ends at {highest} mines: `ambiguity patterns` searches on")
    if most is not None and least > most:
        raise InputError("--max-mines must be at least 1, and no less than --min-mines")
    scope = []
    for setting in settings:
        usual = max(_ATLAS_MINES[setting], least) if for_atlas else highest
        scope.append((setting, range(least, min(most or usual, mine_limit(setting)) + 1)))
    return [(setting, counts) for setting, counts in scope if counts]


def _shapes_in(scope: Scope) -> list[Shape]:
    return [
        shape
        for where, counts in scope
        for shape in load_catalogue(where=where, min_mines=counts[0], max_mines=counts[-1])
    ]


def _check(shapes: Sequence[Shape], jobs: int, as_json: bool) -> int:
    if any(isinstance(shape, StateShape) for shape in shapes):
        raise InputError("--check is about the shipped shapes, and no state is shipped")
    pictured, named = set(shapes), {shape.name for shape in shapes}
    # P2 is not drawn as its entry is, and a damaged entry may bear another name.
    everything = (entry for where in SETTINGS for entry in entries(where))
    listed = [entry for entry in everything if entry.shape in pictured or entry.name in named]
    with progress_bar() as progress:
        faults = audit(listed, jobs if len(listed) > 500 else 1, progress)
    if as_json:
        say_json({"holds": not faults, "checked": len(listed), "faults": faults})
    else:
        verdict = counted(len(faults), "fault") if faults else "all ambiguous, minimal and distinct"
        say(*faults, f"Checked {counted(len(listed), 'shape')}: {verdict}.")
    return NO_ANSWER if faults else 0


@lists_shapes
def catalogue_command(
    filters: Filters,
    files: ListFiles,
    min_mines: MinMines = 1,
    max_mines: Annotated[int | None, Option(metavar="K", help="The most mines.")] = None,
    where: Annotated[
        str | None,
        Option(metavar="SETTING", help="plane, edge, corner or all. --html and --check take all."),
    ] = None,
    names: Annotated[
        list[str] | None, Option("--name", metavar="NAME", help="Only these shapes or states.")
    ] = None,
    check: Annotated[bool, Option("--check", help="Prove each ambiguous and minimal.")] = False,
    jobs: o.Jobs = _CORES,
    as_json: o.Json = False,
) -> int:
    """List, filter, draw or check the shipped minimal patterns.

    Example: ambiguity catalogue --where corner --balanced --hidden 2 --picture pairs.pdf
    """
    conditions = conditions_of(filters)
    asked_as = {shape_or_state_named(name): name.upper() for name in o.listed(names, str, "--name")}
    scope: Scope = []
    is_light_atlas = files.html is not None and not (names or check)
    if not names:
        setting = where or ("all" if files.html or check else "plane")
        scope = _scope(setting, max(min_mines, 1), max_mines, is_light_atlas)
    shapes = list(selected([*asked_as, *_shapes_in(scope)], conditions))
    titles = {shape: name for shape, name in asked_as.items() if name in PAPER_PATTERNS}
    listed = ShapeList(shapes, scope, conditions, titles=titles)
    if check:
        write_list(listed, files)
        return _check(shapes, jobs, as_json)
    present_list(listed, files, as_json)
    if is_light_atlas and max_mines is None:
        note("--max-mines adds more")
    return 0
