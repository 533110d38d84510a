"""Join a level's diagrams by the total, and give the cells their weights in a backward pass.

Every factor is a count, or a weight that is kept far from the smallest float. So nothing cancels
or underflows, and a weight of 0 proves that there is no such layout.
"""

import math

from ambiguity.board.state import FLAG, HIDDEN
from ambiguity.counting.diagrams.counter_kernel import BY_TOTAL, IncrementalCounter, Tally
from ambiguity.counting.diagrams.diagram_kernel import DEAD_END, mines_in
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop

_LEAST_FAR_WEIGHT = 1e-250
_LEAST_CHANCE = 1e-300
_GREATEST_CHANCE = 1 - 2**-53


@inner_loop
def _chance(mined: float, empty: float) -> float:
    """Rounding must never make an undetermined cell look settled."""
    if mined == 0:
        return 0.0
    if empty == 0:
        return 1.0
    return min(max(mined / (mined + empty), _LEAST_CHANCE), _GREATEST_CHANCE)


@inner_loop
def _weigh_far_cells(weights: Array, far: int, left: int, density: float) -> float:
    """Weigh 0, 1, 2, ... more mines beside the clues, by what they leave to the far cells.

    Return the logarithm of the scale, or NaN if the weights do not fit floats.
    """
    weight, log_scale = 1.0, 0.0
    if density != BY_TOTAL:
        odds = density / (1 - density)
        log_scale = -left * math.log(odds) - far * math.log1p(-density)
    elif 0 < left < far:
        log_scale = math.lgamma(far + 1) - math.lgamma(left + 1) - math.lgamma(far - left + 1)
    for more in range(len(weights)):
        far_mines = left - more
        if density == BY_TOTAL and not 0 <= far_mines <= far:
            weights[more] = 0.0
            continue
        if weight < _LEAST_FAR_WEIGHT:
            return math.nan
        weights[more] = weight
        weight *= far_mines / (far - far_mines + 1) if density == BY_TOTAL else odds
    return log_scale


@inner_loop
def _backward_pass(counter: IncrementalCounter, level: int, first: int, last: int) -> bool:
    """Fill in a component from the `ahead` of its ends, and say whether nothing overflowed."""
    nodes, chance = counter.nodes, counter.chance[level]
    for number in range(last - 1, first - 1, -1):
        layer, mined, empty = counter.layers[number], 0.0, 0.0
        for at in range(layer.start, layer.stop):
            node = nodes[at]
            if_empty, if_mined = nodes[node.if_empty].ahead, nodes[node.if_mined].ahead
            node.ahead = if_empty + if_mined
            mined += node.ways * if_mined
            empty += node.ways * if_empty
        if not mined + empty < math.inf:
            return False
        chance[layer.cell] = _chance(mined, empty)
        counter.marks[layer.cell].layer = number
    return True


@inner_loop
def _fill_unlinked(counter: IncrementalCounter, level: int) -> None:
    code, chance = counter.code[level], counter.chance[level]
    far_chance = counter.levels[level].far_chance
    for cell in range(len(code)):
        settled = 1.0 if code[cell] == FLAG else 0.0
        chance[cell] = far_chance if code[cell] == HIDDEN else settled


@inner_loop
def weigh(counter: IncrementalCounter, level: int) -> Tally:
    """Give each cell of a level its chance, once all components have their diagrams."""
    now, components = counter.levels[level], counter.components[level]
    nodes, layers, count = counter.nodes, counter.layers, now.components
    left, counts, now.far = now.left, 1, now.hidden
    for component in components[:count]:
        left -= component.fewest
        counts += component.most - component.fewest
        now.far -= component.last - component.first
    if 2 * (count + 1) * counts > len(counter.sums):
        return Tally.TOO_WIDE

    # Row n of `before` weighs the components before the nth, and row n of `after` all the rest.
    # Both go by how many more mines than their fewest the former hold.
    before, after = counter.sums, counter.sums[(count + 1) * counts :]
    far_weights = after[count * counts : (count + 1) * counts]
    log_scale = _weigh_far_cells(far_weights, now.far, left, counter.density)
    for at in range((2 * count + 1) * counts):
        counter.sums[at] = 0.0
    before[0], reach = 1.0, 1
    for number in range(count):
        component, row = components[number], number * counts
        for end in nodes[layers[component.last].start : layers[component.last].stop]:
            next_row = row + counts + mines_in(end.key) - component.fewest
            for more in range(reach):
                before[next_row + more] += before[row + more] * end.ways
        reach += component.most - component.fewest

    weight = far_mined = far_empty = 0.0
    for more in range(counts):
        joint = before[count * counts + more] * far_weights[more]
        weight += joint
        far_mined += joint * (left - more)
        far_empty += joint * (now.far - left + more)
    if math.isnan(log_scale) or not weight * (now.far + 1) < math.inf:
        return Tally.TOO_WIDE
    if weight == 0:
        return Tally.IMPOSSIBLE
    now.weight, now.log_layouts = weight, math.log(weight) + log_scale
    by_total = counter.density == BY_TOTAL
    now.far_chance = _chance(far_mined, far_empty) if by_total else counter.density
    _fill_unlinked(counter, level)

    nodes[DEAD_END].ahead = 0.0
    for number in range(count - 1, -1, -1):
        component, row = components[number], number * counts
        reach -= component.most - component.fewest
        for end in nodes[layers[component.last].start : layers[component.last].stop]:
            next_row = row + counts + mines_in(end.key) - component.fewest
            end.ahead = 0.0
            for more in range(reach):
                after[row + more] += end.ways * after[next_row + more]
                end.ahead += before[row + more] * after[next_row + more]
        if not _backward_pass(counter, level, component.first, component.last):
            return Tally.TOO_WIDE
    return Tally.COUNTED
