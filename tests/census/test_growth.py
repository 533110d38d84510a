"""Each figure and lemma of docs/theory.md on the growth of the number of patterns."""

import random
import re
from collections import Counter
from fractions import Fraction
from itertools import islice
from math import comb
from pathlib import Path

import numpy as np
import pytest

from ambiguity import core, load_catalogue, search_patterns
from ambiguity.census.minimal_part import is_minimal
from ambiguity.shapes.patterns import normalised
from patterns import growth
from patterns.strips import generating_function
from tests.oracles import around

THEORY = (Path(__file__).parents[2] / "docs" / "theory.md").read_text("utf-8")


def patterns_by_mines(shapes):
    counts = Counter()
    for shape in shapes:
        counts[shape.mine_count] += shape.orientations
    return counts


def strips(terms):
    """Expand the generating function, and count both ways round all but the ring of eight."""
    numerator, denominator = generating_function()
    lying = []
    for n in range(terms):
        earlier = sum(d * lying[n - i] for i, d in enumerate(denominator[: n + 1]) if i)
        lying.append((numerator[n] if n < len(numerator) else 0) - earlier)
    return [2 * count - (mines == 8) for mines, count in enumerate(lying)]


def test_the_generating_function_counts_what_the_search_finds():
    found = patterns_by_mines(search_patterns(16, narrow=3))
    assert strips(17) == [found[mines] for mines in range(17)]


def test_the_page_has_the_generating_function_and_its_counts():
    def polynomial(text):
        terms = re.findall(r"(-?)(\d*)(x?)\^?(\d*)", text.replace(" ", "").replace("+", " "))
        factors = Counter()
        for sign, factor, x, power in (term for term in terms if any(term)):
            factors[int(power or bool(x))] = int(sign + (factor or "1"))
        return [factors[power] for power in range(max(factors) + 1)]

    top, bottom = re.search(r"x\^7 \((.*)\) / \(\(1 - x\)\^3 \((.*)\)\)", THEORY).groups()
    denominator = np.convolve([1, -3, 3, -1], polynomial(bottom)).tolist()
    assert generating_function() == ([0] * 7 + polynomial(top), denominator)
    assert f"{max(abs(np.roots(denominator))):.4f}" in THEORY
    table = THEORY.partition("| Mines | Shorter side 3")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| (\d+) \| [\d,]+ \(([\d,]+)\)", table, re.MULTILINE)
    expected = strips(31)
    assert len(rows) > 17
    assert [int(n.replace(",", "")) for _, n in rows] == [expected[int(k)] for k, _ in rows]


@pytest.fixture(scope="module")
def blocks():
    return list(growth.blocks())


def chains(blocks, mines, ends_mined=None):
    if mines == 0:
        yield []
    for block in blocks:
        if block.starts_mined is not ends_mined and len(block.mines) <= mines:
            for rest in chains(blocks, mines - len(block.mines), block.ends_mined):
                yield [block, *rest]


def test_the_chains_are_distinct_patterns_of_the_catalogue_and_are_counted_right(blocks):
    narrow_enough = load_catalogue(where="plane", narrow="-8")
    known = {pattern for shape in narrow_enough for pattern in shape.patterns}
    for mines, counts in enumerate(islice(growth.chain_counts(blocks), 8), start=1):
        made = {frozenset(normalised(growth.chain_of(c), "plane")) for c in chains(blocks, mines)}
        assert len(made) == counts.total()
        assert made <= known


@pytest.mark.parametrize("seed", range(25))
def test_a_long_chain_is_ambiguous_and_minimal(blocks, seed):
    draw = random.Random(seed)
    links = [draw.choice(blocks)]
    for _ in range(3):
        links.append(draw.choice([b for b in blocks if b.starts_mined != links[-1].ends_mined]))
    mines = growth.chain_of(links)
    assert len(mines) == 6 + sum(len(block.mines) for block in links)
    assert core(mines)
    assert is_minimal(mines, "plane")


def test_the_page_has_the_lower_bound(blocks):
    factor, rate = map(Fraction, re.search(r"([\d.]+) · ([\d.]+)\^k ≤", THEORY).groups())
    assert growth.lower_bound(blocks, rate) >= factor
    assert growth.lower_bound(blocks, rate + Fraction(1, 100)) is None
    assert f"{len(blocks)} blocks" in THEORY
    for mines, counts in enumerate(islice(growth.chain_counts(blocks), 300), start=7):
        assert counts.total() >= factor * rate**mines


def test_the_upper_bound_and_its_lemma_hold_in_the_catalogue():
    shapes = load_catalogue(where="plane", max_mines=12)
    for shape in shapes:
        reached = [min(shape.mines)]
        for row, column in reached:
            near = {m for m in shape.mines if max(abs(m[0] - row), abs(m[1] - column)) <= 3}
            reached += near.difference(reached)
        assert len(reached) == shape.mine_count
        clues = shape.envelope - shape.core - shape.mines
        assert all(clues.intersection(around(mine)) for mine in shape.mines & shape.core)
    rate = int(re.search(r"≤ (\d+)\^k", THEORY)[1])
    assert Fraction(33**33, 32**32) <= rate
    for mines, count in patterns_by_mines(shapes).items():
        assert count <= comb(33 * mines, mines) <= rate**mines
