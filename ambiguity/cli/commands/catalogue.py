"""`ambiguity catalogue`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from typer import Option

from ambiguity.census.audit import audit
from ambiguity.cli import options as o
from ambiguity.cli.options import made_by
from ambiguity.cli.output import NO_ANSWER, deliver, draw, note, progress_bar, say, say_json
from ambiguity.cli.searches import (
    BFile,
    OrientedBFile,
    conditions_from,
    say_counts,
    say_list,
    write_lists,
)
from ambiguity.render.atlas import atlas_page
from ambiguity.render.shape_views import of_shape, of_shapes
from ambiguity.reports.shape_lists import Scope, ShapeList, audit_json, audit_lines, scope_lines
from ambiguity.shapes.catalogue import entries, load_catalogue, mine_limit, shape_named
from ambiguity.shapes.patterns import PAPER_PATTERNS, SETTINGS
from ambiguity.shapes.selection import Condition, selected
from ambiguity.shapes.shape import Shape
from ambiguity.support.errors import InputError, one_of

# The whole catalogue would make a page too heavy for a browser.
_ATLAS_MINES = {"plane": 12, "edge": 8, "corner": 6}
_MAX_PICTURED = 200
_CORES = os.cpu_count() or 1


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
    pictured, named = set(shapes), {shape.name for shape in shapes}
    # P2 is not drawn as its entry is, and a damaged entry may bear another name.
    everything = (entry for where in SETTINGS for entry in entries(where))
    listed = [entry for entry in everything if entry.shape in pictured or entry.name in named]
    with progress_bar() as progress:
        faults = audit(listed, jobs if len(listed) > 500 else 1, progress)
    if as_json:
        say_json(audit_json(len(listed), faults))
    else:
        say(*audit_lines(len(listed), faults))
    return NO_ANSWER if faults else 0


def _draw(shapes: Sequence[Shape], asked_as: Mapping[Shape, str], picture: o.Picture) -> None:
    if picture is None:
        return
    if not 0 < len(shapes) <= _MAX_PICTURED:
        raise InputError(
            f"a picture holds 1 to {_MAX_PICTURED} shapes, not {len(shapes):,}: "
            "choose them with --name, the filters, or --min-mines and --max-mines"
        )
    titles = {shape: shape.label for shape in shapes}
    for shape in shapes:
        if asked_as.get(shape) in PAPER_PATTERNS:
            titles[shape] = asked_as[shape]
    if len(shapes) == 1:
        draw(of_shape(shapes[0]), picture, titles[shapes[0]])
    else:
        draw(of_shapes(titles), picture, "")


def _write_atlas(listed: ShapeList, path: Path, stops_early: bool) -> None:
    holds = scope_lines(listed) or ["These shapes were chosen by name."]
    deliver(atlas_page(listed.shapes, holds), path)
    for sentence in holds:
        note(sentence)
    if stops_early:
        note("--max-mines adds more")


@made_by("conditions", conditions_from)
def command(
    min_mines: Annotated[int, Option(metavar="K", min=0, help="The fewest mines.")] = 1,
    max_mines: Annotated[int | None, Option(metavar="K", help="The most mines.")] = None,
    where: Annotated[
        str | None,
        Option(metavar="SETTING", help="plane, edge, corner or all. --html and --check take all."),
    ] = None,
    names: Annotated[
        list[str] | None, Option("--name", metavar="NAME", help="Only the shapes of these names.")
    ] = None,
    conditions: Sequence[Condition] = (),
    csv: o.Csv = None,
    b_file: BFile = None,
    oriented_b_file: OrientedBFile = None,
    html: Annotated[
        Path | None, Option(metavar="F", callback=o.output_path, help="Write an atlas.")
    ] = None,
    picture: o.Picture = None,
    check: Annotated[bool, Option("--check", help="Prove each ambiguous and minimal.")] = False,
    jobs: o.Jobs = _CORES,
    as_json: o.Json = False,
) -> int:
    """List, filter, draw or check the shipped minimal patterns.

    Example: ambiguity catalogue --where corner --balanced --hidden 2 --picture pairs.pdf
    """
    asked_as = {shape_named(name): name.upper() for name in o.listed(names, str, "--name")}
    scope: Scope = []
    if not names:
        setting = where or ("all" if html or check else "plane")
        scope = _scope(setting, max(min_mines, 1), max_mines, html is not None and not check)
    shapes = selected([*asked_as, *_shapes_in(scope)], conditions)
    listed = ShapeList(shapes, scope, conditions)
    write_lists(listed, csv, b_file, oriented_b_file)
    _draw(shapes, asked_as, picture)
    if html is not None:
        _write_atlas(listed, html, stops_early=max_mines is None and not (names or check))
    if check:
        return _check(shapes, jobs, as_json)
    if as_json or not (html or picture or csv or b_file or oriented_b_file):
        say_list(listed, as_json)
    elif not (html or picture):
        say_counts(listed)
    return 0
