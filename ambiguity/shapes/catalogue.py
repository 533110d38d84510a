"""The catalogue's files: one for each setting, written by the search."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from typing import NamedTuple, Unpack

from ambiguity.shapes.patterns import (
    ALIASES,
    FLAGGED,
    HIDDEN_EMPTY,
    HIDDEN_MINE,
    OPEN,
    PAPER_PATTERNS,
    S_MIN,
    SETTINGS,
    Setting,
    picture_of,
)
from ambiguity.shapes.selection import Filters, conditions_of, selected
from ambiguity.shapes.shape import Shape, shape_order
from ambiguity.support.errors import InputError, Remedy, one_of, whole_number

_HEADER = """\
ambiguity-catalogue 1 where={where} max-mines={limit}
# Every minimal ambiguous shape of this setting, up to that many mines. Each has its name, its
# number of orientations, and a picture: F flag, * hidden mine, ? hidden empty cell, . open.

"""
_REST_OF_ENTRY = r".*\n(?P<picture>.+(?:\n.+)*)"


class Entry(NamedTuple):
    """A shape as its file has it."""

    name: str
    orientations: int
    shape: Shape


def catalogue_text(where: Setting, limit: int, shapes: Iterable[Shape]) -> str:
    blocks = (f"{s.name} {s.orientations}\n{s.picture}\n" for s in sorted(shapes, key=shape_order))
    return _HEADER.format(where=where, limit=limit) + "\n".join(blocks)


@cache
def shipped_text(where: Setting) -> str:
    return resources.files("ambiguity._patterns").joinpath(f"{where}.txt").read_text("ascii")


def mine_limit(where: Setting) -> int:
    """Return the mine count up to which the catalogue is complete."""
    header = re.match(rf"ambiguity-catalogue 1 where={where} max-mines=(\d+)", shipped_text(where))
    if header is None:
        raise InputError(f"the {where} catalogue has a damaged header: reinstall the package")
    return int(header[1])


def _entry(where: Setting, block: str) -> Entry:
    title, picture = block.strip().split("\n", 1)
    name, orientations = title.split()
    return Entry(name, int(orientations), Shape(where, picture))


@cache
def entries(where: Setting) -> tuple[Entry, ...]:
    return tuple(_entry(where, block) for block in shipped_text(where).split("\n\n")[1:])


@cache
def pictures_with(where: Setting, mine_count: int) -> tuple[str, ...]:
    """Return the pictures of one mine count, without reading the others."""
    return tuple(re.findall(f"\n{where}-{mine_count}-{_REST_OF_ENTRY}", shipped_text(where)))


def load_catalogue(
    *,
    where: Setting | None = None,
    min_mines: int = 1,
    max_mines: int | None = None,
    **filters: Unpack[Filters],
) -> tuple[Shape, ...]:
    """Return the shipped minimal shapes of one setting or of all, fewest mines first in each.

    Asking for more mines than the catalogue covers is an error, not a partial list.
    `filters` are those of `ambiguity catalogue`, under the names of its options.

    >>> len(load_catalogue(where="plane", max_mines=8))
    5
    >>> len(load_catalogue(where="plane", max_mines=8, narrow=3))
    3
    """
    shapes: list[Shape] = []
    conditions = conditions_of(filters)
    least = whole_number(min_mines, "the least number of mines")
    if where is not None:
        one_of(where, "the setting", SETTINGS)
    for setting in SETTINGS if where is None else [where]:
        limit = mine_limit(setting)
        most = limit if max_mines is None else whole_number(max_mines, "the number of mines")
        if max(least, most) > limit:
            raise InputError(
                f"the {setting} catalogue ends at {limit} mines",
                remedies=[
                    Remedy("choose another setting", "where"),
                    Remedy("search further", "search_patterns"),
                ],
            )
        shapes += (e.shape for e in entries(setting) if least <= e.shape.mine_count <= most)
    return tuple(selected(shapes, conditions))


def is_shape_name(text: str) -> bool:
    """Say whether `text` has the look of a shape's or a state's name, or of an alias."""
    aliases = "|".join(ALIASES)
    settings = "|".join(SETTINGS)
    return bool(re.fullmatch(rf"{aliases}|({settings})(-state)?-\d+-[0-9a-f]+", text, re.I))


def shape_named(name: str) -> Shape:
    """Return the shape of a name or alias. P1 and P2 are turned as the paper has them."""
    if pattern := PAPER_PATTERNS.get(name.upper()):
        return Shape("plane", picture_of(set(pattern), shape_named(S_MIN).core))
    wanted = S_MIN if name.lower() in map(str.lower, ALIASES) else name.lower()
    where = wanted.partition("-")[0]
    entry = f"\n{re.escape(wanted)} {_REST_OF_ENTRY}"
    if where in SETTINGS and (match := re.search(entry, shipped_text(where))):
        return Shape(where, match["picture"])
    raise InputError(
        f"no shape is named {name!r}", remedies=[Remedy("list the names", "load_catalogue")]
    )


def _footprint(text: str) -> str:
    """Return pictures that show only which cells are hidden."""
    return text.translate(str.maketrans({FLAGGED: OPEN, HIDDEN_MINE: HIDDEN_EMPTY}))


@cache
def _footprints(where: Setting) -> str:
    return _footprint(shipped_text(where))


def shapes_hiding_as(where: Setting, picture: str) -> Iterator[Shape]:
    """Yield the shapes that have the size and the hidden cells of `picture`, fewest mines first.

    This searches the text, so that naming one region need not read every shape.
    """
    text = shipped_text(where)
    rows_up_to_a_blank_line = re.escape(f"\n{_footprint(picture)}\n") + r"(?=\n|\Z)"
    for match in re.finditer(rows_up_to_a_blank_line, _footprints(where)):
        follows_a_title = text[match.start() - 1].isdigit()
        if follows_a_title:
            yield Shape(where, text[match.start() : match.end()].strip())
