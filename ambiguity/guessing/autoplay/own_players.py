"""A user's function as a player: finding it, sending it to workers, and wording its faults."""

import hashlib
import importlib
import importlib.util
import operator
import pickle
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

from ambiguity.board.cells import Cell
from ambiguity.board.state import State
from ambiguity.support.errors import InputError

Choose = Callable[[State], Cell]
Load = Callable[[], Choose]
"""Gives a player's function in whichever process calls it."""

USER_FAULTS = (Exception, SystemExit)

_LONGEST_FAULT = 200


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split())[:_LONGEST_FAULT]


def fault_text(error: BaseException) -> str:
    message = one_line(error)
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def place_of(error: BaseException) -> str:
    """Return the last line that ran in the file of the function whose call raised `error`."""
    _, *frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == frames[0].filename]
    return f" ({Path(frames[0].filename).name}, line {lines[-1]})" if lines else ""


def name_of(function: Callable[..., object]) -> str:
    if isinstance(function, partial):
        return name_of(function.func)
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{named.__module__}:{named.__qualname__}"


def _look_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    importlib.invalidate_caches()


def _module_at(path: Path) -> ModuleType:
    # Two versions of a bot often have one file name, so that cannot name the module.
    name = "player_" + hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()[:12]
    if name not in sys.modules:
        _look_in(path.parent)
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def imported(address: str, folder: Path) -> Choose:
    """Return the function at "module:function" or "file.py:function", as seen from `folder`."""
    source, _, attribute = address.rpartition(":")
    try:
        if source.endswith(".py"):
            module = _module_at(folder / source)
        else:
            _look_in(folder)
            module = importlib.import_module(source)
    except USER_FAULTS as error:
        raise InputError(f"cannot load the player {address}: {fault_text(error)}") from error
    try:
        function: Choose = operator.attrgetter(attribute)(module)
    except AttributeError:
        raise InputError(f"{source} has no function {attribute!r}") from None
    if not callable(function):
        raise InputError(f"the player {address} is no function, but {type(function).__name__}")
    return function


def _cannot_be_sent(name: str, error: BaseException) -> InputError:
    return InputError(
        f"the player {name} cannot be sent to workers ({fault_text(error)}): define it at the top "
        "level of a module that they can import, or play with one job and no scheduler"
    )


def _unpacked(name: str, pickled: bytes) -> Choose:
    try:
        function: Choose = pickle.loads(pickled)
    except USER_FAULTS as error:
        raise _cannot_be_sent(name, error) from None
    return function


def packed(name: str, function: Choose) -> Load:
    """Pickle a function here and now: a worker that fails to unpickle its part just dies."""
    try:
        return partial(_unpacked, name, pickle.dumps(function))
    except Exception as error:
        raise _cannot_be_sent(name, error) from None
