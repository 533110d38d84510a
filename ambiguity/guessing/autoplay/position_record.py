"""Each position of a series with its settled cells and odds, as JSON Lines (docs/formats.md)."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ambiguity.guessing.autoplay.series import Played, Series
from ambiguity.inference.analysis import analyze
from ambiguity.inference.probabilities import odds
from ambiguity.runner.running import Runner
from ambiguity.runner.workers import Results
from ambiguity.support.files import write_pieces

FORMAT = "ambiguity-positions"
VERSION = 1


class _Replay(NamedTuple):
    series: Series
    player: str
    number: int
    played: Played
    only_guesses: bool


def _lines(replay: _Replay) -> Iterator[str]:
    series, game = replay.series, replay.series.game(replay.number)
    for move, cell in enumerate(replay.played.clicks):
        state = game.state
        game.reveal(cell)
        analysis = analyze(state)
        is_protected = move == 0 and series.first_click != "any"
        if replay.only_guesses and (is_protected or cell in analysis.safe):
            continue
        chances = odds(state).probabilities
        position = {
            "format": FORMAT,
            "version": VERSION,
            "player": replay.player,
            "game": replay.number,
            "seed": game.seed,
            "first_click": series.rule,
            "move": move,
            "total": series.total,
            "board": state.cells.tolist(),
            "safe": sorted(analysis.safe),
            "certain_mines": sorted(analysis.certain_mines),
            "probabilities": np.where(np.isnan(chances), np.array(None), chances).tolist(),
            "cell": cell,
            "won": replay.played.won,
        }
        yield json.dumps(position, separators=(",", ":"), allow_nan=False) + "\n"


def _positions(replay: _Replay) -> bytes:
    with replay.series.naming_the_game(replay.number):
        return "".join(_lines(replay)).encode()


def _in_order(keys: Sequence[str], finished: Results) -> Iterator[bytes]:
    """Hold back only the results that came before their turn."""
    early: dict[str, bytes] = {}
    for key in keys:
        while key not in early:
            arrived, result = next(finished)
            early[arrived] = result
        yield early.pop(key)


def write_record(
    path: Path,
    series: Series,
    played: Mapping[str, Sequence[Played]],
    runner: Runner,
    only_guesses: bool,
) -> None:
    """Replay each player's games from their clicks, which are far smaller than the positions."""
    replays = {
        f"{player} {number}": _Replay(series, player, number, game, only_guesses)
        for number, games in enumerate(zip(*played.values(), strict=True))
        for player, game in zip(played, games, strict=True)
    }
    write_pieces(path, _in_order(list(replays), runner.stream("record", _positions, replays)))
