import random
import re
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

from ambiguity import BudgetError, InputError, State, analyze, explain, read_state
from ambiguity.bench.families import instance
from ambiguity.board.state import MARK
from tests import oracles
from tests.boards import random_state, state
from tests.oracles import FLAG, HIDDEN
from tests.reasons import checker


def puzzle(seed, height=5, width=5):
    """Return scattered clues, as on paper, which need longer steps than games do."""
    rng = random.Random(seed)
    cells = [(row, column) for row in range(height) for column in range(width)]
    density = rng.uniform(0.15, 0.55)
    mines = {cell for cell in cells if rng.random() < density}
    codes = np.full((height, width), HIDDEN)
    for cell in cells:
        if cell in mines and rng.random() < 0.15 * (seed % 2):
            codes[cell] = FLAG
        elif cell not in mines and rng.random() < 0.5:
            codes[cell] = len(mines.intersection(oracles.around(cell)))
    return State(codes, len(mines) if seed % 4 < 2 else None)


def boards(count):
    for seed in range(count):
        for board in (puzzle(seed), random_state(seed, faults=False)):
            if (board.cells == HIDDEN).any():
                yield board, oracles.as_dict(board.cells)


def test_all_steps_follow_are_smallest_and_settle_everything(count=120):
    sizes = Counter()
    for board, cells in boards(count):
        steps = explain(board, all=True).steps
        known = checker.check_each_follows(cells, board.total, steps)
        assert known == checker.settled_by(cells, checker.live_clues(cells), board.total)
        checker.check_each_is_smallest(cells, board.total, steps)
        sizes.update("total" if step.uses_total else len(step.clues) for step in steps)
        for step in steps:
            named = {(int(r), int(c)) for r, c in re.findall(r"\((\d),(\d)\)", step.text)}
            assert step.clues <= named and checker.conclusion_of(step).keys() <= named
    assert all(sizes[size] for size in (1, 2, 3, 4, "total"))


def test_a_chain_has_only_the_steps_that_it_needs_and_easy_ones_first(count=40):
    for board, cells in boards(count):
        by_clues = checker.settled_by(cells, checker.live_clues(cells), None)
        reached = {most: checker.reached_with(most, cells) for most in (1, 2)}
        settled = checker.settled_by(cells, checker.live_clues(cells), board.total)
        safe = {cell for cell in settled if not settled[cell]}
        for asked in [None] * bool(safe) + sorted(settled)[::3]:
            result, wanted = explain(board, asked), safe if asked is None else {asked}
            steps, cell = result.steps, result.cell
            assert checker.check_each_follows(cells, board.total, steps)[cell] == settled[cell]
            checker.check_each_is_smallest(cells, board.total, steps)
            checker.check_each_is_needed(cells, board.total, steps, cell)
            assert cell in wanted and result.uses_total == wanted.isdisjoint(by_clues)
            for most in (most for most in reached if wanted & reached[most].keys()):
                assert max(len(step.clues) for step in steps) <= most
            total = board.total if result.uses_total else None
            assert cell in checker.settled_by(cells, result.clues, total)
            for size in range(min(len(result.clues), 5)):
                for clues in combinations(checker.live_clues(cells), size):
                    assert cell not in checker.settled_by(cells, clues, total)


def test_the_checker_refuses_a_wrong_step():
    board = state("HHHHH/H121H")
    cells, (first, second) = oracles.as_dict(board.cells), explain(board, (0, 2)).steps
    both = SimpleNamespace(**vars(first), clues=first.clues | second.clues, uses_total=False)
    with pytest.raises(AssertionError):
        checker.check_each_follows(cells, None, [second])
    with pytest.raises(AssertionError):
        checker.check_each_is_needed(cells, None, (first, second), (0, 0))
    with pytest.raises(AssertionError):
        checker.check_each_is_smallest(cells, None, [both])


def test_a_reason_rests_on_a_players_flag_only_where_the_clues_prove_it():
    proved_by_total = 0
    for seed in range(0, 160, 4):
        bare, rng = puzzle(seed), np.random.default_rng(seed)
        cells = oracles.as_dict(bare.cells)
        marked = (bare.cells == HIDDEN) & (rng.random(bare.cells.shape) < 0.6)
        result = explain(State(np.where(marked, MARK, bare.cells), bare.total), all=True)
        by_clues = checker.settled_by(cells, checker.live_clues(cells), None)
        flags = {cell: True for cell in by_clues if by_clues[cell] and marked[cell]}
        checker.check_each_follows(checker.knowing(cells, flags), bare.total, result.steps)
        assert result.uses_total == (bool(result.steps) and result.cell not in by_clues)
        mines = (cell for step in result.steps for cell in step.certain_mines)
        proved_by_total += any(marked[cell] for cell in mines)
    assert proved_by_total


