"""Who plays: a built-in player, or a user's function, which may fail in any way."""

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
from typing import NamedTuple

from ambiguity.board.cells import Cell, cell_text, valid_cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import HIDDEN, State
from ambiguity.game.rules import Game
from ambiguity.guessing.advice.advise import advice_within
from ambiguity.guessing.advice.choosing import ALLOWANCES, EFFORTS, Effort, valid_effort
from ambiguity.guessing.autoplay.match import STRATEGY_VERSION, play_out
from ambiguity.inference.analysis import analyze
from ambiguity.inference.probabilities import odds, safest_first
from ambiguity.support.errors import InputError

SAFEST = "safest"
BUILT_IN = (*EFFORTS, SAFEST)

Choose = Callable[[State], Cell]

_USER_FAULTS = (Exception, SystemExit)
_LONGEST_FAULT = 200


class Player(NamedTuple):
    name: str
    load: Callable[[], Choose]
    """Gives its function in whichever process calls this."""
    play_out: Callable[[Layout], bool] | None = None
    """A built-in player's quick way to make the same guesses. It says whether they win."""
    version: str = ""
    """Stored games are reused only under the same version."""


def _safest_cell(state: State) -> Cell:
    return safest_first(odds(state).probabilities, 1)[0]


def _play_safest(layout: Layout) -> bool:
    assert layout.start is not None
    game = Game.from_layout(layout)
    game.reveal(layout.start)
    while game.status == "playing":
        game.reveal_all(analyze(game.state).safe or [_safest_cell(game.state)])
    return game.status == "won"


def _advised_cell(state: State, effort: Effort) -> Cell:
    if safe := analyze(state).safe:
        return min(safe)
    return advice_within(ALLOWANCES[effort], state).candidates[0].cell


def _itself(function: Choose) -> Choose:
    return function


def _built_in(name: str) -> Player:
    if name == SAFEST:
        return Player(name, partial(_itself, _safest_cell), _play_safest)
    effort = valid_effort(name)
    choose = partial(_advised_cell, effort=effort)
    version = "" if STRATEGY_VERSION == 1 else str(STRATEGY_VERSION)  # Stored files name no 1.
    return Player(name, partial(_itself, choose), partial(play_out, effort=effort), version)


def _one_line(error: BaseException) -> str:
    return " ".join(str(error).split())[:_LONGEST_FAULT]


def _fault_text(error: BaseException) -> str:
    message = _one_line(error)
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def _place_of(error: BaseException) -> str:
    """Return the last line that ran in the file of the function whose call raised `error`."""
    _, *frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == frames[0].filename]
    return f" ({Path(frames[0].filename).name}, line {lines[-1]})" if lines else ""


def _name_of(function: Callable[..., object]) -> str:
    if isinstance(function, partial):
        return _name_of(function.func)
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


def _imported(address: str, folder: Path) -> Choose:
    """Return the function at "module:function" or "file.py:function", as seen from `folder`."""
    source, _, attribute = address.rpartition(":")
    try:
        if source.endswith(".py"):
            module = _module_at(folder / source)
        else:
            _look_in(folder)
            module = importlib.import_module(source)
    except _USER_FAULTS as error:
        raise InputError(f"cannot load the player {address}: {_fault_text(error)}") from error
    try:
        function: Choose = operator.attrgetter(attribute)(module)
    except AttributeError:
        raise InputError(f"{source} has no function {attribute!r}") from None
    if not callable(function):
        raise InputError(f"the player {address} is no function, but {type(function).__name__}")
    return function


def _cannot_be_sent(name: str, error: BaseException) -> InputError:
    return InputError(
        f"the player {name} cannot be sent to workers ({_fault_text(error)}): define it at the top "
        "level of a module that they can import, or play with one job and no scheduler"
    )


def _unpacked(name: str, pickled: bytes) -> Choose:
    try:
        function: Choose = pickle.loads(pickled)
    except _USER_FAULTS as error:
        raise _cannot_be_sent(name, error) from None
    return function


def asked(name: str, choose: Choose, state: State, click: int) -> Cell:
    """Return a player's answer, if it is a hidden cell."""
    who = f"at click {click}, the player {name}"
    try:
        answer = choose(state)
    except _USER_FAULTS as error:
        raise InputError(f"{who} raised {_fault_text(error)}{_place_of(error)}") from error
    try:
        cell = valid_cell(answer, "its answer", state.cells.shape)
    except InputError as error:
        raise InputError(f"{who} named no cell: {_one_line(error)}") from None
    if state.cells[cell] != HIDDEN:
        raise InputError(f"{who} named {cell_text(cell)}, which is not hidden")
    return cell


def player_from(given: object, *, on_workers: bool) -> Player:
    """Return the player for a built-in's name, the address of a function, or a function."""
    if isinstance(given, str) and given in BUILT_IN:
        return _built_in(str(given))
    if isinstance(given, str) and all(given.rpartition(":")):
        load = partial(_imported, given, Path.cwd())
        load()  # So a wrong address is refused before any work.
        return Player(given, load)
    if callable(given):
        name = _name_of(given)
        if not on_workers:
            return Player(name, partial(_itself, given))
        try:  # It is pickled apart from its part, since a worker that cannot unpickle that dies.
            return Player(name, partial(_unpacked, name, pickle.dumps(given)))
        except Exception as error:
            raise _cannot_be_sent(name, error) from None
    raise InputError(
        f"a player is {', '.join(BUILT_IN)}, or a function, which may be named as "
        f"module:function or file.py:function, not {given!r}"
    )
