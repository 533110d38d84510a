from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ambiguity import InputError, Layout, State, parse_layout, parse_state, read_layout, read_state
from ambiguity.formats import parsing, registry
from ambiguity.formats.choices import DIALECTS, Choices, DialectName
from ambiguity.formats.reading import Reading
from ambiguity.formats.recogniser import recognise
from ambiguity.formats.registry import write_as
from ambiguity.formats.text import Content
from ambiguity.shapes.catalogue import shipped_text
from tests.formats.samples import CELLS, GRID, LAYOUTS, MASK, STATES


@pytest.mark.parametrize(("text", "total"), STATES.items())
def test_one_state_in_every_format(text, total):
    assert parse_state(text) == State(CELLS, total)
    for encoding in ("utf-8-sig", "utf-16"):
        assert parse_state(("\n" + text + "\n\n").replace("\n", "\r\n").encode(encoding)) == State(
            CELLS, total
        )


@pytest.mark.parametrize(("text", "start"), LAYOUTS.items())
def test_one_layout_in_every_format(text, start):
    assert parse_layout(text) == Layout(MASK, start)


def test_a_board_of_emoji_alone_is_read_in_utf_16():
    assert str(parse_state("\u2b1c\u2b1c\n1\u20e3\U0001f6a9".encode("utf-16"))) == "HH\n1F"


def test_arrays_and_lists():
    assert parse_state(CELLS) == parse_state(np.array(CELLS)) == State(CELLS)
    assert parse_layout(MASK) == parse_layout(np.array(MASK, dtype=bool)) == Layout(MASK)
    assert parse_state(np.array(MASK, dtype=bool), start=(0, 0)) == State(CELLS, 2)


