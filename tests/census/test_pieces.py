from itertools import product

import pytest

from ambiguity import load_catalogue, search_patterns
from ambiguity.census import parts


@pytest.mark.parametrize(("where", "mines"), [("plane", 9), ("edge", 5), ("corner", 4)])
def test_a_search_in_pieces_finds_the_catalogue(where, mines, monkeypatch):
    monkeypatch.setattr(parts, "_HUGE_MINES", 1)
    monkeypatch.setattr(parts, "_MOST_MODELS", 5)
    listed = [shape for shape in load_catalogue(where=where) if shape.mine_count <= mines]
    assert list(search_patterns(mines, where=where)) == listed


def test_each_model_with_one_of_some_literals_lies_in_just_one_piece():
    pieces = list(parts._by_first_true([3, 1, 2]))
    for model in product((1, -1), (2, -2), (3, -3)):
        assert sum(set(piece) <= set(model) for piece in pieces) == (max(model) > 0)
