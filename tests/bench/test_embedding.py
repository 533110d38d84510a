import random
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pysat.solvers import Solver

import ambiguity
from ambiguity.bench.families import instance
from ambiguity.bench.families.embedding import embed, with_harmless_total
from ambiguity.sums.encodings import Formula
from tests import oracles


def formula_of(variables, clauses):
    formula = Formula(variables)
    formula.clauses = clauses
    return formula


@st.composite
def formulas(draw):
    count = draw(st.integers(1, 7))
    literals = st.sampled_from([x for x in range(-count, count + 1) if x])
    return formula_of(count, draw(st.lists(st.lists(literals, min_size=1, max_size=5), max_size=9)))


def models(formula):
    return [
        values
        for values in product((False, True), repeat=formula.variables)
        if all(any(values[abs(x) - 1] == (x > 0) for x in clause) for clause in formula.clauses)
    ]


def shown_by_layouts(state, marked):
    """List the marked cells' values in every layout, reading the state from its definition."""
    cells = oracles.as_dict(state.cells)
    hidden = [cell for cell, code in cells.items() if code == oracles.HIDDEN]
    number = {cell: n for n, cell in enumerate(hidden, start=1)}
    sums = [(oracles.around(cell), code) for cell, code in cells.items() if code <= 8]
    if state.total is not None:
        sums.append((list(cells), state.total))
    shown = []
    with Solver(name="minicard") as solver:
        solver.append_formula([[x, -x] for x in number.values()])
        for group, mines in sums:
            own = [number[cell] for cell in group if cell in number]
            mines -= sum(cells.get(cell) == oracles.FLAG for cell in group)
            assert 0 <= mines <= len(own)
            solver.add_atmost(own, mines)
            solver.add_atmost([-x for x in own], len(own) - mines)
        while solver.solve():
            true = set(solver.get_model())
            shown.append(tuple(number[cell] in true for cell in marked))

            if not hidden:
                break
            solver.add_clause([-x if x in true else x for x in number.values()])
    return sorted(shown)


@settings(max_examples=200)
@given(formulas())
@example(formula_of(0, []))
@example(formula_of(0, [[]]))
@example(formula_of(3, [[1, 2], []]))
@example(formula_of(2, [[1, -1], [2, 2], [2]]))
@example(formula_of(9, [[4]]))
def test_each_model_has_one_layout_and_there_is_no_other(formula):
    assert shown_by_layouts(*embed(formula)) == models(formula)


def test_wires_cross_in_a_dense_formula():
    chance = random.Random(0)
    for _ in range(5):
        triples = (chance.sample(range(1, 11), 3) for _ in range(25))
        formula = formula_of(10, [[x * chance.choice((1, -1)) for x in t] for t in triples])
        assert shown_by_layouts(*embed(formula)) == models(formula) != []


@pytest.mark.parametrize("clauses", [[], [[1, -2], [2, 3]], [[1], [-1]], [[3]]])
def test_a_total_for_formats_that_need_one_keeps_the_models(clauses):
    formula = formula_of(3, clauses)
    state, marked = embed(formula)
    state = with_harmless_total(state)
    assert state.total is not None
    for values in product((False, True), repeat=3):
        cells = state.cells.copy()
        for cell, mined in zip(marked, values, strict=True):
            cells[cell] = oracles.FLAG if mined else oracles.BLANK
        verdict = ambiguity.analyze(ambiguity.State(cells, state.total)).verdict
        assert (verdict != "inconsistent") == (values in models(formula))


def test_a_shuffled_chain_takes_room_in_proportion_to_its_length():
    order = random.Random(0).sample(range(1, 1001), 1000)
    state, _ = embed(formula_of(1000, [[-order[n], order[n + 1]] for n in range(999)]))
    assert state.cells.size < 50 * 1000


@pytest.mark.parametrize(
    "formula",
    [formula_of(10**17, []), formula_of(2000, [[1, x] for x in range(2, 2001)])],
)
def test_a_formula_that_is_too_large_is_refused(formula):
    with pytest.raises(ambiguity.InputError, match="beyond the limit"):
        embed(formula)


def test_random_formulas_are_at_the_threshold_and_know_their_verdict():
    made = [instance("3sat-8", 0, number) for number in range(12)]
    verdicts = [ambiguity.analyze(one.state, engine="sat").verdict for one in made]
    assert [one.consistent for one in made] == [v != "inconsistent" for v in verdicts]
    assert {one.consistent for one in made} == {True, False}