@pytest.mark.parametrize(
    "text",
    [
        *("\n".join(map(gap.join, GRID.split())) for gap in (" ", "\t", ",", ";", ", ", "\u00a0")),
        *(GRID.replace("H", hidden) for hidden in "hUu?_.-x"),
        GRID.replace("0", ".").replace("H", "x"),
        GRID.replace("\n", "\r"),
        GRID.encode("utf-16-le"),
        f"```text\n{GRID}```",
        "0.0,0.0,1.0,H\n0,1,2,H\n0,1,H,H",
        "Board 12\n" + GRID,
        "[[0.0,0,1,10],[0,1,2,10],[0,1,10,10]]",
        "Spiel f\u00fcr heute\n".encode("cp1252") + GRID.encode(),
        "Expert game 12\n\n# note\n#######\n001H  # first row\n012H\n01HH\n// more",
        ',"0","0","1","H",,\n,0,1,2,H,,\n,0,1,H,H,,\n,,,,,,',
    ],
)
def test_typed_grids_read_as_the_clean_one(text):
    assert parse_state(text) == State(CELLS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01H\n012H\n01HH", "line 2, column 4: this row has 4 cells"),
        ("n/a,0,1,H\n0,1,2,H\n0,1,H,H", "line 1, column 1: 'n/a' is no cell"),
        ("#DIV/0!,0,1,H\n0,1,2,H\n0,1,H,H", "line 1, column 1: '#DIV/0!' is no cell"),
        ("0;0;1;H\n#N/A;1;2;H\n0;1;H;H", "line 2, column 1: '#N/A' is no cell"),
        ("H\n#N/A\n1\n0", "line 2, column 1: '#N/A' is no cell"),
        ("n/a,0.0,1.0\n0.0,1.0,H", "line 1, column 1: 'n/a' is no cell"),
        ("#REF!\n1\nH", "line 1, column 1: '#REF!' is no cell"),
        ("0 1 H\n#NAME? 1 H\n0 1 H", "line 2, column 1: '#NAME\\?' is no cell"),
        ('"0";"1"\n"#WERT!";"H"', "line 2, column 2: '#WERT!' is no cell"),
        ("0\t1\t#N/A\n1\tH\t#N/A", "line 1, column 5: '#N/A' is no cell"),
        ("00Z1H\n012H\n01HH", "line 2"),
        ("00ZH\n012H\n01HH", "line 1, column 3: 'Z' is no cell"),
        ("001H\n012X\n01HH", "line 2, column 4: 'X' could mean .*`symbols`"),
        ("#01H\n012H\n01HH", "line 1, column 1: '#' could mean"),
        ("0.1H\n012H", "line 1, column 2: '.' could mean hidden or zero"),
        ("-1*?", "column 3: '\\*' could mean mine or flag"),
        ("0,,1\n0,1,H", "line 1, column 2: an empty field"),
        (",1,H\n1,H,", "another field"),
        ("0 10 1\n0 10 1", "'10' is no cell"),
        ("2 3 1\n- - -\n- 1 -", "Janko.*`format`"),
        ("4x3x2\n001H\n012H", "says 3 rows, but 2 follow"),
        ("99999x99999x1\nH", "beyond the limit"),
        ("?analysis=9999aaaa0000000", "beyond the limit"),
        ("?analysis=aeadaaacclScl", "cut short"),
        ("?b=40004000&m=0", "needs 3,200,000"),
        ("9x9n10#12345", "after the first click"),
        ("9x9:r10,u,abc", "after the first click"),
        ("04 03 00 02 03 01 03 01", "twice"),
        (bytes([4, 3, 0, 1, 9, 1]), "off the board"),
        ("[" * 100_000, "nested too deeply"),
        ("[[1,2],[3]]", "row 1 has 1 cells and row 0 has 2"),
        ("[[1,10],[10,true]]", r"cell \(1,1\) holds True"),
        ("[[true,false],[false,2]]", "not all cells are true or false"),
        ("[[1,10],[null,1]]", r"cell \(1,0\): an empty field"),
        ('[[1,"H"],[10,1]]', r"cell \(1,0\): '10' is no cell"),
        ("[[1.0,10],[1.5,1]]", r"cell \(1,0\) holds 1.5"),
        ("[[1,NaN,Infinity]]", r"cell \(0,1\) holds nan"),
        ("[[1,-1],[3,-1]]", "-1 is a mine here"),
        ("[[1,17]]", "unknown code 17"),
        ("?b=43&m=04", "cut short"),
        ("#v=1&size=4x3&rows=001H-012H", "cut short"),
        ("#v=1&size=2x1&doubt=0,1&rows=1H", "in doubt"),
        ("#v=3&size=2x1&rows=1H", "later version"),
        ("....\n...*", "`start`"),
        ("https://example.org/game", "never fetched"),
        ("# ambiguity-state 3\nH", "version 3"),
        (shipped_text("corner")[:500], "catalogue"),
        ("", "empty"),
    ],
    ids=lambda value: repr(value[:25]),
)
def test_doubts_and_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_state(text)


def test_the_user_settles_a_doubt():
    assert str(parse_state("-1*?", dialect="tatham")) == "01FH"
    assert str(parse_state(" 1.\n 1?", dialect="rosetta")) == "01H\n01F"
    assert str(parse_state("#1H\n##f", symbols={"#": "hidden"})) == "H1H\nHHF"
    assert str(parse_state("2 3 1\n# - -\n- 1 -", format="janko")) == "#HH\nH1H"
    assert str(parse_state("1x2x1\nxxxxx", format="grid")) == "1H2H1\nHHHHH"


def test_lists_may_hold_floats_numpy_numbers_or_truth_values_alone():
    assert parse_state([[float(code) for code in row] for row in CELLS]) == State(CELLS)
    assert parse_state([list(row) for row in np.array(CELLS)]) == State(CELLS)
    assert parse_layout("[[true, false]]") == Layout([[1, 0]])


