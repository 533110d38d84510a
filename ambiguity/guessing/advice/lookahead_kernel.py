"""The worth of a click: the mean value of the positions that it may lead to."""

import math

import numpy as np

from ambiguity.board.state import HIDDEN
from ambiguity.counting.diagrams.counter_kernel import PROVED_SAFE, IncrementalCounter, Tally
from ambiguity.counting.diagrams.recount_kernel import chance_of_level, count_afresh, what_if
from ambiguity.guessing.advice.traps_kernel import find_traps
from ambiguity.guessing.advice.value_kernel import Evaluator, value_of
from ambiguity.guessing.advice.views_kernel import (
    MOST_PROMISE,
    frees_at_once,
    progress_of,
    promise_of,
    view_from,
)
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel

_NUMBERS = 9
_NEGLIGIBLE = 0.004  # The last numbers of a click are not counted if this rare together.
_WORTH_FOLLOWING = 0.03  # A less likely position is valued as it stands.
_REPLIES = 4  # Guesses that are tried in a later position.
_LEAST_PROMISE = 0.84  # As a share of the best.
_SAFE_PROMISE = 10.0  # More than any guess has.
_TIE = 1e-9


@inner_loop
def _shortlist(counter: IncrementalCounter, evaluator: Evaluator, level: int, most: int) -> int:
    """List the most promising clicks of the level valued last, and return how many.

    A safe cell that is alive is listed alone.
    """
    code, clicks, promises = counter.code[level], evaluator.clicks[level], evaluator.promises[level]
    chance, far_chance = counter.chance[level], counter.levels[level].far_chance
    count, least, stride = 0, 0.0, counter.stride
    for cell in range(len(code)):
        if code[cell] != HIDDEN and code[cell] != PROVED_SAFE:
            continue
        safety = min((1 - chance[cell]) * evaluator.relief[cell], 1.0)
        if chance[cell] > 0 and safety * MOST_PROMISE <= least:
            continue
        view = view_from(code, chance, far_chance, stride, cell)
        if chance[cell] == 0:
            progress = progress_of(code, chance, stride, cell, view)
            promise = _SAFE_PROMISE + progress + view.doubt if progress else 0.0
        else:
            is_far = chance[cell] == far_chance
            frees = not is_far and frees_at_once(code, counter.span[level], stride, cell)
            is_alive = view.far > 0 or progress_of(code, chance, stride, cell, view) > 0
            promise = promise_of(safety, view, is_far, frees, is_alive)
        if promise <= least + _TIE:
            continue
        place = min(count, most - 1)
        count = place + 1
        while place and promises[place - 1] + _TIE < promise:
            clicks[place], promises[place] = clicks[place - 1], promises[place - 1]
            place -= 1
        clicks[place], promises[place] = cell, promise
        least = max(_LEAST_PROMISE * promises[0], promises[most - 1] if count == most else 0.0)
    while count and promises[count - 1] < least:
        count -= 1
    return 1 if count and promises[0] > _SAFE_PROMISE else count


@kernel
def shortlist(counter: IncrementalCounter, evaluator: Evaluator, most: int) -> Array:
    """Make the evaluator ready for a settled position, and return its most promising clicks."""
    level = 0
    count_afresh(counter)
    for cell in range(len(evaluator.relief)):
        evaluator.relief[cell] = 1.0
    evaluator.traps[find_traps(counter, evaluator.traps[:-1])].length = 0
    value_of(counter, evaluator, level)
    return evaluator.clicks[level, : _shortlist(counter, evaluator, level, most)].copy()


@inner_loop
def _best(worths: Array) -> float:
    best = 0.0
    for worth in worths:
        if worth > best or math.isnan(worth):
            best = worth
    return best


@kernel
def worths_of(
    counter: IncrementalCounter,
    evaluator: Evaluator,
    level: int,
    cells: Array,
    depth: int,
    reach: float,
) -> Array:
    """Look `depth` clicks ahead, from a level that has the chance `reach`. NaN means too wide."""
    worths, after = np.zeros(len(cells)), level + 1
    for place, cell in enumerate(cells):
        unseen, value = 1 - counter.chance[level, cell], 0.0
        for mines in range(counter.span[level, cell] + 1):
            if unseen < _NEGLIGIBLE and value:
                break
            tally = what_if(counter, level, cell, mines)
            if tally == Tally.IMPOSSIBLE:
                continue
            if tally == Tally.TOO_WIDE or evaluator.stop[0]:
                worths[place] = math.nan
                return worths
            chance, value = chance_of_level(counter, after), value_of(counter, evaluator, after)
            is_unsure = value < 1 and not evaluator.features[0].three_safe
            if is_unsure and depth > 1 and reach * chance >= _WORTH_FOLLOWING:
                replies = evaluator.clicks[after, : _shortlist(counter, evaluator, after, _REPLIES)]
                value = _best(
                    worths_of(counter, evaluator, after, replies, depth - 1, reach * chance)
                )
            worths[place] += chance * value
            unseen -= chance
        worths[place] += unseen * value
    return worths


@inner_loop
def _has_safe_cell(code: Array, chance: Array) -> bool:
    found = False
    for cell in range(len(code)):
        found |= (chance[cell] == 0) & ((code[cell] == HIDDEN) | (code[cell] == PROVED_SAFE))
    return found


@kernel
def outcomes_of(
    counter: IncrementalCounter, evaluator: Evaluator, cell: int
) -> tuple[Array, Array, Array, Array]:
    """Return the fields of `Outcomes`."""
    chances, values, progress = np.zeros(_NUMBERS), np.zeros(_NUMBERS), np.zeros(_NUMBERS)
    features, level = np.zeros((_NUMBERS, len(evaluator.inputs))), 0
    after = level + 1
    for mines in range(counter.span[level, cell] + 1):
        tally = what_if(counter, level, cell, mines)
        if tally == Tally.TOO_WIDE:
            chances[mines] = math.nan
        elif tally == Tally.COUNTED:
            chances[mines] = chance_of_level(counter, after)
            values[mines] = value_of(counter, evaluator, after)
            has_safe_cell = _has_safe_cell(counter.code[after], counter.chance[after])
            progress[mines] = values[mines] == 1 or has_safe_cell
            for feature in range(len(evaluator.inputs)):
                features[mines, feature] = evaluator.inputs[feature]
    return chances, values, progress, features
