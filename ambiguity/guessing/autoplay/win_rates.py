"""How often a player wins whole games, and by how much it beats another."""

import re
import secrets
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import Any

from ambiguity.board.cells import Cell, valid_cell
from ambiguity.board.state import check_size
from ambiguity.game.rules import room_for_mines
from ambiguity.guessing.advice.choosing import Effort, valid_effort
from ambiguity.guessing.autoplay.players import Choose, Player, player_from
from ambiguity.guessing.autoplay.position_record import write_record
from ambiguity.guessing.autoplay.series import (
    MAX_GAMES,
    RULES,
    Played,
    Rule,
    Series,
    play_series,
    stored_versions,
)
from ambiguity.runner.journal import GENERATOR, GENERATOR_VERSION
from ambiguity.runner.running import Progress, Runner
from ambiguity.support.arguments import FilePath, path_of
from ambiguity.support.errors import AmbiguityError, InputError, Remedy, one_of, whole_number
from ambiguity.support.files import check_writable
from ambiguity.support.intervals import Interval, paired_interval, wilson_interval
from ambiguity.warming import warm_up_guessing

GAMES = 1000

Given = str | Choose


class UnusedGames(AmbiguityError, UserWarning):
    """A warning: the resume file holds games that only the user can vouch for."""


@dataclass(frozen=True)
class PlayerScore:
    """One player's result."""

    name: str
    wins: int
    win_rate: float
    interval: Interval
    """The 95% Wilson interval of the win rate."""
    forced_losses: int | None
    """Losses at the first click, or at a guess that `review` calls forced."""
    avoidable_losses: int | None
    """The others. Both are None if some games come from a resume file that does not tell."""


@dataclass(frozen=True)
class Autoplay:
    """The answer of `autoplay`. `wins`, `win_rate` and `interval` are the first player's."""

    width: int
    height: int
    total: int
    first_click: str
    start: Cell | None
    seed: int
    games: int
    players: tuple[PlayerScore, ...]
    difference: float | None = None
    """With two players, the first one's win rate minus the second's."""
    difference_interval: Interval | None = None
    """Its 95% interval, from the games that only one of them won."""
    same_layouts: int | None = None
    """The games in which both had the same mines. A protected first click moves them."""
    _played: Sequence[Sequence[Played]] = field(default=(), repr=False, compare=False)

    @property
    def wins(self) -> int:
        return self.players[0].wins

    @property
    def win_rate(self) -> float:
        return self.players[0].win_rate

    @property
    def interval(self) -> Interval:
        return self.players[0].interval


def _score(name: str, games: Sequence[Played]) -> PlayerScore:
    wins = sum(game.won for game in games)
    forced = avoidable = None
    if all(game.avoidable is not None for game in games):
        avoidable = sum(bool(game.avoidable) for game in games)
        forced = len(games) - wins - avoidable
    interval = wilson_interval(wins, len(games))
    return PlayerScore(name, wins, wins / len(games), interval, forced, avoidable)


def _comparison(series: Series, ones: list[Played], others: list[Played]) -> dict[str, Any]:
    pairs = list(zip(ones, others, strict=True))
    only_first = sum(one.won and not other.won for one, other in pairs)
    only_second = sum(other.won and not one.won for one, other in pairs)
    same_starts = sum(one.start == other.start for one, other in pairs)
    return {
        "difference": (only_first - only_second) / len(pairs),
        "difference_interval": paired_interval(only_first, only_second, len(pairs)),
        "same_layouts": len(pairs) if series.first_click == "any" else same_starts,
    }


def _valid_series(
    width: int, height: int, total: int, first_click: str, seed: int, start: Cell | None
) -> Series:
    check_size(width, height)
    if isinstance(first_click, str) and first_click == RULES["any"]:
        first_click = "any"
    series = Series(
        int(width),
        int(height),
        whole_number(total, "the total"),
        one_of(first_click, "the first click", RULES),
        whole_number(seed, "the seed"),
        None if start is None else valid_cell(start, "the start", (height, width)),
    )
    room_for_mines(width, height, total, series.start or (0, 0), series.rule)
    return series


def _valid_players(player: object, effort: str | None, on_workers: bool) -> list[Player]:
    if player is None:
        player = valid_effort("normal" if effort is None else effort)
    elif effort is not None:
        raise InputError("give an effort or players, not both: each effort also names a player")
    given = player if isinstance(player, list | tuple) else [player]
    if len(given) not in (1, 2):
        raise InputError(f"one player or two can play, not {len(given)}")
    players = [player_from(each, on_workers=on_workers) for each in given]
    if len(players) == 2 and players[0].name == players[1].name:
        players[1] = players[1]._replace(name=f"{players[1].name} (2)")
    return players


