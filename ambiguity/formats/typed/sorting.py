"""Sort the lines of a text into rows, rules, comments and captions.

Whatever could be a row, even one with a typo in it, is kept as a row. So a doubtful line makes a
later step refuse the text, and is never lost.
"""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice, pairwise

from ambiguity.board.state import check_size
from ambiguity.formats.choices import EMPTY, FRAME, Choices
from ambiguity.formats.text import DELIMITER, KEYCAP, Line, empty_fields, is_comment
from ambiguity.formats.typed.captions import states_total
from ambiguity.formats.typed.labels import follows, heads_columns
from ambiguity.formats.typed.rows import BARS, Row, row_of
from ambiguity.formats.typed.symbols import alphabet_of, meanings_left

_FEW_SYMBOLS = 2  # A line with more kinds of unknown character may be prose.
_LONGEST_CAPTION = 2000
_OPENING = 8
_REMARK = re.compile(r"[ \t](?:#|//)")
_DRAWING = re.compile(r"[-+=:|_ \t\u2500-\u257f]+")
_DATE = re.compile(r"\d\d?/\d\d?(?:/\d+)?|\d{4}-\d\d-\d\d")
_CODE = re.compile(r"-\d+|\d\d|\d+\.\d+")  # One cell, and not a row of them.
_WORD = re.compile(r"[^\W\d_]+[?!.]*")
_SIZE = re.compile(r"\d+x\d+|(?<=[a-z]{3} )\d+$")  # Or the number in a title such as Game 123.
_UNWRAPPED = str.maketrans("[]\"'", "    ", KEYCAP)
# A word that can be pronounced: it has a vowel, or is in another script.
_SPOKEN = re.compile(r"[^\W\d_]*[aeiouAEIO\u00c0-\u024f\u0370-\u1fff\u3040-\ud7af][^\W\d_]*[?!.:]*")


@dataclass
class Sorted:
    rows: list[Row] = field(default_factory=list)  # Labels and size lines are still among them.
    rules: list[Row] = field(default_factory=list)
    comments: list[Line] = field(default_factory=list)
    captions: list[Line] = field(default_factory=list)
    empty_rows: list[Line] = field(default_factory=list)  # Lines that hold only separators.
    doubtful_rule: Line | None = None  # A row that may be Markdown's rule.


def is_all_cells(line: Line, alphabet: Set[str]) -> bool:
    return Row(line, [line.text]).foreign(alphabet) <= set(BARS)


def split_remark(line: Line, alphabet: Set[str]) -> tuple[Line, list[Line]]:
    """Return a line without the comment at its end, and that comment."""
    if ("#" in line.text or "//" in line.text) and not is_comment(line):
        remark = _REMARK.search(line.text)
        tail = Line(line.number, line.text[remark.start() :] if remark else "")
        if remark and is_comment(tail) and not is_all_cells(tail, alphabet):
            return Line(line.number, line.text[: remark.start()]), [tail]
    return line, []


def _rows_on(line: Line, alphabet: Set[str], choices: Choices, is_alone: bool) -> Iterator[Row]:
    """Yield the rows of a line: one, or several with slashes or spaces between."""
    row, texts = row_of(line, alphabet), None
    if choices.dialect == "minesweepr":
        texts = line.text.split()
    elif "/" in line.text and "/" not in alphabet and not line.bare.startswith(("//", "# ")):
        is_other = _DATE.fullmatch(line.bare) or len(row.numbers) == 3
        if (is_alone and Row(line, [line.text]).is_mostly(alphabet)) or (
            row.foreign(alphabet) == {"/"} and not is_other
        ):
            texts = line.text.split("/")
    if texts is None:
        yield row
    else:
        yield from (row_of(Line(line.number, text), alphabet) for text in texts if text)


def _runs_as_rows(row: Row, alphabet: Set[str]) -> list[Row]:
    """Return the rows of a text whose only row is such as `1H1 111 000`."""
    runs = row.fields
    if len(set(map(len, runs))) > 1 or all(_CODE.fullmatch(r) or r in alphabet for r in runs):
        return [row]
    return [Row(row.line, [run]) for run in runs] if len(runs[0]) > 1 else [row]


