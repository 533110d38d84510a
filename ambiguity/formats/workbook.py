"""An .xlsx workbook. Each visible sheet that holds rows of cells is read as a typed grid."""

import io
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, Any

from ambiguity.board.state import MAX_CELLS
from ambiguity.formats.choices import Choices
from ambiguity.formats.grid import read_grid
from ambiguity.formats.reading import Reading
from ambiguity.formats.text import MAX_BYTES, MAX_LINES, Content, Line, plain, refuse_formula_errors
from ambiguity.formats.typed.boards import boards_in
from ambiguity.formats.typed.captions import with_captions
from ambiguity.formats.typed.sorting import sort_lines
from ambiguity.support.errors import InputError

_DEEPEST = 100  # Levels of XML. A workbook needs about ten.
_STRICT = b"purl.oclc.org/ooxml"
_SEPARATOR = re.compile(r"[\s,;]+")


def recognises(content: Content) -> bool:
    return content.data.startswith(b"PK\3\4") and b"xl/workbook.xml" in content.data


def _check_depth(member: IO[bytes]) -> None:
    """Refuse XML that is nested deeply, which costs the library far more memory than its size."""
    from xml.parsers import expat

    depth = 0

    def step(by: int) -> None:
        nonlocal depth
        if (depth := depth + by) > _DEEPEST:
            raise InputError(f"the workbook's XML is nested beyond the limit of {_DEEPEST} levels")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = lambda *_: step(1), lambda _: step(-1)
    parser.ParseFile(member)


def _check_archive(data: bytes) -> None:
    import zipfile

    archive = zipfile.ZipFile(io.BytesIO(data))
    # A member never unpacks to more than its listed size.
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise InputError(f"the workbook unpacks beyond the limit of {MAX_BYTES >> 20} MB")
    for name in archive.namelist():
        if name.endswith((".xml", ".rels")):
            _check_depth(archive.open(name))
    if _STRICT in archive.read("xl/workbook.xml"):
        raise InputError("Strict Open XML is not read: save this as an ordinary Excel workbook")


def _filled_cells(data: bytes) -> Iterator[tuple[str, int, int, str]]:
    """Yield the sheet, row, column and text of each cell that a user sees."""
    import openpyxl

    books: list[Any] = [
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=stored).worksheets
        for stored in (True, False)
    ]
    cells = characters = 0
    for sheet, typed in zip(*books, strict=True):
        if sheet.sheet_state != "visible":
            continue
        for view in (sheet, typed):
            view.reset_dimensions()  # The size that a file claims may be wrong, or vast.
        for number, (row, formulas) in enumerate(zip(sheet.rows, typed.values, strict=True), 1):
            cells += len(row)
            if cells > MAX_CELLS or number > 2 * MAX_LINES:
                raise InputError(f"the sheets reach beyond the limit of {MAX_CELLS:,} cells")
            if formulas.count(None) == len(formulas):
                continue
            for cell, formula in zip(row, formulas, strict=True):
                if formula is None:
                    continue
                if cell.value is None and cell.data_type != "str":
                    raise InputError(
                        f"the formula in {cell.coordinate} has no stored value: "
                        "open the workbook in a spreadsheet program, and save it"
                    )
                value = "" if cell.value is None else str(cell.value)
                if (characters := characters + len(value)) > MAX_CELLS:
                    raise InputError(f"the sheets are beyond the limit of {MAX_CELLS:,} characters")
                if text := _SEPARATOR.sub(" ", plain(value)).strip():
                    yield sheet.title, number, cell.column, text


def _as_lines(cells: dict[tuple[int, int], str]) -> list[Line]:
    """Return the smallest block that holds a sheet's cells, as lines of CSV."""
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*cells, strict=True))
    if len(rows) * len(columns) > MAX_CELLS:
        raise InputError(f"a sheet reaches beyond the limit of {MAX_CELLS:,} cells")
    return [Line(row, ",".join(cells.get((row, column), "") for column in columns)) for row in rows]


@lru_cache(maxsize=1)  # A workbook is asked for its boards, and then read.
def _sheets(content: Content) -> dict[str, list[Line]]:
    filled: dict[str, dict[tuple[int, int], str]] = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of skipped styles.
            _check_archive(content.data)
            for title, row, column, text in _filled_cells(content.data):
                filled.setdefault(title, {})[row, column] = text
    except (InputError, MemoryError, ImportError):
        raise
    except Exception as error:  # The library passes on whatever its zip and XML parsers raise.
        raise InputError(f"the workbook is damaged ({type(error).__name__})") from None
    return {title: _as_lines(cells) for title, cells in filled.items()}


def boards(content: Content, choices: Choices) -> list[Content]:
    return [
        Content(board, f"{title}!")
        for title, lines in _sheets(content).items()
        if sort_lines(lines, choices).rows
        for board in boards_in(lines, choices)
    ]


def read(content: Content, choices: Choices) -> Reading:
    if content.part is not None:
        return read_grid(content.lines, choices)
    sheets = dict(_sheets(content))
    title = next((title for title in sheets if sort_lines(sheets[title], choices).rows), None)
    if title is None:
        raise InputError("no visible sheet of the workbook has cells")
    refuse_formula_errors(lines := sheets.pop(title))
    others = [line for sheet in sheets.values() for line in sheet]
    reading = with_captions(read_grid(lines, choices), others, choices)
    return reading.noting(f"took the sheet {title!r}")
