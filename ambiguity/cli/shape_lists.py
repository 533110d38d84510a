"""The filters and the files that `patterns`, `states` and `catalogue` share."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.options import Command, made_by
from ambiguity.cli.output import (
    PictureFile,
    deliver,
    draw,
    note,
    say,
    say_json,
    say_table,
    write_csv,
)
from ambiguity.render.atlas import atlas_page
from ambiguity.render.shape_views import of_shape, of_shapes
from ambiguity.reports import shape_lists as report
from ambiguity.reports.shape_lists import ShapeList
from ambiguity.shapes.patterns import SYMMETRY_GROUPS
from ambiguity.support.errors import InputError

_MAX_PICTURED = 200

MinMines = Annotated[int, Option(metavar="K", min=0, help="The fewest mines.")]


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


def _draw(listed: ShapeList, picture: PictureFile) -> None:
    shapes = listed.shapes
    if not 0 < len(shapes) <= _MAX_PICTURED:
        raise InputError(
            f"a picture holds 1 to {_MAX_PICTURED} shapes, not {len(shapes):,}: "
            "choose them with the filters, or --min-mines and --max-mines"
        )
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
