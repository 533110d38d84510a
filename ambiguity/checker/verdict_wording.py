"""The README.md of a verdict's certificate. A change to these words makes a new version."""

from collections.abc import Mapping
from typing import Any

FORMAT, VERSION = "ambiguity-verdict", 1
TITLE = "# Certificate of a verdict"

_README = """\
{title}: {verdict} (format {version})

A layout is a choice of mines among the hidden cells of state.txt. It fits if each clue counts the
mines beside it{total}.

Claim: {claim}

The claim takes these mines as given, and does not prove them: {flags} (F), and
{shown} (* and X). A player's marks (P) count as hidden cells.

## How to check it

Run `ambiguity verify --check` on this folder.

If there is a proof, `veripb formula.opb proof.pbp` checks it too, and must print
`s VERIFIED UNSATISFIABLE`. The formula has clues, perhaps the total, and last, unless the state is
inconsistent, the negated claim: some safe cell is mined or some certain mine is empty.

If a layout fits, layouts.json has one, `first`. Each list of `flips`, flipped in it, gives another.
Cells are [row, column], from 0. Of the cells that touch no clue, one stands for all.

## What is still trusted

1. That state.txt shows the board that you mean, and that its given mines and total are right.
2. The checker, ambiguity/checker/, which shares no code with the solver. VeriPB confirms the proof,
   but not that the formula is this state's, nor the layouts.
"""
_SETTLED = """\
some layout fits, and claim.json lists the cells on which all such layouts agree:
{safe} and {mines}{proved}. Every other hidden cell is mined in one
layout that fits, and empty in another."""


def _some(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def readme(claim: Mapping[str, Any], symbols: str, total: int | None) -> str:
    """Return the text for a claim about a state that shows these `symbols`."""
    proved = len(claim.get("proved_marks", ()))
    settled = _SETTLED.format(
        safe=_some(len(claim["safe"]), "safe cell"),
        mines=_some(len(claim["certain_mines"]), "certain mine"),
        proved=f", and {_some(proved, 'proved mark')}" if proved else "",
    )
    return _README.format(
        title=TITLE,
        verdict=claim["verdict"],
        version=VERSION,
        total=". There is no total" if total is None else f", and the board has {total} in all",
        claim="no layout fits." if claim["verdict"] == "inconsistent" else settled,
        flags=_some(symbols.count("F"), "typed flag"),
        shown=_some(symbols.count("*") + symbols.count("X"), "shown or exploded mine"),
    )
