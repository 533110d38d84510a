"""Answers to standard output; notes and progress to standard error."""

import csv
import io
import os
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ambiguity.formats.choices import OFF, ON
from ambiguity.render.scene import Scene
from ambiguity.reports.words import json_text
from ambiguity.support.errors import (
    AmbiguityError,
    BudgetError,
    InputError,
    NoAnswerError,
    Remedy,
    printable,
    with_remedies,
)
from ambiguity.support.files import write_whole

if TYPE_CHECKING:
    from ambiguity.runner.running import Progress

NO_ANSWER = 1
BAD_INPUT = 2
OVER_BUDGET = 3
INTERNAL_FAULT = 70  # As in sysexits.h.
INTERRUPTED = 130
CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.

_PIPE_WIDTH = 400
_LONGEST_TITLE = 69

# How a remedy's argument or function is typed. Any other argument has a flag of its own name.
_SPELLINGS = {
    "symbols": "--symbol",
    "max_memory_mb": "--max-memory",
    "without_flags": "--ignore-flags",
    "analyze": "`ambiguity check`",
    "odds": "`ambiguity odds`",
    "advise": "`ambiguity advise`",
    "load_catalogue": "`ambiguity catalogue`",
    "search_patterns": "`ambiguity patterns`",
    "search_states": "`ambiguity states`",
}


def as_typed(remedy: Remedy) -> str:
    """Return the flag or command that a remedy stands for.

    >>> as_typed(Remedy("say what it means", "symbols", "#=blank"))
    "--symbol '#=blank'"
    """
    name = _SPELLINGS.get(remedy.means, "--" + remedy.means.replace("_", "-"))
    if remedy.value in (ON, OFF):
        return name if remedy.value == ON else f"--no-{remedy.means}"
    return f"{name} {shlex.quote(remedy.value)}" if remedy.value else name


def message_for(error: AmbiguityError) -> str:
    return with_remedies(error.cause, error.remedies, as_typed)


def status_for(error: AmbiguityError) -> int:
    if isinstance(error, BudgetError):
        return OVER_BUDGET
    return NO_ANSWER if isinstance(error, NoAnswerError) else BAD_INPUT


def _encodable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return printable(text).encode(encoding, "replace").decode(encoding)


def say(*lines: str) -> None:
    for line in lines:
        print(_encodable(line))


def note(message: str, kind: str = "note") -> None:
    print(f"{kind}: {printable(message)}", file=sys.stderr)


def say_json(answer: Mapping[str, Any]) -> None:
    print(json_text(answer), flush=True)


def show(scene: Scene) -> None:
    from ambiguity.render.terminal import as_spans

    if not (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")):
        sys.stdout.write("".join(text for text, _ in as_spans(scene, _PIPE_WIDTH)))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console()
    spans = as_spans(scene, console.width, coloured=not console.no_color)
    console.print(Text.assemble(*spans), soft_wrap=True, end="")


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print columns as wide as they need to be: a figure must never be cut to fit."""
    table = [
        list(headings),
        *(["-" if cell is None else str(cell) for cell in row] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def say_rows(rows: Sequence[Mapping[str, object]]) -> None:
    """Print a table whose headings are the keys of its rows."""
    say_table(list(rows[0]), [list(row.values()) for row in rows])


def write_csv(
    path: Path, rows: Sequence[Mapping[str, object]], columns: Sequence[str] = ()
) -> None:
    def as_text(value: object) -> object:
        # A spreadsheet would run a name that starts like a formula.
        if not isinstance(value, str):
            return value
        return "'" * value.startswith(("=", "+", "-", "@")) + printable(value)

    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\n")
    writer.writerows([columns or list(rows[0]), *(map(as_text, row.values()) for row in rows)])
    deliver(content.getvalue(), path)


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """Show a bar on standard error, if that is a terminal."""
    from rich import console, progress

    columns = (*progress.Progress.get_default_columns()[:2], progress.MofNCompleteColumn())
    with progress.Progress(
        *columns,
        progress.TimeElapsedColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("")
        yield lambda title, done, count: bar.update(
            task, description=title, completed=done, total=count
        )


def deliver(content: str | bytes, path: Path | None) -> None:
    """Write a file's content to `path`, or else to standard output."""
    if path is not None:
        write_whole(path, content)
        note(f"wrote {path}")
    elif isinstance(content, str):
        sys.stdout.write(content)
    elif sys.stdout.isatty():
        raise InputError("this format is binary: name a file with --output")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(content)


@dataclass(frozen=True)
class PictureFile:
    path: Path
    titles: bool
    legend: bool


def draw(scene: Scene, picture: PictureFile, title: str) -> None:
    from ambiguity.render.picture import write_picture

    if len(title) > _LONGEST_TITLE:
        title = "..." + title[len("...") - _LONGEST_TITLE :]
    scene = replace(scene, title=title, legend=picture.legend)
    write_picture(scene if picture.titles else scene.without_titles(), picture.path)
    note(f"wrote {picture.path}")


def note_certificate(folder: Path | None) -> None:
    if folder is not None:
        checking = f"ambiguity verify --check {shlex.quote(str(folder))}"
        note(f"wrote the certificate; `{checking}` checks it")
