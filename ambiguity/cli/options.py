"""Options that several commands share, and how their values are read."""

import inspect
import re
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from typer import Argument, Option

from ambiguity.board.cells import Cell
from ambiguity.cli.output import PictureFile
from ambiguity.formats.choices import DIALECTS, MEANINGS
from ambiguity.formats.registry import FORMATS
from ambiguity.support.errors import InputError
from ambiguity.support.files import check_writable

Command = Callable[..., int | None]


def made_by(name: str, make: Callable[..., object], *only: str) -> Callable[[Command], Command]:
    """Replace a command's parameter `name` by the parameters of `make`, or `only` some, as options.

    The command gets the value that `make` returns for them. So a group of options is declared once.
    """
    every = inspect.signature(make).parameters
    group = {option: every[option] for option in only or every}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_options(**values: Any) -> int | None:
            made = make(**{option: values.pop(option) for option in group})
            return command(**values, **{name: made})

        parameters: list[inspect.Parameter] = []
        for own in inspect.signature(command).parameters.values():
            offered = group.values() if own.name == name else [own]
            parameters += (p.replace(kind=p.KEYWORD_ONLY) for p in offered)
        # Typer reads both.
        vars(with_options)["__signature__"] = inspect.Signature(parameters)
        with_options.__annotations__ = {p.name: p.annotation for p in parameters}
        return with_options

    return decorate


T = TypeVar("T")


def _plot_path(path: Path | None) -> Path | None:
    if path is not None:
        from ambiguity.render.picture import plot_kind

        plot_kind(path)
    return path


def output_path(path: Path | None) -> Path | None:
    if path is not None:
        check_writable(path)
    return path


_INPUT = "A file, - for standard input, or a link or game ID."
Input = Annotated[str, Argument(metavar="INPUT", help=_INPUT)]
Inputs = Annotated[
    list[str], Argument(metavar="INPUT...", help=f"{_INPUT} Or several, or a folder.")
]
GameSize = Annotated[
    str, Argument(metavar="SIZE", help="beginner, intermediate, expert or WIDTHxHEIGHTxMINES.")
]
Json = Annotated[bool, Option("--json", help="Answer in JSON.")]
Total = Annotated[
    int | None,
    Option("--total", "--mines", metavar="N", help="The number of mines, flags included."),
]
NoTotal = Annotated[bool, Option("--no-total", help="Do not use the number of mines.")]
IgnoreFlags = Annotated[bool, Option("--ignore-flags", help="Take flags as hidden cells.")]
TrustFlags = Annotated[
    bool, Option("--trust-flags", help="Take a player's flags as mines, without proof.")
]
Timeout = Annotated[float | None, Option(metavar="S", help="Give up after this many seconds.")]
MaxMemory = Annotated[int, Option(metavar="MB", help="Refuse beyond this.")]
Starts = Annotated[
    list[str] | None, Option("--start", metavar="R,C", help="The first click on a layout.")
]
Move = Annotated[
    int | None, Option(metavar="N", help="In a replay or a save, the position after N moves.")
]
Format = Annotated[
    str | None, Option("--format", metavar="NAME", help=f"Read as: {', '.join(FORMATS)}.")
]
Dialect = Annotated[
    str | None, Option(metavar="NAME", help=f"A grid's symbols: {', '.join(DIALECTS)}.")
]
Symbols = Annotated[
    list[str] | None,
    Option(
        "--symbol",
        metavar="C=MEANING",
        help=f"What a character, a number, `empty` or `letters` means: {', '.join(MEANINGS)}.",
    ),
]
Labels = Annotated[
    bool | None, Option("--labels/--no-labels", help="The first row or column only counts cells.")
]
Header = Annotated[
    bool | None, Option("--header/--no-header", help="The first line is the size or the total.")
]
Split = Annotated[
    bool | None, Option("--split/--no-split", help="A blank line or a rule ends a board.")
]
Edges = Annotated[
    str | None,
    Option(
        metavar="SIDES",
        help="Where a screenshot's board goes on: any of top,bottom,left,right. Or whole.",
    ),
]
Picture = PictureFile | None  # app.py turns the parameter `picture` into its options.
Plot = Annotated[
    Path | None, Option(metavar="F", callback=_plot_path, help="Plot to a .svg, .png or .pdf.")
]
Csv = Annotated[
    Path | None, Option(metavar="F", callback=output_path, help="Write the rows as CSV.")
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="F", callback=output_path, help="Write to a file."),
]
Density = Annotated[
    float | None,
    Option(metavar="P", help="Mine each cell with this chance, instead of using a total."),
]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same boards.")]
FixedSeed = Annotated[int, Option(metavar="N", help="The same seed gives the same boards.")]
Jobs = Annotated[int, Option(metavar="N", help="The number of processes.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Where = Annotated[Literal["plane", "edge", "corner"] | None, Option(help="The walls nearby.")]
Certificate = Annotated[Path | None, Option(metavar="DIR", help="Write CNF and DRAT proofs here.")]
Out = Annotated[Path | None, Option(metavar="F", help="Keep finished parts here, and resume.")]


def cell_from(text: str | None, option: str) -> Cell | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"[(\[ ]*(-?\d{1,18}) *[, ] *(-?\d{1,18})[)\] ]*", text)):
        raise InputError(f"{option} takes a row and a column, such as 3,4, not {text!r}")
    return int(match[1]), int(match[2])


def listed(texts: Iterable[str] | None, read: Callable[[str], T], option: str) -> list[T]:
    """Read the values of an option that may be repeated, or given with commas."""
    values = []
    for word in " ".join(texts or ()).replace(",", " ").split():
        try:
            values.append(read(word))
        except ValueError:
            raise InputError(f"{word!r} is no value for {option}: see --help") from None
    return values


def _picture_file(
    picture: Annotated[
        Path | None, Option(metavar="F", help="Write a .svg, .png, .pdf or .tex (TikZ).")
    ] = None,
    no_title: Annotated[bool, Option("--no-title", help="Leave out the picture's titles.")] = False,
    no_legend: Annotated[bool, Option("--no-legend", help="Leave out its legend.")] = False,
) -> PictureFile | None:
    if picture is None:
        if no_title or no_legend:
            raise InputError("--no-title and --no-legend need --picture")
        return None
    from ambiguity.render.picture import picture_kind

    picture_kind(picture)
    return PictureFile(picture, titles=not no_title, legend=not no_legend)


def with_picture_options(command: Command) -> Command:
    """Give the options to a command if it has the parameter `picture`, a `PictureFile` or None."""
    if "picture" not in inspect.signature(command).parameters:
        return command
    return made_by("picture", _picture_file)(command)
