"""The verdict on a state, with its regions or its conflict."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ambiguity.board.cells import CellSet
from ambiguity.board.state import BLANK, EXPLODED, SHOWN_MINE
from ambiguity.formats.printed import ONLY_A_PART, UNREAD_TOTAL
from ambiguity.inference.analysis import Analysis, Verdict
from ambiguity.inference.regions import Region
from ambiguity.reports import clue_sums
from ambiguity.reports.words import (
    FEW_CELLS,
    MAX_REGIONS,
    attributes,
    cells_text,
    counted,
    label_of,
    more_regions,
    total_text,
)

_KEYS = (
    *("verdict", "ambiguous", "walls", "total"),
    *("safe", "certain_mines", "undetermined", "unresolved"),
)
_REGION_KEYS = (
    *("cells", "envelope", "border", "corners", "walls"),
    *("sealed", "forced", "unavoidable", "coin_flips", "name", "aliases"),
)
_EVIDENCE_KEYS = ("conflict", "conflict_uses_total", "wrong_flags", "assumed_flags")


def as_json(result: Analysis) -> dict[str, Any]:
    regions = [attributes(region, _REGION_KEYS) for region in result.regions]
    return {
        **attributes(result, _KEYS),
        "regions": regions,
        **attributes(result, _EVIDENCE_KEYS),
        "conflict_sum": clue_sums.as_json(result.conflict_sum),
    }


def _condition(result: Analysis) -> str:
    flags = cells_text(result.assumed_flags, FEW_CELLS)
    if len(result.assumed_flags) == 1:
        return f"if the flag at {flags} is right"
    return f"if the flags at {flags} are right"


def _walls_text(walls: Sequence[str]) -> str:
    *others, last = walls
    return f"the {', '.join(others)} and {last} walls" if others else f"the {last} wall"


def _in_the_plane(result: Analysis) -> str:
    if result.walls:
        return f"It relies on {_walls_text(result.walls)}, so it is not ambiguous in the plane."
    return "It relies on no wall, so it is ambiguous in the plane."


def row(result: Analysis) -> str:
    mines = counted(len(result.certain_mines), "certain mine")
    remark = ", with hindsight" if result.verdict is Verdict.LOST else ""
    safe = f"{len(result.safe)} safe"
    if result.assumed_flags:
        safe += f" ({len(result.assumption.cells)} {_condition(result)})"
    if result.verdict is Verdict.MUST_GUESS and result.walls:
        remark = f", at {_walls_text(result.walls)}"
    return f"{result.verdict}, {safe}, {mines}{remark}"


def hindsight(result: Analysis) -> str | None:
    """Return a warning if the state has mines that a game shows only once it is lost."""
    if result.verdict in (Verdict.INCONSISTENT, Verdict.SOLVED):
        return None
    warning = (
        "cells are judged with hindsight, from mines that the player could not see: "
        "`ambiguity review` says whether the loss was avoidable."
    )
    if (result.state.cells == EXPLODED).any():
        return f"The {warning}"
    if (result.state.cells == SHOWN_MINE).any():
        return f"If this game is lost, the {warning}"
    return None


def _safe_move_sentence(result: Analysis) -> str:
    resting = len(result.assumption.cells)
    if resting == len(result.safe):
        safe = counted(resting, "safe cell")
        return f"No guess is needed now {_condition(result)}: logic then gives {safe}."
    more = f", and {resting:,} more {_condition(result)}" if resting else ""
    safe = counted(len(result.safe) - resting, "safe cell")
    return f"No guess is needed now: logic gives {safe}{more}."


def sentence(result: Analysis) -> str:
    if result.verdict is Verdict.SAFE_MOVE:
        return _safe_move_sentence(result)
    if result.verdict is Verdict.UNKNOWN and not result.timed_out:
        return "No cell is safe in the part that is seen. The rest of the board may have one."
    mines = counted(len(result.certain_mines), "certain mine")
    if result.verdict is Verdict.MUST_GUESS and result.certain_mines:
        return f"No cell is safe. With {mines}, the state is ambiguous once these are flagged."
    return {
        Verdict.INCONSISTENT: "The state is inconsistent: no layout of mines fits it.",
        Verdict.LOST: "The game is lost: a mine has exploded.",
        Verdict.SOLVED: "The state is solved: no empty cell is still hidden.",
        Verdict.MUST_GUESS: "Every hidden cell is undetermined: the state is ambiguous.",
        Verdict.UNKNOWN: "The verdict is unknown: the time ran out. What was proved is listed.",
    }[result.verdict]


def conflict_lines(result: Analysis) -> Iterator[str]:
    if result.conflict is None:
        yield "The time ran out before a minimal conflict was found."
        return
    clues = {cell for cell in result.conflict if result.state.cells[cell] < BLANK}
    parts = []
    for noun, cells in (("clue", clues), ("flag", result.conflict - clues)):
        if cells:
            parts.append(f"the {noun}{'s' if len(cells) > 1 else ''} at {cells_text(cells)}")
    if result.conflict_uses_total:
        parts.append(f"the total of {result.total}")
    culprits = len(result.conflict) + result.conflict_uses_total
    verb = "all be" if culprits > 2 else "both be" if culprits == 2 else "be"
    yield f"Conflict: {' and '.join(parts)} cannot {verb} right."
    if result.conflict_sum is not None:
        opening = "Beside those flags" if result.conflict - clues else "In sum"
        yield f"{opening}, {clue_sums.clause(result.conflict_sum)}."
        yield from clue_sums.sides(result.conflict_sum)


def _prospect(result: Analysis, region: Region) -> str:
    if not region.unavoidable:
        return "forced (logic will never settle it, but a guess elsewhere might)"
    touches_a_clue = any(result.state.cells[cell] < BLANK for cell in region.envelope)
    if result.total is None and not touches_a_clue:
        # The game would end with no click here.
        return "forced (a guess here is unavoidable, unless it holds only mines)"
    return "forced (a guess here is unavoidable)"


def worst_first(regions: Iterable[Region]) -> list[Region]:
    return sorted(
        regions, key=lambda r: (not r.unavoidable, not r.forced, not r.coin_flips, not r.sealed)
    )


def region_remarks(result: Analysis, region: Region) -> str:
    remarks = counted(len(region.cells), "cell")
    remarks += ", sealed" if region.sealed else ", not sealed"
    if region.forced:
        remarks += f", {_prospect(result, region)}"
    for flip in region.coin_flips[:MAX_REGIONS]:
        remarks += f", with an unavoidable coin flip at {cells_text(flip, FEW_CELLS)}"
    if label := label_of(region):
        remarks += f"; this is {label}"
    return remarks


def _region_lines(result: Analysis) -> Iterator[str]:
    regions = worst_first(result.regions)
    for number, region in enumerate(regions[:MAX_REGIONS], start=1):
        remarks = region_remarks(result, region)
        yield f"Region {number}: {remarks}: {cells_text(region.cells, FEW_CELLS)}"
        yield (
            f"  envelope of {counted(len(region.envelope), 'cell')}, {len(region.border):,} on "
            f"its border; corners {cells_text(region.corners, FEW_CELLS)}"
            + (f"; touches {_walls_text(region.walls)}" if region.walls else "")
        )
    yield from more_regions(len(regions))


def lines(result: Analysis) -> Iterator[str]:
    yield f"{result.verdict}: {sentence(result)}"
    if result.verdict is Verdict.MUST_GUESS:
        yield _in_the_plane(result)
    if warning := hindsight(result):
        yield warning
    if result.state.is_part:
        yield f"{ONLY_A_PART}."
    yield f"{UNREAD_TOTAL}." if result.state.total_unread else total_text(result.total)
    if result.verdict is Verdict.INCONSISTENT:
        yield from conflict_lines(result)
    kinds = {
        "Safe": CellSet(result.safe.mask & ~result.assumption.cells.mask),
        f"Safe {_condition(result)}": result.assumption.cells,
        "Certain mines": result.certain_mines,
        "Unresolved": result.unresolved,
        "Wrong flags, on cells that the clues prove safe": result.wrong_flags,
    }
    yield from (f"{kind}: {cells_text(cells)}" for kind, cells in kinds.items() if cells)
    yield from _region_lines(result)
