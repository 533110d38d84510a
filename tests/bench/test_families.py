import hashlib
from itertools import product

import numpy as np
import pytest

import ambiguity
from ambiguity.bench.families import instance
from ambiguity.board.cells import count_around
from ambiguity.board.state import BLANK, FLAG, HIDDEN


def analyzed(state):
    return ambiguity.analyze(state, engine="sat")


@pytest.mark.parametrize(
    ("family", "digest"),
    [
        ("expert", "5bbf8b8b2c6f"),
        ("dense", "f1f669db7a1f"),
        ("stuck", "9c404aa935e5"),
        ("scatter", "308cf63d68be"),
        ("scatter-24", "5f800b7ac867"),
        ("lattice", "c23fe4d83e0b"),
        ("lattice-20", "7ed68f9f3cdb"),
        ("circuit-3", "b0f816bfdd35"),
        ("circuit", "b4e32c1b15a0"),
    ],
)
def test_a_released_family_keeps_its_states(family, digest):
    states = (instance(family, 1, number).state for number in range(3))
    text = "".join(f"{state}{state.total}" for state in states)
    assert hashlib.sha256(text.encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize(
    "family",
    [
        *("circuit-2", "circuit-3", "circuit-3-inconsistent"),
        *("dominoes-5", "dominoes-7", "dominoes-9", "parity-5-inconsistent"),
        *("parity-9-inconsistent", "dominoes-9-consistent", "dominoes-11-consistent"),
        "dominoes-13-consistent",
    ],
)
def test_answers_known_by_construction_are_those_of_the_reference_engine(family):
    for number in range(8):
        made = instance(family, 0, number)
        result = analyzed(made.state)
        assert made.consistent == (result.verdict != "inconsistent")
        if made.consistent:
            assert np.array_equal(result.safe.mask, made.safe)
            assert np.array_equal(result.certain_mines.mask, made.certain_mines)


@pytest.mark.parametrize("family", ["dominoes-9", "parity-9-inconsistent"])
def test_the_clues_alone_are_inconsistent(family):
    for number in range(4):
        state = instance(family, 0, number).state.with_total(None)
        result = analyzed(state)
        assert result.verdict == "inconsistent"
        assert len(result.conflict) > 1


def test_parity_settles_the_gap():
    for number in range(6):
        state = instance("parity-9", 0, number).state
        clues = state.cells < BLANK
        [gap] = np.argwhere((state.cells == HIDDEN) & (count_around(clues) % 2 == 1))
        needed = (state.cells - count_around(state.cells == FLAG))[clues].sum()
        result = analyzed(state.with_total(None))
        assert tuple(gap) in (result.certain_mines if needed % 2 else result.safe)


@pytest.mark.parametrize(("side", "end"), list(product((4, 5), ("", "-most"))))
def test_a_tight_total_is_at_the_end_of_those_that_fit(side, end):
    for number in range(3):
        state = instance(f"tight-{side}{end}", 0, number).state
        fitting = [n for n in range(22) if analyzed(state.with_total(n)).verdict != "inconsistent"]
        limit, inwards = (max(fitting), -1) if end else (min(fitting), 1)
        assert state.total == limit
        assert instance(f"tight-{side}{end}-spare2", 0, number).state.total == limit + 2 * inwards
        assert instance(f"tight-{side}{end}-short1", 0, number).state.total == limit - inwards


def test_densities_are_in_percent():
    scatter = instance("scatter-100-mines20-shown50", 0, 0).state
    assert scatter.total == pytest.approx(2000, rel=0.07)
    assert (scatter.cells < BLANK).sum() == pytest.approx(4000, rel=0.07)
    assert instance("lattice-100-mines80", 0, 0).state.total == pytest.approx(6000, rel=0.07)


@pytest.mark.parametrize(
    ("family", "complaint"),
    [
        ("chess", "must be one of"),
        ("expert-3", "one size"),
        ("scatter-1", "at least 2"),
        ("scatter-99999", "beyond the limit"),
        ("scatter-40-mines101", "from 0 to 100"),
        ("scatter-40-mines", "from 0 to 100"),
        ("scatter-40-mines1-mines2", "twice"),
        ("lattice-40-shown3", r"nor an option \(minesN\)"),
        ("tight-9-most3", "takes no number"),
        ("tight-9-spare1-short1", "cannot both"),
        ("tight-9-short999", "too small"),
        ("dominoes-10", "odd"),
        ("parity-3", "at least 5"),
    ],
)
def test_a_bad_name_is_explained(family, complaint):
    with pytest.raises(ambiguity.InputError, match=complaint):
        instance(family, 0, 0)