class _Grid:
    """The widths and symbols of the undoubted rows, by which the doubtful lines are judged."""

    def __init__(self, rows: Sequence[Row], choices: Choices) -> None:
        self.choices, self.alphabet = choices, alphabet_of(choices)
        plain = (r for r in rows if not (is_comment(r.line) or _DRAWING.fullmatch(r.line.text)))
        cells = [row for row in plain if row.framed or row.is_mostly(self.alphabet)]
        self.shapes = {row.shape for row in cells}
        # Lines of cells that start with # and match each other are a grid too.
        hashed = (row for row in rows if is_comment(row.line) and row.symbols <= self.alphabet)
        for above, row in pairwise(hashed):
            is_next = row.line.number == above.line.number + 1
            if is_next and row.shape == above.shape and len(row.cells) > 1:
                self.shapes.add(row.shape)
        self.width = max((len(row.cells) for row in cells if row.framed), default=1)
        self.present = set[str]().union(*(row.symbols for row in cells))

    def _has_cell(self, symbol: str) -> bool:
        return symbol in self.present or symbol in self.choices.named

    def _fits(self, row: Row, *, roughly: bool) -> bool:
        """Return whether a line is as wide as a row, or `roughly` so, as one with a typo is."""
        width, is_packed = row.shape
        widths = (width - 1, width, width + 1) if roughly else (width,)
        return not self.shapes or any((cells, is_packed) in self.shapes for cells in widths)

    def is_comment(self, row: Row) -> bool:
        """A line that starts with # is a row if it holds only cells, typed as other rows are."""
        if not is_comment(row.line) or (heads_columns(row) and row.shape in self.shapes):
            return False
        if not is_all_cells(row.line, self.alphabet) or not row.symbols <= self.alphabet:
            return True
        if self._has_cell("#") and self.shapes:
            return all(row.is_packed != is_packed for _, is_packed in self.shapes)
        return not self._has_cell("#") and (row.cells == "#" or not self._fits(row, roughly=False))

    def is_rule(self, row: Row) -> bool:
        """Dashes are cells too, so they draw a rule only where they cannot be a row."""
        symbols = row.symbols
        symbol = min(symbols) if len(symbols) == 1 else None
        if symbol is not None and self.choices.symbols.get(symbol) == FRAME:
            return symbol == EMPTY or symbol not in self.present
        if not _DRAWING.fullmatch(row.line.text) or symbols <= {EMPTY, " "}:
            return False
        if not symbols - {EMPTY} <= self.alphabet:
            return True
        if symbol is None or not self.shapes:
            return False
        if self._has_cell(symbol):
            return not self._fits(row, roughly=True)
        meanings = meanings_left(self.present, self.choices)
        return not (meanings and self._fits(row, roughly="hidden" in meanings))

    def is_underline(self, heading: Row, row: Row) -> bool | None:
        """Return whether `row` is Markdown's rule with one dash in each field, or None in doubt."""
        if not 1 < len(row.fields) < row.line.text.count("|") or row.symbols != {"-"}:
            return False
        spaced_otherwise = ("| " in heading.line.text) != ("| " in row.line.text)
        is_frame = self.choices.symbols.get("-") == FRAME
        if spaced_otherwise or is_frame or not heading.symbols <= self.alphabet:
            return True
        if "-" in self.choices.named:
            return False
        return None if meanings_left(self.present - {"-"}, self.choices) else True


def _holds_a_row(row: Row, other: Row, alphabet: Set[str]) -> bool:
    """Return whether a line has a whole row among its words, as in `01HH <- here`."""
    text = _SIZE.sub("\0", row.line.text.translate(_UNWRAPPED))
    text = _WORD.sub(lambda word: word[0] if set(word[0]) <= alphabet else "\0", text)
    kept = alphabet | set(" \t,;/" + BARS)
    pieces = "".join(character if character in kept else "\0" for character in text).split("\0")
    runs = [*pieces, *(run for piece in pieces for run in piece.split())]
    if len(other.cells) <= 2:  # Any sentence may hold two cells, but few start with them.
        runs = runs[:1] if len(other.cells) == 2 and runs[0].endswith(" ") else []
    return other.shape in (row_of(Line(0, run), alphabet).shape for run in runs if "/" not in run)


def _is_words(row: Row, alphabet: Set[str]) -> bool:
    return len(row.foreign(alphabet)) > _FEW_SYMBOLS and not row.is_mostly(alphabet)


