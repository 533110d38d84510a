"""Boards as people type and paste them. In the answers, / separates rows."""

import numpy as np
import pytest

from ambiguity import InputError, parse_layout, parse_state
from ambiguity.formats.choices import Choices
from ambiguity.formats.recogniser import each_board
from ambiguity.formats.text import Content
from tests.formats.samples import following, rows_of

pytestmark = pytest.mark.filterwarnings("error")

BOARD = "001H/012H/01HH"
GRID = BOARD.replace("/", "\n")
KEYCAP = "\ufe0f\u20e3"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("  A B C D\n1 ? ? ? ?\n2 1 1 2 ?\n3 0 0 1 ?", "HHHH/112H/001H"),
        (",A,B,C,D\n1,?,?,?,?\n2,1,1,2,?\n3,0,0,1,?", "HHHH/112H/001H"),
        ("    0  1  2  3\n 0  0  1  .  .\n 1  1  2  .  .\n 2  .  .  .  .", "01HH/12HH/HHHH"),
        (",0,1,2,3\n0,0,0,1,H\n1,0,1,2,H\n2,0,1,H,H", BOARD),
        ('"","V1","V2"\n"1",0,"H"\n"2",1,"H"', "0H/1H"),
        ("     [,1] [,2]\n[1,]    0    H\n[2,]    1    H", "0H/1H"),
        (",left,right\n1,0,H\n2,1,H", "0H/1H"),
        ("Status:\n    0 1 2\n\n0   - - -\n1   - 2 -\nYour move?", "HHH/H2H"),
        ("  1 2 3 4\nA 0 0 1 H\nB 0 1 2 H\nC 0 1 H H", BOARD),
        ("3 0 0 1 H\n2 0 1 2 H\n1 0 1 H H\n  a b c d", BOARD),
        ("  1 2\n1 0 H 1\n2 1 H 2\n  1 2", "0H/1H"),
        ("     1234\n    +----+\n  1 |001H|\n  2 |012H|\n  3 |01HH|\n    +----+", BOARD),
        ("Row 1: 0 H\nRow 2: 1 H", "0H/1H"),
        ("1 001H\n2 012H\n3 01HH", BOARD),
        (
            "            11\n  012345678901\n0 HHHHHHHHHHHH\n1 H1111111111H",
            "H" * 12 + "/H1111111111H",
        ),
        ("| | A | B |\n|---|---|---|\n| **1** | 0 | H |\n| **2** | 1 | H |", "0H/1H"),
        ("| 0 | 1 | 2 |\n|:-:|:-:|:-:|\n| 1 | H | H |", "1HH"),
        ("| 1 | H |\n| --- | --- |\n| 1 | \\* |", "1H/1*"),
        ("| 1 | H |\n|-|-|\n| 1 | H |", "1H/1H"),
        ("|  |  |\n| - | - |\n| 1 | H |", "1H"),
        ("+---+---+\n| 1 | - |\n+---+---+\n| - | - |\n+---+---+", "1H/HH"),
        ("+----+\n|----|\n|-11-|\n+----+", "HHHH/H11H"),
        ("┌───┬───┐\n│ 1 │ ■ │\n├───┼───┤\n│ ⚑ │ 2 │\n└───┴───┘", "1H/F2"),
        ("  | 0 1\n-------\n0 | 1 H\n1 | H H", "1H/HH"),
        ("   0  1\n0 [1][.]\n1 [.][.]", "1H/HH"),
        ("0 0/H 0/0 1/1 2/1 2", "00/H0/01/12/12"),
        ("Minesweeper 9x9\n---", "HHH"),
        ("map =\n? ? ?\n? 0 ?\n\nn = 1", "HHH/H0H"),
        ("[1][?]\n[?][?]", "1H/HH"),
        ("sep=,\n,A,B,C,D\n1,0,0,1,H\n2,0,1,2,H\n3,0,1,H,H", BOARD),
        (" |1234|\n-|----|\n1|001.|\n2|012.|\n3|01..|\n-|----|", BOARD),
        ("1.000e+00 2.000e+00\n0.00 1E+00", "12/01"),
        (b"\x1b[32m1\x1b[0m \x1b[1;2mH\x1b[0m", "1H"),
        ('[["0", "10"], ["1", "11"]]', "0H/1F"),
        ("■■■\n121\n000", "HHH/121/000"),
        (f"0{KEYCAP}1{KEYCAP}🟦\n1{KEYCAP}2{KEYCAP}🟦\n🚩🟦🟦", "01H/12H/FHH"),
        (":one::blue_square:\n:triangular_flag_on_post: :two:", "1H/F2"),
        ("1*1 111 000", "1*1/111/000"),
        ('["?1?", "121", "?1?"]', "H1H/121/H1H"),
        ("board = [\n    '?1?',  # top\n    '121',\n]", "H1H/121"),
        ('x = ["H1H",\n"121",\n"H1H"]', "H1H/121/H1H"),
        ("[['?', 1], [1, 'F'],]", "H1/1F"),
        ("int b[2][2] = {\n  {0, 10},\n  {1, 11}\n};", "0H/1F"),
        ("[[ 0 10]\n [ 1 11]]", "0H/1F"),
        ("np.array([[0., 10.],\n          [1., 11.]])", "0H/1F"),
        ("[1, '?']\n['?', '?']", "1H/HH"),
        ("Start at (3,4), (5,6)\n" + GRID, BOARD),
        ("3 4\n" + GRID + "\n0 0", BOARD),
        ("3x3\n???\n?1?\n???", "HHH/H1H/HHH"),
        (GRID + "\nIs this one solvable?", BOARD),
        ("0 1 2 3\nH H H H\nH 1 1 H", "HHHH/H11H"),
        ("4 3 2 1\nH H H H\nH 1 1 H", "HHHH/H11H"),
        ("  C B A\n2 H H H\n1 1 2 1", "HHH/121"),
        ("Time: 123\n" + GRID + "\nScore: 321", BOARD),
        ("Help\nboard = ['?1?', '121']", "H1H/121"),
        ("H H H 3\nH 1 H 2\nH H H 1\nH H H 0", "HHH/H1H/HHH/HHH"),
        ("⬛🇦🇧🇨🇩\n" + "\n".join(f"{n}{KEYCAP}0{KEYCAP}1{KEYCAP}⬜⬜" for n in (1, 2)), "01HH/01HH"),
        ("> Look:\n>\n> 001H\n> 012H\n>01HH", BOARD),
        ("```001H\n012H\n01HH```", BOARD),
        (
            "$$\\begin{array}{|c|c|}\n\\hline\n1 & \\text{H} \\\\ \\hline\nH & H\n\\end{array}$$",
            "1H/HH",
        ),
        ("\\begin{array}{cc} 1 & \\blacksquare \\\\ 1 & 1 \\end{array}", "1H/11"),
        (",0,0,1,H,,\n,0,1,2,H,,\n,0,1,H,H,,\n,,,,,,", BOARD),
        ("0 0 1 H\n   0 1 2 H\n   0 1 H H", BOARD),
        ("001H\n\n012H\n\n01HH", BOARD),
        ("1P\nHH", "1P/HH"),
        ("[[1, 13], [14, 11]]", "1P/PF"),
        ("[[0, 9, 10], [0, 1, 10]]", "0#H/01H"),
        ("F..F\n.*?.\n.?*.\nF..F", "F22F/2HH2/2HH2/F22F"),
        ('{"board": [[1, 10]], "width": 2, "name": "mine", "seconds": 3.5}', "1H"),
    ],
)
def test_where_one_reading_is_possible_it_is_taken(text, rows):
    state = parse_state(text)
    assert (rows_of(state), state.total) == (rows, None)


