"""The total of mines, where a caption or a comment gives it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ambiguity.board.state import FLAG, HIDDEN, State, known_mines
from ambiguity.formats.choices import ON, Choices
from ambiguity.formats.reading import STANDARD_TOTALS, Reading
from ambiguity.formats.text import NUMBER_WORDS, Line, counted, is_comment
from ambiguity.support.errors import InputError, Remedy

MAX_CAPTIONS = 50
"""The most lines of text above a grid, and the most below it."""

NO_TOTAL = Remedy("use no total", "no_total", ON)

_LONGEST_READ = 2000
_MOST_TITLES_NAMED = 5
_WORDS = (*NUMBER_WORDS, "nine", "ten")
_MINES = r"(?:mines?|bombs?|minen|minas|bomb[ae]s|мины?|地?雷)"
_NAME = rf"(?:(?:total|number of|num|n)[ _]?)*{_MINES}(?:[ _]?(?:count|total|num))?|total|💣"
_LEFT = r"(?P<left>[ _]?(?:left|remain(?:ing|s)?|to go))?"
# What may stand just before a statement of the total, and just after it.
_OPENS = (
    r"(?:^|[,;|({\t#/%]|\s\s|[\d:?!.] | - |\b(?:with|there (?:are|is)|int|const|let|var) )[ \"'*]*"
)
_CLOSES = r"(?=[ *]*(?:$|[;|)}\t!]|[.,](?!\d)|\s\s|\s\w+:))"
_COUNT = r"(?<![\d.])(?<!\d,)(?P<count>[0-9]{1,9})"
# Compiled on first use, as most boards have no caption and start-up must be quick.
_STATEMENTS = (
    rf"{_OPENS}(?:{_NAME}){_LEFT}[ \"'*]*[:=,;\t ][\s,;\"*]*{_COUNT}{_CLOSES}",  # Mines: 10
    rf"{_OPENS}(?P<left>remaining )(?:{_NAME}) *[:=]\s*{_COUNT}{_CLOSES}",  # Remaining mines: 3
    rf"{_OPENS}{_COUNT} (?:total )?{_MINES}{_LEFT}(?:(?: in)? (?:total|all))?{_CLOSES}",  # 10 mines
    rf"(?<!\d)\d+x\d+[x/]{_COUNT}(?P<left>){_CLOSES}",  # Expert 30x16/99
)
_IN_ALL = r"total|in all|\dx\d"
_MENTION = rf"(?<![a-z])(?:{_MINES}|total|remaining|left\W*$|left:|minecount)(?![a-z])|💣"


def _text_of(line: Line) -> str:
    """Return a caption in lower case, with digits for a number of mines that is spelled out."""
    spelled = rf"\b({'|'.join(_WORDS)})(?= {_MINES}\b)"
    text = line.bare[:_LONGEST_READ].lower()
    return re.sub(spelled, lambda word: str(_WORDS.index(word[1])), text)


def _statements(line: Line) -> Iterator[re.Match[str]]:
    text = _text_of(line)
    return (match for form in _STATEMENTS for match in re.finditer(form, text))


def states_total(line: Line) -> bool:
    return any(_statements(line))


def _mentioned(line: Line) -> int | None:
    """Return the number nearest to a word for mines, in a line that does not state the total."""
    text = _text_of(line)
    mention, numbers = re.search(_MENTION, text), list(re.finditer(r"\d+(?:,\d\d\d)*", text))
    if not mention or not numbers:
        return None
    nearest = min(numbers, key=lambda number: abs(number.start() - mention.start()))
    return int(nearest[0].replace(",", "")[:18])


def totals_meant(state: State, count: int, *, left: bool = False) -> set[int]:
    """Return each total that a count can mean. A game's counter shows the mines left."""
    flags = int(np.count_nonzero(state.cells == FLAG))
    known = int(np.count_nonzero(known_mines(state.cells)))
    if left:
        return {count + flags, count + known}
    is_standard = count == STANDARD_TOTALS.get((state.height, state.width))
    is_too_many = count > np.count_nonzero(state.cells == HIDDEN)
    return {count} if is_standard or is_too_many else {count, count + flags}


def total_question(cause: str, totals: set[int], *others: Remedy) -> InputError:
    remedies = [Remedy(f"take {total} in all", "total", str(total)) for total in sorted(totals)]
    return InputError(cause, remedies=[*remedies, *others])


def with_total(reading: Reading, total: int, source: str) -> Reading:
    """Return the reading with the total that `source`, a line or a key, gives."""
    board = reading.state or reading.layout
    assert board is not None
    if board.total not in (None, total):
        raise InputError(f"{source} gives a total of {total}, but the board has {board.total}")
    if reading.state is None or reading.state.total is not None:
        return reading
    reading = replace(reading, state=reading.state.with_total(total))
    return reading.noting(f"took the total, {total}, from {source}")


def _with_stated_total(reading: Reading, lines: Sequence[Line]) -> Reading:
    """Take the one total on which all statements agree."""
    state, totals = reading.state, set[int]()
    if state is not None and state.total is not None:
        totals = {state.total}
    for line in lines:
        for stated in _statements(line):
            meant = {count := int(stated["count"])}
            if state is not None and (stated["left"] or not re.search(_IN_ALL, stated.string)):
                meant = totals_meant(state, count, left=bool(stated["left"]))
            if totals and not totals & meant:
                cause = f"gives a total of {min(meant)}, and another line one of {min(totals)}"
                raise total_question(f"line {line.number} {cause}", totals | meant)
            totals = totals & meant or meant
    source = f"line {lines[0].number}"
    if len(totals) > 1:
        raise total_question(f"{source} may count the mines in all, or those left", totals)
    return with_total(reading, totals.pop(), source)


def with_captions(reading: Reading, lines: Sequence[Line], choices: Choices) -> Reading:
    """Take the total that captions or comments state. Ask about one that they may hold."""
    numbered = [line for line in lines if re.search(r"[0-9]", _text_of(line))]
    stating = [] if choices.has_total else list(filter(states_total, numbered))
    if stating:
        reading = _with_stated_total(reading, stating)
    if (state := reading.state) is not None and state.total is None and not choices.has_total:
        for line in numbered:
            if (count := _mentioned(line)) is not None:
                cause = f"line {line.number} may give the total"
                raise total_question(cause, totals_meant(state, count), NO_TOTAL)
    skipped = [line for line in lines if not (stating and states_total(line))]
    titles = [line for line in skipped if not is_comment(line)][:_MOST_TITLES_NAMED]
    notes = [f"skipped the title on line {line.number}, {line.bare[:40]!r}" for line in titles]
    if comments := len(skipped) - len(titles):
        notes.insert(0, f"skipped {counted(comments, 'comment line')}")
    return reading.noting(*notes)
