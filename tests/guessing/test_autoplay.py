import hashlib
from functools import partial

import numpy as np
import pytest

from ambiguity import Game, InputError, advise, autoplay, odds
from ambiguity.guessing.autoplay import players, series
from ambiguity.guessing.autoplay.players import player_from
from ambiguity.guessing.autoplay.series import _restored
from ambiguity.guessing.autoplay.win_rates import _score
from ambiguity.runner.journal import GENERATOR_VERSION
from tests.guessing import bots

SMALL = {"width": 5, "height": 4, "total": 4}
RULES = {"safe": "safe", "opening": "opening", "any": "unprotected"}


def by_hand(choose, seed, rule="safe", start=None):
    game = Game(**SMALL, first_click=RULES[rule], seed=seed)
    if start:
        game.reveal(start)
    while game.status == "playing":
        game.reveal(choose(game.state))
    return game.status == "won"


def safest(state):
    chances = odds(state).probabilities
    return min(bots.hidden_cells(state), key=lambda cell: round(float(chances[cell]), 9))


def outcomes(result, player=0):
    return [game.won for game in result._played[player]]


@pytest.mark.parametrize("rule", RULES)
def test_each_game_is_the_game_of_its_seed(rule):
    result = autoplay(**SMALL, games=25, player=bots.careful, first_click=rule, seed=3)
    expected = [by_hand(bots.careful, 3 * 10**9 + number, rule) for number in range(25)]
    assert outcomes(result) == expected and 0 < sum(expected) < 25
    assert (result.games, result.wins, result.win_rate) == (25, sum(expected), sum(expected) / 25)
    assert result.interval[0] < result.win_rate < result.interval[1]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("name", "choose"),
    [("safest", safest), ("quick", lambda state: advise(state, effort="quick").cell)],
)
def test_the_quick_way_of_a_built_in_player_wins_the_same_games(name, choose, rule):
    result = autoplay(**SMALL, games=15, player=name, first_click=rule, start=(0, 4))
    assert outcomes(result) == [by_hand(choose, seed, rule, (0, 4)) for seed in range(15)]


def test_the_effort_names_the_player():
    names = [autoplay(**SMALL, games=1, effort=level).players[0].name for level in (None, "quick")]
    assert names == ["normal", "quick"]


def test_a_function_is_asked_for_every_click_and_sees_only_the_state():
    seen = []
    autoplay(
        width=3, height=1, total=1, games=1, player=lambda s: seen.append(s) or bots.careful(s)
    )
    assert [(str(state), state.total) for state in seen] == [("HHH", 1), ("1HH", 1)]


def test_a_start_is_clicked_for_the_player():
    seen = []
    autoplay(**SMALL, games=5, start=(2, 3), player=lambda s: seen.append(s) or bots.careful(s))
    assert seen and all(state.cells[2, 3] <= 8 for state in seen)


def test_two_players_are_compared_game_by_game():
    pair = autoplay(**SMALL, games=40, player=[bots.careful, bots.first_hidden])
    alone = [autoplay(**SMALL, games=40, player=bot) for bot in (bots.careful, bots.first_hidden)]
    assert pair.players == (*alone[0].players, *alone[1].players)
    assert pair.difference == pytest.approx(alone[0].win_rate - alone[1].win_rate)
    assert 0 < pair.difference_interval[0] < pair.difference < pair.difference_interval[1]
    assert pair.same_layouts == 40 and alone[0].difference is None


def test_pairing_leaves_almost_no_doubt_between_equal_players():
    pair = autoplay(**SMALL, games=60, player=["safest", "safest"])
    low, high = pair.difference_interval
    assert pair.difference == 0 and high - low < (pair.interval[1] - pair.interval[0]) / 2
    assert [score.name for score in pair.players] == ["safest", "safest (2)"]


@pytest.mark.parametrize(
    ("options", "same"), [({}, 0), ({"start": (1, 1)}, 6), ({"first_click": "any"}, 6)]
)
def test_only_the_same_layouts_are_counted_as_such(options, same):
    players = [bots.first_hidden, bots.last_hidden]
    assert autoplay(**SMALL, games=6, player=players, **options).same_layouts == same


def test_results_and_records_do_not_depend_on_the_workers(tmp_path):
    run = {**SMALL, "games": 23, "player": [bots.careful, "tests.guessing.bots:last_hidden"]}
    alone = autoplay(**run, record=tmp_path / "one")
    assert autoplay(**run, record=tmp_path / "two", jobs=2) == alone
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()


def test_a_run_is_extended_without_playing_its_games_again(tmp_path):
    firsts = []

    def counting(state):
        if len(bots.hidden_cells(state)) == state.cells.size:
            firsts.append(state)
        return bots.careful(state)

    autoplay(**SMALL, games=20, player=counting, resume=tmp_path / "f", player_version="1")
    longer = autoplay(**SMALL, games=30, player=counting, resume=tmp_path / "f", player_version="1")
    assert len(firsts) == 30
    assert longer._played == autoplay(**SMALL, games=30, player=counting)._played


