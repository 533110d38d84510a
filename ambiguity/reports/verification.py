"""The verification of Proposition 3, as JSON and as sentences."""

from collections.abc import Iterator
from typing import Any

from ambiguity.census.verification import MINES, PROVEN_BOX, Verification, check_lemmas
from ambiguity.reports.shape_lists import side_by_side
from ambiguity.reports.words import cells_text, counted
from ambiguity.shapes.patterns import FLAGGED, KEY, PAPER_PATTERNS, picture_of
from ambiguity.shapes.shape import Shape

_LEMMAS = {
    6: "each clue of the envelope needs a mine and touches two hidden cells",
    7: "no border cell is hidden, and each corner is a flag",
    8: "there are at most five flags",
    9: "the envelope is a rectangle",
}
_OUTCOMES = {True: "holds", False: "FAILS", None: "does not apply"}


def _paper_name(shape: Shape) -> str:
    names = {frozenset(mines): name for name, mines in PAPER_PATTERNS.items()}
    return names.get(shape.mines, shape.name)


def verification_json(result: Verification) -> dict[str, Any]:
    patterns = [
        {
            "name": _paper_name(shape),
            "mines": shape.mines,
            "core": shape.core,
            "envelope": shape.envelope,
            "lemmas": check_lemmas(shape),
        }
        for shape in result.found
    ]
    return {
        "holds": result.holds,
        "patterns": patterns,
        "box": result.box,
        "methods_agree": result.methods_agree,
        "layouts_tried": result.layouts_tried,
        "solvable_with": result.solving_mines,
    }


def _pattern_lines(found: list[Shape]) -> Iterator[str]:
    pictures = {_paper_name(shape): shape.picture for shape in found}
    pictures["S_min"] = str(found[0].state)
    pictures["its envelope"] = picture_of(found[0].envelope, set()).replace(FLAGGED, "E")
    yield from side_by_side(pictures)
    yield f"  {KEY}, H hidden"
    yield ""
    for lemma, claim in _LEMMAS.items():
        on_each = (f"{_OUTCOMES[check_lemmas(s)[lemma]]} for {_paper_name(s)}" for s in found)
        yield f"Lemma {lemma} ({claim}): {', '.join(on_each)}"


def _solvable_lines(result: Verification) -> Iterator[str]:
    first = result.found[0]
    yield f"Proposition 5: one more mine makes {_paper_name(first)} solvable."
    yield from side_by_side(
        {
            f"with {cells_text([cell])}": picture_of({*first.mines, cell}, set())
            for cell in result.solving_mines
        }
    )


def _ring_lines(ring: Shape) -> Iterator[str]:
    flags = counted(ring.flag_count, "flag")
    yield f"With more than six mines Lemma 8 is false: this ambiguous state has {flags}."
    witness = picture_of(ring.witnesses[1], ring.core)
    yield from side_by_side({"state": str(ring.state), "witness": witness})
    yield "  " + "; ".join(f"Lemma {n} {_OUTCOMES[held]}" for n, held in check_lemmas(ring).items())


def verification_lines(result: Verification) -> list[str]:
    agree = "agree" if result.methods_agree else "DISAGREE"
    lines = [
        f"At most {MINES} mines, in a box of side {result.box} (a side of {PROVEN_BOX} is enough):",
        f"  the SAT search finds {counted(len(result.by_sat), 'ambiguous pattern')};",
        f"  playing all {result.layouts_tried:,} layouts, up to translation, finds "
        f"{len(result.by_exhaustion)}. The two methods {agree}.",
        "",
    ]
    if result.found:
        lines += [*_pattern_lines(result.found), ""]
        lines += [*_solvable_lines(result), ""]
        lines += _ring_lines(result.ring)
    claim = "P1 and P2 are the only ambiguous patterns with six mines or fewer"
    verdict = f"Proposition 3 holds: {claim}." if result.holds else "The verification FAILED."
    return [*lines, "", verdict]
