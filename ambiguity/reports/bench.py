"""A comparison of solvers, and the state that a formula became."""

import math
import platform
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

import psutil

from ambiguity import __version__
from ambiguity.bench.families.suites import Suite
from ambiguity.bench.harness.answers import Rules
from ambiguity.bench.harness.comparison import Entrant, Run, Score, score_of
from ambiguity.bench.harness.programs import Program
from ambiguity.board.cells import Cell, cell_text
from ambiguity.board.state import State
from ambiguity.reports.words import attributes, counted

_SUMMARY_KEYS = ("runs", "solved", "par2", "timeouts", "failed", "wrong")
_LIBRARIES = ("numpy", "numba", "scipy", "python-sat", "highspy", "exact", "ortools")
_MAX_LISTED = 20

TOTAL_ADDED = (
    "this format needs a total, so rows of hidden cells below take the spare mines: "
    "the models are the same, but each has many layouts"
)

Key = TypeVar("Key")


def _processor() -> str:
    with suppress(OSError):  # On Linux, `platform` knows only the architecture.
        if model := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M):
            return model[1]
    return platform.processor() or platform.machine()


def _machine() -> dict[str, Any]:
    return {
        "system": platform.platform(),
        "processor": _processor(),
        "cores": psutil.cpu_count(),
        "memory_mb": psutil.virtual_memory().total >> 20,
    }


def _versions() -> dict[str, str]:
    """Return the version of each installed program that a built-in entrant runs on."""
    found = {"ambiguity": __version__, "python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[library] = metadata.version(library)
    return found


def _milliseconds(seconds: float) -> str:
    return "unfinished" if seconds == math.inf else f"{1000 * seconds:.2f}"


@dataclass(frozen=True)
class Results:
    runs: Sequence[Run]
    entrants: Sequence[Entrant]
    rules: Rules
    seed: int
    suite: Suite | None

    def _scores(self, key: Callable[[Run], Key]) -> dict[Key, Score]:
        groups: dict[Key, list[Run]] = {}
        for run in self.runs:
            groups.setdefault(key(run), []).append(run)
        return {name: score_of(runs, self.rules.timeout) for name, runs in groups.items()}

    def by_solver(self) -> dict[str, Score]:
        return self._scores(lambda run: run.solver)

    def by_family(self) -> dict[tuple[str, str], Score]:
        """Return the score of each family and solver."""
        return self._scores(lambda run: (run.family, run.solver))

    def rows(self) -> list[dict[str, Any]]:
        return [asdict(run) for run in self.runs]

    def setup(self) -> dict[str, Any]:
        programs = (e for e in self.entrants if isinstance(e, Program))
        return {
            "versions": _versions(),
            "machine": _machine(),
            "question": self.rules.question,
            "suite": self.suite and attributes(self.suite, ("name", "version")),
            "seed": self.seed,
            "timeout": self.rules.timeout,
            "max_memory_mb": self.rules.memory_mb,
            "commands": {program.name: program.command for program in programs},
        }

    def json(self) -> dict[str, Any]:
        summary = [
            {"solver": solver, **attributes(score, _SUMMARY_KEYS)}
            for solver, score in self.by_solver().items()
        ]
        return {"runs": self.rows(), "summary": summary, "setup": self.setup()}

    def family_table(self) -> Iterator[dict[str, Any]]:
        for (family, solver), score in self.by_family().items():
            row = {"family": family, "solver": solver, **attributes(score, ("runs", "solved"))}
            row |= {
                "median ms": _milliseconds(score.median),
                "worst ms": _milliseconds(score.worst),
            }
            yield row | attributes(score, ("timeouts", "failed", "wrong"))

    def ranking(self) -> Iterator[dict[str, Any]]:
        for solver, score in sorted(self.by_solver().items(), key=lambda item: item[1].par2):
            solved = f"{score.solved} of {score.runs}"
            yield {"solver": solver, "solved": solved, "PAR-2 s": f"{score.par2:.4g}"}

    def sentences(self) -> list[str]:
        checked = [run.agrees for run in self.runs if run.agrees is not None]
        return [
            "Times are of CPU. PAR-2 is their mean, where an unsolved run counts "
            f"{2 * self.rules.timeout:g} s.",
            f"Cross-checked {counted(len(checked), 'answer')}: {checked.count(False)} disagreed.",
        ]

    def faults(self) -> Iterator[str]:
        for run in self.runs:
            if run.detail or run.agrees is False:
                yield f"{run.solver} on {run.instance}: {run.detail or 'disagrees with the others'}"


def embedding_text(state: State, variables: Sequence[Cell]) -> str:
    size = f"a state of {state.width}x{state.height} for {counted(len(variables), 'variable')}"
    if not variables:
        return size
    listed = " ".join(map(cell_text, variables[:_MAX_LISTED]))
    if len(variables) > _MAX_LISTED:
        listed += " ..."
    return f"{size}; a mine is true, and their cells are, in order, {listed}"


def embedding_json(
    state: State, variables: Sequence[Cell], content: str | bytes | None
) -> dict[str, Any]:
    """`content` is the state as written, unless that went to a file."""
    return {"variables": variables, "width": state.width, "height": state.height, "state": content}
