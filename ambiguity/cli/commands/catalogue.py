"""`ambiguity catalogue`."""

import os
from collections.abc import Sequence
from typing import Annotated

from typer import Option

from ambiguity.census.audit import audit
from ambiguity.census.search import shape_or_state_named
from ambiguity.census.states import StateShape
from ambiguity.cli import options as o
from ambiguity.cli.output import NO_ANSWER, note, progress_bar, say, say_json
from ambiguity.cli.shape_lists import ListFiles, MinMines, lists_shapes, present_list, write_list
from ambiguity.reports.shape_lists import Scope, ShapeList
from ambiguity.reports.words import counted
from ambiguity.shapes.catalogue import entries, load_catalogue, mine_limit
from ambiguity.shapes.patterns import PAPER_PATTERNS, SETTINGS
from ambiguity.shapes.selection import Filters, conditions_of, selected
from ambiguity.shapes.shape import Shape
from ambiguity.support.errors import InputError, one_of

# The whole catalogue would make a page too heavy for a browser.
_ATLAS_MINES = {"plane": 12, "edge": 8, "corner": 6}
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
def command(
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
