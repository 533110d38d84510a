import pickle
import random
from itertools import product

import numpy as np
import pytest

from ambiguity import Shape, State, analyze, core, load_catalogue
from ambiguity.shapes.patterns import SETTINGS, SYMMETRY_GROUPS
from ambiguity.shapes.shape import shape_of
from tests import oracles

RING = Shape("plane", "FFF\nF?F\nFFF")


def small_shapes(where):
    """Some minimal shapes, and some random ambiguous patterns, with cores that can be listed."""
    rng = random.Random(0)
    shapes = rng.sample(load_catalogue(where=where), 60)
    while len(shapes) < 90:
        mines = {cell for cell in product(range(4), range(5)) if rng.random() < 0.6}
        if core(mines, where=where):
            shapes.append(shape_of(mines, where))
    return [shape for shape in shapes if len(shape.core) <= 8]


@pytest.mark.parametrize("where", SETTINGS)
def test_layouts_and_balance_match_trying_every_layout(where):
    verdicts = set()
    for shape in small_shapes(where):
        cells = oracles.as_dict(shape.state.cells)
        assert shape.layouts == len(oracles.fitting(cells, None))
        for mines, count in shape.layouts_by_mines.items():
            assert count == len(oracles.fitting(cells, mines)) > 0
        assert shape.balanced == bool(oracles.brute_play(cells, len(shape.mines), shape.mines))
        verdicts.add(shape.balanced)
    assert verdicts == {False, True}


def test_balance_matches_the_reference_engine_on_large_cores():
    large = [shape for shape in load_catalogue(where="corner") if len(shape.core) > 12]
    for shape in random.Random(0).sample(large, 60):
        cells = shape.state.cells.copy()
        while (result := analyze(State(cells, shape.mine_count), engine="sat")).safe:
            for cell in result.safe:
                cells[cell] = len(shape.mines.intersection(oracles.around(cell)))
        assert shape.balanced == bool(result.undetermined)


def test_clues_that_the_total_opens_may_settle_the_rest():
    shape = Shape("plane", "FFF.F\n.??*F\n.*?FF\nF..F.")
    same_count = oracles.fitting(oracles.as_dict(shape.state.cells), shape.mine_count)
    assert len(same_count) > 1 and not shape.balanced


def test_cells_that_no_clue_touches_are_counted_without_being_listed():
    walled_in = Shape("corner", "\n".join(["*???????F"] + ["????????F"] * 7 + ["F" * 9]))
    assert (walled_in.layouts, walled_in.balanced) == (2**64, True)


def test_sizes_and_counts_are_those_of_the_envelope():
    for shape in random.Random(0).sample(load_catalogue(), 1000):
        rows, columns = map(set, zip(*shape.envelope, strict=True))
        assert (shape.height, shape.width) == (len(rows), len(columns))
        assert shape.hidden_count == len(shape.core)
        assert shape.flag_count == len(shape.flags) == len(shape.mines - shape.core)


def test_each_group_is_named_by_its_turns_and_mirrors():
    seen = set()
    rng = np.random.default_rng(0)
    moves = [np.fliplr, np.flipud, np.transpose, np.rot90, np.flip, np.copy]
    for first, second in product(moves, repeat=2):
        grid = rng.random((9, 9)) < 0.1
        grid[0, 2] = grid[8, 3] = grid[3, 0] = grid[4, 8] = True
        for _ in range(4):
            grid = grid | first(grid) | second(grid)
        turns = sum(np.array_equal(grid, np.rot90(grid, n)) for n in range(4))
        straight = any(np.array_equal(grid, np.flip(grid, axis)) for axis in (0, 1))
        diagonal = any(np.array_equal(grid, image.T) for image in (grid, np.flip(grid)))
        names = {(False, False): "C{}", (False, True): "D{}-diagonal"}
        expected = names.get((straight, diagonal), "D{}").format(turns)
        picture = "\n".join(map("".join, np.where(grid, "F", ".")))
        assert Shape("plane", picture).symmetry == expected
        seen.add(expected)
    assert seen == set(SYMMETRY_GROUPS)


def test_walls_limit_the_symmetries():
    assert RING.symmetry == "D4"
    assert Shape("edge", "F?F\nFFF").symmetry == "D1"
    assert Shape("corner", "?F\nFF").symmetry == "D1-diagonal"
    assert Shape("corner", "?F\n?F\nFF").symmetry == "C1"


def test_what_a_shape_has_worked_out_changes_neither_its_hash_nor_its_pickle():
    used, fresh = (Shape(RING.where, RING.picture) for _ in range(2))
    assert (used.layouts, used.balanced, used.orientations) == (2, False, 1)
    assert used == fresh and hash(used) == hash(fresh)
    assert pickle.dumps(used) == pickle.dumps(fresh)
    assert pickle.loads(pickle.dumps(used)).mines == used.mines
