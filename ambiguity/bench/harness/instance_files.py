"""The files in which other programs get an instance."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import cast

from ambiguity.bench.families import Instance
from ambiguity.bench.harness.answers import Question, SolverAnswer, by_construction
from ambiguity.board.state import BLANK, FLAG, State
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import write_as
from ambiguity.inference.analysis import Verdict, analyze
from ambiguity.sums.encodings import Encoding
from ambiguity.sums.exports import to_cnf
from ambiguity.support.errors import BudgetError, cause_of
from ambiguity.support.files import write_whole

_LONGEST_STEM_BYTES = 200


def _state_file(state: State, stem: Path) -> tuple[Path, Callable[[], str | bytes]]:
    """Return the name and the maker of a .mine file or, where that cannot hold it, a grid."""
    cells = state.cells
    fits = state.total is not None and cells.max() <= FLAG and not (cells == BLANK).any()
    target, suffix = ("mine", ".mine") if fits else ("grid", ".txt")
    path = stem.with_name(stem.name + suffix)
    return path, lambda: write_as(target, Reading(state=state)).content


def write_state(state: State, stem: Path) -> Path:
    path, content = _state_file(state, stem)
    write_whole(path, content())
    return path


@dataclass
class InstanceFiles:
    """An instance's state, its DIMACS, and its answer if that is found within `timeout`."""

    instance: Instance
    stem: Path
    encoding: str
    timeout: float
    why_no_formula: str | None = None

    @cached_property
    def answer(self) -> SolverAnswer:
        if known := by_construction(self.instance, Question.CELLS):
            return known
        result = analyze(self.instance.state, timeout=self.timeout)
        if result.verdict is Verdict.UNKNOWN:
            return SolverAnswer(Verdict.UNKNOWN)  # A part of the cells could be taken for all.
        return SolverAnswer(result.verdict, frozenset(result.safe), frozenset(result.certain_mines))

    def _formula(self) -> str | None:
        try:
            return to_cnf(self.instance.state, encoding=cast(Encoding, self.encoding))
        except BudgetError as error:
            self.why_no_formula = cause_of(error)
            return None

    def _expected(self) -> str:
        answer = self.answer
        expected = {"format": "ambiguity-expected", "version": 1, "verdict": answer.verdict}
        cells = {"safe": sorted(answer.safe), "certain_mines": sorted(answer.certain_mines)}
        return json.dumps(expected | cells)

    def contents(self) -> Iterator[tuple[Path, Callable[[], str | bytes | None]]]:
        """Yield each file's path, and a function that gives its content if it can have any."""
        yield _state_file(self.instance.state, self.stem)
        yield self.stem.with_suffix(".cnf"), self._formula
        yield self.stem.with_suffix(".json"), self._expected


def files_of(
    instances: Sequence[Instance], folder: Path, encoding: str, timeout: float
) -> list[InstanceFiles]:
    """Name the files after their instances, with a number where two would get one name."""
    files, taken = [], set()
    for instance in instances:
        plain = "".join(c if c.isalnum() or c in "-_" else "_" for c in instance.name)
        plain = plain.encode()[-_LONGEST_STEM_BYTES:].decode(errors="ignore")
        names = chain([plain], (f"{plain}-{number}" for number in count(2)))
        stem = next(name for name in names if name.casefold() not in taken)
        taken.add(stem.casefold())
        files.append(InstanceFiles(instance, folder / stem, encoding, timeout))
    return files