@pytest.mark.parametrize(
    "caption",
    [
        *("Mines: 2", "mines=2", "Total mines: 2", "2 mines", "Easy (2 mines)", "4x3, 2 bombs"),
        *("num_mines = 2;", "Mines,2,,", "Mines left: 2   Time: 31", "Custom 4x3/2", "💣: 2"),
        *("💣 2", "Minen: 2", "**Mines:** 2"),
        *("2", "4 3 2", "4x3x2", "4 3\n2"),
    ],
)
def test_a_total_above_or_below_is_used(caption):
    labelled = "  A B C D\n1 0 0 1 H\n2 0 1 2 H\n3 0 1 H H"
    for text in (f"{caption}\n{GRID}", f"{GRID}\n\n{caption}", f"{labelled}\n{caption}"):
        state = parse_state(text)
        assert (rows_of(state), state.total) == (BOARD, 2), text


@pytest.mark.parametrize(
    ("text", "rows", "total"),
    [
        ("Mines: 1\n??1??", "HH1HH", 1),
        ("Mines: 2\n" + BOARD, BOARD, 2),
        ("Mines left: 1\nF2H", "F2H", 2),
        ("Mines: 10\nLevel: 21\nA,B,C,D,E\nH,H,H,H,H\nH,H,H,H,H", "HHHHH/HHHHH", 10),
        ("Mines: 123\nAny ideas?\n1H\nHH", "1H/HH", 123),
        ("# ambiguity-state 1 total = 2\n" + GRID, BOARD, 2),
        ("2\nx x x x\n1 2 x x\n0 1 x x", "HHHH/12HH/01HH", 2),
        ("Mines: 1\n1\n3\n.1.", "H1H", 1),
        ('{"board": [[1, 10]], "num_mines": 1}', "1H", 1),
        ('{"grid": ["1?"], "total": 1.0}', "1H", 1),
        ("Board(mines=1, rows=[[1, 10], [10, 10]])", "1H/HH", 1),
        ("Any ideas? 2 mines left\nF1HHH\n11HHH\n001HH", "F1HHH/11HHH/001HH", 3),
        ("# 2 mines\n" + GRID, BOARD, 2),
        ("There are two mines left.\nF2H", "F2H", 3),
        ("Mines: 3, mines left: 2\nF1HHH\n11HHH", "F1HHH/11HHH", 3),
        ("# mines: 1\n[[1, 10]]", "1H", 1),
        ('{"board": [[11, 2, 10]], "mines_left": 1}', "F2H", 2),
        ("mines = 1\nboard = [[1, 10], [10, 10]]", "1H/HH", 1),
    ],
)
def test_totals_in_other_places(text, rows, total):
    state = parse_state(text)
    assert (rows_of(state), state.total) == (rows, total)


