"""Instances as files for other programs: states, formulas, answers, and a manifest of them."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple, cast

from ambiguity.bench.families import Instance, description_of
from ambiguity.bench.harness.answers import Question, SolverAnswer, by_construction
from ambiguity.bench.harness.attempts import Rules
from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import write_as
from ambiguity.inference.analysis import Verdict, analyze
from ambiguity.inference.engines import Engine, InconsistentError, is_consistent, settle_easy_cells
from ambiguity.inference.probabilities import odds
from ambiguity.sums.encodings import Encoding
from ambiguity.sums.exports import ExportKind, export
from ambiguity.support.deadline import NEVER, Deadline
from ambiguity.support.errors import BudgetError, InputError, cause_of
from ambiguity.support.files import write_whole

MANIFEST = "manifest.jsonl"

_MANIFEST_FORMAT = {"format": "ambiguity-manifest", "version": 1}
_LONGEST_STEM_BYTES = 200
_ABOUT_THE_FILES = """\
Each instance is a Minesweeper state (.mine or .txt). In its formulas (.cnf and .opb) the hidden
cells are the variables from 1 on, in reading order, and true means mined. Each clue, and the total
of mines, is one cardinality constraint. The .json file has the cells on which all models agree.
manifest.jsonl gives each file's parameters, seed, size, SHA-256 and expected answer.
"""


class PlannedFile(NamedTuple):
    path: Path
    make: Callable[[], str | bytes | None]  # Gives None if there can be no such file.
    kind: str
    encoding: str | None = None


def _state_file(state: State, stem: Path) -> PlannedFile:
    """Plan a .mine file or, where that cannot hold the state, a grid."""
    cells = state.cells
    fits = state.total is not None and cells.max() <= FLAG and not (cells == BLANK).any()
    target, suffix = ("mine", ".mine") if fits else ("grid", ".txt")
    path = stem.with_name(stem.name + suffix)
    return PlannedFile(path, lambda: write_as(target, Reading(state=state)).content, "state")


def write_state(state: State, stem: Path) -> Path:
    file = _state_file(state, stem)
    write_whole(file.path, file.make() or "")
    return file.path


@dataclass
class InstanceFiles:
    """An instance's state, the formulas that put the question, and the answer if found in time."""

    instance: Instance
    stem: Path
    rules: Rules
    encodings: Sequence[str]
    left_out: dict[Path, str] = field(default_factory=dict)  # Each with its cause.

    @cached_property
    def answer(self) -> SolverAnswer:
        if known := by_construction(self.instance, Question.CELLS):
            return known
        result = analyze(self.instance.state, timeout=self.rules.timeout)
        if result.verdict is Verdict.UNKNOWN:
            return SolverAnswer(Verdict.UNKNOWN)  # A part of the cells could be taken for all.
        return SolverAnswer(result.verdict, frozenset(result.safe), frozenset(result.certain_mines))

    @cached_property
    def cell(self) -> Cell | None:
        """The cell that the formulas mine, to ask if it is safe: one that is hard, if any is."""
        if self.rules.question is not Question.SAFE:
            return None
        state, answer = self.instance.state, self.answer
        hard = cells_of(settle_easy_cells(state, NEVER, Engine.AUTO).undecided_cells())
        hard_and_safe = [cell for cell in hard if cell in answer.safe]
        choices = hard_and_safe or sorted(answer.safe) or hard or cells_of(state.cells == HIDDEN)
        return choices[0] if choices else None

    @cached_property
    def satisfiable(self) -> bool | None:
        """Whether the formulas have a model, or None if that is not known."""
        if self.answer.verdict != Verdict.UNKNOWN:
            return self.answer.verdict != Verdict.INCONSISTENT and self.cell not in self.answer.safe
        if self.cell is not None:
            return None
        try:
            state, deadline = self.instance.state, Deadline(self.rules.timeout)
            return self.instance.consistent or is_consistent(state, deadline)
        except BudgetError:
            return None

    def _formula(self, suffix: str, kind: ExportKind, encoding: str | None = None) -> PlannedFile:
        path = self.stem.with_name(self.stem.name + suffix)

        def make() -> str | None:
            chosen = cast(Encoding, encoding or "direct")
            try:
                return export(self.instance.state, kind, encoding=chosen, cell=self.cell)
            except BudgetError as error:
                self.left_out[path] = cause_of(error)
                return None

        return PlannedFile(path, make, kind, encoding)

    def _chances(self) -> list[float] | None:
        state = self.instance.state
        try:
            chances = odds(state, timeout=self.rules.timeout).probabilities
        except (BudgetError, InconsistentError):
            return None
        return list(chances[state.cells == HIDDEN].tolist())

    def _expected(self) -> str:
        expected: dict[str, Any] = {"format": "ambiguity-expected", "version": 1}
        expected["verdict"] = self.answer.verdict
        expected["safe"] = sorted(self.answer.safe)
        expected["certain_mines"] = sorted(self.answer.certain_mines)
        if self.rules.question is Question.ODDS:
            expected["chances"] = self._chances()
        return json.dumps(expected)

    def planned(self) -> Iterator[PlannedFile]:
        yield _state_file(self.instance.state, self.stem)
        if self.rules.question is Question.ODDS:
            yield self._formula(".cnf", "count")
        else:
            for encoding in self.encodings:
                suffix = f".{encoding}.cnf" if len(self.encodings) > 1 else ".cnf"
                yield self._formula(suffix, "dimacs", encoding)
        yield self._formula(".opb", "opb")
        yield PlannedFile(self.stem.with_suffix(".json"), self._expected, "answer")

    def entry(self, file: PlannedFile) -> dict[str, Any]:
        """Return the manifest's line for a file that has been written."""
        state, recipe, data = self.instance.state, self.instance.recipe, file.path.read_bytes()
        expected = {True: "SATISFIABLE", False: "UNSATISFIABLE", None: "UNKNOWN"}[self.satisfiable]
        return _MANIFEST_FORMAT | {
            "file": file.path.name,
            "kind": file.kind,
            "encoding": file.encoding,
            "instance": self.instance.name,
            "family": recipe and recipe.family,
            "parameters": recipe and recipe.parameters,
            "seed": recipe and recipe.seed,
            "number": recipe and recipe.number,
            "width": state.width,
            "height": state.height,
            "total": state.total,
            "bytes": len(data),
            "sha256": hashlib.sha256(data).hexdigest(),
            "question": self.rules.question,
            "cell": self.cell,
            "expected": expected if file.kind not in ("state", "answer") else None,
            "verdict": self.answer.verdict,
        }


