"""Phrases that many answers share."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import TYPE_CHECKING, Any

from ambiguity.board.cells import Cell, CellSet, cell_text
from ambiguity.formats.text import counted as counted

if TYPE_CHECKING:
    from ambiguity.inference.regions import Named

_MAX_LISTED = 20


def cells_text(cells: Collection[Cell], most: int = _MAX_LISTED) -> str:
    """List the first few cells, and count the others."""
    listed = islice(cells if isinstance(cells, CellSet) else sorted(cells), most)
    more = f" and {len(cells) - most:,} more" if len(cells) > most else ""
    return " ".join(map(cell_text, listed)) + more or "none"


def total_text(total: int | None) -> str:
    if total is None:
        return "No total of mines was used."
    return f"A total of {counted(total, 'mine')} was used."


def weighting_text(total: int | None, density: float | None) -> str:
    if density is not None:
        return f"Each cell was taken to be mined with chance {density:g}; no total was used."
    if total is None:
        return "No total of mines was used, as this answer is the same under any."
    return f"All fitting layouts were taken as equally likely. {total_text(total)}"


def attributes(result: object, keys: Iterable[str]) -> dict[str, Any]:
    """Return part of a result's JSON, whose keys are the names of its attributes."""
    return {key: getattr(result, key) for key in keys}


MAX_REGIONS = 12
FEW_CELLS = 8


def label_of(region: "Named") -> str | None:
    """Return the name that people know a region's shape by."""
    return region.aliases[0] if region.aliases else region.name


def more_regions(count: int) -> Iterator[str]:
    if count > MAX_REGIONS:
        yield f"... and {counted(count - MAX_REGIONS, 'more region')}, which the JSON lists."


def _listed(value: object) -> object:
    if isinstance(value, Set):
        return list(value) if isinstance(value, CellSet) else sorted(value)
    raise TypeError(f"cannot write a {type(value).__name__} as JSON")


def json_text(answer: Mapping[str, Any]) -> str:
    return json.dumps(answer, default=_listed, allow_nan=False)
