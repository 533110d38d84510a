"""The options, lists and files that `patterns`, `states`, `catalogue` and `verify` share."""

import re
import shlex
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.options import Command, listed, made_by
from ambiguity.cli.output import deliver, note, say, say_json, say_table, write_csv
from ambiguity.reports import shape_lists as report
from ambiguity.reports.shape_lists import ShapeList
from ambiguity.shapes.patterns import KEY, SYMMETRY_GROUPS, Setting
from ambiguity.shapes.selection import Between, Condition

BFile = Annotated[
    Path | None,
    Option(metavar="F", callback=o.output_path, help="Write the counts up to symmetry, for OEIS."),
]
OrientedBFile = Annotated[
    Path | None,
    Option(metavar="F", callback=o.output_path, help="The same, counting each orientation."),
]


def write_lists(
    listed: ShapeList, csv: Path | None, b_file: Path | None, oriented_b_file: Path | None
) -> None:
    if b_file is not None:
        deliver(report.list_b_file(listed, oriented=False), b_file)
    if oriented_b_file is not None:
        deliver(report.list_b_file(listed, oriented=True), oriented_b_file)
    if csv is not None:
        write_csv(csv, [report.csv_row(shape) for shape in listed.shapes], report.CSV_COLUMNS)


def say_counts(listed: ShapeList) -> None:
    say(*report.scope_lines(listed))
    if listed.scope:
        say_table(("where", "mines", "shapes", "patterns"), report.counts_of(listed))


def say_list(listed: ShapeList, as_json: bool) -> None:
    """Print each shape, and then the counts."""
    if as_json:
        say_json(report.list_json(listed))
        return
    for shape in listed.shapes:
        say(*report.shape_lines(shape), "")
    say(KEY if listed.shapes else "There is no such shape.")
    say_counts(listed)


class SearchOptions(NamedTuple):
    """The options that are arguments of the library's searches."""

    max_mines: Annotated[int, Option(metavar="K", help="Search up to this many mines.")] = 7
    where: Annotated[Setting, Option(help="The walls nearby.")] = "plane"
    jobs: o.Jobs = 1
    scheduler: o.Scheduler = None
    resume: o.Out = None
    certificate: o.Certificate = None


class ListFiles(NamedTuple):
    """The files that take the place of the printed list."""

    csv: o.Csv = None
    b_file: BFile = None
    oriented_b_file: OrientedBFile = None


def searches(command: Command) -> Command:
    """Offer the options behind a command's parameters `search` and `files`."""
    return made_by("search", SearchOptions)(made_by("files", ListFiles)(command))


def note_certificate(folder: Path | None) -> None:
    if folder is not None:
        checking = f"ambiguity verify --check {shlex.quote(str(folder))}"
        note(f"wrote the certificate; `{checking}` checks it")


Words = list[str] | None


def _between(word: str) -> Between:
    if not re.fullmatch(r"\d+-?\d*|-\d+", word):
        raise ValueError(word)
    first, dash, last = word.partition("-")
    if not dash:
        return Between(int(first), int(first))
    span = Between(int(first or 0), int(last) if last else None)
    if not span.holds(span.least):
        raise ValueError(word)
    return span


def _group(word: str) -> str:
    return SYMMETRY_GROUPS[[group.lower() for group in SYMMETRY_GROUPS].index(word.lower())]


def conditions_from(
    symmetry: Annotated[
        Words, Option(metavar="G,...", help=f"Only these groups: {', '.join(SYMMETRY_GROUPS)}.")
    ] = None,
    width: Annotated[
        Words, Option(metavar="N,...", help="Only this wide as drawn. N may be 4, 4-6, 4- or -6.")
    ] = None,
    height: Annotated[Words, Option(metavar="N,...", help="Only this high as drawn.")] = None,
    flags: Annotated[Words, Option(metavar="N,...", help="Only with this many flags.")] = None,
    hidden: Annotated[
        Words, Option(metavar="N,...", help="Only with so many hidden cells.")
    ] = None,
    layouts: Annotated[Words, Option(metavar="N,...", help="Only with this many layouts.")] = None,
    balanced: Annotated[
        bool | None,
        Option("--balanced/--unbalanced", help="Only those that the total cannot settle, or can."),
    ] = None,
) -> list[Condition]:
    """Return a condition for each option that was given, the cheapest to test first."""
    conditions = [
        Condition("width", listed(width, _between, "--width")),
        Condition("height", listed(height, _between, "--height")),
        Condition("flag_count", listed(flags, _between, "--flags")),
        Condition("hidden_count", listed(hidden, _between, "--hidden")),
        Condition("symmetry", listed(symmetry, _group, "--symmetry")),
        Condition("layouts", listed(layouts, _between, "--layouts")),
        Condition("balanced", [] if balanced is None else [balanced]),
    ]
    return [condition for condition in conditions if condition.choices]
