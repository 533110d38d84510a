"""Tell a board's format from its content, read it, and offer only the remedies that work."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ambiguity.formats.choices import ON, Choices
from ambiguity.formats.reading import Format, Medium, Reading
from ambiguity.formats.registry import FORMATS
from ambiguity.formats.text import (
    Content,
    Line,
    content_lines,
    counted,
    is_comment,
    refuse_spreadsheet_errors,
)
from ambiguity.formats.typed.boards import boards_in
from ambiguity.formats.typed.captions import with_captions
from ambiguity.formats.typed.sorting import sort_lines
from ambiguity.support.errors import InputError, Remedy, cause_of, one_of, remedies_of

_SIGNS_OF_A_LINK = ("=", ":", "#", "mines/", "%3")
_LONGEST_SPLIT = 100_000  # A longer line is taken as one link.
_WORD = re.compile(r"[^\s`<>()\[\]|\"']+")
_TIME = re.compile(r"\d\d?(?::\d\d)+")  # It has the form of a game ID.


def _words_of(line: Line) -> Iterator[str]:
    if len(line.text) > _LONGEST_SPLIT:
        yield line.bare
        return
    for word in _WORD.findall(line.text):
        word = word.lstrip(",;").rstrip(",;!?")
        if "mines/" not in word:  # In puzz.link's links, a dot is a cell.
            word = word.rstrip(".")
        yield word[2:-2] if word.startswith("**") and word.endswith("**") else word


def links_in(
    lines: Sequence[Line], is_link: Callable[[str], bool]
) -> tuple[list[Line], list[Line]]:
    """Return each link as a line of its own, and the lines that hold none."""
    links, others = [], []
    for line in lines:
        found: list[str] = []
        may_hold_one = any(map(line.text.__contains__, _SIGNS_OF_A_LINK))
        if may_hold_one and (not is_comment(line) or line.bare.startswith("#v=")):
            words = (w for w in _words_of(line) if not _TIME.fullmatch(w))
            found = list(filter(is_link, dict.fromkeys(words)))
        links += [Line(line.number, link) for link in found]
        if line.bare and not found:
            others.append(line)
    return links, others


# The kinds of remedy that are tried out before they are offered.
_TRIED = ("symbols", "dialect", "labels", "header", "split", "total", "no_total", "format")
_LONGEST_TRIED = 20_000  # Characters. Reading a longer text many times would delay its refusal.
_START_OF_A_LINK = 5000  # Characters, which are enough to tell its format.
_MOST_QUESTIONS = 5  # How many further remedies may be needed after the one that is tried.


def _recognised(content: Content, medium: Medium) -> Format | None:
    fitting = (f for f in FORMATS.values() if f.medium is medium and f.recognises(content))
    return next(fitting, None)


def _link_format(text: str) -> Format | None:
    return _recognised(Content([Line(1, text[:_START_OF_A_LINK])]), Medium.LINK)


def is_link(text: str) -> bool:
    """Return whether `text` is a link or game ID that holds a board."""
    return _link_format(text) is not None


def _format_of(content: Content, name: str | None) -> Format:
    if name is not None:
        format = FORMATS[one_of(name, "the format", FORMATS)]
        if format.medium is not Medium.BYTES and not content.is_text:
            raise InputError(f"the input is not text, so it cannot have the format {name}")
        return format
    if format_of_bytes := _recognised(content, Medium.BYTES):
        return format_of_bytes
    if content.seems_binary:
        raise InputError("this is no board, but binary data of an unknown kind")
    if not any(line.bare for line in content.lines):
        raise InputError("the input is empty")
    if content.lines[0].text.startswith("ambiguity-catalogue "):
        remedy = Remedy("open it", "load_catalogue")
        raise InputError("this is a catalogue of patterns, not a board", remedies=[remedy])
    text_format = _recognised(content, Medium.TEXT)
    assert text_format is not None
    if text_format.name in ("grid", "list") and (links := links_in(content.lines, is_link)[0]):
        return _link_format(links[0].text) or text_format
    if content.lines[0].bare.startswith(("http://", "https://")) and len(content.lines) == 1:
        raise InputError("this link holds no board; links are only decoded, never fetched")
    return text_format


def _links_and_grids(content: Content, choices: Choices) -> list[Content]:
    """Return a part for each link, and for whatever else is more than a caption."""
    links, others = links_in(content.lines, is_link)
    rows = {row.line.number for row in sort_lines(others, choices).rows}
    parts: list[list[Line]] = [[link] for link in links]
    # A link that was cut short is no link any more, but must not vanish.
    lone = [line for line in content_lines(others) if " " not in line.bare and len(rows) < 2]
    parts += [[line] for line in lone if line.number in rows or not line.bare[0].isalpha()]
    if len(rows) > 1:
        parts += map(list, boards_in(others, choices))
    parts.sort(key=lambda lines: lines[0].number)
    return [Content(lines, str(lines[0].number)) for lines in parts]


def _boards(content: Content, format: Format, choices: Choices) -> list[Content]:
    """Return the boards of an input that holds several, or else nothing."""
    if format.medium is Medium.LINK:
        boards = _links_and_grids(content, choices)
    else:
        boards = format.boards(content, choices) if format.boards else []
    return boards if len(boards) > 1 else []


def each_board(
    content: Content, name: str | None, choices: Choices
) -> tuple[list[Content], list[str]]:
    """Return the boards of an input that holds several, with a note; or else nothing."""
    try:
        boards = _boards(content, _format_of(content, name), choices)
    except InputError:
        return [], []  # Reading it reports the fault.
    return boards, [f"found {len(boards)} boards"] if boards else []


def _read_link(content: Content, format: Format, choices: Choices) -> Reading:
    links, others = links_in(content.lines, is_link)
    if not links:  # The user named the format.
        links, others = [Line(line.number, line.bare) for line in content_lines(others)], []
    if len(links) != 1:
        raise InputError(f"the input has {len(links)} lines, where one link or game ID is needed")
    comments = list(filter(is_comment, others))
    return with_captions(
        format.read(Content(links), choices), content_lines(others), comments, choices
    )


def _read(content: Content, name: str | None, choices: Choices) -> tuple[str, Reading]:
    format = _format_of(content, name)
    if format.medium is not Medium.BYTES:
        refuse_spreadsheet_errors(content.lines)
    if content.part is None and (boards := _boards(content, format, choices)):
        raise InputError(
            f"the input holds {len(boards)} boards, where one is needed; the second starts "
            f"{'on line' if str(boards[1].part).isdecimal() else 'at'} {boards[1].part}"
        )
    if format.medium is Medium.LINK:
        return format.name, _read_link(content, format, choices)
    return format.name, format.read(content, choices)


def _works(
    remedy: Remedy, content: Content, name: str | None, choices: Choices, depth: int
) -> bool:
    """Return whether a remedy leads to a board, perhaps by way of further questions."""
    if remedy.means not in _TRIED:
        return True
    name, choices = remedy.value if remedy.means == "format" else name, choices.taking(remedy)
    if (remedy.means, remedy.value) == ("split", ON):
        return not choices.one_board and bool(each_board(content, name, choices)[0])
    try:
        _read(content, name, choices)
    except InputError as error:
        further = [other for other in remedies_of(error) if choices.taking(other) != choices]
        return depth > 0 and any(_works(r, content, name, choices, depth - 1) for r in further[:2])
    return True


def at_move(reading: Reading, choices: Choices) -> Reading:
    """Return the reading at the move that the user chose, if any."""
    if choices.move is None:
        return reading
    if reading.record is None:
        raise InputError("a move can be chosen only in a replay or a saved game")
    if choices.has_start:
        raise InputError("a start and a move each choose a position, so give only one")
    state = reading.record.state_after(choices.move)
    count = f"{choices.move:,} of {counted(len(reading.record.moves), 'move')}"
    notes = (note for note in reading.notes if isinstance(note, str))
    return replace(reading, state=state, notes=(*notes, f"took the position after {count}"))


def recognise(content: Content, name: str | None, choices: Choices) -> tuple[str, Reading]:
    """Return the name of the input's format, unless `name` gives it, and its one board."""
    try:
        found, reading = _read(content, name, choices)
    except InputError as error:
        if content.part is not None and (choices.labels or choices.header):
            # The user may have meant the choice for another board of the input.
            return recognise(content, name, replace(choices, labels=None, header=None))
        remedies = remedies_of(error)
        if type(error) is not InputError or not remedies or content.size > _LONGEST_TRIED:
            raise
        working = [r for r in remedies if _works(r, content, name, choices, _MOST_QUESTIONS)]
        if not working and remedies[-1].means == "labels":  # Another fault is the cause.
            return recognise(content, name, choices.taking(remedies[-1]))
        raise InputError(cause_of(error), remedies=working) from None
    return found, at_move(reading, choices)
