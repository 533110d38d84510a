"""Branch and bound over the clicks of an endgame.

A position's *loss* is the weight of the layouts in which the best play dies. A click, followed
by every safe click that tells, leaves *branches*: positions that need another guess. The click
loses its risk and the losses of its branches. Each branch loses at least the risk of its safest
useful cell, and these bounds alone refute most clicks.

Every search has a *limit*. A loss below the limit is exact; any other is only a lower bound.
"""

from typing import NamedTuple

import numpy as np

from ambiguity.guessing.endgame import positions_kernel as positions
from ambiguity.guessing.endgame import table_kernel as tables
from ambiguity.guessing.endgame.positions_kernel import MINE, NO_COLUMN, NONE, ONE, WORD, Layouts
from ambiguity.support.arrays import Array, Record, record
from ambiguity.support.kernels import helper, inner_loop, kernel

_STRETCH = record(start=np.int64, end=np.int64)
_BRANCH = record(start=np.int64, end=np.int64, low=np.uint64, high=np.uint64, bound=np.int64)
_CLICK = record(column=np.int64, risk=np.int64)
_FRAME = record(
    start=np.int64,  # The branch that is being searched,
    end=np.int64,
    low=np.uint64,  # its key,
    high=np.uint64,
    bound=np.int64,  # and what it is known to lose at least.
    limit=np.int64,
    best=np.int64,  # The least loss of the clicks tried so far.
    loss=np.int64,  # That of the current click, with bounds for the branches that still wait.
    first_branch=np.int64,
    first_click=np.int64,
    next_click=np.int64,
    end_click=np.int64,
)
_TALLY = record(work=np.int64, budget=np.int64, depth=np.int64, branches=np.int64, stored=np.int64)

_WORK_OF_A_CALL = 4


class _Search(NamedTuple):
    order: Array  # All layouts. Each position is a stretch of this.
    frames: Array  # Three stacks: the branches that are being searched,
    clicks: Array  # their useful clicks, safest first,
    branches: Array  # and the branches that wait.
    tally: Array
    loose: Array  # The rest is scratch space, such as these stretches that await a survey.
    survey: Array
    risks: Array
    hashes: Array
    slots: Array
    piles: Array
    sizes: Array


