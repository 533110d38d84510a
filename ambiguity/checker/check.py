"""Check any certificate. For a count: its shapes, that its parts cover the claim, and each part."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from . import files
from .conditions import COLUMNS, ROWS, PartBox, base_clauses, longest_side, no
from .files import MINIMAL, CensusClaim, Fault, ProofPart
from .grids import WALLS
from .listing import ConnectedStates, MinimalShapes, ShapeCount
from .proofs import ask_outside_checker, check_proof, dimacs_of
from .reasons import Listing, reasoned_clauses
from .verdict_wording import TITLE
from .verdicts import VerdictAudit, check_verdict
from .wording import wrong_wording

# The author chooses the version, so one that switches a check off must never hold.
NO_REASONS = "version 1 gives no reasons for its clauses, so its proofs may be about anything"

Progress = Callable[[str, int, int], None]


class Audit(NamedTuple):
    claim: CensusClaim
    faults: list[str]
    parts: int = 0
    shapes: int = 0
    counts: Sequence[ShapeCount] = ()  # Given only if there is no fault.

    @property
    def holds(self) -> bool:
        return not self.faults


def settings_to_cover(claim: CensusClaim) -> list[str]:
    """A region that keeps clear of a wall is ambiguous without it, and is in no part of the
    setting itself. So a claim about all patterns needs the settings of fewer walls too.
    Version 1 left those out.
    """
    settings = list(WALLS)
    if claim.kind == MINIMAL and claim.version > 1:
        return settings[: settings.index(claim.where) + 1]
    return [claim.where]


def _missing_parts(claim: CensusClaim, parts: Sequence[ProofPart]) -> Iterator[ProofPart]:
    for where in settings_to_cover(claim):
        longest = max(longest_side(where, claim.mines, axis) for axis in (ROWS, COLUMNS))
        boxes = [p.side for p in parts if p == ProofPart(where, claim.mines, "box", p.side)]
        if any(side >= longest for side in boxes):
            continue
        # A transpose makes an envelope at least as wide as high, but would move an edge's wall.
        for extent in ("width", "height") if where == "edge" else ("width",):
            sides = range(3 if where == "plane" else 2, longest + 1)
            needed = (ProofPart(where, claim.mines, extent, side) for side in sides)
            yield from (part for part in needed if part not in parts)


def _check_clauses(
    folder: Path, part: ProofPart, listing: Listing, clauses: list[list[int]], names: dict[int, str]
) -> None:
    box = PartBox(part)
    reasoned = reasoned_clauses(box, folder / f"{part}.reasons", listing)
    allowed = {frozenset(clause) for clause in chain(base_clauses(box), reasoned)}
    literals = {-number: no(name) for number, name in names.items()} | names
    for number, clause in enumerate(clauses, start=1):
        if frozenset(map(literals.get, clause)) not in allowed:
            raise Fault(f"clause {number} of {part}.cnf is no base clause, and has no reason")


def check_certificate(
    folder: Path, progress: Progress = lambda *_: None, checker: Sequence[str] = ()
) -> Audit | VerdictAudit:
    """Return what is wrong with a certificate. Raises `NoCertificate` if there is none.

    `checker` is the command of an outside checker, which must accept each proof as well.
    """
    title, text = files.read_readme(folder)
    if title.startswith(TITLE):
        return check_verdict(folder, title, checker)
    claim = files.read_claim(folder, title, text)
    try:
        parts, shapes = files.read_parts(text), files.read_shapes(text)
    except Fault as fault:
        return Audit(claim, [str(fault)])
    progress("shapes", 0, 1)
    listing = (MinimalShapes if claim.kind == MINIMAL else ConnectedStates)(claim, shapes)
    faults = [*listing.faults(), *wrong_wording(text, claim, parts, shapes)]
    faults += [f"the claim needs the part {part}" for part in _missing_parts(claim, parts)]
    for done, part in enumerate(parts):
        progress("parts", done, len(parts))
        try:
            clauses, names = files.read_formula(folder / f"{part}.cnf")
            if claim.version > 1:
                _check_clauses(folder, part, listing, clauses, names)
            check_proof(clauses, folder / f"{part}.drat")
            if checker:
                ask_outside_checker(checker, dimacs_of(clauses), ".cnf", folder / f"{part}.drat")
        except Fault as fault:
            faults.append(str(fault))
    if claim.version == 1:
        faults.append(NO_REASONS)
    return Audit(claim, faults, len(parts), len(shapes), () if faults else listing.counts())
