"""A list of shapes or states as text, JSON and CSV rows, and its counts for OEIS and LaTeX."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ambiguity.census.states import StateShape
from ambiguity.reports.words import attributes, counted
from ambiguity.shapes.patterns import KEY, Setting, picture_of
from ambiguity.shapes.selection import Condition
from ambiguity.shapes.shape import Shape
from ambiguity.support.errors import InputError

PLACES = {"plane": "in the plane", "edge": "at an edge", "corner": "in a corner"}

_BASICS = ("name", "where", "mine_count", "orientations")
_FIGURES = ("symmetry", "width", "height", "flag_count", "hidden_count")
_LAST_FIGURES = ("narrow", "rectangular", "layouts_by_mines")
_SHAPE_COLUMNS = (*_BASICS, *_FIGURES, "layouts", "balanced", "picture", *_LAST_FIGURES)
_STATE_COLUMNS = (*_BASICS, "layouts", "state", "picture", *_FIGURES, "balanced", *_LAST_FIGURES)
_JSON_KEYS = (
    *(*_BASICS, *_FIGURES, "layouts", "balanced", *_LAST_FIGURES),
    *("flags", "envelope", "witnesses"),
)

ListKind = Literal["minimal", "connected", "states"]
Scope = Sequence[tuple[Setting, range]]
"""Settings, each with its mine counts."""


@dataclass(frozen=True)
class ShapeList:
    """Every shape in `scope` that meets `conditions`. With no scope, it is just some shapes."""

    shapes: Sequence[Shape]
    scope: Scope
    conditions: Sequence[Condition] = ()
    kind: ListKind = "minimal"
    titles: Mapping[Shape, str] = field(default_factory=dict)  # Other than their labels.

    @property
    def oriented(self) -> str:
        """The word for what a shape stands for."""
        return "states" if self.kind == "states" else "patterns"


def side_by_side(pictures: Mapping[str, str]) -> Iterator[str]:
    """Yield the lines of pictures of one height, each below its title."""
    columns = [[title, *picture.split("\n")] for title, picture in pictures.items()]
    widths = [max(map(len, column)) + 3 for column in columns]
    for row in zip(*columns, strict=True):
        yield ("  " + "".join(map(str.ljust, row, widths))).rstrip()


def full_name(shape: Shape) -> str:
    return f"{shape.name} ({', '.join(shape.aliases)})" if shape.aliases else shape.name


def _layouts_text(shape: Shape) -> str:
    if len(by_mines := shape.layouts_by_mines) == 1:
        return counted(shape.layouts, "layout")
    each = (f"{count:,} with {mines} mines" for mines, count in by_mines.items())
    return f"{counted(shape.layouts, 'layout')} ({', '.join(each)})"


def shape_lines(shape: Shape) -> Iterator[str]:
    core, is_state = shape.core, isinstance(shape, StateShape)
    yield (
        f"{full_name(shape)}: {counted(shape.mine_count, 'mine')}, "
        f"{f'{len(core)} hidden' if is_state else f'core of {len(core)}'}, "
        f"envelope of {len(shape.envelope)}, {counted(shape.orientations, 'orientation')}"
    )
    yield (
        f"  {shape.width}x{shape.height}, symmetry {shape.symmetry}, "
        f"{counted(shape.flag_count, 'flag')}, {_layouts_text(shape)}, "
        f"{'balanced' if shape.balanced else 'not balanced'}"
    )
    pictures = {"state" if is_state else "pattern": str(shape)}
    # A pattern is its own first witness.
    for number, witness in enumerate(shape.witnesses[0 if is_state else 1 :], start=1):
        pictures[f"witness {number}"] = picture_of(witness, core)
    yield from side_by_side(pictures)


def list_lines(listed: ShapeList) -> Iterator[str]:
    for shape in listed.shapes:
        yield from (*shape_lines(shape), "")
    if not listed.shapes:
        yield f"There is no such {'state' if listed.kind == 'states' else 'shape'}."
    else:
        yield f"{KEY}, H hidden" if any(isinstance(s, StateShape) for s in listed.shapes) else KEY


def counts_of(listed: ShapeList) -> list[tuple[Setting, int, int, int]]:
    """Return each setting and mine count, with its shapes and all their orientations."""
    shapes: Counter[tuple[str, int]] = Counter()
    oriented: Counter[tuple[str, int]] = Counter()
    for shape in listed.shapes:
        shapes[shape.where, shape.mine_count] += 1
        oriented[shape.where, shape.mine_count] += shape.orientations
    return [
        (where, mines, shapes[where, mines], oriented[where, mines])
        for where, mine_counts in listed.scope
        for mines in mine_counts
    ]


def _described(listed: ShapeList, where: Setting, mines: str) -> str:
    """Say what a list holds. Every claim that it is complete goes through here."""
    text = f"{listed.kind} ambiguous patterns {PLACES[where]} with {mines} mines"
    if listed.kind == "states":
        text = f"connected ambiguous states {PLACES[where]} whose fewest mines are {mines}"
    if listed.conditions:
        text += f" for which {' and '.join(map(str, listed.conditions))}"
    if where != "plane" and listed.kind == "minimal":
        text += ". Those that are ambiguous with fewer walls are left out"
    if where != "plane" and listed.kind == "states":
        text += ". Their hidden cells touch each wall"
    return text


def scope_lines(listed: ShapeList) -> list[str]:
    return [
        f"These are all the {_described(listed, where, f'{mines[0]} to {mines[-1]}')}."
        for where, mines in listed.scope
    ]


def list_json(listed: ShapeList) -> dict[str, Any]:
    count_keys = ("where", "mine_count", "shapes", listed.oriented)
    head = {
        "filters": [str(condition) for condition in listed.conditions],
        "counts": [dict(zip(count_keys, count, strict=True)) for count in counts_of(listed)],
    }
    if listed.kind == "states":
        keys = (*_JSON_KEYS, "hidden")
        return head | {"states": [attributes(s, keys) | {"state": str(s)} for s in listed.shapes]}
    shapes = [attributes(s, (*_JSON_KEYS, "aliases", "mines", "core")) for s in listed.shapes]
    return {"minimal": listed.kind == "minimal", **head, "shapes": shapes}


def csv_columns(listed: ShapeList) -> Sequence[str]:
    return _STATE_COLUMNS if listed.kind == "states" else _SHAPE_COLUMNS


def csv_rows(listed: ShapeList) -> Iterator[dict[str, object]]:
    for shape in listed.shapes:
        row = attributes(shape, csv_columns(listed))
        for drawn in row.keys() & {"state", "picture"}:
            row[drawn] = str(row[drawn]).replace("\n", "/")
        # A spreadsheet would take 6:2 for a time of day.
        each = (f"{count} with {mines}" for mines, count in shape.layouts_by_mines.items())
        yield row | {"layouts_by_mines": "; ".join(each)}


def b_file(listed: ShapeList, oriented: bool) -> str:
    """Return a line "n a(n)" for each number of mines, counting shapes or their orientations."""
    if len(listed.scope) != 1:
        raise InputError("a b-file counts the shapes of one setting, and not shapes chosen by name")
    ((where, _),) = listed.scope
    moves = "a translation" if oriented else "a translation, rotation or reflection"
    comments = [
        f"Minesweeper: a(n) is the number of {_described(listed, where, 'n')}.",
        f"{listed.oriented.capitalize()} that differ only by {moves} count once.",
    ]
    if where != "plane":
        comments.append("Only moves that leave the walls in place are taken into account.")
    if any(c.attribute in ("width", "height") for c in listed.conditions):
        comments.append("Width and height are those of each shape's canonical orientation.")
    lines = [f"# {comment}" for comment in comments]
    lines += [f"{n} {each if oriented else shapes}" for _, n, shapes, each in counts_of(listed)]
    # The instructions for contributors ask for a blank line at the end.
    return "\n".join(lines) + "\n\n"


def latex_table(listed: ShapeList) -> str:
    """Return the counts as a `tabular`, which needs no package."""
    if not listed.scope:
        raise InputError("a table counts the shapes of a setting, and not shapes chosen by name")
    lines = [f"% {sentence}" for sentence in scope_lines(listed)]
    lines += [r"\begin{tabular}{lrrr}", r"\hline"]
    lines += [rf"Setting & Mines & Shapes & {listed.oriented.capitalize()} \\", r"\hline"]
    for where, mines, shapes, each in counts_of(listed):
        lines.append(rf"{where} & {mines} & {shapes:,} & {each:,} \\")
    return "\n".join([*lines, r"\hline", r"\end{tabular}", ""])
