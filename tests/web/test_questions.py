"""What a worker answers."""

import base64
import json

import numpy as np
import pytest

import ambiguity
from ambiguity.board.state import BLANK
from ambiguity.formats.registry import TARGETS
from ambiguity.web.answers import board, json_line
from ambiguity.web.asked import Limits
from ambiguity.web.questions import answer
from ambiguity.web.saving import offers
from tests.boards import random_state, state
from tests.formats.screenshots.drawn import MIDGAME, saved, window
from tests.web.serving import EXAMPLES, check, hard_state, opening


def ask(question, **limits):
    body = question if isinstance(question, bytes) else json.dumps(question).encode()
    parts = map(json.loads, map(json_line, answer(body, Limits(**limits))))
    return {key: value for part in parts for key, value in part.items()}


def failure_of(question):
    return ask(question)["failure"]["text"]


def test_the_marks_and_odds_are_on_the_cells_that_the_library_names():
    for seed in range(60):
        given = random_state(seed)
        found = ask({"question": "check", "board": board(given)})
        result = ambiguity.analyze(given)
        looks = found["evidence"]["marks"]["looks"]
        assert found["verdict"]["kind"] == result.verdict
        assert {divmod(cell, given.width) for cell in looks["SAFE"]} == result.safe
        assert {divmod(cell, given.width) for cell in looks["CERTAIN_MINE"]} == result.certain_mines
        if result.undetermined and given.total is not None:
            chances = ambiguity.odds(given).probabilities.flat
            odds = ask({"question": "odds", "board": board(given)})
            assert odds["cells"] == looks["UNDETERMINED"]
            expected = [100 * chances[cell] for cell in odds["cells"]]
            assert odds["percents"] == pytest.approx(expected, abs=0.5001)


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ("HHH/121", "No guess is needed now."),
        ("HFH/121", "No guess is needed now."),
        ("FH/11", "No guess is needed now, if the given mines are right."),
    ],
)
def test_without_spoilers_nothing_but_the_verdict_is_sent(rows, text):
    verdict = {"kind": "safe-move", "text": text, "aside": "", "choices": []}
    assert ask(check(rows, noSpoilers=True)) == {"verdict": verdict}


def test_a_flag_is_explained_by_the_clues_alone():
    found = ask(check("FHH/121") | {"question": "explain", "cell": 0})
    assert found["lines"][0].startswith("(0,0) is a certain mine")


def test_two_layouts_are_cropped_to_where_they_differ():
    found = ask(check("#####/###HH/###11") | {"question": "explain", "cell": 8})
    for layout, mine in zip(found["layouts"], [(1, 3), (1, 4)], strict=True):
        (cell,) = layout["marks"]["looks"]["HIDDEN_MINE"]
        row, column = divmod(cell, layout["board"]["width"])
        assert (layout["top"] + row, layout["left"] + column) == mine
        assert layout["board"]["width"] == 3


def test_layouts_that_differ_far_apart_say_what_is_out_of_view():
    found = ask(check("H" + "#" * 20 + "H", total=1) | {"question": "explain", "cell": 0})
    assert "They differ in 2 cells, shaded here but for (0,21), out of view." in found["lines"]


def test_a_hard_board_stops_at_the_time_limit_with_no_verdict():
    found = ask({"question": "check", "board": board(hard_state())}, seconds=0)
    assert found["verdict"]["kind"] == "unknown"


def test_a_cell_of_a_hard_board_is_proved_by_the_clues_near_it():
    cells = hard_state().cells
    corner = np.full((5, cells.shape[1]), BLANK)
    corner[:2, :3] = state("HHH/121").cells
    question = {"question": "explain", "board": board(ambiguity.State([*corner, *cells]))}
    found = ask(question | {"cell": 1, "timedOut": True}, seconds=10)
    assert found["lines"][0].startswith("(0,1) is safe")


def test_a_path_or_a_link_is_only_text(tmp_path):
    (path := tmp_path / "board.txt").write_text("HHH\n121\n")
    assert "board" not in ask(opening(str(path)))
    assert "never fetched" in failure_of(opening("http://127.0.0.1/board.txt"))


def test_each_board_of_a_file_can_be_chosen_and_keeps_its_own_choices():
    links = "4x3:0,0,u012\n?board=4x3x2&analysis=aeadaaacclSclScOS\n4x3:3,0,u012\n"
    assert ask(opening(links))["place"]["boards"] == 3
    assert ask(opening(links, ("start", "0,0", "/1"), number=3))["board"]["cells"] == "HHH1HHHHHHHH"
    assert ask(opening(links, ("start", "0,0", "/3"), number=3))["board"]["cells"] == "001H012H01HH"
    assert "from 1 to 3" in failure_of(opening(links, number=4))


QUESTIONABLE = [
    "H#\n11",
    "1H\n11\n\n1H\nHH",
    "0 H H H\n1 H 2 H\n2 H H H",
    "Mines: 2\nF1HHH\n11HHH",
    "[[10,9,10],[1,2,1]]",
    "0 1 0\n0 0 0\n1 0 0",
    "3 3 2\nH H H\n1 2 1\n0 0 0",
]


