"""What a counted position looks like to the network that values it."""

import math

import numpy as np

from ambiguity.board.state import BLANK
from ambiguity.counting.diagrams.counter_kernel import BY_TOTAL, IncrementalCounter
from ambiguity.guessing.advice.views_kernel import (
    MOST_PROMISE,
    View,
    frees_at_once,
    progress_of,
    promise_of,
    view_from,
)
from ambiguity.support.arrays import Array, Record, record
from ambiguity.support.kernels import inner_loop

FEATURES = record(
    # The safe cells that are alive, with the sums of their views.
    stuck=np.float64,  # There is none.
    two_safe=np.float64,
    three_safe=np.float64,
    safe_cells=np.float64,
    safe_progress=np.float64,
    safe_best_progress=np.float64,
    safe_freed=np.float64,
    safe_freed_far=np.float64,
    safe_doubt=np.float64,
    safe_best_doubt=np.float64,
    safe_far=np.float64,
    safe_enclosed=np.float64,  # How many have no far neighbour,
    safe_narrow=np.float64,  # and how many have two undetermined ones at most.
    # The best guesses that are alive.
    best_safety=np.float64,
    second_safety=np.float64,
    third_safety=np.float64,
    best_promise=np.float64,
    guess_progress=np.float64,
    guess_doubt=np.float64,
    guess_far=np.float64,
    guess_frees=np.float64,
    second_promise=np.float64,
    third_promise=np.float64,
    stuck_best_risk=np.float64,  # These five are 0 unless one must guess.
    stuck_second_risk=np.float64,
    stuck_shortfall=np.float64,
    stuck_second_shortfall=np.float64,
    stuck_frees=np.float64,
    # The undetermined cells beside clues.
    near_cells=np.float64,
    near_doubt=np.float64,
    even_cells=np.float64,  # How many are about as likely mined as not.
    enclosed_doubt=np.float64,  # This and the next four leave out cells beside a safe one.
    dead_doubt=np.float64,
    lonely_doubt=np.float64,  # Of cells with one undetermined neighbour at most,
    narrow_doubt=np.float64,  # with two,
    fringe_doubt=np.float64,  # and with just one far neighbour.
    # The components: the least risk in each, summed by how much they touch that may yet tell.
    closed_risk=np.float64,
    nearly_closed_risk=np.float64,
    half_open_risk=np.float64,
    fixed_risk=np.float64,  # Of those above whose count is fixed.
    open_fronts=np.float64,
    contacts=np.float64,
    # The far cells.
    far_cells=np.float64,
    far_cells_log=np.float64,
    far_chance=np.float64,
    far_danger=np.float64,  # It grows with the traps that they may hide.
    far_corners=np.float64,
    far_edges=np.float64,
    # The whole.
    entropy=np.float64,
    endgame=np.float64,
    trap_risk=np.float64,
    likeliest_trap=np.float64,
)
INPUTS = len(FEATURES.names or ())
"""A multiple of four, as the network takes them so."""

# Beyond these, a position counts as no larger. The network has seen none that is.
_MOST_FAR_CELLS = 500
_MOST_IN_A_SUM = 100.0
_MOST_CORNERS = 9.0
_MOST_ENTROPY = 280.0

_ENDGAME_ENTROPY = 8.0
_LEAST_SAFETY = 0.4  # Stands in for a guess that there is not.
_NEARLY_EVEN = 0.093  # No common fraction falls on this line.
_AMID_THE_BOARD, _BESIDE_AN_EDGE, _BESIDE_A_CORNER = 8, 5, 3  # Hidden neighbours.
_NEARLY_CLOSED, _HALF_OPEN = 3, 8  # Contacts: pairs of a component's cell and a far neighbour.
_SAFE_CONTACT = 3  # What a safe neighbour counts for.
_TIE = 1e-9


@inner_loop
def _damped(amount: float) -> float:
    return math.sqrt(min(amount, _MOST_IN_A_SUM))


