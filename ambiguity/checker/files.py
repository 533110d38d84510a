"""Read a certificate's files, and refuse whatever is not plainly in order."""

import re
import stat
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from .grids import WALLS, Cell, PlainPosition

MINIMAL, CONNECTED = "minimal patterns", "connected states"
VERSIONS = (1, 2)
MAX_BYTES = 1 << 30  # Of one file.

_SETTING = "(plane|edge|corner)"
_TITLE = rf"# Certificate: {_SETTING}, at most ([1-9]\d?) mines \(certificate format (\d{{1,9}})\)"
_PART = rf"{_SETTING}-([1-9]\d?)-(width|height|box)-([2-9]|[1-9]\d)"
_SHAPE = rf"({_SETTING}-[-\w]+) ([F*?./]+)"


class NoCertificate(Exception):
    """The folder holds nothing that this checker can take for a certificate."""


class Fault(Exception):
    """The certificate does not prove its claim."""


class ProofPart(NamedTuple):
    """The envelopes whose `extent`, width or height, is exactly `side`, and no less than the
    other. A height is more than the width. A box holds all whose sides are at most `side`.
    """

    where: str
    mines: int
    extent: str
    side: int

    def __str__(self) -> str:
        return "-".join(map(str, self))


class ListedShape(NamedTuple):
    name: str
    where: str
    rows: list[str]

    def position(self) -> PlainPosition:
        def showing(symbols: str) -> frozenset[Cell]:
            cells = ((r, c) for r, row in enumerate(self.rows) for c in range(len(row)))
            return frozenset((r, c) for r, c in cells if self.rows[r][c] in symbols)

        return PlainPosition(showing("F*"), showing("?*"), WALLS[self.where])


class CensusClaim(NamedTuple):
    version: int
    kind: str
    where: str
    mines: int


def text_of(path: Path) -> str:
    try:
        if not stat.S_ISREG((status := path.stat()).st_mode):
            raise Fault(f"{path.name} is not a plain file")
        if status.st_size > MAX_BYTES:
            raise Fault(f"{path.name} is beyond the limit of {MAX_BYTES:,} bytes")
        return path.read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise Fault(f"cannot read {path.name}: {error.strerror}") from None


def difference(found: Iterable[str], expected: Iterable[str]) -> str | None:
    """Describe the first line that is not the expected one. Empty lines do not count."""
    for line, right in zip_longest(filter(None, found), filter(None, expected)):
        if line != right:
            says = "ends" if line is None else f"says {line[:120]!r}"
            should = "end" if right is None else f"say {right[:120]!r}"
            return f"{says} where it must {should}"
    return None


def read_readme(folder: Path) -> tuple[str, str]:
    """Return the title, and the text that it heads."""
    try:
        text = text_of(folder / "README.md")
    except Fault as fault:
        raise NoCertificate(f"{folder} holds no finished certificate: {fault}") from None
    return text.lstrip().partition("\n")[0].rstrip(), text


def read_claim(folder: Path, heading: str, text: str) -> CensusClaim:
    title = re.fullmatch(_TITLE, heading)
    if title is None:
        raise NoCertificate(f"the README.md in {folder} does not start with a certificate's title")
    where, mines, version = title[1], int(title[2]), int(title[3])
    if version not in VERSIONS:
        raise NoCertificate(f"{folder} has certificate format {version}: upgrade to check it")
    kind = CONNECTED if version > 1 and f"\nKind: {CONNECTED}" in text else MINIMAL
    return CensusClaim(version, kind, where, mines)


def read_parts(text: str) -> list[ProofPart]:
    parts = []
    for line in re.findall(r"^- (.*)", text, re.MULTILINE):
        if not (part := re.fullmatch(_PART, line.rstrip())):
            raise Fault(f"{line[:120]!r} is not the name of a part")
        parts.append(ProofPart(part[1], int(part[2]), part[3], int(part[4])))
    return parts


def read_shapes(text: str) -> list[ListedShape]:
    shapes = []
    for line in re.findall(r"^    (\S.*)", text, re.MULTILINE):
        if not (shape := re.fullmatch(_SHAPE, line.rstrip())):
            raise Fault(f"{line[:120]!r} is not a name and a picture")
        shapes.append(ListedShape(shape[1], shape[2], shape[3].split("/")))
    return shapes


def read_formula(path: Path) -> tuple[list[list[int]], dict[int, str]]:
    """Return the clauses of a DIMACS file, one to a line, and the names of its variables."""
    clauses, names, headers = [], {}, []
    for number, line in enumerate(text_of(path).splitlines(), start=1):
        if named := re.fullmatch(r"c variable (\d{1,7}) ([a-z].*)", line):
            names[int(named[1])] = named[2]
        elif header := re.fullmatch(r"p cnf \d+ (\d{1,9})", line):
            headers.append(int(header[1]))
        elif re.fullmatch(r"(-?[1-9]\d{0,6} )*0", line):
            clauses.append([int(literal) for literal in line.split()[:-1]])
        elif not line.startswith("c"):
            raise Fault(f"line {number} of {path.name} is no clause")
    if headers != [len(clauses)]:
        raise Fault(f"{path.name} does not have the number of clauses that it declares")
    return clauses, names
