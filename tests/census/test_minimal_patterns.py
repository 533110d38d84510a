import random
from collections import Counter
from itertools import combinations, product

import pytest

from ambiguity import Shape, core, load_catalogue, search_patterns
from ambiguity.census.audit import audit, faults_of
from ambiguity.census.exhaustive import exhaustive_pass
from ambiguity.census.mine_limit import longest_side
from ambiguity.census.minimal_part import is_minimal, minimal_shapes, packed
from ambiguity.census.parts import Part
from ambiguity.shapes.catalogue import Entry, catalogue_text, entries, mine_limit, shipped_text
from ambiguity.shapes.containment import contained_shapes
from ambiguity.shapes.patterns import SETTINGS
from ambiguity.shapes.shape import form_of, shape_of
from tests import oracles
from tests.census.plain_search import plain_search

P1 = {(0, 0), (0, 3), (3, 0), (3, 3), (1, 1), (2, 2)}
RING = set(oracles.around((1, 1)))


def sample(count):
    return [entry for where in SETTINGS for entry in random.Random(0).sample(entries(where), count)]


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("plane", {6: (1, 2), 7: (1, 4), 8: (3, 9), 9: (8, 38)}),
        ("edge", {4: (3, 4), 5: (6, 8), 6: (29, 45)}),
        ("corner", {2: (1, 1), 3: (4, 6), 4: (21, 41), 5: (115, 219)}),
    ],
)
def test_a_fresh_search_gives_the_known_counts_and_the_catalogue(where, expected):
    shapes = list(search_patterns(max(expected), where=where))
    patterns = Counter(shape.mine_count for shape in shapes for _ in shape.patterns)
    counts = Counter(shape.mine_count for shape in shapes)
    assert {n: (count, patterns[n]) for n, count in counts.items()} == expected
    assert shipped_text(where).startswith(catalogue_text(where, mine_limit(where), shapes))


def test_the_plain_search_finds_the_same_shapes():
    assert plain_search(9) == {form_of(s)[1] for s in load_catalogue(where="plane", max_mines=9)}


@pytest.mark.parametrize(("where", "mines"), [("plane", 8), ("edge", 5), ("corner", 4)])
def test_a_box_beyond_the_bound_holds_nothing_more(where, mines):
    settings = SETTINGS[: SETTINGS.index(where) + 1]
    known = [shape for w in settings for shape in load_catalogue(where=w, max_mines=mines)]
    part = Part(where, mines, longest_side(where, mines) + 4, None)
    assert minimal_shapes(part, packed(known))[0] == []
    assert minimal_shapes(part, packed(known[:-1]))[0] == [known[-1].picture]


def test_the_exhaustive_pass_agrees_with_the_catalogue_at_seven_mines():
    minimal = {p for p in exhaustive_pass(5, 7).ambiguous if is_minimal(set(p), "plane")}
    listed = load_catalogue(where="plane", max_mines=7)
    assert minimal == {tuple(sorted(pattern)) for shape in listed for pattern in shape.patterns}


@pytest.mark.parametrize("where", SETTINGS)
def test_thinned_random_layouts_contain_a_catalogue_shape(where):
    rng, sizes = random.Random(2), Counter()
    while sum(sizes.values()) < 40:
        mines = {cell for cell in product(range(7), repeat=2) if rng.random() < 0.45}
        if not core(mines, where=where):
            continue
        target = rng.randint(mine_limit(where) - 3, mine_limit(where))
        for mine in rng.sample(sorted(mines), len(mines)) * 2:
            if len(mines) > target and core(mines - {mine}, where=where):
                mines.discard(mine)
        if len(mines) <= mine_limit(where):
            assert next(contained_shapes(mines, where), None), sorted(mines)
            sizes[len(mines)] += 1


def test_a_sample_of_the_catalogue_passes_the_audit():
    assert audit(sample(100)) == []
    names = [entry.name for where in SETTINGS for entry in entries(where)]
    assert len(set(names)) == len(names)
    assert sum(len(shipped_text(where)) for where in SETTINGS) < 2_000_000


def test_the_audit_finds_faults():
    def faults(shape):
        return " ".join(faults_of(Entry(shape.name, shape.orientations, shape)))

    assert "not ambiguous" in faults(Shape("plane", "F..F\n.**.\n.?*.\nF..F"))
    assert "not minimal" in faults(shape_of(P1 | {(0, 1)}, "plane"))
    assert "wrong core" in faults(Shape("plane", "F..F\n.*?.\n..F.\nF..F"))
    assert "fewer walls" in faults(shape_of(RING, "edge"))
    assert "2 times" in audit([entries("plane")[0]] * 2)[0]


def test_minimality_matches_trying_every_subset():
    rng, seen = random.Random(3), Counter()
    for shape in rng.sample(load_catalogue(where="corner", max_mines=5), 40):
        mines = shape.mines | {rng.choice(sorted(shape.envelope))}
        proper = (set(s) for n in range(len(mines)) for s in combinations(mines, n))
        expected = bool(core(mines, where="corner")) and not any(
            core(s, where="corner") for s in proper
        )
        assert is_minimal(mines, "corner") == expected
        seen[expected] += 1
    assert len(seen) == 2
