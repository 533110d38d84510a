"""A numbered series of seeded games, played in parts by each player."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ambiguity.board.cells import Cell
from ambiguity.board.layout import Layout
from ambiguity.game.rules import FirstClick, Game, room_for_mines
from ambiguity.guessing.autoplay import match
from ambiguity.guessing.autoplay.players import Player, asked
from ambiguity.guessing.review.games import Loss, review
from ambiguity.runner.running import Runner
from ambiguity.support.chance import Chance
from ambiguity.support.errors import AmbiguityError

Rule = Literal["safe", "opening", "any"]
RULES: dict[str, FirstClick] = {"safe": "safe", "opening": "opening", "any": "unprotected"}
"""Each rule for the first click, with the name that `Game` has for it."""

MAX_GAMES = 10_000_000

_SEEDS_PER_SERIES = 1_000_000_000
_GAMES_PER_PART = 100
_ASKED_GAMES_PER_PART = 10  # Asking for every click is far slower.
_ORDINARY_CELLS = 500  # Larger boards get fewer games to a part.


@dataclass(frozen=True)
class Series:
    """All that a game depends on, but for its number and its player."""

    width: int
    height: int
    total: int
    first_click: str
    seed: int
    start: Cell | None
    """The first click of every player, or None if each chooses its own."""

    @property
    def rule(self) -> FirstClick:
        return RULES[self.first_click]

    def seed_of(self, number: int) -> int:
        """Return a game's seed. Two series share none, so their results are independent."""
        return self.seed * _SEEDS_PER_SERIES + number

    def game(self, number: int) -> Game:
        seed = self.seed_of(number)
        return Game(self.width, self.height, self.total, first_click=self.rule, seed=seed)

    def built_in_start(self) -> Cell:
        return self.start or match.first_click(self.width, self.height, self.total, self.rule)

    @contextmanager
    def naming_the_game(self, number: int) -> Iterator[None]:
        """Add to an error the seed that brings it back."""
        try:
            yield
        except AmbiguityError as error:
            message = f"in the game with seed {self.seed_of(number)}, {error.cause}"
            raise type(error)(message) from error.__cause__


class Played(NamedTuple):
    won: bool
    start: Cell
    clicks: Sequence[Cell] = ()
    """Kept only for a record."""
    avoidable: bool | None = False
    """Whether it was lost and `review` calls that avoidable. Older resume files do not tell."""


class _Batch(NamedTuple):
    series: Series
    player: Player
    numbers: range
    keeps_clicks: bool


def _click_by_click(part: _Batch) -> Iterator[Played]:
    series, player = part.series, part.player
    choose, is_built_in = player.load(), player.play_out is not None
    start = series.built_in_start() if is_built_in else series.start
    for number in part.numbers:
        game = series.game(number)
        clicks: list[Cell] = []
        with series.naming_the_game(number):
            while game.status == "playing":
                seen = game.state
                if start is not None and not clicks:
                    cell = start
                elif is_built_in:
                    cell = choose(seen)
                else:
                    cell = asked(player.name, choose, seen, len(clicks) + 1)
                game.reveal(cell)
                clicks.append(cell)
            won = game.status == "won"
            avoidable = not won and review(seen, cell=cell).loss is Loss.AVOIDABLE
        yield Played(won, clicks[0], clicks if part.keeps_clicks else (), avoidable)


def _played_out(part: _Batch) -> Iterator[Played]:
    """Place the mines as `Game` would, and let a built-in player take the quick way.

    It guesses only when no cell is safe, so all its losses are forced.
    """
    series, play_out = part.series, part.player.play_out
    assert play_out is not None
    start = series.built_in_start()
    allowed = room_for_mines(series.width, series.height, series.total, start, series.rule)
    for number in part.numbers:
        mines = Chance(series.seed_of(number)).scatter(allowed, series.total)
        with series.naming_the_game(number):
            won = not mines[start] and play_out(Layout(mines, start))
        yield Played(won, start)


def _is_asked(player: Player, keeps_clicks: bool) -> bool:
    return keeps_clicks or player.play_out is None


def _play(part: _Batch) -> list[Sequence[Any]]:
    """Return the games as rows of a resume file. Two of the columns are no longer read."""
    play = _click_by_click if _is_asked(part.player, part.keeps_clicks) else _played_out
    return [(game.won, game.start, None, 0.0, game.clicks, game.avoidable) for game in play(part)]


def _parts_of(series: Series, player: Player, games: int, keeps_clicks: bool) -> Iterator[_Batch]:
    """Cut at the same places whatever the number of games, so that a run can be extended."""
    most = _ASKED_GAMES_PER_PART if _is_asked(player, keeps_clicks) else _GAMES_PER_PART
    step = max(most * _ORDINARY_CELLS // max(series.width * series.height, _ORDINARY_CELLS), 1)
    for first in range(0, games, step):
        yield _Batch(series, player, range(first, min(first + step, games)), keeps_clicks)


def _key(part: _Batch) -> str:
    words = [part.player.name, part.player.version, f"{part.numbers[0]}-{part.numbers[-1]}"]
    if part.keeps_clicks:
        words.append("with clicks")
    return " ".join(filter(None, words))


def stored_versions(player: Player, keys: Iterable[str]) -> list[str]:
    """Return the versions of a user's player that have parts among `keys`, the oldest first."""
    key = re.compile(rf"{re.escape(player.name)} (\S+) \d+-\d+( with clicks)?")
    return list(dict.fromkeys(match[1] for match in map(key.fullmatch, keys) if match))


def _restored(row: Sequence[Any], player: Player) -> Played:
    """Return a game with tuples for its cells, which JSON makes lists."""
    won, start, _, _, clicks, *later = row
    is_blameless = won or player.play_out is not None
    avoidable = later[0] if later else False if is_blameless else None
    return Played(won, tuple(start), tuple(map(tuple, clicks)), avoidable)


def play_series(
    series: Series, players: Sequence[Player], games: int, runner: Runner, *, keeps_clicks: bool
) -> dict[str, list[Played]]:
    """Return games 0 to `games` - 1 under each player's name. The names must differ."""
    every = (part for player in players for part in _parts_of(series, player, games, keeps_clicks))
    # The players take turns, so that a fault of the second shows at once.
    parts = {_key(part): part for part in sorted(every, key=lambda part: part.numbers.start)}
    played: dict[str, list[Played]] = {player.name: [] for player in players}
    for key, rows in runner.run("games", _play, parts).items():
        player = parts[key].player
        played[player.name] += (_restored(row, player) for row in rows)
    return played
