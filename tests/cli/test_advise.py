import pytest

from ambiguity import parse_state
from ambiguity.guessing.advice.advise import advise
from tests import oracles

ENDGAME = "Mines: 2\nHHH\n1HH\n"
OPEN_BOARD = "Mines: 40\n1" + "H" * 15 + "\n" + ("H" * 16 + "\n") * 15


def test_an_endgame_gets_a_click_that_brute_force_finds_best(cli):
    answer = cli("advise", "-", "--json", stdin=ENDGAME).json
    best, clicks = oracles.win_chances(parse_state(ENDGAME))
    assert answer["exact"] and answer["win_chance"] == pytest.approx(best)
    assert clicks[tuple(answer["cell"])] == pytest.approx(best)


def test_the_json_keys_are_attributes_and_the_reason_is_printed(cli):
    answer = cli("advise", "-", "--json", "--top", 2, "--cell", "0,0", stdin=ENDGAME).json
    advice = advise(parse_state(ENDGAME), top=2, cell=(0, 0))
    assert answer.keys() <= set(dir(advice))
    assert [tuple(each["cell"]) for each in answer["candidates"]] == [
        each.cell for each in advice.candidates
    ]
    assert answer["asked"]["cell"] == [0, 0]
    assert answer["asked"]["mine_chance"] == pytest.approx(1 / 3)
    assert answer["reason"] in cli("advise", "-", stdin=ENDGAME).out.splitlines()


def test_a_board_beyond_the_search_says_that_nothing_is_proved(cli):
    answer = cli("advise", "-", "--json", "--effort", "quick", stdin=OPEN_BOARD).json
    assert (answer["exact"], answer["win_chance"]) == (False, None)
    assert "not proved best" in answer["reason"]


def test_a_density_sets_the_total_aside(cli):
    result = cli("advise", "-", "--density", 0.2, "--cell", "1,2", stdin=ENDGAME)
    assert "no total was used" in result.out
    assert ["(1,2)", "20%"] in [line.split()[:2] for line in result.out.splitlines()]


def test_a_won_game_has_no_cell(cli, tmp_path):
    result = cli("advise", "-", "--json", "--picture", tmp_path / "a.svg", stdin="11\n1H")
    assert (result.status, result.json["cell"], result.json["candidates"]) == (0, None, [])
    assert "no click is left" in (tmp_path / "a.svg").read_text()
    assert "the game is won" in cli("advise", "-", "--cell", "1,1", stdin="11\n1H").out


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (("--cell", "1,0"), 2, "not hidden"),
        (("--cell", "9,9"), 2, "off the board"),
        (("--cell", "here"), 2, "a row and a column"),
        (("--top", 0), 2, "at least 1"),
        (("--effort", "max"), 2, "'quick', 'normal', 'strong'"),
        (("--total", 6), 1, "inconsistent"),
    ],
)
def test_bad_questions_are_refused(cli, options, status, cause):
    result = cli("advise", "-", *options, stdin=ENDGAME)
    assert (result.status, result.out) == (status, "") and cause in result.err


@pytest.mark.parametrize("cell", ["0,0", "0,1", "0,2", "1,1", "1,2"])
def test_the_output_pastes_back_as_the_same_state(cli, cell):
    printed = cli("advise", "-", "--cell", cell, stdin=ENDGAME).out
    assert parse_state(printed) == parse_state(ENDGAME)
