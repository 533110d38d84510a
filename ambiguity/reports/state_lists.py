"""A list of connected states as JSON, as text, as CSV rows and as a b-file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ambiguity.census.states import StateShape
from ambiguity.reports.shape_lists import PLACES, b_file, side_by_side
from ambiguity.reports.words import counted
from ambiguity.shapes.patterns import KEY, Setting, picture_of

STATE_KEY = f"{KEY}, H hidden"
CSV_COLUMNS = ("name", "where", "mine_count", "orientations", "layouts", "state", "picture")
_JSON_KEYS = (
    *("name", "where", "mine_count", "orientations", "layouts"),
    *("hidden", "flags", "envelope", "witnesses"),
)


class StateCount(NamedTuple):
    where: Setting
    mine_count: int
    shapes: int
    states: int


@dataclass(frozen=True)
class StateList:
    """Every connected state of a setting with at most `max_mines` mines."""

    states: Sequence[StateShape]
    where: Setting
    max_mines: int


def state_counts(listed: StateList) -> list[StateCount]:
    orientations: dict[int, list[int]] = {mines: [] for mines in range(1, listed.max_mines + 1)}
    for state in listed.states:
        orientations[state.mine_count].append(state.orientations)
    return [StateCount(listed.where, n, len(each), sum(each)) for n, each in orientations.items()]


def state_lines(state: StateShape) -> Iterator[str]:
    hidden = state.hidden
    yield (
        f"{state.name}: {counted(state.mine_count, 'mine')}, {len(hidden)} hidden, "
        f"{counted(state.layouts, 'layout')}, {counted(state.orientations, 'orientation')}"
    )
    pictures = {"state": str(state)}
    for number, witness in enumerate(state.witnesses, start=1):
        pictures[f"witness {number}"] = picture_of(witness, hidden)
    yield from side_by_side(pictures)


def _described(listed: StateList, mines: str) -> str:
    text = f"connected ambiguous states {PLACES[listed.where]} whose fewest mines are {mines}"
    return text if listed.where == "plane" else f"{text}. Their hidden cells touch each wall"


def scope_line(listed: StateList) -> str:
    return f"These are all the {_described(listed, f'1 to {listed.max_mines}')}."


def states_json(listed: StateList) -> dict[str, Any]:
    states = [
        {key: getattr(state, key) for key in _JSON_KEYS} | {"state": str(state)}
        for state in listed.states
    ]
    return {"counts": [count._asdict() for count in state_counts(listed)], "states": states}


def state_row(state: StateShape) -> dict[str, object]:
    row = {column: getattr(state, column) for column in CSV_COLUMNS}
    return row | {column: str(row[column]).replace("\n", "/") for column in ("state", "picture")}


def states_b_file(listed: StateList, oriented: bool) -> str:
    """Return the counts up to symmetry, or with `oriented` up to translation only."""
    moves = "a translation" if oriented else "a translation, rotation or reflection"
    comments = [
        f"Minesweeper: a(n) is the number of {_described(listed, 'n')}.",
        f"States that differ only by {moves} count once, if that leaves any walls in place.",
    ]
    counts = state_counts(listed)
    return b_file(comments, 1, [count.states if oriented else count.shapes for count in counts])
