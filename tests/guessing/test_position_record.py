import json

import pytest

from ambiguity import Game, InputError, State, autoplay, parse_state, review
from ambiguity.guessing.advice.choosing import ALLOWANCES, Allowance
from ambiguity.guessing.autoplay.position_record import _in_order
from tests import oracles
from tests.guessing import bots

TINY = {"width": 3, "height": 3, "total": 2}


def recorded(path, **options):
    result = autoplay(**TINY, record=path, **options)
    return result, [json.loads(line) for line in path.read_text().splitlines()]


def test_the_safe_cells_and_odds_are_those_of_brute_force(tmp_path):
    _, positions = recorded(tmp_path / "f", games=8, player=bots.careful)
    for position in positions:
        state = State(position["board"], position["total"])
        cells, every = oracles.as_dict(state.cells), oracles.layouts(state)
        assert set(map(tuple, position["safe"])) == oracles.split(cells, every)[0]
        assert set(map(tuple, position["certain_mines"])) == oracles.split(cells, every)[1]
        for (row, column), code in cells.items():
            share = sum((row, column) in mines for mines in every) / len(every)
            expected = pytest.approx(share) if code == oracles.HIDDEN else None
            assert position["probabilities"][row][column] == expected
    assert any(position["safe"] for position in positions)


@pytest.mark.parametrize("rule", ["safe", "opening", "any"])
def test_the_lines_replay_whole_games_in_order(rule, tmp_path):
    options = {"games": 12, "player": ["safest", "quick"], "first_click": rule, "start": (0, 0)}
    result, positions = recorded(tmp_path / "f", **options)
    assert result == autoplay(**TINY, **options)
    lines, wins = iter(positions), 0
    for number in range(12):
        for player in options["player"]:
            game = Game(**TINY, first_click=positions[0]["first_click"], seed=number)
            while game.status == "playing":
                line = next(lines)
                assert (line["game"], line["seed"], line["player"]) == (number, number, player)
                assert (line["move"], line["board"]) == (len(game.moves), game.state.cells.tolist())
                game.reveal(line["cell"])
            assert line["won"] == (game.status == "won")
            wins += line["won"]
    assert next(lines, None) is None and wins == sum(score.wins for score in result.players)


@pytest.mark.parametrize("first_record", [None, "earlier"])
def test_a_resumed_run_writes_the_whole_record(first_record, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    autoplay(**TINY, games=10, player="safest", resume="parts", record=first_record)
    resumed = recorded(tmp_path / "resumed", games=15, player="safest", resume="parts")
    assert resumed == recorded(tmp_path / "fresh", games=15, player="safest")


@pytest.mark.filterwarnings("error")
def test_a_line_has_its_version_and_reads_as_a_state(tmp_path):
    line = recorded(tmp_path / "f", games=3, player="safest")[1][-1]
    assert (line["format"], line["version"]) == ("ambiguity-positions", 1)
    assert parse_state(json.dumps(line)) == State(line["board"], 2)


def test_parts_that_finish_out_of_turn_are_put_in_order():
    assert list(_in_order("abc", iter([("c", 3), ("a", 1), ("b", 2)]))) == [1, 2, 3]


def first_hidden(state):
    return next(c for c, code in oracles.as_dict(state.cells).items() if code == oracles.HIDDEN)


@pytest.mark.parametrize("rule", ["safe", "any"])
def test_a_record_of_the_guesses_leaves_out_just_the_safe_clicks(rule, tmp_path):
    options = {"games": 12, "player": first_hidden, "first_click": rule}
    _, every = recorded(tmp_path / "all", **options)
    risky = [p for p in every if p["cell"] not in p["safe"] and (p["move"] or rule == "any")]
    assert recorded(tmp_path / "few", only_guesses=True, **options)[1] == risky != every
    with pytest.raises(InputError, match="name its file"):
        autoplay(**TINY, only_guesses=True)


@pytest.mark.parametrize("player", [first_hidden, "safest", "quick"])
@pytest.mark.parametrize("rule", ["safe", "any"])
def test_losses_are_split_as_a_review_of_each_whole_game_splits_them(player, rule, tmp_path):
    options = {"width": 5, "height": 4, "total": 4, "first_click": rule}
    recording = autoplay(**options, games=40, player=player, record=tmp_path / "f")
    games = {}
    for line in map(json.loads, (tmp_path / "f").read_text().splitlines()):
        new = Game(5, 4, 4, first_click=line["first_click"], seed=line["seed"])
        games.setdefault(line["game"], new).reveal(line["cell"])
    losses = [review(game).loss for game in games.values()]
    for result in (recording, autoplay(**options, games=40, player=player)):
        [score] = result.players
        assert score.forced_losses == losses.count("forced") > 0
        assert score.avoidable_losses == losses.count("avoidable")
    assert ("avoidable" in losses) == (player is first_hidden)


def test_recording_does_not_change_how_a_built_in_player_guesses(tmp_path, monkeypatch):
    # `advise` searches a small board further than this, and the player must not.
    monkeypatch.setitem(ALLOWANCES, "normal", Allowance(layouts=1, work=1, clicks=1, rounds=()))
    run = {"width": 4, "height": 4, "total": 4, "games": 40, "player": "normal"}
    results = autoplay(**run), autoplay(**run, record=tmp_path / "f")
    unrecorded, recording = ([game.won for game in each._played[0]] for each in results)
    assert unrecorded == recording
