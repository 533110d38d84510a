"""Search for ambiguous patterns and states, fewest mines first."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from ambiguity.census.bounds import NO_BOUNDS, Bounds
from ambiguity.census.certificate import (
    Kind,
    certify_connected,
    certify_minimal,
    minimal_parts,
    prepare_folder,
)
from ambiguity.census.minimal_part import (
    Known,
    minimal_among,
    minimal_shapes,
    packed,
    picture_with_core,
)
from ambiguity.census.parts import (
    Part,
    ambiguous_candidates,
    candidates_by_pieces,
    is_huge,
    parts_of,
)
from ambiguity.census.states import StateShape, connected_states, patterns_of
from ambiguity.runner.running import Progress, Runner
from ambiguity.shapes.catalogue import mine_limit, shape_named
from ambiguity.shapes.patterns import SETTINGS, Setting
from ambiguity.shapes.selection import Condition, Filters, conditions_of, selected
from ambiguity.shapes.shape import Shape, shape_order
from ambiguity.support.arguments import FilePath, path_of, switch
from ambiguity.support.errors import InputError, Remedy, one_of, whole_number

MAX_MINES = 30
MAX_MINES_WITH_BOUNDS = 60


class _Pace(NamedTuple):
    """A search to `mines` takes `seconds` on one core.

    Each further mine multiplies that by about `growth`, which itself rises slowly.
    """

    mines: int
    seconds: float
    growth: float

    def seconds_for(self, mines: int) -> float:
        return self.seconds * self.growth ** (mines - self.mines)


_PACES = {
    (Kind.MINIMAL, "plane"): _Pace(14, 80, 8),
    (Kind.MINIMAL, "edge"): _Pace(9, 13, 5),
    (Kind.MINIMAL, "corner"): _Pace(7, 8, 6),
    (Kind.CONNECTED, "plane"): _Pace(13, 100, 5),
    (Kind.CONNECTED, "edge"): _Pace(8, 6, 6),
    (Kind.CONNECTED, "corner"): _Pace(6, 4, 9),
}
_SHORT_SECONDS, _LONG_SECONDS = 30, 600
_UNITS = {"years": 365 * 86400, "days": 86400, "hours": 3600, "minutes": 60}
_WORK = {Kind.MINIMAL: "patterns", Kind.CONNECTED: "states"}


def _rough_duration(seconds: float) -> str:
    """Round a long time to two figures.

    >>> _rough_duration(1000), _rough_duration(1e7), _rough_duration(1e12)
    ('17 minutes', '120 days', '32,000 years')
    """
    unit = next(unit for unit, length in _UNITS.items() if seconds >= 2 * length)
    rounded = float(f"{seconds / _UNITS[unit]:.2g}")
    return f"{rounded:,.0f} {unit}"


@dataclass(frozen=True)
class SearchPlan:
    """A search's arguments. It refuses one that cannot be done, and warns of a long one."""

    kind: Kind
    max_mines: int
    where: Setting
    jobs: int
    scheduler: str | None
    resume: FilePath | None
    certificate: FilePath | None
    progress: Progress | None
    conditions: Sequence[Condition]
    bounds: Bounds

    def __post_init__(self) -> None:
        one_of(self.where, "the setting", SETTINGS)
        whole_number(self.max_mines, "the number of mines", 1)
        if self.conditions and self.certificate is not None:
            raise InputError("a certificate is about all the shapes, so it takes no filters")
        if self.bounds != NO_BOUNDS:  # Its time depends on how thin the class is.
            if self.max_mines > MAX_MINES_WITH_BOUNDS:
                raise InputError(f"a search with filters ends at {MAX_MINES_WITH_BOUNDS} mines")
            return
        if self.max_mines > MAX_MINES:
            raise InputError(f"no machine can finish a search of more than {MAX_MINES} mines")
        seconds = _PACES[self.kind, self.where].seconds_for(int(self.max_mines))
        if seconds > _LONG_SECONDS:
            warnings.warn(
                f"a search to {self.max_mines} mines is expected to take "
                f"{_rough_duration(seconds)} or more on one core",
                stacklevel=4,  # The caller of the function that made the plan.
            )

    @property
    def folder(self) -> Path | None:
        """Where the certificate goes."""
        if self.certificate is None:
            return None
        return path_of(self.certificate, "the certificate's folder")

    def start(self) -> Runner:
        if self.folder is not None:
            prepare_folder(self.folder)
        return Runner(
            {"work": _WORK[self.kind], "where": self.where, **self.bounds.settings},
            jobs=self.jobs,
            scheduler=self.scheduler,
            resume=self.resume,
            progress=self.progress,
        )


_COUNTS_AT_ONCE = 2


def _minimal_pictures(task: tuple[Part, Known]) -> list[str]:
    part, known = task
    search = candidates_by_pieces if is_huge(part) else ambiguous_candidates
    pictures, _ = minimal_shapes(part, known, search)
    return pictures


def _state_pictures(part: Part) -> list[str]:
    pictures, _ = connected_states(part)
    return pictures


def _shapes_in(results: Mapping[str, Any], where: Setting) -> list[Shape]:
    pictures = {picture for found in results.values() for picture in found}
    return sorted((Shape(where, picture) for picture in pictures), key=shape_order)


def _mine_limits(plan: SearchPlan) -> list[int]:
    """Return the limit on mines for each round of the search for minimal shapes.

    A formula for k mines also admits fewer, so one round finds the shapes of k - 1 and of k mines
    in hardly more time. With a resume file each count gets a round, so that the file also serves
    a search with another limit.
    """
    step = _COUNTS_AT_ONCE if plan.resume is None else 1
    return sorted(range(plan.max_mines, 0, -step))