def test_one_two_one_is_told_as_a_player_would():
    assert explain(state("HHHHH/H121H"), (0, 2)).reason == (
        "(0,2) is safe. The 2 at (1,2) needs 2 mines, but the 1 at (1,1) allows only 1 in the "
        "cells that they share, (0,1) and (0,2). So (0,3) is a mine. The 1 at (1,1) gets its mine "
        "in the shared cells, so (0,0) and (1,0) are safe. This is half of the 1-2-1 pattern. "
        "The 1 at (1,3) already has its mine, at (0,3), so (0,2), (0,4) and (1,4) are safe."
    )


def test_a_board_of_single_clues_gets_no_sum():
    board = state("1HHHH/H556H/HHHH2/H4321")
    assert {len(step.clues) for step in explain(board, all=True).steps} == {1}
    assert {len(step.clues) for step in explain(board).steps} == {1}


def test_three_clues_are_preferred_to_six():
    result = explain(state("H2H31/H3HHH/H224H/H11HH"), (0, 0))
    assert result.clues == {(0, 1), (0, 3), (0, 4)}
    assert [step.clues for step in result.steps] == [{(0, 3), (0, 4)}, {(0, 1)}]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("HHH/11#", "1-1"),
        ("HHHH/#12#", "1-2"),
        ("HHHHH/#121#", "1-2-1"),
        ("HHHHHH/#1221#", "1-2-2-1"),
        ("HHHHH/#232#/##F##", "1-2-1"),
        ("HHHH/#14H/###H", "1-4"),
        ("HHHH/#13H/##1H/###H", "1-3-1"),
        ("HHHH/#22H/##2H/###H", "2-2-2"),
    ],
)
def test_names_do_not_depend_on_how_the_board_is_turned(text, name):
    cells = state(text).cells
    for turned in (np.rot90(side, turns) for side in (cells, cells.T) for turns in range(4)):
        assert explain(State(turned), all=True).steps[0].name == name


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (state("HHHH/#13H/##1H/###H"), "together allow only 2"),
        (state("H1H#H", 1), "the total"),
        (state("HH/HH", 0), "Every mine is found"),
        (instance("dominoes-13-consistent", 0, 0).state, "together need"),
    ],
)
def test_sums_are_put_in_words(board, words):
    assert any(words in step.text for step in explain(board, all=True).steps)


def test_parity_is_put_in_words():
    texts = [step.text for step in explain(instance("parity-13", 0, 0).state, all=True).steps]
    assert any("an even number of times" in text for text in texts)


def test_it_is_said_first_that_no_cell_is_safe(cli):
    assert explain(state("HHHHH/H212H")).reason.startswith("No cell is safe.")
    assert not explain(state("HHHHH/H212H"), (0, 0)).reason.startswith("No cell")
    assert cli("explain", "-", "--all", "--json", stdin="HHHHH\nH212H").json["steps"] == []


def test_no_cell_is_called_unsafe_where_an_unread_total_could_make_one_safe():
    def unread(text):
        return State(state(text).cells, total_unread=True)

    with pytest.raises(InputError, match="the total might"):
        explain(unread("H1H#H"))
    assert explain(unread("H1H")).none_is_safe
    assert explain(unread("H1H#H"), (0, 4)).status == "undetermined"


def test_the_command_numbers_all_steps_and_draws_each(cli, tmp_path):
    picture = tmp_path / "steps.svg"
    out = cli("explain", "-", "--all", "--picture", picture, stdin="HHHHH\nH121H").out
    assert "Logic gives 5 safe cells and 2 certain mines" in out and "Step 2 (after 1): " in out
    assert "step 2" in picture.read_text() and "shared cell" in picture.read_text()
    first = cli("explain", "-", "--all", "--json", stdin="HHHHH\nH121H").json["steps"][0]
    assert first.keys() == {"safe", "certain_mines", "clues", "uses_total", "name", "text", "after"}


def test_all_steps_heed_the_timeout_and_exclude_a_cell():
    with pytest.raises(BudgetError):
        explain(instance("scatter-100", 0, 0).state, all=True, timeout=0)
    with pytest.raises(InputError, match="not for both"):
        explain(state("H1"), (0, 0), all=True)


def test_a_chain_may_begin_far_from_its_cell():
    steps = explain(state("1H" * 60 + "#"), (0, 119)).steps
    assert [len(step.clues) for step in steps] == [1] * 60


def test_published_puzzles_are_solved_on_paper(real):
    for path in sorted((real / "hakank").glob("minesweeper[0-5].txt")):
        board = read_state(path)
        cells, verdict = oracles.as_dict(board.cells), analyze(board)
        known = checker.check_each_follows(cells, None, explain(board, all=True).steps)
        assert known.keys() == verdict.safe | verdict.certain_mines