def test_what_was_skipped_is_said():
    _, reading = recognise(Content("My board\n# note\n0.1"), None, Choices())
    assert reading.notes == (
        "skipped 1 comment line",
        "skipped the title on line 1, 'My board'",
        "read '.' as hidden",
    )


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(1 << 33)
    with pytest.raises(InputError, match="64 MB"):
        read_state(tmp_path / "huge")


shapes = st.tuples(st.integers(1, 14), st.integers(1, 14))


@pytest.mark.parametrize("target", ["grid", "mine", "json", "mbf", "mbf-hex", "bm", "tatham"])
@settings(max_examples=30)
@given(arrays(bool, shapes), st.integers(0, 1000))
def test_layouts_survive_a_round_trip(target, mask, place):
    layout = Layout(mask, divmod(place % mask.size, mask.shape[1]))
    content, notes = write_as(target, Reading(layout=layout))
    back = parse_layout(content)
    assert np.array_equal(back.mask, mask)
    assert (back.start == layout.start) != any("cannot hold the start" in note for note in notes)


@pytest.mark.parametrize("target", ["grid", "mine", "json", "analysis"])
@settings(max_examples=30)
@given(arrays(int, shapes, elements=st.sampled_from([*range(9), 10, 11])), st.integers(0, 200))
def test_states_survive_a_round_trip(target, cells, total):
    cells[0, 0] = 10  # Rows of only 0 and 1 are a layout.
    content, notes = write_as(target, Reading(state=State(cells, total)))
    assert parse_state(content) == State(cells, None if notes else total)


@settings(max_examples=30)
@given(arrays(int, shapes, elements=st.sampled_from([0, 9, 10, 11, 13, 15, 16])))
def test_our_grid_holds_every_kind_of_cell(cells):
    assert parse_state(write_as("grid", Reading(state=State(cells))).content) == State(cells)


def test_a_mark_never_comes_back_as_a_flag():
    state = parse_state("1PH\nHFH", total=2)
    written = {
        name: write_as(name, Reading(state)) for name in ("grid", "json", "mine", "analysis")
    }
    assert written["grid"].content.startswith("# ambiguity-state 2 ")
    assert write_as("grid", Reading(State(CELLS))).content.startswith("# ambiguity-state 1\n")
    for name, (content, notes) in written.items():
        holds_marks = name in ("grid", "json")
        assert str(parse_state(content)) == ("1PH\nHFH" if holds_marks else "1HH\nHFH")
        assert holds_marks or "not proved" in notes[0]
    with pytest.raises(InputError, match="hidden cells"):
        parse_layout("1P\n11")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("#v=2&size=4x1&rows=1PFB", "1PF#"),
        ("#v=1&size=3x1&on=ignore-flags&rows=H1F", "H1P"),
        ("rows: 1\ncolumns: 5\n[view]\n1FU#F", "1FHPP"),
    ],
)
def test_the_flags_of_a_real_game_are_marks(text, rows):
    assert str(parse_state(text)) == rows


def test_an_analysis_link_never_starts_with_a_run_that_jsminesweeper_miscounts():
    state = parse_state("2x2x2\nFF\n1H")
    link = write_as("analysis", Reading(state)).content
    assert link.endswith("=acacaaaca99lS\n") and parse_state(link) == state


@pytest.mark.parametrize(
    ("piece", "times", "around"),
    [
        ("[],", 1_000_001, "[{}[]]"),
        ("0,", 4097 * 4097, "[[{}0]]"),
        ("H", 17_000_000, "{}"),
        ("H" * 4097 + "\n", 4097, "{}"),
        ("g", 2_000_000, "https://puzz.link/p?mines/9/9/{}"),
    ],
    ids=["lists", "json", "line", "grid", "link"],
)
def test_what_is_beyond_a_limit_is_refused(piece, times, around):
    with pytest.raises(InputError, match=r"limit|more than|too long"):
        parse_state(around.format(piece * times))


