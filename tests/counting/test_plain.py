from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

from ambiguity.bench.families import instance
from ambiguity.counting import plain
from ambiguity.inference.engines import Engine
from ambiguity.inference.probabilities import odds_with
from ambiguity.support.deadline import NEVER
from tests import oracles
from tests.boards import consistent_states, density_for


@pytest.mark.parametrize("density", [None, 0.2, 1e-200])
@settings(max_examples=100)
@given(consistent_states)
def test_plain_odds_match_brute_force(density, board):
    result = odds_with(
        Engine.ONE_OFF, board, NEVER, density=density_for(board, density), exact=True
    )
    ratio = Fraction(1) if density is None else Fraction(density) / (1 - Fraction(density))
    weights = {mines: ratio ** len(mines) for mines in oracles.layouts(result.state)}
    assert result.layouts == len(weights)
    for cell, code in oracles.as_dict(board.cells).items():
        if code == oracles.HIDDEN:
            chance = sum(w for mines, w in weights.items() if cell in mines) / sum(weights.values())
            assert abs(result.probabilities[cell] - chance) < 1e-15
            assert (result.probabilities[cell] in (0, 1)) == (chance in (0, 1))


@pytest.mark.parametrize("max_steps", [0, plain.MAX_STEPS])
@pytest.mark.parametrize("family", ["expert", "stuck", "scatter-14", "lattice-7"])
def test_plain_and_compiled_odds_agree(family, max_steps, monkeypatch):
    monkeypatch.setattr(plain, "MAX_STEPS", max_steps)
    for number in range(12):
        board = instance(family, 0, number).state
        one_off, compiled = (
            odds_with(engine, board, NEVER, exact=True)
            for engine in (Engine.ONE_OFF, Engine.COMPILED)
        )
        assert one_off.layouts == compiled.layouts
        np.testing.assert_allclose(one_off.probabilities, compiled.probabilities, atol=1e-12)
