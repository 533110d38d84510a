"""The built-in players: the time for a game, and by `python -m benchmarks.players` the wins."""

import argparse
import math
import statistics
from functools import partial
from pathlib import Path

import numpy as np

import ambiguity
from ambiguity.board.layout import game_size
from ambiguity.guessing.advice.choosing import ALLOWANCES, fitted_network
from ambiguity.guessing.autoplay.match import STRATEGY_VERSION
from ambiguity.guessing.autoplay.series import Series
from ambiguity.runner.running import Runner
from ambiguity.support.deadline import NO_STOP
from ambiguity.support.intervals import Z_95, wilson_interval
from ambiguity.warming import warm_up_guessing
from benchmarks.timing import row, timed, versus
from tools.guessing.gambles import ValuedMatch

EFFORTS = ("quick", "normal", "strong")
RULES = {"classic": "safe", "modern": "opening"}
SEED = 2027  # No fitting or tuning may use this series.
GAMES_PER_PART = 100


def _autoplay(size, **options):
    width, height, total = game_size(size)
    return ambiguity.autoplay(width=width, height=height, total=total, **options)


def _safest_cell_loop(seed):
    """Play as a program for the release would: all safe cells, or else the safest by `odds`."""
    game = ambiguity.Game.of_size("expert", first_click="safe", seed=seed)
    game.reveal((0, 0))
    while game.status == "playing":
        if not (cells := ambiguity.analyze(game.state).safe):
            chances = ambiguity.odds(game.state).probabilities
            cells = [np.unravel_index(np.nanargmin(chances), chances.shape)]
        for cell in cells:
            if game.status == "playing":
                game.reveal(cell)


def game_times(games=1000):
    loop = timed(_safest_cell_loop, range(games), range(games, games + 20)).total / games
    for effort in EFFORTS:
        ours = timed(lambda n, e=effort: _autoplay("expert", games=n, effort=e), [games], [200])
        work = f"A game of classic expert at `{effort}` ({games}), mean"
        versus(work, "the safest-cell loop", ours.total / games, loop)


def _mean_and_margin(values):
    return statistics.fmean(values), Z_95 * statistics.stdev(values) / math.sqrt(len(values))


def _wins_and_lucks(series, effort, numbers):
    """Play the games that `autoplay` does."""
    rows = []
    for number in numbers:
        game = series.game(number)
        game.reveal(series.built_in_start())
        match = ValuedMatch(game.layout, ALLOWANCES[effort], fitted_network(), NO_STOP)
        luck = match.play(promised_opening=series.rule == "opening")
        rows.append((not match.lost, luck))
    return rows


def win_rate(size, rules, effort, games, **long_run):
    """Print the share of games won, and the same with a control variate, with 95% intervals."""
    series = Series(*game_size(size), RULES[rules], SEED, start=None)
    firsts = range(0, games, GAMES_PER_PART)
    blocks = [range(first, min(first + GAMES_PER_PART, games)) for first in firsts]
    settings = {"work": f"{series} at {effort}", "strategy": STRATEGY_VERSION}
    with Runner(settings, warm_up=warm_up_guessing, **long_run) as runner:
        play = partial(_wins_and_lucks, series, effort)
        parts = runner.run("games", play, {f"{block[0]}-{block[-1]}": block for block in blocks})
    played = [game for part in parts.values() for game in part]
    wins = sum(won for won, _ in played)
    low, high = wilson_interval(wins, games)
    mean, margin = _mean_and_margin([won - luck for won, luck in played])
    counted = f"{100 * wins / games:.2f} ± {50 * (high - low):.2f}%"
    row(f"{rules} {size}", effort, f"{games:,}", f"{100 * mean:.2f} ± {100 * margin:.2f}%", counted)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="expert")
    parser.add_argument("--rules", choices=RULES, nargs="+", default=list(RULES))
    parser.add_argument("--effort", choices=EFFORTS, nargs="+", default=EFFORTS)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--resume", type=Path, help="a folder for the resume files")
    options = parser.parse_args()
    row("Game", "Effort", "Games", "Win rate, with a control variate", "Games won")
    row(*["---"] * 5)
    for rules in options.rules:
        for effort in options.effort:
            resume = options.resume and options.resume / f"{options.size}-{rules}-{effort}.resume"
            win_rate(options.size, rules, effort, options.games, jobs=options.jobs, resume=resume)


if __name__ == "__main__":
    main()