@helper
def _new_search(layouts: Layouts, budget: int) -> _Search:
    count, columns = layouts.shown.shape
    # Each guess uses up a cell and a layout.
    depth = min(count, columns) + 2
    tally = np.zeros(1, _TALLY)
    tally[0].work, tally[0].budget = count * (1 + columns // 8), budget
    return _Search(
        np.arange(count, dtype=np.uint32),
        np.empty(depth, _FRAME),
        np.empty(depth * columns, _CLICK),
        np.empty(count, _BRANCH),
        tally,
        np.empty(count, _STRETCH),
        np.empty(len(layouts.rows), positions.SURVEY),
        np.empty(columns, np.int64),
        np.empty(count, tables.HASH),
        np.empty(tables.power_of_two(4 * count), np.int32),
        np.empty((MINE + 1, count), np.uint32),
        np.zeros(MINE + 1, np.uint32),
    )


@inner_loop
def _least_risk(survey: Array, risks: Array, most: int) -> int:
    for word in range(len(survey)):
        cells = survey[word].useful
        while cells:
            most = min(most, risks[word * WORD + positions.lowest_bit(cells)])
            cells &= cells - ONE
    return most


@inner_loop
def _bound_branch(layouts: Layouts, search: _Search, table: Array, start: int, end: int) -> int:
    """Return a lower bound on the loss of the branch just surveyed. Stack it if not exact."""
    rows, weights, survey, tally = layouts.rows, layouts.weights, search.survey, search.tally[0]
    position = search.order[start:end]
    useful = useless = NONE
    for word in survey:
        useful |= word.useful
        useless |= word.unsafe & ~word.mined & ~word.useful
    if not useful or len(position) == 2:
        total, heaviest = positions.weigh(weights, position)
        return total - heaviest
    tally.work += 2 * len(position) * len(rows) + _WORK_OF_A_CALL
    tables.hash_layouts(rows, position, survey, search.hashes)
    lost = 0
    if useless:
        kept, lost = tables.without_alike(weights, search.hashes, position, search.slots)
        position = position[:kept]
    key = tables.key_of(weights, search.hashes, position)
    # Of three layouts, a cell that tells is mined in one and tells the others apart.
    is_simple = len(position) == 3 and not layouts.uneven
    bound, exact = (0, False) if is_simple else tables.recall(table, key)
    if not bound:
        total, heaviest = positions.weigh(weights, position)
        positions.weigh_risks(rows, weights, position, survey, search.risks)
        bound = _least_risk(survey, search.risks, total - heaviest)
    if not (exact or is_simple):
        branch = search.branches[tally.branches]
        tally.branches += 1
        branch.start, branch.end, branch.bound = start, start + len(position), bound
        branch.low, branch.high = key
    return lost + bound


@inner_loop
def _open(layouts: Layouts, search: _Search, table: Array, frame: Record, column: int) -> None:
    """Make a click and then all safe ones. Add the branches' bounds to `frame.loss`."""
    rows, order, loose = layouts.rows, search.order, search.loose
    start, end, limit = frame.start, frame.end, min(frame.limit, frame.best)
    waiting = 0
    while frame.loss < limit:
        position = order[start:end]
        search.tally[0].work += len(position) * len(rows) + _WORK_OF_A_CALL
        if column == NO_COLUMN:
            column = positions.take_survey(rows, layouts.uneven, position, search.survey)
        if column != NO_COLUMN:
            used = positions.partition(layouts.shown, column, position, search.piles, search.sizes)
            while used:
                code = positions.lowest_bit(used)
                used &= used - ONE
                end = positions.take_pile(search.piles, search.sizes, code, order, start)
                survivors = 0 if code == MINE else end - start
                if survivors == 2 and not layouts.uneven:
                    one, other = order[start], order[start + 1]
                    frame.loss += positions.loss_of_pair(rows, layouts.weights, one, other)
                elif survivors > 1:  # A single layout loses nothing.
                    loose[waiting].start, loose[waiting].end = start, end
                    waiting += 1
                start = end
        elif layouts.uneven and positions.without_won(rows, position, search.survey) < end - start:
            if end - start > 2:
                loose[waiting].start, loose[waiting].end = start, end - 1
                waiting += 1
        else:
            frame.loss += _bound_branch(layouts, search, table, start, end)
        if not waiting:
            _smallest_last(search.branches[frame.first_branch : search.tally[0].branches])
            return
        waiting -= 1
        start, end, column = loose[waiting].start, loose[waiting].end, NO_COLUMN


@inner_loop
def _size(stretch: Record) -> int:
    return int(stretch.end - stretch.start)


@inner_loop
def _smallest_last(branches: Array) -> None:
    """Small branches are cheap to search, and their losses tighten the limit for large ones."""
    for at in range(1, len(branches)):
        while at and _size(branches[at]) > _size(branches[at - 1]):
            one, other = branches[at], branches[at - 1]
            one.start, other.start = other.start, one.start
            one.end, other.end = other.end, one.end
            one.low, other.low = other.low, one.low
            one.high, other.high = other.high, one.high
            one.bound, other.bound = other.bound, one.bound
            at -= 1


@inner_loop
def _list_clicks(survey: Array, risks: Array, clicks: Array) -> int:
    """Write the useful clicks, safest first and then by column, and return their number."""
    count = 0
    for word in range(len(survey)):
        cells = survey[word].useful
        while cells:
            column = word * WORD + positions.lowest_bit(cells)
            cells &= cells - ONE
            at = count
            while at and clicks[at - 1].risk > risks[column]:
                clicks[at] = clicks[at - 1]
                at -= 1
            clicks[at].column, clicks[at].risk = column, risks[column]
            count += 1
    return count


@inner_loop
def _is_dominated(rows: Array, position: Array, column: int, earlier: Array) -> bool:
    """Say whether an `earlier` click is safe wherever this one is. It can go first at no cost."""
    own_word, place = column // WORD, np.uint64(column % WORD)
    for word in range(len(rows)):
        rivals = NONE
        for click in earlier:
            if click.column // WORD == word:
                rivals |= ONE << np.uint64(click.column % WORD)
        for layout in position:
            if not rivals:
                break
            all_if_mined = np.subtract(NONE, (rows[own_word, layout].mines >> place) & ONE)
            rivals &= ~rows[word, layout].mines | all_if_mined
        if rivals:
            return True
    return False


@inner_loop
def _descend(layouts: Layouts, search: _Search, table: Array) -> None:
    """Start on the next branch of the current click."""
    tally = search.tally[0]
    tally.branches -= 1
    parent, branch = search.frames[tally.depth], search.branches[tally.branches]
    # The search of another branch may have met this one meanwhile.
    known, exact = tables.recall(table, (branch.low, branch.high))
    bound = max(known, branch.bound)
    parent.loss += bound - branch.bound
    limit = min(parent.limit, parent.best)
    if exact or parent.loss >= limit:
        return
    tally.depth += 1
    frame, position = search.frames[tally.depth], search.order[branch.start : branch.end]
    frame.start, frame.end = branch.start, branch.end
    frame.low, frame.high = branch.low, branch.high
    frame.bound, frame.limit = bound, limit - parent.loss + bound
    # Play that stakes all on the heaviest layout needs no useful cell.
    total, heaviest = positions.weigh(layouts.weights, position)
    frame.best = frame.loss = total - heaviest
    positions.take_survey(layouts.rows, layouts.uneven, position, search.survey)
    positions.weigh_risks(layouts.rows, layouts.weights, position, search.survey, search.risks)
    count = _list_clicks(search.survey, search.risks, search.clicks[parent.end_click :])
    frame.first_branch = tally.branches
    frame.first_click = frame.next_click = parent.end_click
    frame.end_click = parent.end_click + count
    tally.work += 2 * len(position) * len(layouts.rows) + count + _WORK_OF_A_CALL


@inner_loop
def _try_next_click(layouts: Layouts, search: _Search, table: Array, frame: Record) -> bool:
    """Open the next click that could do better, and say whether there was one."""
    position = search.order[frame.start : frame.end]
    while frame.next_click < frame.end_click and frame.best > frame.bound:
        click = search.clicks[frame.next_click]
        if click.risk >= min(frame.limit, frame.best):
            frame.best = min(frame.best, click.risk)
            break
        earlier = search.clicks[frame.first_click : frame.next_click]
        frame.next_click += 1
        search.tally[0].work += len(position) * len(layouts.rows) // 4 + 1
        if not _is_dominated(layouts.rows, position, click.column, earlier):
            frame.loss = click.risk
            _open(layouts, search, table, frame, click.column)
            return True
    return False


@inner_loop
def _advance(layouts: Layouts, search: _Search, table: Array, stop: Array) -> bool:
    """Search on, and say whether the first click is done. If not, work or room has run out."""
    tally = search.tally[0]
    while tally.work <= tally.budget and not stop[0]:
        frame = search.frames[tally.depth]
        if tally.branches > frame.first_branch and frame.loss < min(frame.limit, frame.best):
            _descend(layouts, search, table)
            continue
        tally.branches = frame.first_branch
        if not tally.depth:
            return True
        frame.best = min(frame.best, frame.loss)
        if _try_next_click(layouts, search, table, frame):
            continue
        loss, size = max(frame.best, frame.bound), frame.end - frame.start
        tables.remember(table, (frame.low, frame.high), size, loss, loss < frame.limit)
        tally.stored += 1
        tally.depth -= 1
        search.frames[tally.depth].loss += loss - frame.bound
        if 2 * tally.stored > len(table) and len(table) < tables.MAX_ENTRIES:
            break
    return False


@inner_loop
def _gave_up(search: _Search, stop: Array) -> bool:
    return bool(search.tally[0].work > search.tally[0].budget or stop[0])


@inner_loop
def _start(
    layouts: Layouts, search: _Search, table: Array, count: int, column: int, limit: int
) -> None:
    frame = search.frames[0]
    frame.start, frame.end, frame.first_branch, frame.end_click = 0, count, 0, 0
    frame.limit, frame.best, frame.loss = limit, limit, 0
    for layout in search.order[:count]:
        if layouts.shown[layout, column] == MINE:
            frame.loss += layouts.weights[layout]
    _open(layouts, search, table, frame, column)


@helper
def _loss_after(
    layouts: Layouts,
    search: _Search,
    table: Array,
    count: int,
    column: int,
    limit: int,
    stop: Array,
) -> tuple[int, Array]:
    """Return the loss of a first click among the first `count` layouts, and the table."""
    _start(layouts, search, table, count, column, limit)
    while not _advance(layouts, search, table, stop) and not _gave_up(search, stop):
        table = tables.grown(table)
    return search.frames[0].loss, table


@helper
def _best_guess(
    layouts: Layouts, search: _Search, table: Array, count: int, skipped: Array, stop: Array
) -> tuple[int, int]:
    """Return the best click and its loss, where the survey shows no safe cell that tells."""
    position, survey = search.order[:count], search.survey
    useful = np.empty(len(survey), np.uint64)
    for word in range(len(survey)):
        useful[word] = survey[word].useful
        survey[word].useful = survey[word].unsafe & ~survey[word].mined
    for column in skipped:
        survey[column // WORD].useful &= ~(ONE << np.uint64(column % WORD))
    positions.weigh_risks(layouts.rows, layouts.weights, position, survey, search.risks)
    clicks, tried = np.empty(len(search.risks), _CLICK), np.empty(len(search.risks), _CLICK)
    listed = _list_clicks(survey, search.risks, clicks)
    total, heaviest = positions.weigh(layouts.weights, position)
    best, least, tries = listed, total - heaviest, 0
    # The useless clicks go last. One of them can only tie, but then the safer click is chosen.
    for wanted in (True, False):
        for rank in range(listed):
            column = clicks[rank].column
            limit = least + 1 if rank < best else least
            if clicks[rank].risk >= limit or _gave_up(search, stop) or (rank > best and not wanted):
                break
            if positions.has_bit(useful[column // WORD], column) != wanted:
                continue
            if wanted:
                if _is_dominated(layouts.rows, position, column, tried[:tries]):
                    continue
                tried[tries] = clicks[rank]
                tries += 1
            loss, table = _loss_after(layouts, search, table, count, column, limit, stop)
            if loss < limit:
                best, least = rank, loss
    return (clicks[best].column if best < listed else NO_COLUMN), least


@inner_loop
def _free_click(layouts: Layouts, search: _Search) -> tuple[int, int]:
    """Return a click that needs no guess, if there is one, and how many layouts are not yet won."""
    rows, order, survey = layouts.rows, search.order, search.survey
    column = positions.take_survey(rows, layouts.uneven, order, survey)
    if column != NO_COLUMN or not layouts.uneven:
        return column, len(order)
    count = positions.without_won(rows, order, survey)
    if count < len(order):
        positions.take_survey(rows, layouts.uneven, order[:count], survey)
        for word in range(len(rows)):
            now_safe = rows[word, order[count]].mines & ~survey[word].unsafe
            if now_safe:
                return word * WORD + positions.lowest_bit(now_safe), count
    return NO_COLUMN, count


@inner_loop
def _without_full(shown: Array, order: Array) -> int:
    """Move a layout with no empty cell, which is won already, to the end. Count the others."""
    for at, layout in enumerate(order):
        column = 0
        while column < shown.shape[1] and shown[layout, column] == MINE:
            column += 1
        if column == shown.shape[1]:
            order[at], order[-1] = order[-1], layout
            return len(order) - 1
    return len(order)


@kernel
def search_endgame(
    shown: Array, weights: Array, first: int, skipped: Array, budget: int, stop: Array
) -> tuple[bool, int, float, int]:
    """Return whether the search finished, the click, its chance of winning, and the work done."""
    layouts = positions.new_layouts(shown, weights)
    search = _new_search(layouts, budget)
    table = np.zeros(min(tables.power_of_two(len(shown)), tables.MAX_ENTRIES), tables.ENTRY)
    total, _ = positions.weigh(layouts.weights, search.order)
    if first == NO_COLUMN:
        column, count = _free_click(layouts, search)
    else:
        column, count = first, _without_full(shown, search.order)
    if column == NO_COLUMN:
        column, loss = _best_guess(layouts, search, table, count, skipped, stop)
    else:
        loss, _ = _loss_after(layouts, search, table, count, column, total + 1, stop)
    return not _gave_up(search, stop), column, (total - loss) / total, search.tally[0].work
