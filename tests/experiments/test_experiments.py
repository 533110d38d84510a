import math

import networkx
import numpy as np
import pytest

import ambiguity
from ambiguity.board.cells import mask_of, moved
from ambiguity.experiments import random_process
from ambiguity.experiments.random_boards import start_of
from ambiguity.experiments.random_process import arrival_times
from ambiguity.experiments.sweeps import needed_empty
from ambiguity.experiments.trials import Setup
from ambiguity.shapes.patterns import P1, P2
from tests import oracles


def layout_of(mines, side=30):
    return ambiguity.Layout(mask_of(mines, (side, side)))


def test_random_layouts_have_their_density_and_frame():
    layout = ambiguity.random_layout(width=500, height=300, density=0.1, seed=0, frame=True)
    assert layout.total == layout.mask[2:-2, 2:-2].sum() == pytest.approx(14_682, abs=400)


def test_islands_hold_every_mine_and_have_connected_graphs():
    layout = ambiguity.random_layout(width=80, height=80, density=0.03, seed=1, frame=True)
    graphs = [ambiguity.mine_graph(layout, island) for island in ambiguity.islands(layout)]
    assert sum(map(len, graphs)) == layout.total and len(graphs) > 10
    assert all(networkx.is_connected(graph) for graph in graphs)
    graph = ambiguity.mine_graph(layout_of([(5, 5), (8, 2), (5, 9)]))
    assert list(graph.edges) == [((5, 5), (8, 2))]


def test_the_papers_algorithm_measures_its_islands():
    run = ambiguity.paper_algorithm(layout_of([(9, 9), (9, 11), (20, 20)]))
    assert (run.islands, run.largest_island) == (2, 5)


def test_the_papers_algorithm_says_where_it_gave_up():
    def outcome(mines, **options):
        run = ambiguity.paper_algorithm(layout_of(mines), **options)
        return run.gave_up_at, run.reason

    assert outcome([(9, 9)], box=3) == (None, None)
    assert outcome([(0, 0)]) == (1, "mine")
    assert outcome([(9, 9), (9, 11)], box=4) == (4, "large-island")
    assert outcome(moved(P1, 9, 9)) == (4, "inference")


def test_the_papers_algorithm_equals_inference_on_each_island():
    outcomes = set()
    for seed in range(25):
        layout = ambiguity.random_layout(width=14, height=14, density=0.13, seed=seed)
        if not layout.mask[0, 0]:
            solved = oracles.slow_play(layout, (0, 0), False) <= oracles.mines_of(layout)
            assert ambiguity.paper_algorithm(layout).solved == solved
            outcomes.add(solved)
    assert outcomes == {False, True}


@pytest.mark.parametrize(
    ("strategy", "frame"), [("opening", False), ("opening", True), ("corner", False)]
)
@pytest.mark.parametrize(("stretches", "few"), [(400, 1000), (10, 1000), (10, 10)])
def test_the_process_matches_replaying_every_step(strategy, frame, stretches, few, monkeypatch):
    monkeypatch.setattr(random_process, "_STRETCHES", stretches)
    monkeypatch.setattr(random_process, "_FEW_CELLS", few)
    runs = ambiguity.process(sizes=[(16, 13)], trials=30, strategy=strategy, frame=frame)
    for run in runs:
        when = arrival_times(Setup(16, 13, 0.5, 0, strategy, frame), run.trial)
        start = start_of(when.shape, strategy)
        solved = [
            when[start] > time
            and ambiguity.solve(ambiguity.Layout(when <= time, start), use_total=False).solved
            for time in range(run.end + 1)
        ]
        first = solved.index(False) if False in solved else None
        again = solved.index(True, first) if first and True in solved[first:] else None
        assert (run.first_guess, run.solvable_again) == (first, again)
    assert any(run.solvable_again for run in runs)


def test_a_run_reports_its_first_s_min_and_its_hitting_time():
    runs = ambiguity.process(sizes=[(20, 20)], trials=5)
    for run in runs:
        when = arrival_times(Setup(20, 20, 0.5, 0, "opening", False), run.trial)
        layouts = [ambiguity.Layout(when <= time) for time in range(400)]
        for exact, reported in ((False, run.first_s_min), (True, run.hitting_time)):
            times = (
                time
                for time, layout in enumerate(layouts)
                if any(ambiguity.find_occurrences(layout, p, exact=exact) for p in (P1, P2))
            )
            assert reported == next(times, None)
    assert any(run.first_s_min != run.hitting_time for run in runs)


@pytest.mark.parametrize("exact", [False, True])
def test_first_occurrences_match_looking_at_every_time(exact, monkeypatch):
    monkeypatch.setattr(random_process, "_BAND_CELLS", 40)
    rng, found = np.random.default_rng(0), 0
    for _ in range(30):
        order = rng.random((14, 14))
        order[tuple(zip(*moved(P2, *rng.integers(0, 11, 2)), strict=True))] *= 0.02
        when = order.argsort(axis=None).argsort().reshape(14, 14) + 1
        times = (
            t
            for t in range(196)
            if ambiguity.find_occurrences(ambiguity.Layout(when <= t), P2, exact=exact)
        )
        expected = next(times, None)
        assert random_process.first_occurrence(when, P2, needed_empty(P2, exact)) == expected
        found += expected is not None
    assert found


def test_a_sweep_adds_up_and_agrees_with_the_estimate():
    (point,) = ambiguity.sweep(sizes=[(100, 100)], densities=[0.09], trials=1000)
    assert sum(point.failures.values()) == round(1000 * (1 - point.solved_fraction))
    assert point.interval[0] < point.predicted < point.interval[1] < point.limit
    assert point.limit == pytest.approx(math.exp(-2e4 * 0.09**6))
    assert point.failures["edge"] > point.failures["plane"] > 0
    assert point.solved_fraction < point.win_chance < 1


def test_c_sets_the_density_and_a_frame_removes_wall_patterns():
    (point,) = ambiguity.sweep(sizes=[(400, 160)], c=[0.8], trials=100, frame=True)
    assert point.density == pytest.approx(0.8 * 64_000 ** (-1 / 6))
    assert point.failures["edge"] == point.failures["corner"] == 0 < point.failures["plane"]


def test_the_corner_click_often_fails_at_the_start():
    (point,) = ambiguity.sweep(sizes=[(50, 50)], densities=[0.07], trials=400, strategy="corner")
    assert 0.18 < point.failures["start"] / 400 < 0.35


def test_the_estimate_is_refused_outside_its_range():
    assert ambiguity.predict_solvable(width=30000, height=30, density=0.04) == pytest.approx(
        0.52, abs=0.01
    )
    for height, density in ((30, 0.25), (16, 0.05)):
        with pytest.raises(ambiguity.InputError, match=r"density of 0\.1 .* at least 20"):
            ambiguity.predict_solvable(width=30, height=height, density=density)
        (point,) = ambiguity.sweep(sizes=[(30, height)], densities=[density], trials=1)
        assert point.predicted is None