def files_of(
    instances: Sequence[Instance], folder: Path, rules: Rules, encodings: Sequence[str]
) -> list[InstanceFiles]:
    """Name the files after their instances, with a number where two would get one name."""
    files, taken = [], set()
    for instance in instances:
        plain = "".join(c if c.isalnum() or c in "-_" else "_" for c in instance.name)
        plain = plain.encode()[-_LONGEST_STEM_BYTES:].decode(errors="ignore")
        names = chain([plain], (f"{plain}-{number}" for number in count(2)))
        stem = next(name for name in names if name.casefold() not in taken)
        taken.add(stem.casefold())
        files.append(InstanceFiles(instance, folder / stem, rules, encodings))
    return files


def _description(kind: str) -> str:
    return f"# The family {kind}\n\n{description_of(kind)}\n\n{_ABOUT_THE_FILES}"


def descriptions(instances: Sequence[Instance], folder: Path) -> list[PlannedFile]:
    """Plan a page on how each kind of instance is made."""
    kinds = sorted({each.recipe.parameters["kind"] for each in instances if each.recipe})
    return [PlannedFile(folder / f"{k}.md", partial(_description, k), "description") for k in kinds]


def read_manifest(path: Path) -> dict[str, dict[str, Any]]:
    """Return the entries that earlier runs left, by file, so that a folder can be added to."""
    try:
        entries = list(map(json.loads, path.read_bytes().splitlines())) if path.exists() else []
        if all(_MANIFEST_FORMAT.items() <= entry.items() for entry in entries):
            return {entry["file"]: entry for entry in entries}
    except (OSError, ValueError, TypeError, AttributeError, KeyError, RecursionError):
        pass
    raise InputError(f"{path} exists, and is no manifest of ours: move it, or name another folder")


def write_manifest(path: Path, entries: dict[str, dict[str, Any]]) -> None:
    present = (entry for name, entry in entries.items() if (path.parent / str(name)).exists())
    write_whole(path, "".join(json.dumps(entry) + "\n" for entry in present))