def boards_behind(content, *chosen, number=1):
    """Press each button in turn, and return the boards that they lead to."""
    found = ask(opening(content, *chosen, number=number))
    if "failure" not in found:
        return [found["board"]]
    buttons, section = found["failure"]["choices"], found["place"]["section"]
    choices = [(button["means"], button["value"], section) for button in buttons]
    assert choices and not set(choices) & set(chosen), found["failure"]
    assert len({button["label"] for button in buttons}) == len(buttons)
    return [b for choice in choices for b in boards_behind(content, *chosen, choice, number=number)]


@pytest.mark.parametrize("text", QUESTIONABLE)
def test_every_button_leads_to_a_board(text):
    assert boards_behind(text)


def test_a_reading_that_is_taken_for_one_board_leaves_the_question_of_the_next():
    text = "Puzzle 1\nH#\n11\n\nPuzzle 2\n#H#\n121\n"
    blank = ("symbols", "#=blank", ask(opening(text))["place"]["section"])
    assert ask(opening(text, blank))["board"]["cells"] == "H#11"
    assert "HHH121" in [board["cells"] for board in boards_behind(text, blank, number=2)]


def test_a_format_without_marks_keeps_the_flags_that_are_proved_unless_that_spoils():
    question = check("PPH/121", 2) | {"question": "convert", "to": "mine"}
    assert ask(question)["text"].split()[1:] == ["FHH", "121"]
    assert ask(question | {"noSpoilers": True})["text"].split()[1:] == ["HHH", "121"]


def test_a_sure_screenshot_comes_with_its_picture():
    found = ask(opening(saved(window(MIDGAME))))
    assert found["board"]["cells"] == "".join(MIDGAME).replace("F", "P")
    assert found["board"]["isPlayed"] and not found["doubtful"]
    assert found["source"]["screenshot"]["url"].startswith("data:image/jpeg")


def test_a_board_that_goes_on_beyond_its_picture_has_no_total_to_ask_for():
    picture = saved(window([*MIDGAME[:3], "111112HHH", *["H" * 9] * 3]).crop((0, 0, 350, 298)))
    goes_on, ends = boards_behind(picture)
    assert (goes_on["height"], goes_on["total"], goes_on["isPlayed"]) == (8, None, False)
    assert (ends["height"], ends["total"], ends["isPlayed"]) == (7, None, True)
    assert goes_on["isPart"] and not ends["isPart"]


def test_an_address_holds_that_its_board_is_a_part_and_a_file_says_if_it_cannot():
    part = ask(opening("#v=2&size=2x2&on=part&rows=HH-11"))["board"]
    assert part["isPart"] and not part["isPlayed"]
    assert "goes on" in ask({"question": "convert", "to": "json", "board": part})["notes"][0]
    assert "2 part" in ask({"question": "convert", "to": "grid", "board": part})["text"]
    assert ask({"question": "check", "board": part})["evidence"]["regions"] == []
    assert "goes on" in ask({"question": "check", "board": part | {"total": 1}})["failure"]["text"]


def test_the_timeline_leads_through_the_positions_of_the_game():
    replay = (EXAMPLES / "replay.txt").read_bytes()
    timeline = ask(opening(replay) | {"question": "review"})
    cells = ["H"] * 12 * 9
    for number, step in enumerate(timeline["steps"]):
        for cell, symbol in step["changes"]:
            cells[cell] = symbol
        assert "".join(cells) == board(ambiguity.parse_state(replay, move=number))["cells"]
    *_, fatal, end = timeline["steps"]
    assert fatal["fatal"] and fatal["move"] == ask(opening(replay))["move"]
    assert "X" in cells and end["move"] is None


def test_every_format_of_convert_is_offered():
    offered = offers()
    assert offered["stateFormats"].keys() | offered["layoutFormats"].keys() == TARGETS.keys()


@pytest.mark.parametrize(
    ("rows", "total", "fits"),
    [
        ("001P/012H/01FH", 2, True),
        ("001H/012H/01HH", 3, False),
        ("001H/013H/01HH", 2, False),
        ("001F/012H/01HH", 2, False),
        ("001H/012H", 2, False),
    ],
)
def test_the_layout_of_a_file_is_saved_only_while_it_fits_the_board(rows, total, fits):
    layout = {"layout": ask(opening("4x3:0,0,u012"))["source"]["layout"], "wantsLayout": True}
    written = ask(check(rows, total) | {"question": "convert", "to": "mbf", **layout})
    if fits:
        assert str(ambiguity.parse_layout(base64.b64decode(written["file"]))) == "....\n...*\n..*."
    else:
        assert "no longer fits" in written["failure"]["text"]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (b"\xff", "not JSON"),
        (b"[]", "no valid question"),
        ({"question": "other"}, "must be one of"),
        ({"question": "check", "board": {"width": 2, "height": 1, "cells": "H?"}}, "do not make"),
        ({"question": "check", "board": {"width": 600, "height": 600}}, "beyond the limit"),
        (check("H1") | {"question": "explain", "cell": -1}, "off the board"),
        (check("H1") | {"question": "picture", "to": "../x"}, "must be one of"),
        (opening(b"\x89PNG\r\n\x1a\nbroken"), "damaged"),
        (check("H1") | {"question": "convert", "to": "mbf", "wantsLayout": True}, "not known"),
        (opening(""), "empty"),
        (opening("H1", ("start", "x", "")), "whole number"),
        (opening("\n".join(["H" * 600] * 600)), "beyond the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_question_gets_its_cause(question, cause):
    assert cause in failure_of(question)
