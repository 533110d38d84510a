"""Who plays: the built-in players by name, or a user's function."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ambiguity.board.cells import Cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import State
from ambiguity.game.rules import Game
from ambiguity.guessing.advice.advise import advise
from ambiguity.guessing.advice.comparison import EFFORTS, Effort, safest_first, valid_effort
from ambiguity.guessing.autoplay.match import STRATEGY_VERSION, GameResult, play_out
from ambiguity.guessing.autoplay.own_players import Choose, Load, imported, name_of, packed
from ambiguity.inference.analysis import analyze
from ambiguity.inference.probabilities import odds
from ambiguity.support.errors import InputError

SAFEST = "safest"
BUILT_IN = (*EFFORTS, SAFEST)


class Player(NamedTuple):
    name: str
    load: Load
    play_out: Callable[[Layout, str], GameResult] | None = None
    """Only a built-in player has it: the same guesses, without being asked for each click."""
    version: str = ""
    """Stored games are reused only under the same version."""


def _safest_cell(state: State) -> Cell:
    return safest_first(odds(state).probabilities, 1)[0]


def _play_safest(layout: Layout, _rule: str) -> GameResult:
    assert layout.start is not None
    game, guesses = Game.from_layout(layout), 0
    game.reveal(layout.start)
    while game.status == "playing":
        if safe := analyze(game.state).safe:
            game.reveal_all(safe)
        else:
            game.reveal(_safest_cell(game.state))
            guesses += 1
    return GameResult(game.status == "won", guesses, luck=0.0)


def _advised_cell(state: State, effort: Effort) -> Cell:
    if safe := analyze(state).safe:
        return min(safe)
    return advise(state, effort=effort, top=1).candidates[0].cell


def _itself(function: Choose) -> Choose:
    return function


def _built_in(name: str) -> Player:
    if name == SAFEST:
        return Player(name, partial(_itself, _safest_cell), _play_safest)
    effort = valid_effort(name)
    choose = partial(_advised_cell, effort=effort)
    version = "" if STRATEGY_VERSION == 1 else str(STRATEGY_VERSION)  # Stored files name no 1.
    return Player(name, partial(_itself, choose), partial(play_out, effort=effort), version)


def player_from(given: object, *, on_workers: bool) -> Player:
    """Return the player for a built-in's name, the address of a function, or a function."""
    if isinstance(given, str) and given in BUILT_IN:
        return _built_in(str(given))
    if isinstance(given, str) and all(given.rpartition(":")):
        load = partial(imported, given, Path.cwd())
        load()  # So a wrong address is refused before any work.
        return Player(given, load)
    if callable(given):
        name = name_of(given)
        sent = packed(name, given) if on_workers else partial(_itself, given)
        return Player(name, sent)
    raise InputError(
        f"a player is {', '.join(BUILT_IN)}, or a function, which may be named as "
        f"module:function or file.py:function, not {given!r}"
    )
