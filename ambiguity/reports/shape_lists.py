"""A list of shapes as JSON, as text, as CSV rows and as a b-file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ambiguity.reports.words import counted
from ambiguity.shapes.patterns import Setting, picture_of
from ambiguity.shapes.selection import Condition
from ambiguity.shapes.shape import Shape
from ambiguity.support.errors import InputError

PLACES = {"plane": "in the plane", "edge": "at an edge", "corner": "in a corner"}

_FIGURES = (
    *("mine_count", "orientations", "symmetry", "width", "height"),
    *("flag_count", "hidden_count", "layouts", "balanced"),
)
_JSON_KEYS = (
    *("name", "aliases", "where", "mines", "core", "flags", "envelope", "witnesses"),
    *_FIGURES,
)
CSV_COLUMNS = ("name", "where", *_FIGURES, "picture")

Scope = Sequence[tuple[Setting, range]]
"""Settings, each with its mine counts."""


class Count(NamedTuple):
    where: Setting
    mine_count: int
    shapes: int
    patterns: int


@dataclass(frozen=True)
class ShapeList:
    """Every shape in `scope` that meets `conditions`. With no scope, it is just some shapes."""

    shapes: Sequence[Shape]
    scope: Scope
    conditions: Sequence[Condition] = ()
    minimal: bool = True
    """If not, the shapes are the connected ones."""
    fewer_walls_left_out: bool = True


def side_by_side(pictures: Mapping[str, str]) -> Iterator[str]:
    """Yield the lines of pictures of one height, each below its title."""
    columns = [[title, *picture.split("\n")] for title, picture in pictures.items()]
    widths = [max(map(len, column)) + 3 for column in columns]
    for row in zip(*columns, strict=True):
        yield ("  " + "".join(map(str.ljust, row, widths))).rstrip()


def full_name(shape: Shape) -> str:
    return f"{shape.name} ({', '.join(shape.aliases)})" if shape.aliases else shape.name


def shape_lines(shape: Shape) -> Iterator[str]:
    core = shape.core
    yield (
        f"{full_name(shape)}: {counted(shape.mine_count, 'mine')}, core of {len(core)}, "
        f"envelope of {len(shape.envelope)}, {counted(shape.orientations, 'orientation')}"
    )
    yield (
        f"  {shape.width}x{shape.height}, symmetry {shape.symmetry}, "
        f"{counted(shape.flag_count, 'flag')}, {counted(shape.layouts, 'layout')}, "
        f"{'balanced' if shape.balanced else 'not balanced'}"
    )
    pictures = {"pattern": shape.picture}
    for number, witness in enumerate(shape.witnesses[1:], start=1):
        pictures[f"witness {number}"] = picture_of(witness, core)
    yield from side_by_side(pictures)


def counts_of(listed: ShapeList) -> list[Count]:
    shapes: Counter[tuple[str, int]] = Counter()
    patterns: Counter[tuple[str, int]] = Counter()
    for shape in listed.shapes:
        shapes[shape.where, shape.mine_count] += 1
        patterns[shape.where, shape.mine_count] += shape.orientations
    return [
        Count(where, mines, shapes[where, mines], patterns[where, mines])
        for where, mine_counts in listed.scope
        for mines in mine_counts
    ]


def _described(listed: ShapeList, where: Setting, mines: str) -> str:
    """Say which patterns a list holds. Every claim that it is complete goes through here."""
    kind = "minimal" if listed.minimal else "connected"
    text = f"{kind} ambiguous patterns {PLACES[where]} with {mines} mines"
    if listed.conditions:
        text += f" for which {' and '.join(map(str, listed.conditions))}"
    if listed.fewer_walls_left_out and where != "plane":
        text += ". Those that are ambiguous with fewer walls are left out"
    return text


def scope_lines(listed: ShapeList) -> list[str]:
    return [
        f"These are all the {_described(listed, where, f'{mines[0]} to {mines[-1]}')}."
        for where, mines in listed.scope
    ]


def list_json(listed: ShapeList) -> dict[str, Any]:
    return {
        "minimal": listed.minimal,
        "filters": [str(condition) for condition in listed.conditions],
        "counts": [count._asdict() for count in counts_of(listed)],
        "shapes": [{key: getattr(shape, key) for key in _JSON_KEYS} for shape in listed.shapes],
    }


def csv_row(shape: Shape) -> dict[str, object]:
    row = {column: getattr(shape, column) for column in CSV_COLUMNS}
    return row | {"picture": shape.picture.replace("\n", "/")}


def list_b_file(listed: ShapeList, oriented: bool) -> str:
    """Return the counts of shapes, or with `oriented` of patterns, by their number of mines."""
    if len(listed.scope) != 1:
        raise InputError("a b-file counts the shapes of one setting, and not shapes chosen by name")
    ((where, mine_counts),) = listed.scope
    if oriented:
        alike = "Patterns that differ only by a translation count once."
        terms = [count.patterns for count in counts_of(listed)]
    else:
        alike = "Patterns that differ only by a translation, rotation or reflection count once."
        terms = [count.shapes for count in counts_of(listed)]
    comments = [f"Minesweeper: a(n) is the number of {_described(listed, where, 'n')}.", alike]
    if where != "plane":
        comments.append("Only moves that leave the walls in place are taken into account.")
    if any(c.attribute in ("width", "height") for c in listed.conditions):
        comments.append("Width and height are those of each shape's canonical orientation.")
    return b_file(comments, mine_counts[0], terms)


def audit_json(checked: int, faults: Sequence[str]) -> dict[str, Any]:
    return {"holds": not faults, "checked": checked, "faults": faults}


def audit_lines(checked: int, faults: Sequence[str]) -> list[str]:
    verdict = counted(len(faults), "fault") if faults else "all ambiguous, minimal and distinct"
    return [*faults, f"Checked {counted(checked, 'shape')}: {verdict}."]


def b_file(comments: Iterable[str], offset: int, terms: Sequence[int]) -> str:
    """Return a line "n a(n)" for each term, counting n from `offset`, below ASCII `comments`.

    >>> b_file(["The squares."], 2, [4, 9])
    '# The squares.\\n2 4\\n3 9\\n\\n'
    """
    lines = [f"# {comment}" for comment in comments]
    lines += [f"{n} {term}" for n, term in enumerate(terms, start=offset)]
    # The instructions for contributors ask for a blank line at the end.
    return "\n".join(lines) + "\n\n"
