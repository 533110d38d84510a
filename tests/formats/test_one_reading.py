"""However a board is dressed, it is read as itself or refused, and every remedy works."""

import random

import pytest

from ambiguity import InputError, parse_state
from ambiguity.formats.choices import Choices
from ambiguity.formats.recogniser import each_board
from ambiguity.formats.text import Content
from tests.formats.dressing import dressed, random_board
from tests.formats.samples import following, rows_of

TEXTS = 100  # For each seed.


def _reading(text, options):
    """Return the rows and total of a text's board, or the remedies of its refusal."""
    try:
        state = parse_state(text, **options)
    except InputError as error:
        return list(error.remedies)
    return rows_of(state), state.total


def _leads_to_a_board(text, options):
    found = _reading(text, options)
    if isinstance(found, tuple):
        return True
    return any(_leads_to_a_board(text, following(remedy, options)) for remedy in found)


def _as_text(part):
    """Return one board of several as a text with the same blank lines."""
    texts = {line.number: line.text for line in part.lines}
    return "\n".join(texts.get(number, "") for number in range(min(texts), max(texts) + 1))


@pytest.mark.parametrize("seed", range(4))
def test_a_dressed_board_is_read_as_itself_or_refused(seed):
    chance, read = random.Random(seed), 0
    for _ in range(TEXTS):
        text, boards = dressed(chance)
        texts = list(map(_as_text, each_board(Content(text), None, Choices()))) or [text]
        found = [_reading(part, {}) for part in texts]
        read += found == boards
        if not any(isinstance(reading, list) for reading in found):
            assert found == boards, text
        for part, reading in zip(texts, found, strict=True):
            if isinstance(reading, tuple):
                assert reading in boards, text
            else:
                assert all(_leads_to_a_board(part, following(r, {})) for r in reading), part
    assert read >= 0.7 * TEXTS


@pytest.mark.parametrize("gap", ["", " ", ","])
def test_a_clean_board_is_seldom_asked_about_and_never_under_our_header(gap):
    chance, asked = random.Random(gap), 0
    for _ in range(300):
        rows, total = random_board(chance, 2, 6)
        text = "\n".join(map(gap.join, rows))
        asked += _reading(text, {}) != ("/".join(rows), None)
        headed = _reading(f"# ambiguity-state 1 total={total}\n{text}", {})
        assert headed == ("/".join(rows), total)
    assert asked < 3


@pytest.mark.parametrize(
    ("text", "symbol", "meaning"),
    [
        ("H = mine\n1H1\n111", "H", "mine"),
        ("0H1\n0H1\n('0' means unknown)", "0", "hidden"),
        ("# x: flag\n1x\n11", "x", "flag"),
    ],
)
def test_a_legend_that_disagrees_with_the_usual_reading_is_asked_about(text, symbol, meaning):
    assert f"{symbol}={meaning}" in [remedy.value for remedy in _reading(text, {})]
    assert isinstance(_reading(text, {"symbols": {symbol: meaning}}), tuple)


def test_a_legend_that_agrees_changes_nothing():
    assert parse_state("H = hidden, F = mine\nFH\n11") == parse_state("FH\n11")
