"""Workbooks, puzz.link's links, and files that are no board."""

import gzip
import io
import zipfile

import openpyxl
import pytest

from ambiguity import InputError, State, parse_state
from ambiguity.formats.choices import Choices
from ambiguity.formats.recogniser import each_board, recognise
from ambiguity.formats.text import Content
from tests.formats.samples import workbook, zipped

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [[0, 0, 1, "H"], [0, 1, 2, "H"], [0, 1.0, "H", "H"]]


def test_a_sheet_is_read_as_a_typed_grid():
    expected = parse_state("001H/012H/01HH")
    labelled = [[None, 0, 1, 2, 3], *([number, *row] for number, row in enumerate(ROWS))]
    with_gaps = [[cell or None for cell in row] for row in ROWS]
    assert parse_state(workbook(ROWS, top=3, left=2)) == expected
    assert parse_state(workbook([["Mines", 2], *labelled])) == expected.with_total(2)
    assert parse_state(workbook([["H"] * 4, *with_gaps]), symbols={"empty": "zero"}) == parse_state(
        "HHHH/001H/012H/01HH"
    )


def _sheets(*sheets, hidden=()):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}", number)
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(sheets) - 1
    book.save(data := io.BytesIO())
    return data.getvalue()


def _edited(data, old, new):
    members = zipfile.ZipFile(io.BytesIO(data))
    with zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in members.namelist():
            archive.writestr(name, members.read(name).replace(old, new))
    return result.getvalue()


def test_each_visible_sheet_with_cells_is_a_board():
    small = [[1, "H"], ["H", "H"]]
    assert str(parse_state(_sheets(ROWS, small, hidden=[0]))) == "1H\nHH"
    assert parse_state(_sheets([["Some notes"], ["Mines", 2]], ROWS)).total == 2
    boards = each_board(Content(_sheets(ROWS, small)), None, Choices())
    widths = {part.part: recognise(part, None, Choices())[1].state.width for part in boards}
    assert widths == {"S0!1": 4, "S1!1": 2}


_ORDINARY = b"schemas.openxmlformats.org/spreadsheetml/2006/main"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (workbook([["H", "H"], [None, 1]]), "empty cells"),
        (workbook([["H", "H"], [None, None], [1, 1]]), "empty fields"),
        (workbook([["H"] * 3, [1, 2, 1], ["=0"] * 3]), "formula in A3 has no stored value"),
        (_sheets(ROWS, ROWS), "holds 2 boards"),
        (_edited(workbook(ROWS), _ORDINARY, b"purl.oclc.org/ooxml/spreadsheetml/main"), "Strict"),
        (_edited(workbook(ROWS), b"<sheetData>", b"<a>" * 200), "nested"),
        (workbook([["x" * 32_000] * 600]), "characters"),
        (workbook([["#N/A", "H"], [1, 1]]), "spreadsheet's error"),
        (workbook([["1,2", "H"], [1, 1]]), "'1 2' is no cell"),
        (workbook([[0, 1, 2], ["H", "H", "H"]]), "may be labels"),
        (workbook([]), "no visible sheet"),
        (zipped("xl/workbook.xml", "<"), "workbook is damaged"),
        (zipped("xl/workbook.xml", bytes(65 << 20)), "limit of 64 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_workbook_at_fault(data, message):
    with pytest.raises(InputError, match=message):
        parse_state(data)


def test_two_cells_far_apart_are_refused_before_the_space_between_is_filled():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD20000"] = 1
    book.save(data := io.BytesIO())
    with pytest.raises(InputError, match="beyond the limit"):
        parse_state(data.getvalue())


def test_puzzlink():
    assert str(parse_state("https://puzz.link/p?mines/4/3/1h1h2g0i")) == "1HH1\nHH2H\n0HHH"
    assert parse_state("http://pzv.jp/p.html?mines_edit/22/1/.z8/") == State([[9, *[10] * 20, 8]])
    edited = parse_state("https://puzz.link/p?type=editor&mines/4/3/1h1h2g0i.")
    assert str(edited) == "1HH1\nHH2H\n0HHH"
    faults = {
        "4/3/1h1": "has 4 cells",
        "1/1/a": "no clue",
        "v:/1/1/g": "variant",
        "9999/9999/z": "limit",
    }
    for rest, message in faults.items():
        with pytest.raises(InputError, match=message):
            parse_state("https://puzz.link/p?mines/" + rest)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (zipped("board.txt", "1H"), "binary data"),
        (gzip.compress(b"1H"), "binary data"),
        (b"<!DOCTYPE html>\n<html><body>1H</body></html>", "only text such as '<!DOCTYPE"),
        (b"Dear reader,\nthis holds no board.", "no rows of cells"),
        (bytes(100), "binary data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_board_is_refused(data, kind):
    with pytest.raises(InputError, match=kind) as raised:
        parse_state(data)
    assert "MBF" not in str(raised.value)
