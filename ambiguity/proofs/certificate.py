"""The folder that certifies a verdict. docs/certificates.md describes its files."""

import json
import os
import tempfile
from pathlib import Path

import numpy as np

from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, refuse_a_part
from ambiguity.checker import check
from ambiguity.checker.files import MAX_BYTES, NoCertificate
from ambiguity.checker.verdict_wording import FORMAT, TITLE, VERSION, readme
from ambiguity.checker.verdicts import VerdictAudit
from ambiguity.formats import grid
from ambiguity.inference.analysis import Analysis, Verdict, analyze
from ambiguity.proofs.evidence_kernel import END
from ambiguity.proofs.layouts import Witnesses
from ambiguity.proofs.partial_proof import PartialProof
from ambiguity.proofs.proof_log import literal_text
from ambiguity.proofs.refutation import prove
from ambiguity.sums.exports import Query
from ambiguity.sums.system import Sums, sums_of
from ambiguity.support.arguments import FilePath, path_of
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError, InputError, Remedy
from ambiguity.support.files import make_folder

# The README comes last, so a folder without it holds no finished certificate.
_NAMES = ("state.txt", "claim.json", "formula.opb", "proof.pbp", "layouts.json", "README.md")


def _spelt(pattern: str, numbers: Array) -> Array:
    """Put each of many numbers in a pattern. They have a short range, so each is spelt once."""
    least, most = numbers.min(initial=0), numbers.max(initial=0)
    words = np.array([pattern.format(n) for n in range(least, most + 1)], "S")
    return np.asarray(words[numbers - least])


def _joined(words: Array) -> str:
    """Join an array of bytes, which numpy pads with zeros. This is far quicker than `str.join`."""
    return words.tobytes().translate(None, b"\0").decode()


def _layouts_text(first: Mask, flips: Array) -> str:
    def listed(cells: Array) -> str:
        rows, columns = np.divmod(cells, first.shape[1])
        words = np.strings.add(_spelt("[{},", rows), _spelt("{}],", columns))
        words[cells == END] = b"],\n["
        return _joined(words)

    lists = f"\n[{listed(flips)}".removesuffix("\n[")
    text = f'{{"first": [{listed(np.flatnonzero(first))}],\n"flips": [{lists}]}}\n'
    return text.replace(",]", "]")


def _formula_text(state: State, sums: Sums, with_total: bool, denial: list[int]) -> str:
    rows = len(sums.clues) - sums.has_total
    numbers: Array = np.arange(1, sums.variables + 1).astype(f"S{len(str(sums.variables))}")
    down, right = np.divmod(sums.cells, state.width)
    places = np.strings.add(_spelt("\n* cell {} ", down), _spelt("{} ", right))
    terms = np.strings.add(np.strings.add(b"+1 x", numbers), b" ").astype("S16")
    clues = terms[sums.columns[: sums.starts[rows]]]
    clues = np.insert(clues, sums.starts[1 : rows + 1], _spelt("= {} ;\n", sums.least[:rows]))
    (title,) = Query(state, None, [], []).comments("opb 1")
    lines = [
        f"* #variable= {sums.variables} #constraint= {rows + with_total + bool(denial)}\n",
        f"* {title}{_joined(np.strings.add(places, numbers))}\n",
        _joined(clues),
    ]
    if with_total:
        lines.append(f"{_joined(terms)}= {state.mines_left} ;\n")
    if denial:
        lines += [*(f"+1 {literal_text(x)} " for x in denial), ">= 1 ;\n"]
    return "".join(lines)


def _proof_files(
    state: State, safe: Mask, mines: Mask, layout: Mask, deadline: Deadline
) -> dict[str, str]:
    sums = sums_of(state)
    goals = (mines.astype(np.int64) - safe).ravel()[sums.cells]
    denial = (-goals * np.arange(1, len(goals) + 1))[goals != 0].tolist()
    log = prove(PartialProof(state, sums, goals, layout.ravel()[sums.cells], deadline))
    rows = len(sums.clues) - sums.has_total + log.uses_total
    formula = _formula_text(state, sums, log.uses_total, denial)
    return {"formula.opb": formula, "proof.pbp": log.text(2 * rows + bool(denial))}


def certificate_files(result: Analysis, deadline: Deadline) -> dict[str, str]:
    """Return the text of each file that certifies a `result`, by its name."""
    if result.timed_out:
        raise BudgetError(
            "the timeout ran out before a verdict, so there is nothing to certify",
            remedies=[Remedy("allow more time", "timeout")],
        )
    if result.verdict is Verdict.UNKNOWN:
        refuse_a_part(result.state, "the verdict")
    state, safe = result.state.without_marks(), result.safe.mask
    # A total that was not read is no part of the claim, which then rests on the clues alone.
    shown = State(result.state.marked_cells, state.total)
    files = {"state.txt": f"{grid.write(shown).content!s}"}
    mines = layout = np.zeros_like(safe)
    if result.verdict is not Verdict.INCONSISTENT:
        mines = (state.cells == HIDDEN) & ~safe & ~result.undetermined.mask
        rest = State(np.where(safe, BLANK, np.where(mines, FLAG, state.cells)), state.total)
        witnesses = Witnesses(rest, result._findings, deadline)
        layout = witnesses.first | mines
        files["layouts.json"] = _layouts_text(layout, witnesses.flips())
    if result.verdict is Verdict.INCONSISTENT or (safe | mines).any():
        files |= _proof_files(state, safe, mines, layout, deadline)
    claim = {"format": FORMAT, "version": VERSION, "verdict": result.verdict.value}
    claim |= {"safe": [*result.safe], "certain_mines": [*result.certain_mines]}
    if marks := np.argwhere(mines & ~result.certain_mines.mask).tolist():
        claim["proved_marks"] = marks
    files["claim.json"] = json.dumps(claim) + "\n"
    files["README.md"] = readme(claim, str(shown), state.total)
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


def certify(state: State, folder: FilePath, *, timeout: float | None = None) -> Analysis:
    """Decide a state, write a certificate of the verdict to `folder`, and return the analysis.

    The folder must be new, or empty, or hold an earlier certificate of a verdict. If `timeout`
    seconds pass first, `BudgetError` is raised and nothing is written.
    """
    deadline = Deadline(timeout)
    refuse_other_files(path := path_of(folder, "the folder"))
    result = analyze(state, timeout=timeout)
    write_certificate(result, path, deadline)
    return result


def check_certificate(folder: FilePath) -> check.Audit | VerdictAudit:
    """Check the certificate of a verdict, or of a count of patterns, without any solver.

    The result says whether it `holds`, and lists its `faults`.
    """
    try:
        return check.check_certificate(path_of(folder, "the folder"))
    except NoCertificate as error:
        raise InputError(str(error)) from None
