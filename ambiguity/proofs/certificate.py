"""The folder that certifies a verdict. docs/certificates.md describes its files."""

import json
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, mines_left, without_marks
from ambiguity.checker import check
from ambiguity.checker.files import MAX_BYTES, NoCertificate
from ambiguity.checker.verdict_wording import FORMAT, TITLE, VERSION, readme
from ambiguity.checker.verdicts import VerdictAudit
from ambiguity.formats import grid
from ambiguity.inference.analysis import Analysis, Verdict, analyze
from ambiguity.proofs.layouts import Witnesses
from ambiguity.proofs.partial_proof import PartialProof
from ambiguity.proofs.proof_log import literal_text
from ambiguity.proofs.refutation import prove
from ambiguity.sums.exports import Query
from ambiguity.sums.system import sums_of
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError, InputError, Remedy
from ambiguity.support.files import make_folder

# The README comes last, so a folder without it holds no finished certificate.
_NAMES = ("state.txt", "claim.json", "formula.opb", "proof.pbp", "layouts.json", "README.md")


def _cells_json(cells: Iterable[int], width: int) -> str:
    return "[" + ",".join([f"[{cell // width},{cell % width}]" for cell in cells]) + "]"


def _proof_files(
    state: State, safe: Mask, mines: Mask, layout: Mask, deadline: Deadline
) -> dict[str, str]:
    sums = sums_of(state)
    goals = (mines.astype(np.int64) - safe).ravel()[sums.cells]
    denial = (-goals * np.arange(1, len(goals) + 1))[goals != 0].tolist()
    log = prove(PartialProof(state, sums, goals, layout.ravel()[sums.cells], deadline))
    lines = [
        "".join([f"+1 x{x} " for x in row.variables])
        + f"= {mines_left(state) if row.name == 'total' else row.least} ;"
        for row in sums.rows()
        if row.name != "total" or log.uses_total
    ]
    proof = log.text(2 * len(lines) + bool(denial))
    if denial:
        lines.append("".join([f"+1 {literal_text(x)} " for x in denial]) + ">= 1 ;")
    header = f"#variable= {sums.variables} #constraint= {len(lines)}"
    comments = header, *Query(state, None, sums.cells_of(), []).comments("opb 1")
    formula = "\n".join([*(f"* {comment}" for comment in comments), *lines, ""])
    return {"formula.opb": formula, "proof.pbp": proof}


def certificate_files(result: Analysis, deadline: Deadline) -> dict[str, str]:
    """Return the text of each file that certifies a `result`, by its name."""
    if result.verdict is Verdict.UNKNOWN:
        raise BudgetError(
            "the timeout ran out before a verdict, so there is nothing to certify",
            remedies=[Remedy("allow more time", "timeout")],
        )
    state, safe, width = without_marks(result.state), result.safe.mask, result.state.width
    files = {"state.txt": f"{grid.write(result.state).content!s}"}
    mines = layout = np.zeros_like(safe)
    if result.verdict is not Verdict.INCONSISTENT:
        mines = (state.cells == HIDDEN) & ~safe & ~result.undetermined.mask
        rest = State(np.where(safe, BLANK, np.where(mines, FLAG, state.cells)), state.total)
        witnesses = Witnesses(rest, deadline)
        layout = witnesses.first | mines
        first = _cells_json(np.flatnonzero(layout).tolist(), width)
        flips = ",".join([f"\n{_cells_json(flip, width)}" for flip in witnesses.find_flips()])
        files["layouts.json"] = f'{{"first": {first},\n"flips": [{flips}]}}\n'
    if result.verdict is Verdict.INCONSISTENT or (safe | mines).any():
        files |= _proof_files(state, safe, mines, layout, deadline)
    claim = {"format": FORMAT, "version": VERSION, "verdict": result.verdict.value}
    claim |= {"safe": [*result.safe], "certain_mines": [*result.certain_mines]}
    if marks := np.argwhere(mines & ~result.certain_mines.mask).tolist():
        claim["proved_marks"] = marks
    files["claim.json"] = json.dumps(claim) + "\n"
    files["README.md"] = readme(claim, str(result.state), state.total)
    if max(map(len, files.values())) > MAX_BYTES:
        raise BudgetError(f"the certificate has a file beyond the limit of {MAX_BYTES:,} bytes")
    return {name: files[name] for name in _NAMES if name in files}


def refuse_other_files(folder: Path) -> None:
    """Refuse a folder that holds anything but the certificate of a verdict."""
    try:
        others = sorted(os.listdir(folder)) if os.path.lexists(folder) else []
        if (note := folder / "README.md").is_file():
            with note.open("rb") as file:
                if file.read(len(TITLE)) == TITLE.encode():
                    others = [n for n in others if n not in _NAMES or (folder / n).is_dir()]
    except OSError as error:
        raise InputError(f"cannot write a certificate to {folder}: {error.strerror}") from None
    if others:
        raise InputError(
            f"the folder {folder} holds {others[0]!r}, which is no file of a verdict's "
            "certificate: name a new or empty folder"
        )


def write_certificate(result: Analysis, folder: Path, deadline: Deadline) -> None:
    """Touch nothing until all is proved, and replace no file until all are written."""
    files = certificate_files(result, deadline)
    refuse_other_files(folder)
    make_folder(folder)
    try:
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as draft:
            for name, text in files.items():
                Path(draft, name).write_text(text, newline="\n")
            for name in reversed(_NAMES):
                (folder / name).unlink(missing_ok=True)
            for name in files:
                Path(draft, name).replace(folder / name)
    except OSError as error:
        raise InputError(f"cannot write a certificate to {folder}: {error.strerror}") from None


def _path_of(folder: object) -> Path:
    if not isinstance(folder, str | os.PathLike):
        raise InputError(f"the folder must be a path, not {type(folder).__name__}")
    return Path(folder)


def certify(
    state: State, folder: str | os.PathLike[str], *, timeout: float | None = None
) -> Analysis:
    """Decide a state, write a certificate of the verdict to `folder`, and return the analysis.

    The folder must be new, or empty, or hold an earlier certificate of a verdict. If `timeout`
    seconds pass first, `BudgetError` is raised and nothing is written.
    """
    deadline = Deadline(timeout)
    refuse_other_files(path := _path_of(folder))
    result = analyze(state, timeout=timeout)
    write_certificate(result, path, deadline)
    return result


def check_certificate(folder: str | os.PathLike[str]) -> check.Audit | VerdictAudit:
    """Check the certificate of a verdict, or of a count of patterns, without any solver.

    The result says whether it `holds`, and lists its `faults`.
    """
    try:
        return check.check_certificate(_path_of(folder))
    except NoCertificate as error:
        raise InputError(str(error)) from None