def _minimal_patterns(plan: SearchPlan) -> Iterator[Shape]:
    found: list[Shape] = []
    with plan.start() as runner:
        # Shapes of fewer walls come first, since those that contain them are left out.
        for where in SETTINGS[: SETTINGS.index(plan.where) + 1]:
            for mines in _mine_limits(plan):
                known = packed(shape for shape in found if shape.mine_count <= mines)
                tasks = {part.key: (part, known) for part in parts_of(where, mines, plan.bounds)}
                results = runner.run(f"{where}, {mines} mines", _minimal_pictures, tasks)
                shapes = minimal_among(_shapes_in(results, where), where)
                found += shapes
                if (where, mines) == (plan.where, plan.max_mines) and plan.folder:
                    parts = minimal_parts(where, mines)
                    certify_minimal(plan.folder, parts, found, runner, bool(plan.resume))
                if where == plan.where:
                    yield from shapes


def _states_by_mine_count(plan: SearchPlan) -> Iterator[list[StateShape]]:
    found: list[StateShape] = []
    with plan.start() as runner:
        for mines in range(1, plan.max_mines + 1):
            parts = parts_of(plan.where, mines, plan.bounds)
            tasks = {part.key: part for part in parts}
            results = runner.run(f"{plan.where}, {mines} mines", _state_pictures, tasks)
            states = [StateShape(s.where, s.picture) for s in _shapes_in(results, plan.where)]
            found += states
            if mines == plan.max_mines and plan.folder:
                certify_connected(plan.folder, parts, found, runner, bool(plan.resume))
            yield states


def _connected_patterns(plan: SearchPlan) -> Iterator[Shape]:
    so_far: list[StateShape] = []
    for mines, states in enumerate(_states_by_mine_count(plan), start=1):
        so_far += states
        forms = {form for state in so_far for form in patterns_of(state, mines)}
        shapes = (Shape(plan.where, picture_with_core(form, plan.where)) for form in forms)
        yield from sorted(shapes, key=shape_order)


def search_patterns(
    max_mines: int,
    *,
    where: Setting = "plane",
    minimal: bool = True,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: FilePath | None = None,
    certificate: FilePath | None = None,
    progress: Progress | None = None,
    **filters: Unpack[Filters],
) -> Iterator[Shape]:
    """Yield every minimal ambiguous shape of at most `max_mines` mines, fewest mines first.

    At an edge or in a corner, shapes that are ambiguous with fewer walls are left out. With
    `minimal=False`, yield instead every layout of the states that `search_states` finds.

    `jobs` processes or the Dask cluster at `scheduler` share the work, the file `resume`
    keeps finished parts, and the folder `certificate` receives proofs of completeness.
    `filters` are those of `load_catalogue`. A thin class is searched far sooner than the whole.

    >>> [shape.mine_count for shape in search_patterns(7)]
    [6, 7]
    >>> [shape.mine_count for shape in search_patterns(7, minimal=False)]
    [6, 7, 7, 7]
    >>> [shape.mine_count for shape in search_patterns(11, flags=4)]
    [6, 8, 10]
    """
    kind = Kind.MINIMAL if switch(minimal, "minimal") else Kind.CONNECTED
    conditions = conditions_of(filters)
    bounds = Bounds.of(conditions)
    if not minimal:
        # A pattern's core may hide more than its state does, and have other symmetries.
        bounds = replace(bounds, flags=None, groups=None)
    plan = SearchPlan(
        kind, max_mines, where, jobs, scheduler, resume, certificate, progress, conditions, bounds
    )
    return selected(_minimal_patterns(plan) if minimal else _connected_patterns(plan), conditions)


def search_states(
    max_mines: int,
    *,
    where: Setting = "plane",
    jobs: int = 1,
    scheduler: str | None = None,
    resume: FilePath | None = None,
    certificate: FilePath | None = None,
    progress: Progress | None = None,
    **filters: Unpack[Filters],
) -> Iterator[StateShape]:
    """Yield every connected ambiguous state of at most `max_mines` mines, fewest mines first.

    Its hidden cells form one region, and touch each wall of the setting. The other arguments are
    those of `search_patterns`.

    >>> smallest, *others = search_states(7)
    >>> print(smallest)
    F22F
    2HH2
    2HH2
    F22F
    >>> [(state.mine_count, state.layouts) for state in others]
    [(7, 2), (7, 2)]
    """
    conditions = conditions_of(filters)
    kind, bounds = Kind.CONNECTED, Bounds.of(conditions)
    plan = SearchPlan(
        kind, max_mines, where, jobs, scheduler, resume, certificate, progress, conditions, bounds
    )
    return selected(chain.from_iterable(_states_by_mine_count(plan)), conditions)


def shape_or_state_named(name: str) -> Shape:
    """Return a shape of the catalogue, or search for a state, of which none are shipped."""
    match = re.fullmatch(r"([a-z]+)-state-(\d{1,9})-[0-9a-f]{10}", name.lower())
    if match is None or (where := match[1]) not in SETTINGS:
        return shape_named(name)
    if (mines := int(match[2])) > mine_limit(where):
        raise InputError(
            f"names are looked up to {mine_limit(where)} mines in the {where} setting: "
            "give `ambiguity core` a file with the state's picture"
        )
    if _PACES[Kind.CONNECTED, where].seconds_for(mines) > _SHORT_SECONDS:
        warnings.warn(f"searching for {match[0]}, which may take some minutes", stacklevel=2)
    for part in parts_of(where, mines):
        for picture in _state_pictures(part):
            if (state := StateShape(where, picture)).name == match[0]:
                return state
    raise InputError(
        f"no state is named {name!r}", remedies=[Remedy("list the names", "search_states")]
    )
