"""What a search is asked to do, and how long that may take."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ambiguity.census.certificate import Kind, prepare_folder
from ambiguity.runner.running import Progress, Runner
from ambiguity.shapes.patterns import SETTINGS, Setting
from ambiguity.support.arguments import FilePath, path_of
from ambiguity.support.errors import InputError, one_of, whole_number

MAX_MINES = 30


class _Pace(NamedTuple):
    """A search to `mines` takes `seconds` on one core, and one more mine about `growth` times
    as long. The growth itself rises slowly.
    """

    mines: int
    seconds: float
    growth: float


_PACES = {
    (Kind.MINIMAL, "plane"): _Pace(14, 80, 8),
    (Kind.MINIMAL, "edge"): _Pace(9, 13, 5),
    (Kind.MINIMAL, "corner"): _Pace(7, 8, 6),
    (Kind.CONNECTED, "plane"): _Pace(13, 100, 5),
    (Kind.CONNECTED, "edge"): _Pace(8, 6, 6),
    (Kind.CONNECTED, "corner"): _Pace(6, 4, 9),
}
_LONG_SECONDS = 600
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
    """Making one refuses a search that cannot be done, and warns of one that will take long."""

    kind: Kind
    max_mines: int
    where: Setting
    jobs: int
    scheduler: str | None
    resume: FilePath | None
    certificate: FilePath | None
    progress: Progress | None

    def __post_init__(self) -> None:
        one_of(self.where, "the setting", SETTINGS)
        if whole_number(self.max_mines, "the number of mines", 1) > MAX_MINES:
            raise InputError(f"no machine can finish a search of more than {MAX_MINES} mines")
        pace = _PACES[self.kind, self.where]
        seconds = pace.seconds * pace.growth ** (int(self.max_mines) - pace.mines)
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
            {"work": _WORK[self.kind], "where": self.where},
            jobs=self.jobs,
            scheduler=self.scheduler,
            resume=self.resume,
            progress=self.progress,
        )