@inner_loop
def _add_safe_cell(features: Record, view: View, progress: float) -> None:
    features.safe_cells += 1
    features.safe_progress += (1 - features.safe_progress) * progress
    features.safe_best_progress = max(features.safe_best_progress, progress)
    features.safe_freed += progress * view.cells
    features.safe_freed_far += progress * view.far
    features.safe_doubt += view.doubt
    features.safe_best_doubt = max(features.safe_best_doubt, view.doubt)
    features.safe_far += view.far
    features.safe_enclosed += view.far == 0
    features.safe_narrow += view.cells <= 2


@inner_loop
def _add_near_cell(features: Record, mined: float, view: View, is_dead: bool) -> None:
    doubt = mined * (1 - mined)
    features.near_cells += 1
    features.near_doubt += doubt
    features.even_cells += abs(mined - 0.5) < _NEARLY_EVEN
    if not view.safe:
        features.enclosed_doubt += doubt * (view.far == 0)
        features.dead_doubt += doubt * is_dead
        features.lonely_doubt += doubt * (view.cells <= 1)
        features.narrow_doubt += doubt * (view.cells == 2)
        features.fringe_doubt += doubt * (view.far == 1)


@inner_loop
def _add_component(features: Record, risk: float, contacts: int, is_fixed: bool) -> None:
    features.contacts += contacts
    if contacts > _HALF_OPEN:
        features.open_fronts += 1
        return
    if contacts > _NEARLY_CLOSED:
        features.half_open_risk += risk
    elif contacts:
        features.nearly_closed_risk += risk
    else:
        features.closed_risk += risk
    features.fixed_risk += risk * is_fixed


@inner_loop
def _add_guess(
    features: Record, safety: float, view: View, is_far: bool, frees: bool, progress: float
) -> None:
    promise = promise_of(safety, view, is_far, frees, True)
    features.third_promise = max(features.third_promise, min(promise, features.second_promise))
    features.second_promise = max(features.second_promise, min(promise, features.best_promise))
    if promise > features.best_promise + _TIE:
        features.best_promise, features.guess_progress = promise, progress
        features.guess_doubt, features.guess_far, features.guess_frees = view.doubt, view.far, frees
    features.third_safety = max(features.third_safety, min(safety, features.second_safety))
    features.second_safety = max(features.second_safety, min(safety, features.best_safety))
    features.best_safety = max(features.best_safety, safety)


@inner_loop
def _finish(features: Record) -> None:
    """Derive the last features, and damp the sums: the tenth safe cell adds less than the first."""
    features.stuck = features.safe_cells == 0
    features.two_safe, features.three_safe = features.safe_cells >= 2, features.safe_cells >= 3
    features.stuck_best_risk = features.stuck * (1 - features.best_safety)
    features.stuck_second_risk = features.stuck * (1 - features.second_safety)
    features.stuck_shortfall = features.stuck * (1 - features.best_promise)
    features.stuck_second_shortfall = features.stuck * (1 - features.second_promise)
    features.stuck_frees = features.stuck * features.guess_frees
    features.safe_cells = _damped(features.safe_cells)
    features.safe_freed = _damped(features.safe_freed)
    features.safe_freed_far = _damped(features.safe_freed_far)
    features.safe_doubt = _damped(features.safe_doubt)
    features.safe_far = _damped(features.safe_far)
    features.safe_enclosed = _damped(features.safe_enclosed)
    features.safe_narrow = _damped(features.safe_narrow)
    features.near_cells = _damped(features.near_cells)
    features.near_doubt = _damped(features.near_doubt)
    features.even_cells = _damped(features.even_cells)
    features.enclosed_doubt = _damped(features.enclosed_doubt)
    features.contacts = _damped(features.contacts / 4)