def _resembles(row: Row, other: Row, alphabet: Set[str]) -> bool:
    """Return whether a line could belong to the grid that has the row `other`."""
    if (DELIMITER.search(row.line.bare) or row.framed) and " " not in "".join(row.fields):
        ends = (empty_fields(r.line)[0] + len(r.fields) for r in (row, other))
        if len(set(ends)) == 1 or len(row.fields) == len(other.fields):
            return True
    if len(row.fields) == len(other.fields) > 1:
        is_next = follows(other.fields[0], row.fields[0]) or follows(row.fields[0], other.fields[0])
        if is_next and not _is_words(row.with_fields(row.fields[1:]), alphabet):
            return True
        if all(len(cell) == 1 for cell in row.cells) and "=" not in row.cells:
            return True
    elif row.shape == other.shape and not (
        _is_words(row, alphabet) and _SPOKEN.fullmatch(row.line.bare)
    ):
        return True
    if abs(len(row.cells) - len(other.cells)) <= 1 and row.is_mostly(alphabet):
        return True
    return not other.foreign(alphabet) and _holds_a_row(row, other, alphabet)


def _is_caption(row: Row, neighbours: Sequence[Row], alphabet: Set[str]) -> bool:
    is_cells = row.symbols <= alphabet
    if (is_cells and any(row.shape == other.shape for other in neighbours)) or row.numbers:
        return False
    hides_a_size = is_cells and "x" in row.cells  # As the row Fx2x2x1 does.
    if (states_total(row.line) and not hides_a_size) or _DATE.fullmatch(row.line.bare):
        return True
    if _is_words(row, alphabet) and all(_is_words(other, alphabet) for other in neighbours):
        return not heads_columns(row)  # Prose next to more prose is no grid.
    if not neighbours or not row.foreign(alphabet | {"9"}) or heads_columns(row):
        return False
    if _is_words(row, alphabet):
        neighbours = [other for other in neighbours if not _is_words(other, alphabet)]
    is_long = len(row.line.text) > _LONGEST_CAPTION
    return not (is_long or any(_resembles(row, other, alphabet) for other in neighbours))


def first_rows(lines: Sequence[Line]) -> list[Row]:
    """Return the first few rows of a text, by which a format with a header is known."""
    opening = islice((line for line in lines if line.bare and not is_comment(line)), _OPENING)
    starts = [Line(line.number, line.text[:_LONGEST_CAPTION]) for line in opening]
    return sort_lines(starts, Choices()).rows


def sort_lines(lines: Sequence[Line], choices: Choices) -> Sorted:
    found, alphabet = Sorted(), alphabet_of(choices)
    if lines:  # Refuse too large a grid at once, judged by one row alone.
        middle = lines[len(lines) // 2]
        alike = sum(len(line.text) == len(middle.text) for line in lines)
        check_size(max(len(row_of(middle, alphabet).cells), 1), alike)
    rows: list[Row] = []
    for line in lines:
        has_fields = DELIMITER.search(line.text) is not None
        if line.bare or " " in alphabet or (has_fields and EMPTY in alphabet):
            line, remarks = split_remark(line, alphabet)
            rows += _rows_on(line, alphabet, choices, len(lines) == 1)
            found.comments += remarks
        elif has_fields:
            found.empty_rows.append(line)
    grid, kept = _Grid(rows, choices), list[Row]()
    framed = [row for row in rows if row.framed][:2]
    underline = None
    drawn = {row.line.number for row in rows if _DRAWING.fullmatch(row.line.text)}
    if len(framed) == 2 and framed[0].line.number - 1 not in drawn:  # Markdown has no rule on top.
        is_underline = grid.is_underline(*framed)
        underline = framed[1] if is_underline else None
        found.doubtful_rule = framed[1].line if is_underline is None else None
    for row in rows:
        if grid.is_comment(row):
            found.comments.append(row.line)
        elif row is underline or not row.fields or grid.is_rule(row):
            found.rules.append(row)
        elif row.framed and set(row.fields) == {EMPTY} and len(row.fields) == 1:
            kept.append(row.with_fields([EMPTY] * grid.width))  # A row of empty cells in a frame.
        else:
            kept.append(row)
    for at, row in enumerate(kept):
        if _is_caption(row, kept[max(at - 1, 0) : at] + kept[at + 1 : at + 2], alphabet):
            found.captions.append(row.line)
        else:
            found.rows.append(row)
    if len(found.rows) == 1:
        found.rows = _runs_as_rows(found.rows[0], alphabet)
    return found