def _all_readings(text, **options):
    """Return each board that some answers to the questions lead to. Every answer must lead on."""
    try:
        state = parse_state(text, **options)
    except InputError as error:
        assert error.remedies, error
        found = [_all_readings(text, **following(r, options)) for r in error.remedies]
        return set().union(*found)
    return {rows_of(state) + ("" if state.total is None else f" {state.total}")}


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("0 H H H\n1 H 2 H\n2 H H H", {"0HHH/1H2H/2HHH", "HHH/H2H/HHH"}),
        ("0 1 2\n1 H H\n2 1 1", {"012/1HH/211", "HH/11"}),
        ("1 H H\n2 1 H", {"1HH/21H", "HH/1H"}),
        ("+---+\n|012|\n|HHH|\n+---+", {"012/HHH", "HHH"}),
        ("ABC\n121", {"121", "HHH/121"}),
        ("3 3 2\nH H H\n1 2 1\n0 0 0", {"332/HHH/121/000", "HHH/121/000 2"}),
        ("H H H\n1 2 1\n2 3 2", {"HHH/121/232", "HHH/121 2"}),
        ("3\n" + GRID, {BOARD, BOARD + " 3"}),
        ("1H\n11\n\n1H\nHH", {"1H/11/1H/HH"}),
        ("H,H\n,\n1,1", {"HH/11", "HH/00/11"}),
        (",1,H\n,1,H", {"1H/1H", "01H/01H"}),
        ('"",1,"H"\n"",1,"H"', {"1H/1H", "01H/01H"}),
        (",A,B,C,D\n1,0,0,1,\n2,0,1,2,\n3,0,1,H,", {"001H/012H/01HH", "0010/0120/01H0"}),
        ("@@@\n121", {"HHH/121", "000/121", "FFF/121", "***/121"}),
        ("|1|1|\n|-|-|\n|H|H|", {"11/HH", "11/00/HH", "11/HH/HH"}),
        ("---\nHHH\n121", {"HHH/121", "000/HHH/121", "HHH/HHH/121"}),
        ("+---+\n|   |\n|121|\n+---+", {"121", "HHH/121", "000/121"}),
        ("+-------+\n|       |\n| 1 2 1 |\n+-------+", {"121", "HHH/121", "000/121"}),
        ("1 H | 1 H\nH H | H H", {"1H1H/HHHH"}),
        ("+-+-+-+\n| | | |\n+-+-+-+\n|1|2|1|\n+-+-+-+", {"121", "HHH/121", "000/121"}),
        ("| | | |\n|---|---|---|\n|1|2|1|", {"121", "HHH/121"}),
        ("1?\nH1", {"1H/H1", "10/H1", "1F/H1", "1*/H1"}),
        (".1F\n.11", {"H1F/H11", "01F/011"}),
        ("[[10,9,10],[1,2,1]]", {"H#H/121", "H*H/121"}),
        ("0 1 0\n0 0 0\n1 0 0", {"1HH/HHH/HHH 2"}),
        ("Mines: 2\nF1HHH\n11HHH", {"F1HHH/11HHH 2", "F1HHH/11HHH 3"}),
        ("I found 1 mine here\nH1H", {"H1H", "H1H 1"}),
        (f"Mines: 2\n{GRID}\nMines: 3", {BOARD + " 2", BOARD + " 3"}),
        ('{"board": [[1, 10]], "minesOnBoard": 1}', {"1H", "1H 1"}),
        ("1 H   1 H\nH H   H H", {"1H1H/HHHH"}),
    ],
)
def test_where_several_readings_are_possible_each_is_offered(text, readings):
    with pytest.raises(InputError):
        parse_state(text)
    assert _all_readings(text) == readings


