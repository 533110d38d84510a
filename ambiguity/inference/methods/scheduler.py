"""Let several methods take turns at one problem, so that none can stall the others."""

import heapq
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing

import numpy as np

from ambiguity.inference.methods.shared import Inquiry

Step = Generator[float, None, None]
"""A method as a generator. It yields the work that it has done or is about to do.

Work is in rough microseconds, but it is worked out from counts and never from the clock, so the
turns are the same on every machine. A step ends when it has nothing more to offer.
"""

WAIT = -1.0
"""What a step yields while it needs news from another."""


def take_turns(steps: Sequence[Step], finished: Callable[[], bool]) -> Step:
    """Always resume the step that has asked for the least work so far, until `finished`.

    So if one step alone would finish with some work, no other does much more than that. The
    result is a step itself. Some step must go on until the problem is finished.
    """
    # Each entry has the work asked for so far, the step's number, and its last request.
    ready = [(0.0, number, 0.0) for number in range(len(steps))]
    waiting: list[int] = []
    with ExitStack() as stack:
        for step in steps:
            stack.enter_context(closing(step))
        while not finished():
            so_far, number, granted = heapq.heappop(ready)
            yield granted
            request = next(steps[number], None)
            if request == WAIT:
                waiting.append(number)
                continue
            if request is not None:
                heapq.heappush(ready, (so_far + request, number, request))
            # Waiting earns no credit: these steps go on from where the others are now.
            while waiting:
                heapq.heappush(ready, (so_far, waiting.pop(), 0.0))


_FAIR_WORK_FOR_A_CELL = 5000
_LOWEST_PRICE, _HIGHEST_PRICE = 1 / 16, 64  # So every step keeps a share of the time.
_FIRST_MEMORY = 10_000


def priced_by_results(step: Step, inquiry: Inquiry) -> Step:
    """Scale the work that a step reports by what a cell has cost it, once there is a layout."""

    def open_cells() -> int:
        return int(np.count_nonzero(inquiry.findings.open_cells()))

    spent, decided, memory = 0.0, 0.0, float(_FIRST_MEMORY)
    with closing(step):
        before = open_cells()
        for work in step:
            if work == WAIT or inquiry.findings.layout is None:
                yield work
            else:
                spent, decided = spent + work, decided + before - open_cells()
                price = spent / (decided + 1) / _FAIR_WORK_FOR_A_CELL
                if spent > memory:  # The last cells are the hard ones, so early results fade.
                    spent, decided, memory = spent / 2, decided / 4, 1.2 * memory
                yield work * min(max(price, _LOWEST_PRICE), _HIGHEST_PRICE)
            before = open_cells()
