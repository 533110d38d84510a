"""A step of a reason, in words and as JSON."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ambiguity.board.cells import Cell, cell_text
from ambiguity.reasons.position import THE_TOTAL, Need
from ambiguity.reasons.steps import Facts, Step, cell_weights, counts_of, slack_of
from ambiguity.reports.words import attributes, cells_text, counted

_KEYS = ("safe", "certain_mines", "clues", "uses_total", "name", "text", "after")
_MOST_CELLS = 8
_MOST_NAMED = 4
_LONGEST_SUPPOSITION = 8


def as_json(step: Step) -> dict[str, Any]:
    return attributes(step, _KEYS)


def _joined(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def _cells(cells: Collection[Cell]) -> str:
    if len(cells) > 2 * _MOST_CELLS:
        return cells_text(cells, _MOST_CELLS)
    return _joined([cell_text(cell) for cell in sorted(cells)])


def _are(cells: Collection[Cell], mined: bool) -> str:
    return f"{_cells(cells)} {'are' if len(cells) > 1 else 'is'} {_value(cells, mined)}"


def _value(cells: Collection[Cell], mined: bool) -> str:
    return "safe" if not mined else "mines" if len(cells) > 1 else "a mine"


def _conclusion(step: Step) -> str:
    parts = ((step.certain_mines, True), (step.safe, False))
    return ", and ".join(_are(cells, mined) for cells, mined in parts if cells)


def _clue(need: Need) -> str:
    if need.clue == THE_TOTAL:
        return "the total"
    return f"the {need.mines + len(need.known)} at {cell_text(need.clue)}"


def _clues(needs: Sequence[Need]) -> str:
    clues = [need.clue for need in needs if need.clue != THE_TOTAL]
    if len(clues) <= _MOST_NAMED:
        return _joined([*map(_clue, needs)])
    total = " and the total" * (len(clues) < len(needs))
    return f"the {len(clues):,} clues at {_cells(clues)}{total}"


def _mines(count: int, needs: Sequence[Need]) -> str:
    """Count the mines that are still lacking."""
    has_some = any(need.known or need.clue == THE_TOTAL for need in needs)
    return counted(count, "more mine" if has_some else "mine")


def _by_one_clue(step: Step) -> str:
    (need,) = step.needs
    if step.uses_total:
        cause = "every mine is found"
        if need.mines:
            cause = f"the total leaves {counted(need.mines, 'mine')} for as many hidden cells"
    elif need.mines:
        room = f"has only {counted(need.mines, 'cell')} left"
        cause = f"{_clue(need)} needs {_mines(need.mines, [need])} and {room}"
    elif need.known:
        mines = "its mine" if len(need.known) == 1 else f"its {len(need.known)} mines"
        cause = f"{_clue(need)} already has {mines}, at {_cells(need.known)}"
    else:
        cause = f"{_clue(need)} touches no mine"
    return f"{cause}, so {_conclusion(step)}."


def _by_two_clues(step: Step) -> str:
    (greater,), (lesser,) = step.sides
    needs = f"{_clue(greater)} needs {_mines(greater.mines, [greater])}"
    if not step.certain_mines:
        return (
            f"{needs} among {_cells(greater.cells)}. {_clue(lesser).capitalize()} touches all "
            f"those cells and needs just {_mines(lesser.mines, [lesser])}, so {_conclusion(step)}."
        )
    allowed = f"{lesser.mines}{' more' * bool(lesser.known)}"
    text = (
        f"{needs}, but {_clue(lesser)} allows only {allowed} in the cells "
        f"that they share, {_cells(step.shared)}. So {_are(step.certain_mines, True)}"
    )
    if step.safe:
        mines = ("its last " if lesser.known else "its ") + (
            "mines" if lesser.mines > 1 else "mine"
        )
        filled = f"{_clue(lesser).capitalize()} gets {mines} in the shared cells"
        return f"{text}. {filled}, so {_are(step.safe, False)}."
    return f"{text}."


def _side(step: Step, sign: int) -> tuple[str, int]:
    """Return one side of a sum in words, and how many mines it counts."""
    weights = {need: weight * sign for need, weight in zip(step.needs, step.weights, strict=True)}
    needs = [need for need in weights if weights[need] > 0]
    mines = sum(need.mines * weights[need] for need in needs)
    subject = " and ".join(
        _clues([need for need in needs if weights[need] == times])
        + f" (counted {times} times)" * (times > 1)
        for times in sorted({weights[need] for need in needs})
    )
    verb, only = ("need", "") if sign > 0 else ("allow", "only ")
    if subject == "the total":
        return f"the total leaves {only}{counted(mines, 'mine')}", mines
    verb = f"{verb}s" if len(needs) == 1 else f"together {verb}"
    return f"{subject} {verb} {only}{_mines(mines, needs)}", mines


def _by_a_sum(step: Step) -> str:
    (needing, needed), (allowing, allowed) = _side(step, 1), _side(step, -1)
    text, slack = f"{needing}, and {allowing}.", slack_of(step.needs, step.weights)
    if step.counts_twice or slack:
        summed = cell_weights(step.needs, step.weights)
        extra = "No cell counts more often for the first side"
        if beyond := [cell for cell in summed if summed[cell] > 0]:
            most = needed - allowed + slack
            extra = f"The first side can get at most {most:,} more, from {_cells(beyond)}"
        spare = f"only {slack:,} is to spare" if slack else "nothing is to spare"
        rule = "A mine counts once for each clue that touches it"
        return f"{text} ({rule}.) {extra}, so {spare}: {_conclusion(step)}."
    if step.certain_mines:
        rest = f"The other {needed - allowed:,} must come from the cells that are left"
        text += f" {rest}, so {_are(step.certain_mines, True)}."
    if step.safe:
        text += f" That uses up all that is allowed, so {_are(step.safe, False)}."
    return text


def _given(need: Need, facts: Facts) -> Need:
    mines = sum(facts.get(cell, False) for cell in need.cells)
    return need._replace(cells=need.cells.difference(facts), mines=need.mines - mines)


def _by_supposing(step: Step) -> str | None:
    """Give the cell its other value, and follow one clue at a time until one breaks."""
    if len(step.facts) > 1 or len(step.needs) > _LONGEST_SUPPOSITION:
        return None
    ((cell, mined),) = step.facts.items()
    text = f"suppose that {cell_text(cell)} were {_value([cell], not mined)}. Then "
    facts, waiting = {cell: not mined}, {_clue(need): need for need in step.needs}
    while True:
        waiting = {name: _given(need, facts) for name, need in waiting.items()}
        for name, need in waiting.items():
            if not 0 <= need.mines <= len(need.cells):
                fault = "too many" if need.mines < 0 else "too few"
                name = "the board" if need.clue == THE_TOTAL else name
                return f"{text}and {name} would have {fault} mines. So {_conclusion(step)}."
        decisive = [n for n, need in waiting.items() if need.mines in (0, len(need.cells))]
        if not decisive:
            return None
        need = waiting.pop(name := decisive[0])
        facts = dict.fromkeys(need.cells, need.mines > 0)
        if felt := need.cells.intersection(counts_of(waiting.values())):
            text += f"{name} would make {_cells(felt)} {_value(felt, need.mines > 0)}, "


def _by_parity(step: Step) -> str | None:
    counts = counts_of(step.needs)
    if [cell for cell in counts if counts[cell] % 2] != [*step.facts] or len(step.facts) > 1:
        return None
    mines = sum(need.mines for need in step.needs)
    return (
        f"{_clues(step.needs)} together need {_mines(mines, step.needs)}, an "
        f"{'odd' if mines % 2 else 'even'} number. That sum counts every cell but "
        f"{_cells(step.facts)} an even number of times, so {_conclusion(step)}."
    )


def _argument(step: Step) -> str:
    if len(step.needs) == 1:
        return _by_one_clue(step)
    if len(step.needs) == 2 and not step.uses_total:
        return _by_two_clues(step)
    is_sum = all(step.sides)
    if is_sum and not step.counts_twice:
        return _by_a_sum(step)
    if text := _by_supposing(step) or _by_parity(step):
        return text
    if is_sum:
        return _by_a_sum(step)
    return (
        f"try every way to place the mines of {_clues(step.needs)}. In each, {_conclusion(step)}."
    )


def text_of(step: Step) -> str:
    text = _argument(step)
    text = text[0].upper() + text[1:]
    if step.name is None:
        return text
    reduced = ", once known mines are subtracted" * any(need.known for need in step.needs)
    part = "half of " * (step.name.startswith("1-2-"))
    return f"{text} This is {part}the {step.name} pattern{reduced}."


def lines(steps: Sequence[Step]) -> Iterator[str]:
    for number, step in enumerate(steps, start=1):
        after = _joined([*map(str, step.after)]) if step.after else ""
        if len(step.after) > _MOST_CELLS:
            after = f"{len(step.after):,} of the steps above"
        after = after and f" (after {after})"
        yield f"Step {number}{after}: {step.text}"