@pytest.mark.parametrize(
    "change",
    [{"player": "quick"}, {"seed": 1}, {"total": 3}, {"first_click": "any"}, {"start": (1, 1)}],
)
def test_a_resume_file_holds_one_kind_of_run(change, tmp_path):
    run = {**SMALL, "games": 2, "player": "safest", "resume": tmp_path / "f"}
    autoplay(**run)
    with pytest.raises(InputError, match="other settings"):
        autoplay(**run | change)


def test_a_changed_built_in_player_plays_its_games_again(tmp_path, monkeypatch):
    for version, parts in ((1, 1), (2, 2), (2, 2)):
        monkeypatch.setattr(players, "STRATEGY_VERSION", version)
        autoplay(**SMALL, games=1, resume=tmp_path / "f")
        assert len((tmp_path / "f").read_text().splitlines()) == 1 + parts


def switched(state, careful):
    return bots.careful(state) if careful else bots.last_hidden(state)


def test_a_functions_games_are_reused_only_under_the_version_that_the_user_names(tmp_path):
    run = {**SMALL, "games": 20, "resume": tmp_path / "f"}
    weak, strong = (partial(switched, careful=np.int64(k)) for k in (0, 1))
    first = autoplay(**run, player=weak)
    with pytest.warns(UserWarning, match="plays anew.*player_version") as told:
        second = autoplay(**run, player=strong)
    assert first.wins < second.wins == autoplay(**SMALL, games=20, player=strong).wins
    version = str(told[0].message).partition("under the version ")[2].partition(",")[0]
    before = run["resume"].read_bytes()
    assert autoplay(**run, player=weak, player_version=version) == first
    assert run["resume"].read_bytes() == before
    assert autoplay(**run, player=strong, player_version="new") == second


def test_each_of_two_functions_has_its_own_version(tmp_path):
    run = {**SMALL, "games": 10, "resume": tmp_path / "f"}
    autoplay(**run, player=[bots.careful, bots.last_hidden], player_version="1")
    autoplay(**run, player=[bots.careful, bots.last_hidden], player_version=["1", "2"])
    parts = run["resume"].read_text().splitlines()[1:]
    assert len(parts) == 3 and "last_hidden 2 0-9" in parts[-1]


def test_the_board_generator_changes_only_with_its_version():
    game = series.Series(9, 9, 10, "safe", 7, None).game(3)
    game.reveal((2, 2))
    digest = hashlib.sha256(str(game.layout).encode()).hexdigest()[:12]
    assert (GENERATOR_VERSION, digest) == (1, "4910151f0eb9")


@pytest.mark.parametrize(
    ("width", "total", "rule", "wins"), [(1, 0, "safe", 3), (3, 2, "safe", 3), (2, 2, "any", 0)]
)
@pytest.mark.parametrize("player", ["normal", "safest", bots.first_hidden])
def test_games_that_the_first_click_ends(width, total, rule, wins, player):
    result = autoplay(width=width, height=1, total=total, games=3, first_click=rule, player=player)
    assert result.wins == wins


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"games": 0}, "number of games"),
        ({"games": 10**9}, "beyond the limit"),
        ({"total": 20}, "only 19 mines fit"),
        ({"width": 2.5}, "the width"),
        ({"seed": -1}, "the seed"),
        ({"jobs": "2"}, "number of jobs"),
        ({"first_click": "corner"}, "safe, opening, any"),
        ({"start": (4, 0)}, "off the board"),
        ({"effort": "safest"}, "quick, normal, strong"),
        ({"effort": "quick", "player": "safest"}, "not both"),
        ({"player": []}, "not 0"),
        ({"player": ["quick"] * 3}, "not 3"),
        ({"player": "best"}, "a player is quick"),
        ({"player_version": "1"}, "only a function of your own"),
        ({"player": bots.careful, "player_version": "two words"}, "one word"),
        ({"player": bots.careful, "player_version": ["1", "2"]}, "one for each"),
        ({"player": 7}, "a player is quick"),
        ({"record": "no/such/folder"}, "does not exist"),
        ({"record": "same", "resume": "./same"}, "both the record and"),
    ],
)
def test_wrong_arguments_are_refused_before_any_file_is_made(change, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        autoplay(**SMALL | {"resume": "f"} | change)
    assert not list(tmp_path.iterdir())


def test_losses_stay_unsplit_if_a_resume_file_does_not_tell_their_kind():
    lost, won = [False, [0, 0], None, 0.0, []], [True, [0, 0], None, 0.0, []]
    own, built_in = (player_from(each, on_workers=False) for each in (min, "safest"))
    for player, rows, split in [
        (own, [lost, won], (None, None)),
        (own, [[*lost, True], won], (0, 1)),
        (built_in, [lost, won], (1, 0)),
    ]:
        score = _score("", [_restored(row, player) for row in rows])
        assert (score.forced_losses, score.avoidable_losses) == split