def test_the_real_collections_are_read(real):
    folders = ("hakank", "minesweepr", "ms-toollib", "pyrtlsweeper")
    paths = [path for folder in folders for path in (real / folder).glob("*.*")]
    states = [read_state(path) for path in paths if "expected" not in path.name]
    assert len(states) == 30 and all((state.cells == 10).any() for state in states)


def test_writers_match_the_published_examples_and_name_their_limits():
    game = Reading(layout=Layout(MASK, (0, 0)))
    assert write_as("tatham", game).content == "4x3:0,0,m7b1\n"
    assert write_as("bm", game).content == "?b=43&m=04g\n"
    with pytest.raises(InputError, match="above 255"):
        write_as("mbf", Reading(layout=Layout([[0] * 256])))
    with pytest.raises(InputError, match="needs a total"):
        write_as("mine", Reading(state=State(CELLS)))


def test_a_layout_is_written_as_jsminesweeper_loads_it():
    written = write_as("mine", Reading(layout=Layout(MASK))).content
    assert written == "4x3x2\nHHHH\nHHHM\nHHMH\n"
    _, back = recognise(Content(written), None, Choices())
    assert back.state is None
    assert parse_layout(write_as("grid", back).content) == Layout(MASK)


@pytest.mark.parametrize(
    ("target", "taken", "refused"), [("bm", (2, 100), (101, 2)), ("tatham", (2, 5), (3, 2))]
)
def test_a_size_that_the_games_refuse_is_noted(target, taken, refused):
    def notes(size):
        return write_as(target, Reading(layout=Layout(np.zeros(size, dtype=bool)))).notes

    assert notes(taken) == ()
    assert "refuse" in notes(refused)[0]


@pytest.mark.parametrize("wrong", [["x"], "x", 1.5, object(), b"x", {"x": ["hidden"]}, {None: 1}])
@pytest.mark.parametrize("argument", ["total", "start", "format", "dialect", "symbols"])
def test_an_argument_of_the_wrong_type_is_an_input_error(argument, wrong):
    for text in (GRID, "..\n.*", CELLS):
        with pytest.raises(InputError):
            parse_state(text, **{argument: wrong})


@pytest.mark.parametrize("wrong", [None, 1, 1.5, object(), {"a": 1}, {1}, [], [[]], [[[1]]], len])
@pytest.mark.parametrize("reader", [parse_state, parse_layout, read_state, read_layout])
def test_an_input_of_the_wrong_type_is_an_input_error(reader, wrong):
    with pytest.raises(InputError):
        reader(wrong)


@pytest.mark.parametrize("title", ["", "Spiel f\u00fcr heute\n", "# \u2013\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_board_of_punctuation_is_not_taken_for_another_encoding(title, encoding):
    for rows in ("?*?\n???", "_,*,_\n_,_,_\n", "?\u00a0*\u00a0?\n?\u00a0?\u00a0?\n"):
        assert str(parse_state((title + rows).encode(encoding))) == "H*H\nHHH"


def test_tathams_own_masked_pair(real):
    masked, plain = (real / "tatham/source-comment-pair.txt").read_text().split()
    assert parse_layout(masked) == parse_layout(plain)
    assert write_as("tatham", Reading(layout=parse_layout(plain))).content.strip() == masked


def test_the_types_name_every_format_dialect_and_option():
    assert set(get_args(registry.FormatName)) == set(registry.FORMATS)
    assert set(get_args(registry.Target)) == registry.TARGETS.keys()
    assert set(get_args(DialectName)) == DIALECTS.keys()
    assert parsing._StateOptions.__optional_keys__ == parsing.parse_state.__kwdefaults__.keys()
    assert parsing._LayoutOptions.__optional_keys__ == parsing.parse_layout.__kwdefaults__.keys()


def test_text_among_codes_is_blamed_and_not_a_code():
    with pytest.raises(InputError, match=r"cell \(1,0\): 'n/a' is no cell"):
        parse_state('[[0, 1, 10], ["n/a", 1, 10]]')
