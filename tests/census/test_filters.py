"""A search with filters finds just what filtering the whole search leaves."""

import random
from collections import Counter
from functools import cache, partial

import pytest

from ambiguity import InputError, load_catalogue, search_patterns, search_states
from ambiguity.census.search import shape_or_state_named
from ambiguity.shapes.patterns import SYMMETRY_GROUPS
from tests.census.plain_states import TURNS, envelope
from tests.oracles import around, subsets

SEARCHES = {
    "minimal": (search_patterns, {"plane": 10, "edge": 6, "corner": 5}),
    "connected": (partial(search_patterns, minimal=False), {"plane": 9, "edge": 6, "corner": 4}),
    "states": (search_states, {"plane": 9, "edge": 6, "corner": 4}),
}
ATTRIBUTES = {"flags": "flag_count", "hidden": "hidden_count"}
NUMBERS = ("narrow", "width", "height", "flags", "hidden", "layouts")


@cache
def everything(kind, where):
    search, limits = SEARCHES[kind]
    if kind == "minimal":
        return load_catalogue(where=where, max_mines=limits[where])
    return tuple(search(limits[where], where=where))


def assert_filters_agree(kind, where, filters):
    search, limits = SEARCHES[kind]
    expected = [
        shape
        for shape in everything(kind, where)
        if all(
            getattr(shape, ATTRIBUTES.get(name, name)) in ([c] if isinstance(c, bool) else c)
            for name, c in filters.items()
        )
    ]
    assert list(search(limits[where], where=where, **filters)) == expected
    return expected


@pytest.mark.parametrize("where", ["plane", "edge", "corner"])
@pytest.mark.parametrize("kind", SEARCHES)
def test_filters_drawn_from_a_shape_agree_with_the_whole_search(kind, where):
    draw = random.Random(kind + where)
    for first in ("narrow", "height", "flags", "hidden"):
        shape = draw.choice(everything(kind, where))
        filters = {}
        for name in {first, draw.choice([*NUMBERS, "rectangular", "balanced", "symmetry"])}:
            value = getattr(shape, ATTRIBUTES.get(name, name))
            filters[name] = value if isinstance(value, bool) else [value]
        assert shape in assert_filters_agree(kind, where, filters)


@pytest.mark.parametrize("kind", ["minimal", "states"])
@pytest.mark.parametrize(
    ("where", "group"),
    [
        *(("plane", group) for group in SYMMETRY_GROUPS[1:]),
        *(("edge", "D1"), ("edge", "C2"), ("corner", "D1-diagonal")),
    ],
)
def test_each_symmetry_agrees_with_the_whole_search(kind, where, group):
    assert_filters_agree(kind, where, {"symmetry": [group]})


def test_a_shape_must_be_minimal_among_those_outside_its_class_too():
    # Three wide with one hidden cell, only the ring is minimal. With S_min's hidden cells, many
    # patterns have five flags, and each holds S_min, which has four.
    assert [shape.mine_count for shape in search_patterns(11, hidden=1)] == [8]
    assert all(s.width * s.height > 16 for s in search_patterns(9, flags=5))
    assert any(s.width * s.height == 16 for s in search_patterns(7, minimal=False, flags=5))


@pytest.mark.parametrize("filters", [{"narrow": 0}, {"narrow": 2}, {"hidden": 0}, {"flags": "-3"}])
def test_an_empty_class_gives_nothing(filters):
    assert list(search_patterns(9, **filters)) == list(search_states(8, **filters)) == []


@pytest.mark.parametrize("where", ["plane", "edge", "corner"])
def test_a_states_attributes_are_those_of_the_definitions(where):
    for state in everything("states", where):
        hidden, flags = state.hidden, state.flags
        cells = envelope(hidden, where)
        clues = {c: hidden.intersection(around(c)) for c in cells - hidden - flags}
        layouts = [
            mines
            for mines in subsets(hidden)
            if all(len(mines & near) == len(state.mines & near) for near in clues.values())
        ]
        assert state.layouts_by_mines == Counter(len(flags | mines) for mines in layouts)
        rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
        assert state.narrow == min(len(rows), len(columns))
        assert state.rectangular == (len(cells) == len(rows) * len(columns))
        grid = state.state.cells
        images = {
            str((grid.T if swaps else grid)[::down, ::right]) for swaps, down, right in TURNS[where]
        }
        assert state.orientations == len(images)
        assert (state.symmetry == "C1") == (len(images) == len(TURNS[where]))


def test_a_resume_file_serves_only_the_bounds_that_it_records(tmp_path):
    resume = tmp_path / "thin.resume"
    list(search_patterns(8, narrow=3, resume=resume))
    for other in ({}, {"narrow": 4}, {"narrow": 3, "symmetry": "D1"}):
        with pytest.raises(InputError, match="other settings"):
            list(search_patterns(8, resume=resume, **other))
    # This filter is applied to what the file holds.
    further = tuple(search_patterns(10, narrow=3, layouts=2, resume=resume))
    assert further == load_catalogue(where="plane", max_mines=10, narrow=3, layouts=2)


def test_a_certificate_is_refused_before_any_work(tmp_path):
    with pytest.raises(InputError, match="no filters"):
        search_states(7, narrow=3, certificate=tmp_path / "proof")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "wrong",
    [
        *({"narrow": value} for value in ("x", "5-3", -3, [], 3.5, True)),
        *({"symmetry": "C3"}, {"balanced": "no"}, {"colour": 1}, {"narrow": 3, "max_mines": 61}),
    ],
)
def test_a_wrong_filter_is_refused(wrong):
    with pytest.raises(InputError):
        search_patterns(**{"max_mines": 7} | wrong)


def test_a_state_is_found_by_its_name():
    for state in everything("states", "corner")[::9]:
        assert shape_or_state_named(state.name.upper()) == state
    with pytest.raises(InputError, match="no state is named"):
        shape_or_state_named("corner-state-3-0123456789")
    with pytest.raises(InputError, match="looked up to 14 mines"):
        shape_or_state_named("plane-state-99-0123456789")
