"""The entry point: pick a command, and turn every failure into one line and an exit status."""

import logging
import os
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ambiguity import __version__
from ambiguity.cli.options import Command, with_picture_options
from ambiguity.cli.output import (
    BAD_INPUT,
    CLOSED_PIPE,
    INTERNAL_FAULT,
    INTERRUPTED,
    OVER_BUDGET,
    message_for,
    note,
    status_for,
)
from ambiguity.cli.overwriting import guarding_files
from ambiguity.support.deadline import THREAD_NAME
from ambiguity.support.errors import AmbiguityError, printable

GROUPS = {
    "Check a position": ("serve", "check", "explain", "odds", "advise", "guess", "review"),
    "Play and make boards": ("play", "generate", "solve", "autoplay", "convert"),
    "Study patterns": ("catalogue", "patterns", "states", "core"),
    "Compare solvers": ("bench", "embed", "cnf"),
    "Rerun the paper": ("verify", "sweep", "process"),
}
COMMANDS = tuple(name for names in GROUPS.values() for name in names)

_NAME_WIDTH = max(map(len, COMMANDS))
_SHARED_MODULES = {
    "reasons": ("explain", "solve"),
    "chances": ("odds", "guess", "advise", "review"),
    "conversions": ("convert", "cnf"),
    "shape_lists": ("patterns", "states", "catalogue"),
    "bench": ("bench", "embed"),
    "experiments": ("sweep", "process"),
}


def command_named(name: str) -> Command:
    """Import `NAME_command` from a shared module, or else `command` from the module NAME."""
    shared = (f"{of}:{name}_command" for of, names in _SHARED_MODULES.items() if name in names)
    command: Command = resolve_name("ambiguity.cli.commands." + next(shared, f"{name}:command"))
    return command


class GroupedHelp(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(_NAME_WIDTH), self._summary(name)) for name in names]
                )

    def _summary(self, name: str) -> str:
        return (self.commands[name].help or "").partition("\n")[0]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"ambiguity {__version__}")
        raise typer.Exit


def _about(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Can this Minesweeper position be decided by logic, or must one guess?

    Example: ambiguity check board.mine
    """


def _dispatch(arguments: Sequence[str]) -> int:
    app = typer.Typer(cls=GroupedHelp, add_completion=False, rich_markup_mode=None, callback=_about)
    # Importing only the command that runs keeps start-up quick.
    for name in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        app.command(name)(guarding_files(with_picture_options(command_named(name))))
    group = typer.main.get_command(app)
    # Typer's own `main` would turn a closed pipe into status 1, and an EOFError into Ctrl-C.
    try:
        with group.make_context(
            "ambiguity", list(arguments) or ["--help"], help_option_names=["-h", "--help"]
        ) as context:
            status = group.invoke(context)
    except typer.Exit as request:
        status = request.exit_code
    sys.stdout.flush()
    return status or 0


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def _note_warning(message: Warning | str, *_: object, **__: object) -> None:
    note(message_for(message) if isinstance(message, AmbiguityError) else str(message))


@contextmanager
def _remarks_as_notes() -> Iterator[None]:
    """Print what the library warns of, or logs as a warning."""
    logger, handler = logging.getLogger("ambiguity"), _Notes(logging.WARNING)
    logger.addHandler(handler)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _note_warning
            yield
    finally:
        logger.removeHandler(handler)


def _closed_pipe() -> int:
    """Send what is still buffered nowhere, or Python would complain of it at exit."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
    return CLOSED_PIPE


def _fault_message(error: Exception) -> str:
    message = f"internal fault, please report it: {error!r}"
    if not os.environ.get("AMBIGUITY_TRACEBACK"):
        return f"{message} (set AMBIGUITY_TRACEBACK=1 to see the traceback)"
    for line in "".join(traceback.format_exception(error)).splitlines():
        print(printable(line), file=sys.stderr)
    return message


def run(arguments: Sequence[str]) -> int:
    """Run a command line and return its exit status."""
    try:
        with _remarks_as_notes():
            return _dispatch(arguments)
    except AmbiguityError as error:
        message, status = message_for(error), status_for(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        message, status = "the memory ran out", OVER_BUDGET
    except BrokenPipeError:
        return _closed_pipe()
    except OSError as error:
        message, status = str(error), BAD_INPUT
    except Exception as error:
        # Typer does not export the base class of its usage errors.
        if hasattr(error, "format_message"):
            message, status = f"{error.format_message()} (see --help)", BAD_INPUT
        else:
            message, status = _fault_message(error), INTERNAL_FAULT
    note(message, "error")
    return status


def main() -> None:
    status = run(sys.argv[1:])
    if any(thread.name == THREAD_NAME for thread in threading.enumerate()):
        # An abandoned compilation or solver must not hold up the exit, or crash in it.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)
