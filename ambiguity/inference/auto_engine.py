"""The fast engine: the compiled repair search and, where that stalls, several methods in turn.

docs/architecture.md says what each method is good for. Work is in rough microseconds.
"""

from ambiguity.inference.inquiry import Inquiry
from ambiguity.inference.steps.counts import by_counts, count_few_cells
from ambiguity.inference.steps.pricing import priced_by_results
from ambiguity.inference.steps.repair import RepairSearch
from ambiguity.inference.steps.single_cells import by_single_cells
from ambiguity.support.turns import Step, take_turns

_SYSTEM_WORK = 1000
_SYSTEM_WORK_FOR_A_CELL = 10


def _by_the_system(inquiry: Inquiry) -> Step:
    """Run the steps that need the state as a linear system. They load scipy, so they wait."""
    yield _SYSTEM_WORK + _SYSTEM_WORK_FOR_A_CELL * inquiry.near_count
    from ambiguity.inference.steps import linear, whole_sat

    steps = [
        priced_by_results(whole_sat.by_sat(inquiry), inquiry),
        linear.by_parity(inquiry),
        linear.by_linear_programs(inquiry),
        linear.by_packing(inquiry),
        priced_by_results(linear.by_pinning(inquiry), inquiry),
    ]
    yield from take_turns(steps, inquiry.finished)


def _easy_cells(inquiry: Inquiry, search: RepairSearch) -> Step:
    while True:
        yield search.go_on()
        if inquiry.finished():
            return
        if not search.is_gaining:
            break
    count_few_cells(inquiry)


def decide(inquiry: Inquiry) -> Step:
    """Finish an inquiry, as a step that can take turns with others."""
    search = RepairSearch(inquiry)
    yield from _easy_cells(inquiry, search)
    if inquiry.finished():
        return
    steps = [
        priced_by_results(search.as_step(), inquiry),
        _by_the_system(inquiry),
        priced_by_results(by_counts(inquiry), inquiry),
    ]
    if not inquiry.layout_only:
        steps.append(priced_by_results(by_single_cells(inquiry, decide), inquiry))
    yield from take_turns(steps, inquiry.finished)


def finish(inquiry: Inquiry) -> None:
    """Do what `settle_with_sat` does, with the same answers."""
    for _ in decide(inquiry):
        pass


def begin(inquiry: Inquiry) -> None:
    """Go on only while cells are decided cheaply. That finishes all but hard states."""
    for _ in _easy_cells(inquiry, RepairSearch(inquiry)):
        pass
