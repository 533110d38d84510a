"""A comparison of solvers, and the state that a formula became."""

import math
import platform
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from ambiguity import __version__
from ambiguity.bench.families.suites import Suite
from ambiguity.bench.harness.attempts import Entrant, Rules
from ambiguity.bench.harness.comparison import Run, Score, scores_by
from ambiguity.bench.harness.entrants import Command
from ambiguity.bench.harness.programs import Program
from ambiguity.bench.harness.submission import InstanceFiles
from ambiguity.board.cells import Cell, cell_text
from ambiguity.board.state import State
from ambiguity.inference.analysis import Verdict
from ambiguity.reports.words import attributes, counted

_SUMMARY_KEYS = ("runs", "solved", "par2", "timeouts", "failed", "wrong")
_LIBRARIES = ("numpy", "numba", "scipy", "python-sat", "highspy", "exact", "ortools")


class ScoreTable(NamedTuple):
    headings: tuple[str, ...]
    rows: list[tuple[object, ...]]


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

    def by_solver(self) -> dict[str, Score]:
        return scores_by(lambda run: run.solver, self.runs, self.rules.timeout)

    def by_family(self) -> dict[tuple[str, str], Score]:
        """Return the score of each family and solver."""
        return scores_by(lambda run: (run.family, run.solver), self.runs, self.rules.timeout)

    def rows(self) -> list[dict[str, Any]]:
        return [asdict(run) for run in self.runs]

    def setup(self) -> dict[str, Any]:
        programs = (e for e in self.entrants if isinstance(e, Command | Program))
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

    def family_table(self) -> ScoreTable:
        headings = ("family", "solver", "runs", "solved", "median ms", "worst ms")
        table = ScoreTable((*headings, "timeouts", "failed", "wrong"), [])
        for (family, solver), score in self.by_family().items():
            times = _milliseconds(score.median), _milliseconds(score.worst)
            unsolved = score.timeouts, score.failed, score.wrong
            table.rows.append((family, solver, score.runs, score.solved, *times, *unsolved))
        return table

    def ranking(self) -> ScoreTable:
        ranked = sorted(self.by_solver().items(), key=lambda item: item[1].par2)
        return ScoreTable(
            ("solver", "solved", "PAR-2 s"),
            [(solver, f"{s.solved} of {s.runs}", f"{s.par2:.4g}") for solver, s in ranked],
        )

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


def gaps_in(files: InstanceFiles) -> Iterator[str]:
    """Say what is missing from an instance's files, once they are written."""
    name = files.stem.name
    for path, cause in files.left_out.items():
        yield f"there is no DIMACS file {path.name}, since {cause}"
    if files.answer.verdict == Verdict.UNKNOWN:
        seconds = files.rules.timeout
        yield f"the answer of {name} is marked unknown, since {seconds:g} s were not enough"


def files_json(written: Sequence[Path], nothing_run: Results) -> dict[str, Any]:
    return nothing_run.json() | {"files": list(map(str, written))}


TOTAL_ADDED = (
    "this format needs a total, so rows of hidden cells below take the spare mines: "
    "the models are the same, but each has many layouts"
)

_MAX_LISTED = 20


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
