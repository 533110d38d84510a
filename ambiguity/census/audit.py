"""Check the shipped catalogue, entry by entry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from ambiguity.census.minimal_part import is_minimal
from ambiguity.runner.running import Progress, Runner
from ambiguity.shapes.catalogue import Entry
from ambiguity.shapes.cores import core, needs_its_walls
from ambiguity.shapes.shape import shape_of

_ENTRIES_PER_PART = 100


def faults_of(entry: Entry) -> Iterator[str]:
    name, orientations, shape = entry
    mines, where = shape.mines, shape.where
    if not core(mines, where=where):
        yield f"{name} is not ambiguous"
        return
    if shape_of(mines, where) != shape:
        yield f"{name} is not in canonical form, or has the wrong core"
    if (name, orientations) != (shape.name, shape.orientations):
        yield f"{name} has the wrong name or number of orientations"
    if not is_minimal(mines, where):
        yield f"{name} is not minimal"
    if not needs_its_walls(mines, where):
        yield f"{name} is ambiguous with fewer walls"


def _faults(part: Sequence[Entry]) -> list[str]:
    return [fault for entry in part for fault in faults_of(entry)]


def audit(entries: Sequence[Entry], jobs: int = 1, progress: Progress | None = None) -> list[str]:
    """Return what is wrong with `entries`. Completeness is for the search to show."""
    copies = Counter(entry.shape.name for entry in entries)
    faults = [f"{name} is listed {count} times" for name, count in copies.items() if count > 1]
    firsts = range(0, len(entries), _ENTRIES_PER_PART)
    parts = {str(first): entries[first : first + _ENTRIES_PER_PART] for first in firsts}
    with Runner({}, jobs=jobs, progress=progress) as runner:
        found = runner.run("checking", _faults, parts)
    return [*faults, *chain.from_iterable(found.values())]