def _with_versions(players: Sequence[Player], given: object) -> list[Player]:
    """Give each of the user's functions its version, or one that no resume file can hold.

    No look at a function can tell that it plays as before, so only the user can say so.
    """
    own = [player for player in players if player.play_out is None]
    if given is None:
        given = secrets.token_hex(6)
    elif not own:
        raise InputError("only a function of your own has a player version")
    versions: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    if own and len(versions) not in (1, len(own)):
        raise InputError("give one player version, or one for each function of your own")
    for version in versions:
        if not (isinstance(version, str) and re.fullmatch(r"\w[\w.+-]{0,63}", version)):
            raise InputError(f"a player version is one word, such as 'v1.2', not {version!r}")
    each = cycle(versions)
    return [p._replace(version=next(each)) if p.play_out is None else p for p in players]


def _tell_of_unused_games(players: Sequence[Player], runner: Runner) -> None:
    for player in players:
        if player.play_out is None and (versions := stored_versions(player, runner.stored)):
            cause = (
                f"the resume file holds games of {player.name} under the version "
                f"{' and '.join(versions[-3:])}, but the player may have changed, so it plays anew"
            )
            remedy = Remedy("if it has not, reuse them", "player_version", versions[-1])
            warnings.warn(UnusedGames(cause, remedies=[remedy]), stacklevel=3)


def _valid_record(record: FilePath, resume: FilePath | None) -> Path:
    path = path_of(record, "the record")
    check_writable(path)
    if resume is not None and path.resolve() == path_of(resume, "the resume file").resolve():
        raise InputError(f"{path} cannot be both the record and the resume file")
    return path


def autoplay(
    *,
    width: int,
    height: int,
    total: int,
    games: int = GAMES,
    player: Given | Sequence[Given] | None = None,
    effort: Effort | None = None,
    first_click: Rule = "safe",
    start: Cell | None = None,
    seed: int = 0,
    record: FilePath | None = None,
    only_guesses: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: FilePath | None = None,
    player_version: str | Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Autoplay:
    """Play whole games, and return the win rate. A list of two players compares them.

    A player is "quick", "normal" (the default), "strong" or "safest", or a function from a `State`
    to a hidden cell, or its address as "module:function" or "file.py:function". A function is
    asked for every click, the safe ones too, and the first unless `start` makes it.

    `first_click` is "safe", an "opening", or on "any" cell, mined or not. Game n is the `Game`
    with the seed `seed` * 10**9 + n, whatever the workers. The file `resume` keeps finished parts,
    and `record` gets each position with its settled cells and odds or, with `only_guesses`, each
    in which the click was not safe. If a player raises, or names no hidden cell, an `InputError`
    gives the seed of that game.

    A function's stored games are reused only under the same `player_version`: a word that you
    change whenever the function plays differently. Two functions may have a list of two.

    >>> autoplay(width=3, height=1, total=1, games=20, player=["safest", "quick"]).difference
    0.0
    """
    series = _valid_series(width, height, total, first_click, seed, start)
    if (games := whole_number(games, "the number of games", 1)) > MAX_GAMES:
        raise InputError(f"{games:,} games are beyond the limit of {MAX_GAMES:,} for one seed")
    on_workers = whole_number(jobs, "the number of jobs", 1) > 1 or scheduler is not None
    players = _with_versions(_valid_players(player, effort, on_workers), player_version)
    if only_guesses and record is None:
        raise InputError("only a record can be cut down to the guesses: name its file too")
    path = None if record is None else _valid_record(record, resume)
    settings = {
        "work": "autoplay",
        GENERATOR: GENERATOR_VERSION,
        "size": f"{series.width}x{series.height}x{series.total}",
        "first click": series.first_click,
        "start": None if series.start is None else list(series.start),
        "seed": series.seed,
        "players": [player.name for player in players],
    }
    warm_up = warm_up_guessing if any(each.play_out for each in players) else None
    with Runner(
        settings, jobs=jobs, scheduler=scheduler, resume=resume, progress=progress, warm_up=warm_up
    ) as runner:
        if player_version is None:
            _tell_of_unused_games(players, runner)
        played = play_series(series, players, games, runner, keeps_clicks=path is not None)
        if path is not None:
            write_record(path, series, played, runner, only_guesses)
    return Autoplay(
        **vars(series),
        games=games,
        players=tuple(_score(name, each) for name, each in played.items()),
        **(_comparison(series, *played.values()) if len(played) == 2 else {}),
        _played=tuple(played.values()),
    )