@pytest.mark.parametrize(
    ("text", "symbol", "other"), [("###\n#21\n#1_", "#", "_"), ("1.?\n.2.\n?.1", ".", "?")]
)
def test_two_symbols_never_both_mean_hidden_unasked(text, symbol, other):
    with pytest.raises(InputError, match=f"'[{other}]' could mean"):
        parse_state(text, symbols={symbol: "hidden"})
    assert "H" in str(parse_state(text, symbols={symbol: "hidden", other: "hidden"}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<table>\n<tr><td>1</td><td>H</td></tr>\n</table>", "no rows of cells"),
        ("hint(0,0,1).\nhint(0,1,2).\nhint(1,1,1).", "is no cell|no rows"),
        ("3;4;A0", "'A0' is no cell"),
        ("001H\n012H\n01H", "line 3, column 4: this row has 3 cells"),
        ("001H\n012H\n01HH <- stuck here", "line 3"),
        ("Some words to read\n" * 51 + GRID, "51 lines of text .* limit of 50"),
        ("H 2 H\n H H H\n0 1 H", "hexagonal"),
        ("  1 2 1\n H H H\nH H H", "hexagonal"),
        ("A B C\n0 1 H 1\n0 1 H 2", "this row has 4 cells"),
        ('{"board": [[1, "*"]], "revealed": [[true, false]]}', "'revealed' was not read"),
        ('{"board": [[1, 10]], "topology": "torus"}', "'topology' was not read"),
        ('{"board": [[1, 10]], "width": 3}', "'width' says 3"),
        ('{"board": [[1, 10]], "board": [[2, 10]]}', "one key twice"),
        ("b = [[1, 10], [10, 10]]\nflags = [(0, 1), (1, 1)]", "several lists"),
        ("---\nboard = [[1, 10], [10, 10]]", "line 1 may be a row, but stands outside the list"),
        ('x = ["H1H",\n"121"},\n"H1H"]', "line 3 may be a row"),
        ("3 mines\n..*\n...", "total of 3, but the board has 1"),
        ("1H\nHH\nMines: 1\n2H\nHH", "line 3 could belong to the board above it or"),
        ("1\u00b7\n11".encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_refusal_offers_nothing_that_would_not_help(text, message):
    with pytest.raises(InputError, match=message) as raised:
        parse_state(text)
    assert raised.value.remedies == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("OO1H\n012H\n01HH", "line 1, column 1: 'O' is no cell"),
        ("1,H <- here\nH,H\n1,1", "line 1, column 3: .* is no cell"),
        (f"🟦🟦🟦\n1{KEYCAP}2{KEYCAP}🟦 (stuck)", "line 2"),
        ("[1][H][H] <- here\n[H][H][H]", "line"),
        ("EEEE\n1221\nEEEE", "'E' is no cell"),
        ("2 5\nEEEEE\nBBEME", "is no cell|this row has"),
        (",,1,H\n,1,2,H\n,1,H,H", "this row has.*`symbols`"),
        ("# my board\nboard = [\n ['1','1','1'],\n ['1','@','1'],\n]", "line 4, column 8: '@'"),
        ("H,H,H,H\n1,1,2,H\n,,1,", "line 3 could be a row with empty cells"),
        ("H H H H\n1 1 2 H\n    1", "line 3 could be a row with empty cells"),
        ('{"board": [[1, 10], [1, 10],], "mines": 1}', "malformed"),
        ("  0 1\n0 0 .\n1 ? .", "'.' could mean hidden or zero"),
        ("b = [[1, 10],\n[1, 10], /* last */ [0, 10]]", "several lists"),
        ("| 1 |   |\n| H | H |", "empty field.*`symbols`"),
        ("+---+\n|11 |\n| 11|\n+---+", "do not line up"),
        ("[[-1,2,-1],[-1,3,-1],[1,-1,1]]", "-1 is a mine here.*`symbols`"),
        ("1,-1\n-1,-1", "'-1' is no cell.*`symbols`"),
        ("  3 4 5 6\n7 H 1 H H\n8 H 1 H H", "cropped"),
        ("  A B\n1 H H\n2 H H\n4 H H", "this row has 3 cells"),
        ("  0 1 2\n0 H 1 H\n1 H 1", "this row has"),
        ("3\n" + GRID, "the total or the number of rows.*`total`.*`header`"),
        ("11\nH1H\nH1H\nHHH\nHHH", "line 1: this row has 2 cells.*`header`"),
        ("5 5\n" + GRID, "line 1: '5 5' is no row"),
        (f"Mines: 2\n{GRID}\nMines: 3", "a total of 3, and another line one of 2"),
        ("# ambiguity-state 1 mines 2\n" + GRID, "neither total=N nor start=R,C"),
        ("+---+\n|012|\n|HHH|\n+---+", "line 2 may be labels.*`labels`"),
        ("|1|1|\n|-|-|\n|H|H|", "Markdown's rule"),
        ("a = [[1, 10], [1, 10]]\nb = [[2, 10], [2, 10]]", "several lists"),
        ("H1H\nHHH\n\n1H\nHH", "holds 2 boards.*line 4"),
        ("# ambiguity-state 1\n~~~\n121", "line 2, column 1: '~' marks a cell that was in doubt"),
        ("0~1H\n012H", "line 1, column 2: '~' marks a cell that was in doubt"),
    ],
)
def test_what_has_no_reading_or_two_new_ones_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_state(text)


PUZZLE = "r = 2;\nc = 3;\ngame = array2d(1..r, 1..c, [\n  X,2,X,\n  1,X,X,\n]);"


@pytest.mark.parametrize(
    ("text", "symbols", "rows"),
    [
        ("[[-1,2,-1],[-1,3,-1],[1,-1,1]]", {"-1": "hidden"}, "H2H/H3H/1H1"),
        (np.array([[-1, 2], [-2, 99]]), {-1: "hidden", -2: "flag", 99: "hidden"}, "H2/FH"),
        ("1 -1\n10 -1", {"-1": "hidden", "10": "flag"}, "1H/FH"),
        (PUZZLE, {"X": "hidden"}, "H2H/1HH"),
        ("g = [| X,2 | 1,X |];", {"X": "hidden"}, "H2/1H"),
        (",,1,H\n,1,2,H\n,1,H,H", {"empty": "zero"}, BOARD),
        ("  0 1 2 3\n0     1 H\n1   1 2 H\n2   1 H H", {"empty": "zero"}, BOARD),
        (
            "    0 1 2\n    -----\n1 | 0 1   | 1\n0 | 0   2 | 0\n    -----\n    0 1 2",
            {"empty": "hidden"},
            "01H/0H2",
        ),
        ('[\n"#1#",\n"111",\n"###"\n]', {"#": "hidden"}, "H1H/111/HHH"),
        ([[None, 1], ["H", 1]], {"empty": "zero"}, "01/H1"),
        (":one::cat:\n:cat::cat:", {":cat:": "hidden"}, "1H/HH"),
        ("1+\n++", {"+": "hidden"}, "1H/HH"),
        ("HHH#\n121#\n\n# *.*#\n# 121#", {"#": "blank"}, "HHH#/121#"),
        ("1+\n++", {"+": "mark"}, "1P/PP"),
        (["?1", "1F"], None, "H1/1F"),
    ],
)
def test_the_user_names_other_codes(text, symbols, rows):
    assert rows_of(parse_state(text, symbols=symbols)) == rows


@pytest.mark.parametrize(
    "text",
    [
        "3 4\n....\n...*\n..*.",
        "3 4\n0000\n0001\n0010",
        "0 0 0 0\n0 0 0 1\n0 0 1 0",
        "+----+\n|    |\n|   *|\n|  * |\n+----+",
        '["    ", "   *", "  * "]',
        "⬜⬜⬜⬜\n⬜⬜⬜💣\n⬜⬜💣⬜",
        '{"board_mine": [[0,0,0,0],[0,0,0,1],[0,0,1,0]]}',
        str([[False] * 4, [False, False, False, True], [False, False, True, False]]),
        "4x3x2\n001H\n012?\n01?H",
        "0011\n012*\n01*2",
    ],
)
def test_layouts(text):
    assert rows_of(parse_layout(text)) == "..../...*/..*."
    state = parse_state(text, start=(0, 0))
    assert (rows_of(state), state.total) == (BOARD, 2)


@pytest.mark.parametrize(
    ("text", "split", "boards"),
    [
        ("?1?\n???\n\n01?\n01?", None, []),
        ("?1?\n???\n\n01?\n01?", True, [("H1H/HHH", None), ("01H/01H", None)]),
        ("Mines: 1\n1?\n??\nMines: 2\n2?\n??", None, [("1H/HH", 1), ("2H/HH", 2)]),
        ("1?\n??\nMines: 1\n\n2?\n??\nMines: 2", None, [("1H/HH", 1), ("2H/HH", 2)]),
        ("2x2x1\n1H\nHH\n2x2x2\n2H\nHH", None, [("1H/HH", 1), ("2H/HH", 2)]),
        ("2 3\n1??\n???\n2 4\n2???\n????\n0 0", None, [("1HH/HHH", None), ("2HHH/HHHH", None)]),
        ("  a b\n1 1 ?\n2 ? ?\n\n  a b\n1 2 ?\n2 ? ?", None, [("1H/HH", None), ("2H/HH", None)]),
        ("HH\n11\n----------\nHH\n11", None, [("HH/11", None)] * 2),
        ("HH\n11\n====\nHH\n11", None, [("HH/11", None)] * 2),
        ("Puzzle 1\n1H\nHH\nPuzzle 2\n2H\nHH", None, [("1H/HH", None), ("2H/HH", None)]),
        ('{"board": [[1, 10]], "total": 1}\n[[10, 1]]', None, [("1H", 1), ("H1", None)]),
        ("- 4x3:0,0,u012\n- `4x3:0,0,m7b1`", None, [(BOARD, 2)] * 2),
        (f"From 4x3:0,0,u012 I got\n{GRID}", None, [(BOARD, 2), (BOARD, None)]),
        ("1??\n\n??\n\n???", None, []),
    ],
)
def test_several_boards_in_one_text(text, split, boards):
    parts = each_board(Content(text), None, Choices(split=split))
    states = [parse_state("\n".join(line.text for line in part.lines)) for part in parts]
    assert [(rows_of(state), state.total) for state in states] == boards


@pytest.mark.parametrize(
    "text",
    [
        "2024\nH,H,1,0\n1,1,1,0\n0,0,0,0",
        "1-2-1\nH H H H H\nH 2 H H H\nH H H H H",
        "1 H H 1\n1 2 2 1\nFFFF",
        "HHH\nH2H\nHHH\n...",
    ],
)
def test_a_remark_that_spells_cells_is_not_taken_for_a_row(text):
    with pytest.raises(InputError, match="may be a row or a remark"):
        parse_state(text)


def test_a_row_with_a_typo_is_not_taken_for_a_size_and_a_total():
    with pytest.raises(InputError, match="line 3"):
        parse_state("xxxx3xx1\nxFxxxFxx\nFx2x2x1")


@pytest.mark.parametrize(("row", "cells"), [("  1H", "001H"), ("H1 ", "H10")])
def test_spaces_on_one_side_inside_a_frame_may_be_cells(row, cells):
    text = f"|{row}|\n" * 2
    with pytest.raises(InputError, match="spaces may stand for cells"):
        parse_state(text)
    assert str(parse_state(text, symbols={" ": "zero"})).split() == [cells, cells]
    assert str(parse_state(f"| {cells} |\n" * 2)).split() == [cells, cells]
