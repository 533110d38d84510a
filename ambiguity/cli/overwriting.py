"""Keep every command from replacing a file that it reads, or one that the user did not name.

An option of type `Path` is an output, unless it is listed here as an input.
"""

import glob
import os
import shlex
import stat
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import IO, Any

from ambiguity.cli.options import Command
from ambiguity.support.errors import InputError

Values = Mapping[str, Any]

_INPUTS = ("input", "inputs", "formula", "check")
_COMMAND_LINES = ("commands", "sat", "opb", "backbone", "checker")
_SHELL_EXPANDS_WILDCARDS = os.name != "nt"


def _texts(values: Values, *names: str) -> Iterator[str]:
    for name in names:
        value = values.get(name) or ()
        yield from map(str, value if isinstance(value, list | tuple) else [value])


def _player_files(address: str) -> list[Path]:
    """Return the places where "file.py:function" or "module:function" may have its source."""
    source = address.rpartition(":")[0]
    if not source or source.endswith(".py"):
        return [Path(source)] if source else []
    module = source.replace(".", os.sep)
    names = f"{module}.py", os.path.join(module, "__init__.py")
    return [Path(folder, name) for folder in (".", *sys.path) for name in names]


def _files_read(values: Values) -> Iterator[Path]:
    for text in _texts(values, *_INPUTS):
        yield Path(text)
        if os.path.isdir(text):
            yield from Path(text).iterdir()
    for address in _texts(values, "player"):
        yield from _player_files(address)
    for text in _texts(values, *_COMMAND_LINES):
        with suppress(ValueError):  # The command says what is wrong with it.
            yield from (Path(word.rpartition("=")[2]) for word in shlex.split(text))
            yield from map(Path, shlex.split(text.partition("=")[2]))


def _identity(file: Path | IO[str]) -> Hashable | None:
    """Return what all names of one file share, or None if it is no file: a device, say."""
    with suppress(OSError, ValueError):
        status = os.stat(os.path.realpath(file) if isinstance(file, Path) else file.fileno())
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def _place(path: Path) -> Path:
    """Return one spelling of a path that need not exist. macOS and Windows ignore case."""
    real = os.path.realpath(path)
    return Path(real if sys.platform == "linux" else real.casefold())


def _in_use(values: Values) -> dict[Hashable, str]:
    """Describe each file that the command reads or prints to, under its identity."""
    in_use = {_identity(sys.stdout): "the file that standard output goes to"}
    if "-" in _texts(values, *_INPUTS):
        in_use[_identity(sys.stdin)] = "the file that standard input comes from"
    in_use |= {_identity(path): f"the input {path}" for path in _files_read(values)}
    in_use.pop(None, None)
    return in_use


def _refuse_losses(values: Values) -> None:
    outputs = {
        f"--{name.replace('_', '-')} {value}": value
        for name, value in values.items()
        if isinstance(value, Path) and name not in _INPUTS
    }
    in_use = _in_use(values) if outputs else {}
    places: dict[Path, str] = {}
    for option, path in outputs.items():
        if path.is_char_device() or path.is_fifo():
            continue
        identity, place = _identity(path), _place(path)
        if identity in in_use:
            raise InputError(f"{option} would replace {in_use[identity]}: name another file")
        if option.startswith("--certificate ") and path.is_dir():
            for held in filter(in_use.__contains__, map(_identity, path.iterdir())):
                raise InputError(f"{option} holds {in_use[held]}: name another folder")
        for taken, other in places.items():
            if place.is_relative_to(taken) or taken.is_relative_to(place):
                raise InputError(f"{other} and {option} write to one place: name another for one")
        places[place] = option
        if identity is not None:
            in_use[identity] = f"the file of {option}"


def _expanded(argument: str) -> list[str]:
    matches = [] if os.path.exists(argument) else sorted(glob.glob(argument))
    return matches or [argument]


def guarding_files(command: Command) -> Command:
    """Refuse, before the command starts, an output that is one of its inputs or other outputs.

    Where the shell leaves wildcards alone, those among the inputs are expanded first.
    """

    @wraps(command)
    def guarded(**values: Any) -> int | None:
        if values.get("inputs") and not _SHELL_EXPANDS_WILDCARDS:
            values["inputs"] = [name for given in values["inputs"] for name in _expanded(given)]
        _refuse_losses(values)
        return command(**values)

    return guarded


def refuse_to_replace(path: Path, content: Callable[[], str | bytes | None]) -> None:
    """Refuse a name that a command made up, if a file of that name holds anything else.

    Call it for every such name before any is written. `content` is called only if the name is
    taken, so that a command can be run again.
    """
    if not os.path.lexists(path):
        return
    new = content()
    data = new.encode() if isinstance(new, str) else new
    same_size = data is not None and path.is_file() and path.stat().st_size == len(data)
    if not (same_size and path.read_bytes() == data):
        raise InputError(f"{path} exists, and would be replaced: move it, or name another folder")
