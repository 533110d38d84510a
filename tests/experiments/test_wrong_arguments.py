"""Every argument of the public functions on shapes and experiments, given the wrong thing."""

import inspect
from fractions import Fraction

import numpy as np
import pytest

import ambiguity

LAYOUT = ambiguity.Layout([[0, 0, 0], [0, 0, 0], [0, 0, 1]])
VALID = {
    "Shape": {"where": "corner", "picture": "?F\nFF"},
    "core": {"mines": [(0, 0)]},
    "load_catalogue": {"where": "corner"},
    "identify": {"state": ambiguity.parse_state("HF\nFF"), "cells": [(0, 0)]},
    "find_occurrences": {"layout": LAYOUT, "pattern": [(0, 0)]},
    "random_layout": {"width": 5, "height": 5, "density": 0.1},
    "islands": {"layout": LAYOUT},
    "mine_graph": {"layout": LAYOUT},
    "paper_algorithm": {"layout": LAYOUT},
    "predict_solvable": {"width": 50, "height": 50, "density": 0.05},
    "sweep": {"sizes": [(5, 5)], "densities": [0.1], "trials": 1},
    "process": {"sizes": [(5, 5)], "trials": 1},
}
WRONG = [
    *(object(), -1, 2.5, float("nan"), 1j, b"no", "no", np.array(2.5), np.ones((2, 3))),
    *([None], ["1"], [[1, 2, 3]], [("1", "2")], [([1], [2])], {"a": 1}, [float("nan")], [1j]),
]
ARGUMENTS = [
    (function, name)
    for function in VALID
    for name in inspect.signature(getattr(ambiguity, function)).parameters
]


@pytest.mark.parametrize(("function", "name"), ARGUMENTS)
def test_a_wrong_value_is_an_input_error(function, name):
    for wrong in WRONG:
        if isinstance(wrong, str) and name in ("out", "scheduler"):
            continue
        with pytest.raises(ambiguity.InputError):
            getattr(ambiguity, function)(**VALID[function] | {name: wrong})


@pytest.mark.parametrize("name", ["sizes", "densities", "c"])
@pytest.mark.parametrize("wrong", [0.1, None])
def test_one_value_is_no_list(name, wrong):
    with pytest.raises(ambiguity.InputError, match=f"{name} must be a list"):
        ambiguity.sweep(**VALID["sweep"] | {name: wrong})


def test_a_refused_call_leaves_no_resume_file(tmp_path):
    for function in ("sweep", "process"):
        with pytest.raises(ambiguity.InputError):
            getattr(ambiguity, function)(**VALID[function] | {"trials": 0, "out": tmp_path / "f"})
    assert not list(tmp_path.iterdir())


def test_numpys_and_other_numbers_count_as_pythons(tmp_path):
    plain = ambiguity.sweep(sizes=[(9, 8)], densities=[0.25], trials=2, seed=3, frame=True)
    assert plain == ambiguity.sweep(
        sizes=np.array([[9, 8]]),
        densities=iter([Fraction(1, 4)]),
        trials=np.int8(2),
        seed=np.int64(3),
        frame=np.True_,
        out=tmp_path / "f",
    )
