import csv
import re

import pytest

from ambiguity import InputError, load_catalogue
from ambiguity.shapes.catalogue import shape_named

CORNER = ("catalogue", "--where", "corner", "--max-mines", 4)
P1 = [[0, 0], [0, 3], [1, 1], [2, 2], [3, 0], [3, 3]]
P2 = [[0, 0], [0, 3], [1, 2], [2, 1], [3, 0], [3, 3]]


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ("--balanced --hidden 2", lambda s: s["balanced"] and len(s["core"]) == 2),
        ("--unbalanced", lambda s: not s["balanced"]),
        ("--width 2,4-5", lambda s: s["width"] in (2, 4, 5)),
        ("--height -2 --height 5-", lambda s: s["height"] not in (3, 4)),
        ("--narrow 2", lambda s: 2 in (s["width"], s["height"])),
        ("--no-rectangular", lambda s: len(s["envelope"]) < s["width"] * s["height"]),
        ("--flags 1", lambda s: len(s["flags"]) == 1),
        ("--layouts 3-", lambda s: s["layouts"] >= 3),
        ("--symmetry d1-diagonal", lambda s: s["orientations"] == 1),
    ],
)
def test_a_filter_keeps_just_the_shapes_that_it_names(cli, options, wanted):
    every = cli(*CORNER, "--json").json["shapes"]
    answer = cli(*CORNER, *options.split(), "--json").json
    assert answer["shapes"] == list(filter(wanted, every))
    assert 0 < sum(count["shapes"] for count in answer["counts"]) == len(answer["shapes"])
    assert answer["filters"] and len(answer["shapes"]) < len(every)


@pytest.mark.parametrize("word", ["two", "5-3", "-", "1-2-3", "2.0"])
def test_a_bad_filter_is_refused(cli, word):
    for option in ("--hidden", "--symmetry"):
        result = cli(*CORNER, option, word)
        assert result.status == 2 and f"no value for {option[2:]}" in result.err


def test_every_claim_to_be_complete_names_the_filters(cli, tmp_path):
    filters, words = (
        ("--balanced", "--hidden", "2-3"),
        "hidden_count is 2 to 3 and balanced is true",
    )
    assert f"1 to 4 mines for which {words}." in cli(*CORNER, *filters).out
    cli(*CORNER, *filters, "--html", tmp_path / "page", "--b-file", tmp_path / "b")
    assert words in (tmp_path / "page").read_text() and words in (tmp_path / "b").read_text()


def test_csv_has_a_row_for_each_shape_that_agrees_with_the_json(cli, tmp_path):
    shapes = cli(*CORNER, "--csv", tmp_path / "c.csv", "--json").json["shapes"]
    rows = list(csv.DictReader((tmp_path / "c.csv").read_text().splitlines()))
    assert len(rows) == 26 and rows[0]["picture"] == "??./?*./..F"
    for row, shape in zip(rows, shapes, strict=True):
        del row["picture"]
        pairs = (pair.split(" with ") for pair in row.pop("layouts_by_mines").split("; "))
        assert {mines: int(count) for count, mines in pairs} == shape["layouts_by_mines"]
        assert row == {column: str(shape[column]) for column in row}


def test_b_files_count_shapes_and_patterns_with_no_index_missing(cli, tmp_path):
    files = ("--b-file", tmp_path / "shapes", "--oriented-b-file", tmp_path / "patterns")
    assert cli("catalogue", "--min-mines", 5, "--max-mines", 8, *files).status == 0
    expected = {"shapes": b"5 0\n6 1\n7 1\n8 3\n\n", "patterns": b"5 0\n6 2\n7 4\n8 9\n\n"}
    for name, terms in expected.items():
        assert re.fullmatch(rb"(#[ -~]*\n)+" + terms, (tmp_path / name).read_bytes())


@pytest.mark.parametrize(
    "options", ["--name P1", "--where all --max-mines 4", "--where corner --max-mines 8"]
)
def test_no_b_file_is_written_for_what_is_not_one_whole_sequence(cli, tmp_path, options):
    assert cli("catalogue", *options.split(), "--b-file", tmp_path / "b").status == 2
    assert not (tmp_path / "b").exists()


def test_p1_and_p2_keep_their_orientations_and_share_a_name(cli, tmp_path):
    shapes = cli("catalogue", "--name", "P1,p2", "--json").json["shapes"]
    assert [shape["mines"] for shape in shapes] == [P1, P2]
    assert {shape["name"] for shape in shapes} == {"plane-6-d7349dbe05"}
    assert re.search(r"^  \.\?\*\. +\.\*\?\.$", cli("catalogue", "--name", "P2").out, re.M)
    assert cli("catalogue", "--name", "P2", "--check", "--json").json["checked"] == 1
    drawn = {}
    for name in ("P1", "P2"):
        cli("catalogue", "--name", name, "--picture", tmp_path / "p.svg")
        text = (tmp_path / "p.svg").read_text()
        assert f">{name}<" in text
        drawn[name] = text.replace(f">{name}<", "><")
    assert drawn["P1"] != drawn["P2"]


def test_the_library_names_a_function_where_the_command_line_names_a_command(cli):
    with pytest.raises(InputError, match="with `load_catalogue`"):
        shape_named("plane-6-0")
    with pytest.raises(InputError, match="with `search_patterns`"):
        load_catalogue(max_mines=9)
    assert "with `ambiguity catalogue`" in cli("core", "plane-6-0").err


def test_an_empty_selection_still_has_its_csv_header(cli, tmp_path):
    assert cli(*CORNER, "--width", 99, "--csv", tmp_path / "c.csv").status == 0
    (header,) = (tmp_path / "c.csv").read_text().splitlines()
    assert header.startswith("name,where,mine_count,")


def test_a_search_takes_the_catalogues_filters(cli):
    options = (*CORNER[1:], "--min-mines", 3, "--narrow", 3, "--rectangular", "--json")
    answer = cli("patterns", *options).json
    assert answer == cli("catalogue", *options).json and answer["shapes"]
    states = cli("states", *options).json
    assert states["filters"] == answer["filters"] and states["counts"][0]["mine_count"] == 3
    assert {(s["narrow"], s["rectangular"]) for s in states["states"]} == {(3, True)}


def test_a_latex_table_has_the_counts_and_says_what_they_are(cli, tmp_path):
    cli(*CORNER, "--min-mines", 3, "--flags", "1-", "--latex", tmp_path / "t.tex")
    comment, *lines = (tmp_path / "t.tex").read_text().splitlines()
    assert comment.startswith("% ") and "flag_count is 1 or more" in comment
    assert lines[4:6] == [r"corner & 3 & 4 & 6 \\", r"corner & 4 & 21 & 41 \\"]
    assert cli("catalogue", "--name", "P1", "--latex", tmp_path / "n.tex").status == 2


def test_a_states_name_works_where_a_shapes_does(cli, tmp_path):
    state = cli("states", "--max-mines", 7, "--json").json["states"][-1]
    name = state["name"]
    assert cli("core", name, "--json").json["core"] == state["hidden"]
    (listed,) = cli("catalogue", "--name", name, "--json").json["shapes"]
    assert (listed["name"], listed["core"]) == (name, state["hidden"])
    assert state["state"].split()[1] in cli("catalogue", "--name", f"P1,{name}").out
    for option, file in (("--picture", "s.svg"), ("--html", "s.html"), ("--csv", "s.csv")):
        assert cli("catalogue", "--name", name, option, tmp_path / file).status == 0
        assert name in (tmp_path / file).read_text()
    assert cli("catalogue", "--name", name, "--check").status == 2
