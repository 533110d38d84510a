"""Instances as files for other programs: states, formulas, answers, and a manifest of them."""

import hashlib
import json
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple, cast

from ambiguity.bench.families import Instance, description_of
from ambiguity.bench.harness.answers import Question, Rules, SolverAnswer, by_construction
from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import write_as
from ambiguity.inference.analysis import Verdict, analyze
from ambiguity.inference.engines import Engine, InconsistentError, is_consistent, settle_easy_cells
from ambiguity.inference.probabilities import odds
from ambiguity.runner.running import Progress
from ambiguity.sums.encodings import NATIVE, Encoding
from ambiguity.sums.exports import ExportKind, export
from ambiguity.support.deadline import NEVER, Deadline
from ambiguity.support.errors import BudgetError, InputError
from ambiguity.support.files import make_folder, write_whole

_MANIFEST_FORMAT = {"format": "ambiguity-manifest", "version": 1}
_LONGEST_STEM_BYTES = 200
_ABOUT_THE_FILES = """\
Each instance is a Minesweeper state (.mine or .txt). In its formulas (.cnf and .opb) the hidden
cells are the variables from 1 on, in reading order, and true means mined. Each clue, and the total
of mines, is one cardinality constraint. The .json file has the cells on which all models agree.
manifest.jsonl gives each file's parameters, seed, size, SHA-256 and expected answer.
"""


class PlannedFile(NamedTuple):
    name: str
    make: Callable[[], str | bytes | None]  # Gives None if there can be no such file.
    kind: str
    encoding: str | None = None


def state_file(state: State) -> tuple[str, str | bytes]:
    """Return the suffix and content of a .mine file or, if that cannot hold the state, a grid."""
    cells = state.cells
    fits = state.total is not None and cells.max() <= FLAG and not (cells == BLANK).any()
    target, suffix = ("mine", ".mine") if fits else ("grid", ".txt")
    return suffix, write_as(target, Reading(state=state)).content


@dataclass
class _InstanceFiles:
    """An instance's state, the formulas that put the question, and the answer if found in time."""

    instance: Instance
    stem: str
    rules: Rules
    encodings: Sequence[str]

    @cached_property
    def answer(self) -> SolverAnswer:
        if known := by_construction(self.instance, Question.CELLS):
            return known
        result = analyze(self.instance.state, timeout=(seconds := self.rules.timeout))
        if result.verdict is Verdict.UNKNOWN:
            gap = f"the answer of {self.stem} is marked unknown"
            warnings.warn(f"{gap}, since {seconds:g} s were not enough", stacklevel=1)
        answer = SolverAnswer(result.verdict, result.safe, result.certain_mines)
        return answer.answering(Question.CELLS)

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
        name, chosen = self.stem + suffix, cast(Encoding, encoding or "direct")

        def make() -> str | None:
            try:
                return export(self.instance.state, kind, encoding=chosen, cell=self.cell)
            except BudgetError as error:
                gap = f"there is no DIMACS file {name}"
                warnings.warn(f"{gap}, since {error.cause}", stacklevel=1)
                return None

        return PlannedFile(name, make, kind, encoding)

    def _expected(self) -> str:
        state, answer = self.instance.state, self.answer
        expected: dict[str, Any] = {"format": "ambiguity-expected", "version": 1}
        expected["verdict"] = answer.verdict
        expected["safe"] = sorted(answer.safe)
        expected["certain_mines"] = sorted(answer.certain_mines)
        if self.rules.question is Question.ODDS:
            expected["chances"] = None
            with suppress(BudgetError, InconsistentError):
                chances = odds(state, timeout=self.rules.timeout).probabilities
                expected["chances"] = chances[state.cells == HIDDEN].tolist()
        return json.dumps(expected)

    def planned(self) -> Iterator[PlannedFile]:
        suffix, content = state_file(self.instance.state)
        yield PlannedFile(self.stem + suffix, lambda: content, "state")
        if self.rules.question is Question.ODDS:
            yield self._formula(".cnf", "count")
        else:
            for encoding in self.encodings:
                suffix = f".{encoding}.cnf" if len(self.encodings) > 1 else ".cnf"
                yield self._formula(suffix, "dimacs", encoding)
        yield self._formula(".opb", "opb")
        yield PlannedFile(f"{self.stem}.json", self._expected, "answer")

    def entry(self, file: PlannedFile, data: bytes) -> dict[str, Any]:
        """Return the manifest's line for a file that has been written."""
        state, recipe = self.instance.state, self.instance.recipe
        expected = {True: "SATISFIABLE", False: "UNSATISFIABLE", None: "UNKNOWN"}[self.satisfiable]
        return _MANIFEST_FORMAT | {
            "file": file.name,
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


def _stems(instances: Sequence[Instance]) -> Iterator[str]:
    """Name the files after their instances, with a number where two would get one name."""
    taken = set()
    for instance in instances:
        plain = "".join(c if c.isalnum() or c in "-_" else "_" for c in instance.name)
        plain = plain.encode()[-_LONGEST_STEM_BYTES:].decode(errors="ignore")
        names = chain([plain], (f"{plain}-{number}" for number in count(2)))
        yield (stem := next(name for name in names if name.casefold() not in taken))
        taken.add(stem.casefold())


def _description(kind: str) -> str:
    return f"# The family {kind}\n\n{description_of(kind)}\n\n{_ABOUT_THE_FILES}"


def _read_manifest(path: Path) -> dict[str, dict[str, Any]]:
    """Return the entries that earlier runs left, by file, so that a folder can be added to."""
    data, entries = path.read_bytes() if path.exists() else b"", {}
    lines = data.decode(json.detect_encoding(data), "replace").splitlines()
    for number, line in enumerate(lines, start=1):
        with suppress(ValueError, TypeError, AttributeError, KeyError, RecursionError):
            if _MANIFEST_FORMAT.items() <= (entry := json.loads(line)).items():
                entries[entry["file"]] = entry
                continue
        if line.strip():
            raise InputError(
                f"{path} exists, and its line {number} belongs to no manifest of ours: "
                "move it, or name another folder"
            )
    return entries


def write_submission(
    instances: Sequence[Instance],
    folder: Path,
    rules: Rules,
    encodings: Sequence[str],
    progress: Progress,
    guard: Callable[[Path, Callable[[], str | bytes | None]], None],
) -> list[Path]:
    """Write the files, and return their paths. `guard` may refuse each before any is written."""
    in_clauses = [each for each in dict.fromkeys(encodings) if each != NATIVE] or ["direct"]
    named = zip(instances, _stems(instances), strict=True)
    every = [_InstanceFiles(instance, stem, rules, in_clauses) for instance, stem in named]
    kinds = sorted({each.recipe.parameters["kind"] for each in instances if each.recipe})
    pages = {folder / f"{kind}.md": kind for kind in kinds}
    entries = _read_manifest(manifest := folder / "manifest.jsonl")
    for path, kind in pages.items():
        guard(path, partial(_description, kind))
    for file in chain(*(files.planned() for files in every)):
        guard(folder / file.name, file.make)
    make_folder(folder)
    written = []
    for done, files in enumerate(every):
        progress("instances", done, len(every))
        for file in files.planned():
            if (content := file.make()) is not None:
                write_whole(path := folder / file.name, content)
                entries[file.name] = files.entry(file, path.read_bytes())
                written.append(path)
    for path, kind in pages.items():
        write_whole(path, _description(kind))
    present = (entry for name, entry in entries.items() if (folder / str(name)).exists())
    write_whole(manifest, "".join(json.dumps(entry) + "\n" for entry in present))
    return [*written, *pages, manifest]
