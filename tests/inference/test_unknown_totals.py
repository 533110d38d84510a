"""No answer rests on a total or a density that nobody gave."""

import pytest

from ambiguity import (
    InputError,
    State,
    advise,
    analyze,
    best_guess,
    odds,
    parse_state,
    review,
    save_board,
)
from tests import oracles
from tests.boards import random_state, state


def without_totals():
    return (random_state(seed, max_hidden=7, faults=False).with_total(None) for seed in range(200))


def test_chances_are_given_just_where_all_layouts_have_one_number_of_mines():
    answered = asked = 0
    for board in without_totals():
        if len({len(mines) for mines in oracles.layouts(board)}) == 1:
            answered += 1
            assert odds(board).model == "uniform"
            assert best_guess(board).win_chance == pytest.approx(oracles.win_chances(board, 0.1)[0])
            continue
        asked += 1
        for question in (odds, best_guess) if analyze(board).safe else (odds, best_guess, advise):
            with pytest.raises(InputError, match=r"`total`.*`density`"):
                question(board)
    assert min(answered, asked) > 20


def test_a_safe_cell_is_advised_without_a_total_but_with_no_chance_of_winning():
    advice = advise(state("HHHHH/0HHHH"))
    assert (advice.cell, advice.mine_chance, advice.exact) == ((0, 0), 0, False)
    with pytest.raises(InputError, match="depend on the number of mines"):
        advise(state("HHHHH/0HHHH"), cell=(0, 4))


def test_a_game_with_an_unread_total_is_told_only_what_holds_under_every_total():
    refused = forced = 0
    for board in without_totals():
        totals = {len(mines) for mines in oracles.layouts(board)}
        cells = oracles.as_dict(board.cells)
        splits = [oracles.split(cells, oracles.fitting(cells, total)) for total in totals]
        unread = State(board.cells, total_unread=True)
        if not analyze(board).safe and any(safe for safe, _, _ in splits):
            refused += 1
            with pytest.raises(InputError, match="the total might"):
                analyze(unread)
            continue
        for region in analyze(unread).regions:
            if region.forced:
                forced += 1
                for mines in oracles.layouts(board):
                    assert oracles.brute_play(cells, len(mines), mines) & set(region.cells)
    assert min(refused, forced) > 10


def test_a_lost_game_that_shows_its_mines_gives_its_total_away():
    assert review(State(state("X2*H/121H").cells, total_unread=True)).total == 2
    far_flag = State(state("X2*HF/121HH").cells, total_unread=True)
    assert review(far_flag).total is None


def test_an_unread_total_stays_unread_through_text_and_addresses(cli, tmp_path):
    board = State(state("0HHH/HH1H").cells, total_unread=True)
    save_board(board, tmp_path / "board.txt")
    printed = cli("check", tmp_path / "board.txt").out
    address = "http://localhost:8642/#v=2&size=4x2&on=total-unread&rows=0HHH-HH1H"
    for text in ((tmp_path / "board.txt").read_text(), printed, address):
        assert parse_state(text) == board
    assert parse_state(printed, no_total=True) == board.with_total(None)


def test_a_part_of_a_board_takes_no_total(cli):
    with pytest.raises(InputError, match="goes on beyond its picture"):
        parse_state("HH/11", total=1, edges="left")
    assert "goes on beyond" in cli("check", "-", "--total", 1, "--edges", "top", stdin="HH").err


def test_json_says_that_it_loses_an_unread_total(tmp_path):
    board = State(state("HH/11").cells, total_unread=True)
    (loss,) = save_board(board, tmp_path / "board.json", to="json")
    assert "which was not read" in loss
