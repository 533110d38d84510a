"""Write an instance for other programs."""

import json
from pathlib import Path
from typing import NamedTuple

from ambiguity.bench.families import Instance
from ambiguity.bench.harness.answers import Answer, Question, by_construction
from ambiguity.board.state import BLANK, FLAG, State
from ambiguity.formats.reading import Reading
from ambiguity.formats.writers import write_as
from ambiguity.inference.analysis import Verdict, analyze
from ambiguity.sat.dimacs import to_cnf
from ambiguity.support.errors import BudgetError, cause_of
from ambiguity.support.files import make_folder, write_whole


class Written(NamedTuple):
    paths: list[Path]
    answered: bool
    why_no_formula: str | None


def write_state(state: State, stem: Path) -> Path:
    """Write a .mine file or, where that cannot hold the state, a grid."""
    cells = state.cells
    fits = state.total is not None and cells.max() <= FLAG and not (cells == BLANK).any()
    target, suffix = ("mine", ".mine") if fits else ("grid", ".txt")
    path = stem.with_name(stem.name + suffix)
    write_whole(path, write_as(target, Reading(state=state)).content)
    return path


def _expected(instance: Instance, timeout: float) -> Answer:
    if known := by_construction(instance, Question.CELLS):
        return known
    result = analyze(instance.state, timeout=timeout)
    if result.verdict is Verdict.UNKNOWN:
        return Answer(Verdict.UNKNOWN)  # A part of the cells could be taken for all.
    return Answer(result.verdict, frozenset(result.safe), frozenset(result.certain_mines))


def write_instance(instance: Instance, folder: Path, encoding: str, timeout: float) -> Written:
    """Write the state, its DIMACS, and its answer if that is found within `timeout`."""
    make_folder(folder)
    stem = "".join(c if c.isalnum() or c in "-_" else "_" for c in instance.name)[-200:]
    texts, why_no_formula = {}, None
    try:
        texts["cnf"] = to_cnf(instance.state, encoding=encoding)
    except BudgetError as error:
        why_no_formula = cause_of(error)
    answer = _expected(instance, timeout)
    expected = {"format": "ambiguity-expected", "version": 1, "verdict": answer.verdict}
    cells = {"safe": sorted(answer.safe), "certain_mines": sorted(answer.certain_mines)}
    texts["json"] = json.dumps(expected | cells)
    paths = [write_state(instance.state, folder / stem)]
    for suffix, text in texts.items():
        paths.append(folder / f"{stem}.{suffix}")
        write_whole(paths[-1], text)
    return Written(paths, answer.verdict != Verdict.UNKNOWN, why_no_formula)
