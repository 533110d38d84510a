"""What checking a certificate showed, as JSON and as sentences."""

from collections.abc import Sequence
from typing import Any

from ambiguity.checker.check import NO_REASONS, Audit
from ambiguity.checker.files import MINIMAL, CensusClaim
from ambiguity.checker.verdicts import VerdictAudit
from ambiguity.reports.shape_lists import PLACES
from ambiguity.reports.words import counted
from ambiguity.support.errors import printable

COUNT_HEADINGS = ("what", "mines", "shapes", "with orientations")
_MAX_FAULTS_SHOWN = 20


def _unchecked(claim: CensusClaim) -> list[str]:
    """Return what the certificate's version gives no means to check."""
    if claim.version > 1:
        return []
    gaps = ["that each formula says what it is meant to, and so that the list is complete"]
    if claim.where != "plane":
        gaps.append("regions that touch fewer walls, for which version 1 has no parts")
    return gaps


def _faults(audit: Audit) -> list[str]:
    _, _, where, mines = audit.claim
    command = f"ambiguity patterns --where {where} --max-mines {mines} --certificate DIR"
    anew = f"{NO_REASONS}: write it anew with `{command}`"
    return [anew if fault == NO_REASONS else fault for fault in audit.faults]


def _checked(audit: Audit, checker: Sequence[str]) -> list[str]:
    shapes, parts = counted(audit.shapes, "shape"), counted(audit.parts, "part")
    if audit.claim.kind == MINIMAL:
        checks = [f"{shapes}: each is ambiguous, and contains no other"]
    else:
        checks = [f"{shapes}: each is an ambiguous state of one region, and is listed once"]
    accept = f"dratify and {checker[0]!r} accept" if checker else "dratify accepts"
    checks.append(f"{parts}: they cover the claim, and {accept} the proof of each")
    if audit.claim.version > 1:
        checks.append("every clause: it is a base clause, or has a reason that is true")
    return checks


def _verdict_lines(audit: VerdictAudit, checker: Sequence[str]) -> list[str]:
    if audit.faults:
        return [f"A certificate of version {audit.version}, for a verdict."]
    lines = [f"A certificate of version {audit.version}, for the verdict {audit.verdict}."]
    proof = f"the proof, which {checker[0]!r} accepts too" if checker else "the proof"
    if not audit.layouts:
        lines.append(f"  Checked {proof}: no layout fits.")
    else:
        layouts, cells = counted(audit.layouts, "layout"), counted(audit.undetermined, "cell")
        if checker and audit.undetermined and not audit.has_proof:
            layouts += f", which {checker[0]!r} accepts too"
        lines.append(f"  Checked {layouts}: each fits, which leaves {cells} undetermined.")
    if audit.layouts and audit.has_proof:
        safe, mines = counted(audit.safe, "safe cell"), counted(audit.certain_mines, "certain mine")
        lines.append(f"  Checked {proof}: {safe} and {mines}.")
    if audit.given_flags:
        lines.append(f"  Taken as given: {counted(audit.given_flags, 'typed flag')}.")
    return lines


def audit_json(audit: Audit | VerdictAudit) -> dict[str, Any]:
    if isinstance(audit, VerdictAudit):
        return {"holds": audit.holds, "kind": "verdict", "unchecked": [], **audit._asdict()}
    return {
        "holds": audit.holds,
        "faults": _faults(audit),
        "unchecked": _unchecked(audit.claim),
        "version": audit.claim.version,
        "kind": audit.claim.kind,
        "where": audit.claim.where,
        "max_mines": audit.claim.mines,
        "parts": audit.parts,
        "shapes": audit.shapes,
        "counts": [count._asdict() for count in audit.counts],
    }


def _census_lines(audit: Audit, checker: Sequence[str]) -> list[str]:
    version, kind, where, mines = audit.claim
    lines = [
        f"A certificate of version {version}, for the {kind} {PLACES[where]} with at most "
        f"{counted(mines, 'mine')}."
    ]
    if audit.faults in ([], [NO_REASONS]):
        lines += [f"  Checked {check}." for check in _checked(audit, checker)]
        lines += [f"  Not checked: {gap}." for gap in _unchecked(audit.claim)]
    return lines


def audit_lines(audit: Audit | VerdictAudit, checker: Sequence[str] = ()) -> list[str]:
    if isinstance(audit, VerdictAudit):
        lines, faults = _verdict_lines(audit, checker), audit.faults
    else:
        lines, faults = _census_lines(audit, checker), _faults(audit)
    if not faults:
        return [*lines, "The certificate holds."]
    lines += [f"  Fault: {printable(fault)}." for fault in faults[:_MAX_FAULTS_SHOWN]]
    if len(faults) > _MAX_FAULTS_SHOWN:
        lines.append("  ...")
    return [*lines, f"The certificate is REFUSED: {counted(len(faults), 'fault')}."]
