"""Check the certificate of a verdict: its claim, its layouts, its formula and its proof."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .cutting_planes import Inequality, check_refutation
from .files import Fault, NoCertificate, difference, text_of
from .proofs import ask_outside_checker
from .verdict_wording import FORMAT, TITLE, VERSION, readme

_MAX_CELLS = 4096 * 4096
_MAX_SHOWN_LITERALS = 50_000_000
_CELL_LISTS = ("safe", "certain_mines", "proved_marks")


class VerdictAudit(NamedTuple):
    faults: list[str]
    version: int = VERSION
    # What was confirmed, if there is no fault.
    verdict: str | None = None
    safe: int = 0
    certain_mines: int = 0
    undetermined: int = 0
    layouts: int = 0
    has_proof: bool = False
    given_flags: int = 0

    @property
    def holds(self) -> bool:
        return not self.faults


def _lines(path: Path) -> list[str]:
    return [line.strip(" \t") for line in text_of(path).rstrip().split("\n")]


def _object(path: Path, *keys: str) -> dict[str, Any]:
    """Read a JSON object that has no keys but these, and none twice."""
    try:
        pairs = json.loads(text_of(path), object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        raise Fault(f"{path.name} is not JSON: {str(error)[:120]}") from None
    if not isinstance(pairs, tuple) or len(set(keys).intersection(dict(pairs))) != len(pairs):
        raise Fault(f"{path.name} must be an object with the keys {', '.join(keys)}, each once")
    return dict(pairs)


class _Board:
    """The state. Its hidden cells are the variables from 1 on, in reading order."""

    def __init__(self, path: Path) -> None:
        header, *self.rows = _lines(path)
        match = re.fullmatch(r"# ambiguity-state ([12])(?: total=([0-9]{1,50}))?", header)
        if match is None or not self.rows:
            raise Fault("state.txt must have the header of a state, of version 1 or 2, and rows")
        self.total = None if match[2] is None else int(match[2])
        self.symbols = "".join(self.rows)
        if len(self.symbols) > _MAX_CELLS:
            raise Fault(f"state.txt is beyond the limit of {_MAX_CELLS:,} cells")
        if len(set(map(len, self.rows))) > 1 or set(self.symbols) - set("012345678#HFPX*"):
            raise Fault("the rows of state.txt must have one length, and only 0 to 8 and #HFPX*")
        hidden, mines = self._showing("HP"), set(self._showing("FX*"))
        self.variable = {cell: number for number, cell in enumerate(hidden, start=1)}
        self.marks = {self.variable[cell] for cell in self._showing("P")}
        self.left = None if self.total is None else self.total - len(mines)
        self.clues: list[tuple[list[int], int]] = []  # So many of these variables are mines.
        self.clues_beside: dict[int, list[int]] = {}
        for row, column in self._showing("012345678"):
            around = [(row + i, column + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
            variables = [self.variable[cell] for cell in around if cell in self.variable]
            lacking = int(self.rows[row][column]) - len(mines.intersection(around))
            for variable in variables:
                self.clues_beside.setdefault(variable, []).append(len(self.clues))
            if variables or lacking:
                self.clues.append((variables, lacking))

    def _showing(self, symbols: str) -> list[tuple[int, int]]:
        width = len(self.rows[0])
        return [divmod(n, width) for n, symbol in enumerate(self.symbols) if symbol in symbols]

    def variables_of(self, cells: Any, name: str) -> set[int]:
        try:
            found = {self.variable[r, c] for r, c in cells if type(r) is type(c) is int}
            if isinstance(cells, list) and len(found) == len(cells):
                return found
        except (KeyError, TypeError, ValueError):
            pass
        raise Fault(f"{name} must list hidden cells as [row, column], each once")


def _check_layouts(board: _Board, path: Path) -> tuple[set[int], list[set[int]]]:
    """Return the variables shown to be undetermined, and the first layout and then its flips."""
    layouts = _object(path, "first", "flips")
    first = board.variables_of(layouts.get("first"), "the first layout")
    if any(len(first.intersection(variables)) != mines for variables, mines in board.clues):
        raise Fault("the first layout does not fit the clues")
    if board.left not in (None, len(first)):
        raise Fault("the first layout does not fit the total")
    if not isinstance(flips := layouts.get("flips"), list):
        raise Fault("layouts.json has no list of flips")
    checked = [first]
    for number, cells in enumerate(flips, start=1):
        flip = board.variables_of(cells, f"flip {number}")
        lost, gained = (
            Counter(clue for x in part for clue in board.clues_beside.get(x, ()))
            for part in (flip & first, flip - first)
        )
        if dict(lost) != dict(gained):
            raise Fault(f"flip {number} does not fit the clues")
        if board.total is not None and 2 * len(flip & first) != len(flip):
            raise Fault(f"flip {number} does not fit the total")
        checked.append(flip)
    flipped = set[int]().union(*checked[1:])
    # Swapping two cells that touch no clue turns a layout that fits into one that fits.
    far = set(board.variable.values()) - board.clues_beside.keys()
    return flipped | far if flipped & far else flipped, checked


def _equation(variables: list[int], mines: int) -> str:
    return "".join(f"+1 x{x} " for x in variables) + f"= {mines} ;"


def _show_layouts(board: _Board, layouts: list[set[int]], checker: Sequence[str]) -> None:
    """Have an outside checker confirm that each layout fits, as a solution logged in a proof."""
    every, (first, *flips) = list(board.variable.values()), layouts
    if len(every) * len(layouts) > _MAX_SHOWN_LITERALS:
        raise Fault(f"the layouts are too many to be written out for {checker[0]!r}")
    rows = board.clues + ([] if board.left is None else [(every, board.left)])
    formula = [f"* #variable= {len(every)} #constraint= {len(rows)}"]
    formula += [_equation(*row) for row in rows]
    lines = ["pseudo-Boolean proof version 3.0", f"f {2 * len(rows)};"]
    for mines in (first ^ flip for flip in (set[int](), *flips)):
        lines.append(f"sol {' '.join(f'x{x}' if x in mines else f'~x{x}' for x in every)};")
    lines += ["output NONE;", "conclusion SAT;", "end pseudo-Boolean proof;", ""]
    with tempfile.TemporaryDirectory() as folder:
        (proof := Path(folder, "layouts.pbp")).write_text("\n".join(lines), newline="\n")
        ask_outside_checker(checker, "\n".join([*formula, ""]), ".opb", proof, "SAT")


def _check_proof(board: _Board, denial: list[int], folder: Path, checker: Sequence[str]) -> None:
    """Check that no layout fits and, if there is a `denial`, makes one of its literals true."""
    found, rows = _lines(folder / "formula.opb"), list(board.clues)
    declared = f"* #variable= {len(board.variable)} #constraint= "
    if board.left is not None and found[0] != f"{declared}{len(rows) + bool(denial)}":
        rows.append((list(board.variable.values()), board.left))
    total = "no total" if board.total is None else f"total {board.total}"
    size = f"{len(board.rows[0])}x{len(board.rows)}"
    lines = [f"{declared}{len(rows) + bool(denial)}"]
    lines.append(f"* ambiguity opb 1: {size}, {total}; a true variable is a mine")
    lines += [f"* cell {row} {column} {x}" for (row, column), x in board.variable.items()]
    formula = []
    for variables, mines in rows:
        lines.append(_equation(variables, mines))
        formula += [Inequality(((x, sign) for x in variables), sign * mines) for sign in (1, -1)]
    if denial:
        lines.append("".join(f"+1 x{x} " if x > 0 else f"+1 ~x{-x} " for x in denial) + ">= 1 ;")
        formula.append(Inequality(((literal, 1) for literal in denial), 1))
    if differs := difference(found, lines):
        raise Fault(f"formula.opb {differs}")
    check_refutation(formula, _lines(folder / "proof.pbp"))
    if checker:
        ask_outside_checker(checker, "\n".join([*lines, ""]), ".opb", folder / "proof.pbp")


def _verdict(board: _Board, safe: set[int], undetermined: set[int]) -> str:
    if "X" in board.symbols:
        return "lost"
    if safe:
        return "safe-move"
    return "must-guess" if undetermined else "solved"


def _audit(folder: Path, checker: Sequence[str]) -> VerdictAudit:
    claim = _object(folder / "claim.json", "format", "version", "verdict", *_CELL_LISTS)
    if claim.get("format") != FORMAT or str(claim.get("version")) != str(VERSION):
        raise Fault(f"claim.json must have the format {FORMAT!r} and the version {VERSION}")
    board = _Board(folder / "state.txt")
    safe, mines, marks = (
        board.variables_of(({"proved_marks": []} | claim).get(key), key) for key in _CELL_LISTS
    )
    if safe & (mines | marks) or mines & board.marks or marks - board.marks:
        raise Fault("claim.json lists a cell twice, or under the wrong key")
    settled = safe | mines | marks
    undetermined: set[int] = set()
    verdict, layouts = "inconsistent", list[set[int]]()
    if claim.get("verdict") != verdict or settled:
        undetermined, layouts = _check_layouts(board, folder / "layouts.json")
        for cell, variable in board.variable.items():
            if variable in settled and variable in undetermined:
                raise Fault(f"the layouts differ on {list(cell)}, which the claim settles")
            if variable not in settled and variable not in undetermined:
                raise Fault(f"the claim leaves out {list(cell)}, which no layout flips")
        if claim.get("verdict") != (verdict := _verdict(board, safe, undetermined)):
            raise Fault(f"the verdict must be {verdict} for these cells")
    has_proof = bool(settled) or not layouts
    if has_proof:
        _check_proof(board, [x if x in safe else -x for x in sorted(settled)], folder, checker)
    elif checker and undetermined:
        _show_layouts(board, layouts, checker)
    needed = {"formula.opb": has_proof, "proof.pbp": has_proof, "layouts.json": bool(layouts)}
    for name, is_needed in needed.items():
        if not is_needed and (folder / name).exists():
            raise Fault(f"{name} has no part in this claim")
    words = readme(claim, board.symbols, board.total).split("\n")
    if differs := difference(_lines(folder / "README.md"), map(str.strip, words)):
        raise Fault(f"README.md {differs}")
    counts = len(safe), len(mines), len(undetermined), len(layouts)
    return VerdictAudit([], VERSION, verdict, *counts, has_proof, board.symbols.count("F"))


def check_verdict(folder: Path, title: str, checker: Sequence[str] = ()) -> VerdictAudit:
    """Check a certificate whose README.md has this `title`, up to its first fault."""
    version = re.fullmatch(rf"{TITLE}: .* \(format ([0-9]{{1,9}})\)", title)
    if version and int(version[1]) > VERSION:
        raise NoCertificate(f"{folder} has certificate format {version[1]}: upgrade to check it")
    try:
        return _audit(folder, checker)
    except Fault as fault:
        return VerdictAudit([str(fault)])
