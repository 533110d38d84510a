from collections import Counter

import numpy as np
import pytest

from ambiguity import State, analyze, explain
from ambiguity.bench.families import instance
from ambiguity.inference import clue_sums, conflicts
from ambiguity.reasons import walk
from tests import oracles
from tests.boards import random_state
from tests.inference.test_evidence import keeping
from tests.oracles import FLAG, HIDDEN


def assert_sum_refutes(found, cells, total):
    """Add the clues up again, cell by cell."""
    on_cells, sides = Counter(), Counter()
    claims = [(clue, weight) for clue, weight in found.needing.items()]
    claims += [(clue, -weight) for clue, weight in found.allowing.items()]
    claims = [(cells[clue], set(oracles.around(clue)) & cells.keys(), w) for clue, w in claims]
    for number, touched, weight in [*claims, (total or 0, cells.keys(), found.total_weight)]:
        sides[weight > 0] += abs(weight) * (number - sum(cells[c] >= FLAG for c in touched))
        on_cells.update({cell: weight for cell in touched if cells[cell] == HIDDEN})
    others = [weight for weight in on_cells.values() if weight > 0]
    assert (found.needed, found.allowed) == (sides[True], sides[False] + sum(others))
    assert found.other_cells == len(others) and found.needed > found.allowed


def assert_minimal_conflict(board, engine):
    result = analyze(board)
    total = board.total if result.conflict_uses_total else None

    def verdict(kept):
        cells = list(keeping(board, kept, flags_in_doubt=True).values())
        return analyze(State(np.reshape(cells, board.cells.shape), total), engine=engine).verdict

    assert verdict(result.conflict) == "inconsistent"
    for cell in sorted(result.conflict)[:: len(result.conflict) // 12 + 1]:
        assert verdict(result.conflict - {cell}) != "inconsistent"
    if result.conflict_sum is not None:
        cells = keeping(board, result.conflict, flags_in_doubt=True)
        assert_sum_refutes(result.conflict_sum, cells, total)
    return result


@pytest.mark.parametrize("family", ["dominoes-33", "tight-21-short1", "tight-21-most-short1"])
def test_hard_conflicts_are_minimal_and_come_with_their_sum(family):
    assert assert_minimal_conflict(instance(family, 0, 0).state, "auto").conflict_sum is not None


def test_the_way_for_hard_conflicts_is_right_on_small_boards(monkeypatch):
    monkeypatch.setattr(conflicts, "EASY_CONFLICTS", 0)
    monkeypatch.setattr(conflicts, "_FEW_ITEMS", 0)
    monkeypatch.setattr(clue_sums, "_FEW_CLUES", 1)
    boards = [random_state(seed) for seed in range(300)]
    results = [assert_minimal_conflict(b, "sat") for b in boards if not oracles.layouts(b)]
    assert sum(result.conflict_sum is not None for result in results) > 10


def test_sums_in_explanations_refute_the_other_value(monkeypatch):
    monkeypatch.setattr(walk, "EASY_CONFLICTS", 0)
    monkeypatch.setattr(walk, "MOST_CLUES", 0)
    monkeypatch.setattr(clue_sums, "_FEW_CLUES", 1)
    sums = 0
    for board in (random_state(seed, faults=False) for seed in range(150)):
        for cell in analyze(board).safe:
            result = explain(board, cell)
            denied = keeping(board, result.clues, flags_in_doubt=False) | {cell: FLAG}
            total = board.total if result.uses_total else None
            assert not oracles.fitting(denied, total)
            if result.clue_sum is not None:
                assert_sum_refutes(result.clue_sum, denied, total)
                sums += 1
    assert sums > 20


def test_the_commands_say_the_sum_and_draw_both_sides(cli):
    board = instance("dominoes-13-consistent", 0, 0).state
    gap = next(cell for cell in analyze(board).safe if {0, 12} & set(cell))
    out = cli("explain", "-", "--cell", gap, stdin=str(board)).out
    assert "together need" in out and "allow only" in out and "{" in out and "[" in out
    arguments, text = ("check", "-"), str(instance("dominoes-9", 0, 0).state)
    assert "these 8 clues need" in cli(*arguments, stdin=text).out
    found = cli(*arguments, "--json", stdin=text).json["conflict_sum"]
    assert found["needed"] > found["allowed"] and len(found["needing"]) == 8
