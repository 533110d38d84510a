"""Share the time among several methods for one problem, so that none can stall the others."""

import heapq
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing

import numpy as np

from ambiguity.inference.methods.shared import SharedState

Method = Generator[float, None, None]
"""A method as a generator. It yields the work that it has done or is about to do.

Work is in rough microseconds, but it is worked out from counts and never from the clock, so the
schedule is the same on every machine. A method ends when it has nothing more to offer.
"""

WAIT = -1.0
"""What a method yields while it waits for another to find something."""


def schedule(methods: Sequence[Method], finished: Callable[[], bool]) -> Method:
    """Always resume the method that has asked for the least work so far, until `finished`.

    So if one method alone would finish with some work, no other does much more than that. The
    result yields the work of each turn. Some method must go on until the problem is finished.
    """
    ready = [(0.0, number) for number in range(len(methods))]  # With the work asked for so far.
    waiting: list[int] = []
    with ExitStack() as stack:
        for method in methods:
            stack.enter_context(closing(method))
        while not finished():
            so_far, number = heapq.heappop(ready)
            request = next(methods[number], None)
            if request == WAIT:
                waiting.append(number)
                continue
            if request is not None:
                heapq.heappush(ready, (so_far + request, number))
                yield request
            # A method that was idle does not get extra time afterwards.
            while waiting:
                heapq.heappush(ready, (so_far, waiting.pop()))


_FAIR_WORK_FOR_A_CELL = 2000
_LOWEST_WEIGHT, _HIGHEST_WEIGHT = 1 / 8, 64  # So every method keeps a share of the time.
_FIRST_MEMORY = 10_000


def weighted_by_results(method: Method, shared: SharedState) -> Method:
    """Scale the work that a method reports by what a cell has cost it, once there is a layout."""

    def undecided_cells() -> int:
        return int(np.count_nonzero(shared.findings.undecided_cells()))

    spent, decided, memory = 0.0, 0.0, float(_FIRST_MEMORY)
    with closing(method):
        before = undecided_cells()
        for work in method:
            if work == WAIT or shared.findings.layout is None:
                yield work
            else:
                spent, decided = spent + work, decided + before - undecided_cells()
                weight = spent / (decided + 1) / _FAIR_WORK_FOR_A_CELL
                if spent > memory:  # The last cells are the hard ones, so early results fade.
                    spent, decided, memory = spent / 2, decided / 4, 1.2 * memory
                yield work * min(max(weight, _LOWEST_WEIGHT), _HIGHEST_WEIGHT)
            before = undecided_cells()