@inner_loop
def _describe_whole(counter: IncrementalCounter, level: int, features: Record) -> None:
    now = counter.levels[level]
    far, far_chance = min(now.far, _MOST_FAR_CELLS), min(now.far_chance, 0.5)
    if not far:
        far_chance = 0.2
    features.far_cells, features.far_cells_log = far, math.log(1 + far)
    features.far_chance = far_chance
    features.far_danger = math.sqrt(far * far_chance**4)
    entropy = now.log_layouts if counter.density == BY_TOTAL else now.hidden / 2
    entropy = min(max(entropy, 0.0), _MOST_ENTROPY)
    features.entropy = math.sqrt(entropy)
    features.endgame = max(_ENDGAME_ENTROPY - entropy, 0.0)


@inner_loop
def _describe_components(
    counter: IncrementalCounter, level: int, relief: Array, features: Record
) -> None:
    code, chance, now = counter.code[level], counter.chance[level], counter.levels[level]
    stride = counter.stride
    for component in counter.components[level, : now.components]:
        risk, contacts = 1.0, 0
        for layer in counter.layers[component.first : component.last]:
            cell = layer.cell
            if not 0 < chance[cell] < 1:
                continue
            view = view_from(code, chance, now.far_chance, stride, cell)
            risk = min(risk, chance[cell])
            contacts += view.far + _SAFE_CONTACT * view.safe
            safety = min((1 - chance[cell]) * relief[cell], 1.0)
            is_rival = safety > min(features.third_promise / MOST_PROMISE, features.third_safety)
            progress = 1.0
            if is_rival or not view.far:
                progress = progress_of(code, chance, stride, cell, view)
            _add_near_cell(features, chance[cell], view, progress == 0)
            if is_rival and progress:
                frees = frees_at_once(code, counter.span[level], stride, cell)
                _add_guess(features, safety, view, False, frees, progress)
        if risk < 1:
            _add_component(features, risk, contacts, component.fewest == component.most)


@inner_loop
def _describe_other_cells(
    counter: IncrementalCounter, level: int, relief: Array, features: Record
) -> None:
    """Add the safe cells and the far ones."""
    code, span, chance = counter.code[level], counter.span[level], counter.chance[level]
    stride, far_chance = counter.stride, counter.levels[level].far_chance
    far = corners = edges = 0
    for cell in range(len(code)):
        if code[cell] <= BLANK:
            continue
        if chance[cell] == 0:
            view = view_from(code, chance, far_chance, stride, cell)
            progress = progress_of(code, chance, stride, cell, view)
            if progress:
                _add_safe_cell(features, view, progress)
        elif chance[cell] == far_chance < 1:
            far += 1
            edges += span[cell] <= _BESIDE_AN_EDGE
            corners += span[cell] <= _BESIDE_A_CORNER
            if span[cell] <= _BESIDE_A_CORNER:
                view = view_from(code, chance, far_chance, stride, cell)
                if view.cells:
                    safety = min((1 - far_chance) * relief[cell], 1.0)
                    _add_guess(features, safety, view, True, False, view.all_empty)
    if far > corners:
        # One far cell speaks for all the others.
        cells = _BESIDE_AN_EDGE if edges > corners else _AMID_THE_BOARD
        view = View(cells, cells, 0.0, (1 - far_chance) ** cells, 0)
        _add_guess(features, 1 - far_chance, view, True, False, view.all_empty)
    features.far_corners, features.far_edges = _damped(min(corners, _MOST_CORNERS)), _damped(edges)


@inner_loop
def describe(counter: IncrementalCounter, level: int, relief: Array, features: Record) -> bool:
    """Fill in the features that traps do not, and say whether any cell is undetermined.

    `relief` multiplies each cell's safety, for the traps that a click there would remove.
    """
    features.best_safety = features.second_safety = features.third_safety = _LEAST_SAFETY
    features.best_promise = features.second_promise = features.third_promise = _LEAST_SAFETY
    _describe_other_cells(counter, level, relief, features)
    _describe_components(counter, level, relief, features)
    _describe_whole(counter, level, features)
    _finish(features)
    now = counter.levels[level]
    return bool(features.near_cells or (now.far and 0 < now.far_chance < 1))
