"""A comparison of solvers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ambiguity.bench.families.suites import Suite
from ambiguity.bench.harness.attempts import Entrant, Rules
from ambiguity.bench.harness.comparison import Run, Score, scores_by
from ambiguity.bench.harness.entrants import Command
from ambiguity.bench.harness.instance_files import InstanceFiles
from ambiguity.bench.harness.machine import this_machine, versions
from ambiguity.bench.harness.sat_programs import SatProgram
from ambiguity.inference.analysis import Verdict
from ambiguity.reports.words import attributes, counted

_SUMMARY_KEYS = ("runs", "solved", "par2", "timeouts", "failed", "wrong")


class ScoreTable(NamedTuple):
    headings: tuple[str, ...]
    rows: list[tuple[object, ...]]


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
        programs = (e for e in self.entrants if isinstance(e, Command | SatProgram))
        return {
            "versions": versions(),
            "machine": this_machine()._asdict(),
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
            f"PAR-2 is the mean time, where an unsolved run counts {2 * self.rules.timeout:g} s.",
            f"Cross-checked {counted(len(checked), 'answer')}: {checked.count(False)} disagreed.",
        ]

    def faults(self) -> Iterator[str]:
        for run in self.runs:
            if run.detail or run.agrees is False:
                yield f"{run.solver} on {run.instance}: {run.detail or 'disagrees with the others'}"


def gaps_in(files: InstanceFiles) -> Iterator[str]:
    """Say what is missing from an instance's files, once they are written."""
    name = files.stem.name
    if files.why_no_formula:
        yield f"{name} has no DIMACS file, since {files.why_no_formula}"
    if files.answer.verdict == Verdict.UNKNOWN:
        yield f"the answer of {name} is marked unknown, since {files.timeout:g} s were not enough"


def files_json(written: Sequence[Path], nothing_run: Results) -> dict[str, Any]:
    return nothing_run.json() | {"files": list(map(str, written))}
