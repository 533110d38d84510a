"""Read a DIMACS formula.

PySAT's reader takes each line for a clause and does not hold a file to its header, so it would
silently misread a clause that spans lines, or a file that was cut short.
"""

import re
from itertools import islice, pairwise

import numpy as np

from ambiguity.sums.encodings import Formula
from ambiguity.support.errors import InputError

MAX_BYTES = 16 << 20
_LIMITS = {"lines": 1_000_000, "variables": 1_000_000, "clauses": 500_000, "literals": 1_000_000}

_COMMENT = re.compile(r"^[ \t]*c.*", re.M)
_END = re.compile(r"\n[ \t]*%[ \t]*$", re.M)  # SATLIB's files end with this and a stray 0.
_HEADER = re.compile(r"\s*p[ \t]+cnf[ \t]+(\d{1,18})[ \t]+(\d{1,18})[ \t]*$", re.ASCII | re.M)
_LITERALS = re.compile(r"\s*+(?:[-+]?+\d{1,18}+(?:\s++|\Z))*+", re.ASCII)
_WORD = re.compile(r"\S+", re.ASCII)


def _check_count(count: int, what: str) -> None:
    if count > (limit := _LIMITS[what]):
        raise InputError(f"the formula's {count:,} {what} are beyond the limit of {limit:,}")


def _without_comments(text: str) -> str:
    """Keep every line break, so that lines keep their numbers."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
    _check_count(text.count("\n"), "lines")
    return _END.split(_COMMENT.sub("", text), maxsplit=1)[0]


def _fault(text: str, word: re.Match[str], complaint: str) -> InputError:
    line = text.count("\n", 0, word.start()) + 1
    return InputError(f"line {line}: {complaint.format(word[0][:40])}")


def parse_dimacs(text: str) -> Formula:
    """Return the formula in `text`. The last clause may lack its 0.

    >>> parse_dimacs("p cnf 3 2\\n1 -2\\n3 0 0").clauses
    [[1, -2, 3], []]
    """
    text = _without_comments(text)
    if not (header := _HEADER.match(text)):
        first = text.lstrip()[:40].partition("\n")[0]
        raise InputError(f"a formula starts with 'p cnf VARIABLES CLAUSES', not {first!r}")
    formula, declared = Formula(int(header[1])), int(header[2])
    _check_count(formula.variables, "variables")
    _check_count(declared, "clauses")
    body = _LITERALS.match(text, header.end())
    assert body is not None
    if word := _WORD.search(text, body.end()):
        raise _fault(text, word, "{!r} is no literal")

    numbers = np.fromstring(body[0].strip(), np.int64, sep=" ")
    _check_count(literals := int(np.count_nonzero(numbers)), "literals")
    ends_with_zero = not numbers[-1:].any()
    if (found := len(numbers) - literals + (not ends_with_zero)) != declared:
        raise InputError(f"the header's count of clauses is {declared}, but {found} follow")
    if len(beyond := np.flatnonzero(abs(numbers) > formula.variables)):
        word = next(islice(_WORD.finditer(text, header.end()), int(beyond[0]), None))
        raise _fault(text, word, f"{{}} is beyond the header's {formula.variables} variables")

    ends = [-1, *np.flatnonzero(numbers == 0).tolist(), len(numbers)][: declared + 1]
    listed = numbers.tolist()
    formula.clauses = [listed[before + 1 : end] for before, end in pairwise(ends)]
    return formula
