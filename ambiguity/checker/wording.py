"""Confirm that a certificate's README.md says what is checked, and nothing else.

A reader takes the claim from its sentences, and the meaning of the pictures from its key. So
every line must be the one that its version prescribes.
"""

from collections.abc import Iterator, Sequence

from .files import CONNECTED, MINIMAL, CensusClaim, ListedShape, ProofPart, difference

_TITLE = "# Certificate: {where}, at most {mines} mines (certificate format {version})\n\n"
_CONTAINS_ONE = """\
Claim: in the {where} setting, every ambiguous pattern of at most {mines} mines contains one of
the {count} shapes listed at the end, in some orientation and position that its walls allow.
"""
_CLAIMS = {
    MINIMAL: _CONTAINS_ONE + "Each of them is ambiguous, and contains no other.\n",
    CONNECTED: """\
Claim: in the {where} setting, the connected ambiguous states of at most {mines} mines are
the {count} shapes listed at the end, in the orientations and positions that its walls allow.
Each is drawn with a layout of the fewest mines.
""",
}
_REST = """\
## How to check it

Run `ambiguity verify --check` on this folder. The checker reads the title, the kind, the parts
and the shapes from this file.

Each part has a formula, NAME.cnf, whose comments name its variables. NAME.reasons says why the
search added each of its clauses, and NAME.drat is a proof that it has no model, which any DRAT
checker can confirm, such as `drat-trim NAME.cnf NAME.drat`.

{parts}

## What is still trusted

1. The proofs in docs/theory.md: that the sides are bounded, and that each condition is necessary.
2. The checker, ambiguity/checker/, which shares no code with the search.
3. The DRAT checker.

## The shapes

F flag, * hidden mine, ? hidden empty cell, . open.

{shapes}
"""


def _lines(text: str) -> list[str]:
    return [line.strip(" \t") for line in text.split("\n") if line.strip(" \t")]


def census_readme(
    claim: CensusClaim, parts: Sequence[object], shapes: Sequence[ListedShape]
) -> str:
    body = f"Kind: {claim.kind}\n\n{_CLAIMS[claim.kind]}\n{_REST}"
    return (_TITLE + (_CONTAINS_ONE if claim.version == 1 else body)).format(
        **claim._asdict(),
        count=len(shapes),
        parts="\n".join(f"- {part}" for part in parts),
        shapes="\n".join(f"    {shape.name} {'/'.join(shape.rows)}" for shape in shapes),
    )


def wrong_wording(
    text: str, claim: CensusClaim, parts: Sequence[ProofPart], shapes: Sequence[ListedShape]
) -> Iterator[str]:
    """Yield a fault for the first line of `text` that differs from the prescribed one."""
    found, expected = _lines(text), _lines(census_readme(claim, parts, shapes))
    if claim.version == 1:  # It never holds, so only its claim is compared.
        found = found[: len(expected)]
    if differs := difference(found, expected):
        yield f"the claim is not about what is checked: README.md {differs}"
