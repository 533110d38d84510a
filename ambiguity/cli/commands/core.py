"""`ambiguity core`."""

import os
from typing import Annotated

from typer import Argument

from ambiguity.board.cells import Cell, cells_of
from ambiguity.census.search import shape_or_state_named
from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, present
from ambiguity.cli.inputs import Loader, one_source, reads_boards
from ambiguity.render.scene import Scene
from ambiguity.render.shape_views import pattern_panel
from ambiguity.reports.cores import PatternStudy, study_json, study_lines, study_pattern, study_row
from ambiguity.shapes.catalogue import is_shape_name
from ambiguity.shapes.patterns import Setting
from ambiguity.support.errors import InputError

_MAX_MINES = 2000


def _report(mines: frozenset[Cell], where: Setting) -> Report[PatternStudy]:
    study = study_pattern(mines, where)
    scene = Scene((pattern_panel(mines, study.core, where),))
    return Report(study, study_row, study_json, study_lines, lambda _: scene)


@reads_boards()
def command(
    load: Loader,
    input: Annotated[str, Argument(metavar="INPUT", help="A layout, or a shape by name.")],
    where: o.Where = None,
    picture: o.Picture = None,
    as_json: o.Json = False,
) -> int:
    """Say whether a pattern of mines is ambiguous, and whether it is minimal.

    At an edge the wall is above row 0; a corner has another left of column 0.

    Example: ambiguity core P1
    """
    source = one_source(input)
    if is_shape_name(input) and not os.path.exists(input):
        shape = shape_or_state_named(input)
        return present(_report(shape.mines, where or shape.where), input, as_json, picture)
    layout = load.layout(source)
    if layout.total > _MAX_MINES:
        raise InputError(f"a pattern may have {_MAX_MINES:,} mines: use `solve` for whole boards")
    report = _report(frozenset(cells_of(layout.mask)), where or "plane")
    return present(report, source.name, as_json, picture)
