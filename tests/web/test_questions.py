"""What a worker answers."""

import base64
import json
from pathlib import Path

import pytest

import ambiguity
from ambiguity.formats.registry import TARGETS
from ambiguity.inference.engines import Engine
from ambiguity.reports.page import board, offers
from ambiguity.web.limits import Limits
from ambiguity.web.messages import json_line
from ambiguity.web.questions import answer
from tests.boards import random_state, state
from tests.formats.screenshots.drawn import MIDGAME, saved, window
from tests.web.serving import check, hard_state, opening

EXAMPLES = Path(ambiguity.__file__).parent / "web/page/examples"


def ask(question, **limits):
    body = question if isinstance(question, bytes) else json.dumps(question).encode()
    parts = map(json.loads, map(json_line, answer(body, Engine.ONE_OFF, Limits(**limits))))
    return {key: value for part in parts for key, value in part.items()}


def failure_of(question):
    return ask(question)["failure"]["text"]


def test_the_marks_and_odds_are_on_the_cells_that_the_library_names():
    for seed in range(60):
        given = random_state(seed)
        found = ask({"question": "check", "board": board(given), "odds": True})
        result = ambiguity.analyze(given)
        looks = found["evidence"]["marks"]["looks"]
        assert found["verdict"]["kind"] == result.verdict
        assert {divmod(cell, given.width) for cell in looks["SAFE"]} == result.safe
        assert {divmod(cell, given.width) for cell in looks["CERTAIN_MINE"]} == result.certain_mines
        if result.undetermined and result.verdict != "lost":
            chances = ambiguity.odds(given).probabilities.flat
            assert found["odds"]["cells"] == looks["UNDETERMINED"]
            expected = [100 * chances[cell] for cell in found["odds"]["cells"]]
            assert found["odds"]["percents"] == pytest.approx(expected, abs=0.5001)


def test_without_spoilers_nothing_but_the_verdict_is_sent_or_drawn():
    question = check("HHH/121", noSpoilers=True, odds=True, advice=True)
    assert ask(question) == {
        "verdict": {"kind": "safe-move", "sentence": "No guess is needed now."}
    }
    picture = ask(question | {"question": "picture", "to": "svg"})
    assert b"safe" not in base64.b64decode(picture["file"])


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


def test_a_hard_board_stops_at_the_time_limit_with_no_verdict():
    found = ask({"question": "check", "board": board(hard_state()), "odds": True}, seconds=0)
    assert found["verdict"]["kind"] == "unknown" and "odds" not in found


def test_a_path_or_a_link_is_only_text(tmp_path):
    (path := tmp_path / "board.txt").write_text("HHH\n121\n")
    assert "board" not in ask(opening(str(path)))
    assert "never fetched" in failure_of(opening("http://127.0.0.1/board.txt"))


def test_each_board_of_a_file_can_be_chosen():
    links = "4x3:0,0,u012\n?board=4x3x2&analysis=aeadaaacclSclScOS\n4x3:3,0,u012\n"
    assert "board 1 of 3" in str(ask(opening(links))["source"]["notes"])
    assert ask(opening(links, ("board", "3")))["board"]["cells"] == "HHH1HHHHHHHH"
    assert "from 1 to 3" in failure_of(opening(links, ("board", "4")))


@pytest.mark.parametrize(
    "text", ["H#\n11", "3 3 2\nHHH\nHHH\n1H1", "H1\n\nH1\nHH", "2\nHH\n11", "[[9, 1], [10, 1]]"]
)
def test_every_choice_that_is_offered_can_be_taken(text):
    first = ask(opening(text))
    remarks = [first["failure"]] if "failure" in first else first["source"]["alternatives"]
    choices = [choice for remark in remarks for choice in remark["choices"]]
    assert choices
    for choice in choices:
        if choice["means"] != "dialect":
            second = ask(opening(text, (choice["means"], choice["options"][0]["value"])))
            assert "board" in second and second != first


def test_a_sure_screenshot_comes_with_its_picture():
    found = ask(opening(saved(window(MIDGAME))))
    assert (found["board"]["cells"], found["doubtful"]) == ("".join(MIDGAME), [])
    assert found["source"]["screenshot"]["url"].startswith("data:image/jpeg")


def test_the_timeline_leads_through_the_positions_of_the_game():
    replay = (EXAMPLES / "replay.txt").read_bytes()
    timeline = ask(opening(replay) | {"question": "review"})
    cells = list(timeline["blank"]["cells"])
    for number, step in enumerate(timeline["steps"]):
        for cell, symbol in step["changes"]:
            cells[cell] = symbol
        assert "".join(cells) == board(ambiguity.parse_state(replay, move=number))["cells"]
    assert "X" in cells and timeline["steps"][timeline["start"]]["fatal"]


def test_every_format_of_convert_is_offered_and_reads_back():
    offered = offers()
    assert offered["stateFormats"].keys() | offered["layoutFormats"].keys() == TARGETS.keys()
    found = ask(opening("4x3:0,0,u012"))
    for name in offered["stateFormats"]:
        written = ask({"question": "convert", "to": name, "board": found["board"]})
        assert str(ambiguity.parse_state(written["text"])) == str(state("001H/012H/01HH"))
    for name in offered["layoutFormats"]:
        layout = {"wantsLayout": True, "layout": found["source"]["layout"]}
        written = ask({"question": "convert", "to": name, **layout})
        assert str(ambiguity.parse_layout(base64.b64decode(written["file"]))) == "....\n...*\n..*."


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
        (opening("H1", ("start", "x")), "whole number"),
        (opening("\n".join(["H" * 600] * 600)), "beyond the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_question_gets_its_cause(question, cause):
    assert cause in failure_of(question)
