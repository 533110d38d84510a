"""The words and the picture, for advice that is made up so that no strategy is pinned."""

from xml.etree import ElementTree

import pytest

from ambiguity import parse_state
from ambiguity.guessing.advice.advise import Advice, Candidate
from ambiguity.guessing.advice.choosing import Basis
from ambiguity.render.picture import as_svg
from ambiguity.render.terminal import as_spans
from ambiguity.render.views import of_advice
from ambiguity.reports import advice as report

STATE = parse_state("HHHH\n1HHH", total=2)
GUESSES = (Candidate((0, 3), 0.25, None, 0.6), Candidate((0, 0), 1 / 3))
ESTIMATED = (Basis.UNAVOIDABLE, Basis.LOOKAHEAD, Basis.SAFEST)


def estimate(asked=None):
    return Advice(STATE, GUESSES, None, Basis.LOOKAHEAD, asked)


def searched(asked=None):
    return Advice(STATE, (Candidate((0, 3), 0.25, 0.5),), 0.5, Basis.SEARCH, asked)


@pytest.mark.parametrize("basis", ESTIMATED)
def test_a_guess_without_a_finished_search_is_called_not_proved(basis):
    advice = Advice(STATE, GUESSES, None, basis)
    assert advice.reason.startswith("(0,3) is a mine with chance 25%")
    assert "not proved best" in advice.reason and "not proved best" in report.row(advice)


def test_a_finished_search_gives_its_win_chance():
    assert "is proved best" in searched().reason and "chance 50%" in searched().reason


def test_a_safe_cell_is_no_guess():
    advice = Advice(STATE, (Candidate((0, 3), 0.0),), None, Basis.SAFE)
    assert advice.reason == "(0,3) is safe, so there is no need to guess yet."


@pytest.mark.parametrize(
    ("advice", "ending"),
    [
        (estimate(GUESSES[0]), "(0,3) is the advised one."),
        (estimate(GUESSES[1]), "chance 33.3%, against 25% for the advised."),
        (estimate(Candidate((1, 1), 1.0)), "(1,1) is a certain mine."),
        (estimate(Candidate((1, 1), 1 - 1e-12)), "chance >99.9%, against 25% for the advised."),
        (searched(Candidate((1, 1), 0.3, 0.5)), "wins as often as the advised."),
        (searched(Candidate((1, 1), 0.1, 0.4)), "chance 40%, against 50% for the advised."),
    ],
)
def test_the_users_cell_is_compared(advice, ending):
    assert report.comparison(advice).endswith(ending)


def test_the_table_lists_each_cell_once_with_what_is_known():
    lines = [line.split() for line in report.lines(estimate(GUESSES[1]), None)]
    assert lines[3:6] == [
        ["cell", "mine", "progress"],
        ["(0,3)", "25%", "60%"],
        ["(0,0)", "33.3%", "-"],
    ]
    assert lines[6][0] == "Progress"


def test_the_terminal_tells_the_three_kinds_of_cell_apart_without_colour():
    spans = as_spans(of_advice(estimate(Candidate((1, 1), 1.0))), 80)
    assert "".join(text for text, _ in spans).splitlines()[1:] == [
        "0 {?} ?  ? [?]",
        "1  1 (M) ?  ? ",
        "? hidden   M certain mine   [ ] advised   { } other candidate   ( ) your cell",
    ]


def test_a_picture_has_the_chance_of_each_candidate():
    svg = as_svg(of_advice(estimate(Candidate((1, 1), 0.47))))
    words = set(ElementTree.fromstring(svg).itertext())
    assert {"25", "33", "47", "advised", "other candidate", "your cell"} <= words
