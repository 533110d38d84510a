import random
from itertools import product

import pytest

from ambiguity import InputError, Layout, Shape, core, find_occurrences, identify, load_catalogue
from ambiguity.board.cells import mask_of, moved
from ambiguity.census.audit import audit
from ambiguity.census.verification import check_lemmas
from ambiguity.game.perfect_play import state_hiding
from ambiguity.shapes import cores
from ambiguity.shapes.catalogue import entries, shipped_text
from ambiguity.shapes.patterns import SETTINGS, WALLS, orientations
from ambiguity.shapes.shape import shape_of
from tests import oracles
from tests.boards import state

P1 = {(0, 0), (0, 3), (3, 0), (3, 3), (1, 1), (2, 2)}


P2 = {(0, 0), (0, 3), (3, 0), (3, 3), (1, 2), (2, 1)}


RING = set(oracles.around((1, 1)))


def sample(count):
    return [entry for where in SETTINGS for entry in random.Random(0).sample(entries(where), count)]


def test_cores_of_the_papers_examples():
    assert core(P1) == core(P2) == {(1, 1), (1, 2), (2, 1), (2, 2)}
    assert core(RING) == core(RING | {(1, 1)}) == {(1, 1)}
    assert not core(P1 | {(1, 2)}) and core(P1 | {(0, 1)}) and not core(set())
    assert core({*moved(P1, -(10**9), 5), (7, 10**9)}) == set(moved(core(P1), -(10**9), 5))
    with pytest.raises(InputError, match="behind a wall"):
        core({(-1, 0)}, where="edge")


@pytest.mark.parametrize("where", SETTINGS)
def test_core_matches_perfect_play_on_a_board(where, monkeypatch):
    rng, (top, left) = random.Random(1), (0 if wall else 3 for wall in WALLS[where])
    patterns = [{c for c in product(range(6), repeat=2) if rng.random() < 0.35} for _ in range(40)]
    found = [core(mines, where=where) for mines in patterns]
    for mines, hidden in zip(patterns, found, strict=True):
        layout = Layout(mask_of(moved(mines, top, left), (top + 9, left + 9)))
        assert set(moved(hidden, top, left)) == oracles.slow_play(
            layout, (top + 8, left + 8), False
        )
    monkeypatch.setattr(cores, "_MAX_PLAIN_CELLS", 0)
    assert [core(mines, where=where) for mines in patterns] == found and any(found)


def test_a_sample_of_the_catalogue_passes_the_audit():
    assert audit(sample(100)) == []
    names = [entry.name for where in SETTINGS for entry in entries(where)]
    assert len(set(names)) == len(names)
    assert sum(len(shipped_text(where)) for where in SETTINGS) < 2_000_000


def test_witnesses_fit_and_show_each_hidden_cell_both_ways():
    for _, _, shape in sample(60):
        cells = oracles.as_dict(shape.state.cells)
        assert all(oracles.fits(cells, None, witness) for witness in shape.witnesses)
        assert all(len({cell in w for w in shape.witnesses}) == 2 for cell in shape.core)
        assert False not in check_lemmas(shape).values()


def test_lemma_checks_can_fail():
    assert check_lemmas(Shape("plane", "F..\n.?.\n..F")) == {6: False, 7: False, 8: True, 9: True}


def test_shapes_are_identified_at_every_wall_and_in_every_turn():
    for _, _, shape in sample(15):
        top, left = (0 if wall else 2 for wall in WALLS[shape.where])
        size = (shape.state.height + top + 2, shape.state.width + left + 2)
        mines, hidden = (
            mask_of(moved(cells, top, left), size) for cells in (shape.mines, shape.core)
        )
        for turn in (lambda m: m, lambda m: m.T.copy(), lambda m: m[::-1, ::-1].copy()):
            cells = [cell for cell, is_hidden in oracles.as_dict(turn(hidden)).items() if is_hidden]
            found = identify(state_hiding(turn(mines), turn(hidden), False), cells)
            assert found is not None
            assert sorted(map(len, (found.core, found.mines - found.core))) == sorted(
                map(len, (shape.core, shape.mines - shape.core))
            )
    assert identify(state("HH/11"), {(0, 0), (0, 1)}) is None


def test_occurrences_in_the_exact_and_the_loose_sense():
    framed, crowded, spoilt = moved(P1, 2, 2), moved(P1, 2, 12), moved(P1, 12, 2)
    mines = [*framed, *crowded, (0, 10), *spoilt, (13, 4), *moved(P1, 16, 16)]
    layout = Layout(mask_of(mines, (20, 20)))
    assert find_occurrences(layout, P1) == [set(framed)]
    loose = [set(framed), set(crowded), set(moved(P1, 16, 16))]
    assert find_occurrences(layout, P1, exact=False) == loose
    assert find_occurrences(layout, P2, exact=False) == []
    corners = Layout(mask_of([(1, 1), (2, 2), (18, 1), (17, 2), (9, 9), (10, 10)], (20, 20)))
    assert len(find_occurrences(corners, [(1, 1), (2, 2)], where="corner")) == 2
    side = Layout(mask_of([(9, 19), (8, 17), (9, 17), (10, 17)], (20, 20)))
    assert len(find_occurrences(side, [(0, 1), (2, 0), (2, 1), (2, 2)], where="edge")) == 1


def test_names_do_not_depend_on_orientation():
    assert {shape_of(p, "plane").name for p in orientations(P1, "plane")} == {"plane-6-d7349dbe05"}


def test_the_catalogue_refuses_more_mines_than_it_covers():
    with pytest.raises(InputError, match="ends at 7"):
        load_catalogue(where="corner", max_mines=8)
