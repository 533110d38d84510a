"""Certificates that a search missed nothing. docs/certificates.md describes the files."""

import json
import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import pysolvers
from pysat.solvers import Solver

from ambiguity.census.minimal_part import Known, minimal_shapes, packed
from ambiguity.census.parts import Part, parts_of
from ambiguity.census.states import StateShape, connected_states
from ambiguity.checker.files import CensusClaim, ListedShape
from ambiguity.checker.wording import census_readme
from ambiguity.runner.running import Runner
from ambiguity.shapes.patterns import SETTINGS, Setting
from ambiguity.shapes.shape import Shape
from ambiguity.sums.encodings import Formula
from ambiguity.sums.solver import interruption
from ambiguity.support.errors import InputError, NoAnswerError
from ambiguity.support.files import make_folder, write_whole

VERSION = 2

_PART_FILE = r"((?:plane|edge|corner)-\d+-(?:width|height|box)-\d+)\.(?:cnf|reasons|drat)"
_DRAFT = rf"\.(?:README\.md|{_PART_FILE})\.\d+\.part"  # Left by a run that was killed.


class Kind(StrEnum):
    MINIMAL = "minimal patterns"
    CONNECTED = "connected states"


class _Task(NamedTuple):
    kind: Kind
    part: Part
    known: Known = ()


class _Files(NamedTuple):
    """A part's files by their endings, in the order in which they are written."""

    cnf: str
    reasons: str
    drat: str


def refutation(formula: Formula) -> str:
    """Return a DRAT proof, as text, that `formula` is unsatisfiable."""
    # A proof needs a fresh solver and no assumptions. Glucose's lines are all RUP, which
    # even the simplest checkers accept.
    with Solver(name="glucose4", bootstrap_with=formula.clauses, with_proof=True) as solver:
        try:
            satisfiable = solver.solve()
        except pysolvers.error:
            raise interruption() from None
        if satisfiable:
            raise NoAnswerError("the formula has a model, so no proof can refute it")
        lines = [line.strip() for line in solver.get_proof()]
    # Glucose writes nothing when propagation alone refutes the formula.
    if not lines or lines[-1] != "0":
        lines.append("0")
    return "\n".join(lines) + "\n"


def _heading(task: _Task) -> str:
    return f"ambiguity certificate {VERSION}, {task.kind}, part {task.part.key}"


def _certify(task: _Task) -> tuple[_Files, list[str]]:
    """Return a part's files, and the pictures of what its search found."""
    if task.kind is Kind.MINIMAL:
        found, formula = minimal_shapes(task.part, task.known)
    else:
        found, formula = connected_states(task.part)
    comments = [_heading(task)]
    for variable, name in enumerate(formula.names, start=1):
        comments.append(f"variable {variable} {' '.join(map(str, name))}")
    reasons = [json.dumps(reason, separators=(",", ":")) + "\n" for reason in formula.reasons]
    return _Files(formula.dimacs(comments), "".join(reasons), refutation(formula)), found


def _start_of(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.readline(200)


def _is_ours(path: Path) -> bool:
    """Return whether a file is part of a certificate, or is a resume file kept beside one."""
    if path.name == "README.md":
        return bool(re.match(rb"# Certificate: .* \(certificate format [12]\)", _start_of(path)))
    if part := re.fullmatch(_PART_FILE, path.name):
        heading = _start_of(path.with_name(f"{part[1]}.cnf"))
        return not path.is_symlink() and heading.startswith(b"c ambiguity certificate ")
    return bool(re.fullmatch(_DRAFT, path.name)) or b'"ambiguity-journal"' in _start_of(path)


def prepare_folder(folder: Path) -> None:
    """Make the folder for a certificate, and refuse one that holds anything else."""
    make_folder(folder)
    try:
        other = next((path for path in sorted(folder.iterdir()) if not _is_ours(path)), None)
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from None
    if other is not None:
        raise InputError(
            f"the folder {folder} holds {other.name!r}, which is no file of a certificate: "
            "name a new or empty folder"
        )


def _is_written(folder: Path, task: _Task) -> bool:
    paths = [folder / f"{task.part.key}.{ending}" for ending in _Files._fields]
    if not all(path.is_file() for path in paths):
        return False
    return _start_of(paths[0]) == f"c {_heading(task)}\n".encode()


def minimal_parts(where: Setting, mines: int) -> list[Part]:
    """Return the parts of a setting and of those with fewer walls, which a region may keep to.

    A part allows at most its number of mines, so the last count's parts cover all before it.
    """
    settings = SETTINGS[: SETTINGS.index(where) + 1]
    return [part for setting in settings for part in parts_of(setting, mines)]


def certify_minimal(
    folder: Path, parts: Sequence[Part], shapes: Sequence[Shape], runner: Runner, resume: bool
) -> None:
    """Prove that each ambiguous pattern in `parts` contains one of `shapes`."""
    known = packed(shapes)
    _write(folder, [_Task(Kind.MINIMAL, part, known) for part in parts], shapes, runner, resume)


def certify_connected(
    folder: Path, parts: Sequence[Part], states: Sequence[StateShape], runner: Runner, resume: bool
) -> None:
    """Prove that each connected state in `parts` is one of `states`."""
    _write(folder, [_Task(Kind.CONNECTED, part) for part in parts], states, runner, resume)


def _write(
    folder: Path,
    tasks: Sequence[_Task],
    listed: Sequence[Shape],
    runner: Runner,
    resume: bool,
) -> None:
    """Write the files of each task. With `resume`, keep those that an earlier run finished."""
    prepare_folder(folder)
    pictures = {shape.picture for shape in listed}
    missing = {task.part.key: task for task in tasks if not (resume and _is_written(folder, task))}
    for key, (files, found) in runner.stream(
        "proofs", _certify, missing, len(tasks) - len(missing)
    ):
        if not pictures.issuperset(found):
            raise NoAnswerError(f"the list is not complete: part {key} holds further shapes")
        # A part counts as written once it has its proof, so an older proof must go first.
        (folder / f"{key}.drat").unlink(missing_ok=True)
        for ending, content in files._asdict().items():
            write_whole(folder / f"{key}.{ending}", content)
    kind, last, _ = tasks[-1]
    claim = CensusClaim(VERSION, kind, last.where, last.mines)
    shapes = [ListedShape(shape.name, shape.where, shape.picture.split()) for shape in listed]
    note = census_readme(claim, [task.part.key for task in tasks], shapes)
    # Written last, so a folder without it holds no finished certificate.
    write_whole(folder / "README.md", note)
