"""Confirm Proposition 3 by two independent searches."""

from dataclasses import dataclass
from pathlib import Path

from ambiguity.board.cells import Cell
from ambiguity.board.envelopes import border_of, corners_of
from ambiguity.census.certificate import certify_minimal, prepare_folder
from ambiguity.census.exhaustive import exhaustive_pass
from ambiguity.census.mine_limit import longest_side
from ambiguity.census.minimal_part import minimal_shapes
from ambiguity.census.parts import Part
from ambiguity.runner.running import Runner
from ambiguity.shapes.cores import clues_on, core, solvable_with
from ambiguity.shapes.patterns import (
    PAPER_PATTERNS,
    RING_OF_EIGHT,
    Pattern,
    orientations,
    picture_of,
)
from ambiguity.shapes.shape import Shape, shape_of
from ambiguity.support.errors import InputError

MINES = 6
PROVEN_BOX = longest_side("plane", MINES)
MAX_BOX = 12


def check_lemmas(shape: Shape) -> dict[int, bool | None]:
    """Say whether the paper's Lemmas 6 to 9 hold, or None where their hypotheses do not."""
    mines, hidden, envelope = shape.mines, shape.core, shape.envelope
    flags = mines - hidden
    rows, columns = ({cell[axis] for cell in envelope} for axis in (0, 1))
    in_plane = shape.where == "plane"
    small = in_plane and len(mines) <= 6
    size = (max(rows) + 1, max(columns) + 1)
    lemma_7 = in_plane and not border_of(envelope, size) & hidden
    lemma_7 = lemma_7 and corners_of(envelope, size) <= flags
    area = (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)
    return {
        6: all(c.mines > 0 and len(c.cells) >= 2 for c in clues_on(hidden, mines, shape.where)),
        7: lemma_7 if in_plane else None,
        8: len(flags) <= 5 if small else None,
        9: len(envelope) == area if small else None,
    }


@dataclass(frozen=True)
class Verification:
    box: int
    by_sat: list[Pattern]
    by_exhaustion: list[Pattern]
    layouts_tried: int
    found: list[Shape]  # Each pattern of the SAT search, in its own orientation.
    ring: Shape
    solving_mines: list[Cell]  # Where one more mine makes the first pattern solvable.

    @property
    def methods_agree(self) -> bool:
        return self.by_sat == self.by_exhaustion

    @property
    def holds(self) -> bool:
        lemmas = [check_lemmas(shape) for shape in (*self.found, self.ring)]
        return (
            self.methods_agree
            and self.by_sat == sorted(PAPER_PATTERNS.values())
            and all(False not in checks.values() for checks in lemmas)
            and bool(self.solving_mines and self.ring.core)
        )


def verify(box: int = PROVEN_BOX, certificate: Path | None = None) -> Verification:
    """Search a square box for every ambiguous pattern of at most six mines, in two ways."""
    if not PROVEN_BOX <= box <= MAX_BOX:
        raise InputError(
            f"the box must be from {PROVEN_BOX} (a smaller one proves nothing) to {MAX_BOX}"
        )
    if certificate is not None:
        prepare_folder(certificate)
    part = Part("plane", MINES, box, None)
    pictures, _ = minimal_shapes(part, known=())
    shapes = [Shape("plane", picture) for picture in pictures]
    by_sat = sorted(pattern for s in shapes for pattern in orientations(s.mines, "plane"))
    if certificate is not None:
        with Runner({}) as runner:
            certify_minimal(certificate, [part], shapes, runner, resume=False)
    tried, by_exhaustion = exhaustive_pass(box, MINES)
    found = [Shape("plane", picture_of(set(pattern), core(pattern))) for pattern in by_sat]
    solving = solvable_with(found[0].mines, "plane") if found else []
    ring = shape_of(RING_OF_EIGHT, "plane")
    return Verification(box, by_sat, by_exhaustion, tried, found, ring, solving)
