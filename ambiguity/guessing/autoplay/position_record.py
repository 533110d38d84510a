"""Each position of a series with its settled cells and odds, as JSON Lines (docs/formats.md)."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ambiguity.guessing.autoplay.series import Played, Series
from ambiguity.inference.analysis import analyze
from ambiguity.inference.probabilities import odds
from ambiguity.runner.running import Runner
from ambiguity.runner.workers import Results
from ambiguity.support.files import write_pieces

FORMAT = "ambiguity-positions"
VERSION = 1


def _positions(series: Series, only_guesses: bool, replay: tuple[str, int, Played]) -> bytes:
    player, number, played = replay
    game, lines = series.game(number), []
    with series.naming_the_game(number):
        for move, cell in enumerate(played.clicks):
            state = game.state
            game.reveal(cell)
            analysis = analyze(state)
            is_protected = move == 0 and series.first_click != "any"
            if only_guesses and (is_protected or cell in analysis.safe):
                continue
            chances = odds(state).probabilities
            position = {
                "format": FORMAT,
                "version": VERSION,
                "player": player,
                "game": number,
                "seed": game.seed,
                "first_click": series.rule,
                "move": move,
                "total": series.total,
                "board": state.cells.tolist(),
                "safe": sorted(analysis.safe),
                "certain_mines": sorted(analysis.certain_mines),
                "probabilities": np.where(np.isnan(chances), np.array(None), chances).tolist(),
                "cell": cell,
                "won": played.won,
            }
            lines.append(json.dumps(position, separators=(",", ":"), allow_nan=False) + "\n")
    return "".join(lines).encode()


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
        f"{player} {number}": (player, number, game)
        for number, games in enumerate(zip(*played.values(), strict=True))
        for player, game in zip(played, games, strict=True)
    }
    finished = runner.stream("record", partial(_positions, series, only_guesses), replays)
    write_pieces(path, _in_order(list(replays), finished))
