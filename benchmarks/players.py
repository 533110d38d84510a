"""The built-in players: the time for a game, and by `python -m benchmarks.players` the wins."""

import argparse
import math
import statistics
from pathlib import Path

import numpy as np

import ambiguity
from ambiguity.board.layout import game_size
from ambiguity.support.intervals import Z_95, wilson_interval
from benchmarks.timing import row, timed, versus

EFFORTS = ("quick", "normal", "strong")
RULES = {"classic": "safe", "modern": "opening"}
SEED = 2027  # No fitting or tuning may use this series.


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


def win_rate(size, rules, effort, games, **long_run):
    """Print the share of games won, and the same with a control variate, with 95% intervals."""
    result = _autoplay(
        size, games=games, effort=effort, first_click=RULES[rules], seed=SEED, **long_run
    )
    low, high = wilson_interval(result.wins, games)
    mean, margin = _mean_and_margin([game.won - game.luck for game in result._played[0]])
    counted = f"{100 * result.win_rate:.2f} ± {50 * (high - low):.2f}%"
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
