"""Tell a board's format from its content, read it, and offer only the remedies that work."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from urllib.parse import unquote

from ambiguity.board.state import State
from ambiguity.formats.choices import ON, WHOLE_BOARD, Choices
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import FORMATS, OF_BYTES, OF_LINKS, OF_TEXT, Reader
from ambiguity.formats.text import Content, Line, counted, is_comment, refuse_formula_errors
from ambiguity.formats.typed.boards import boards_in
from ambiguity.formats.typed.captions import with_captions
from ambiguity.formats.typed.sorting import sort_lines
from ambiguity.support.errors import InputError, Remedy, one_of

READER_REMEDIES = ("symbols", "dialect", "labels", "header", "split", "total", "no_total", "format")
"""The kinds of remedy that choose a reading. They are tried out before they are offered."""
_LONGEST_TRIED = 20_000  # Characters. Reading a longer text many times would delay its refusal.
_MOST_QUESTIONS = 5  # How many further remedies may be needed after the one that is tried.

_SIGN_OF_A_LINK = re.compile(r"[=:#]|mines/|%3")
_START_OF_A_LINK = 5000  # Characters, which are enough to tell its format.
_LONGEST_SPLIT = 100_000  # A longer line is taken as one link.
_WORD = re.compile(r"[^\s`<>()\[\]|\"']+")
_TIME = re.compile(r"\d\d?(?::\d\d)+")  # It has the form of a game ID.


def _link_format(text: str) -> str | None:
    start = unquote(text[:_START_OF_A_LINK])
    fitting = (name for name, (pattern, _) in OF_LINKS.items() if pattern.search(start))
    return None if _TIME.fullmatch(start) else next(fitting, None)


def is_link(text: str) -> bool:
    """Return whether `text` is a link or game ID that holds a board."""
    return _link_format(text) is not None


def _words_of(line: Line) -> Iterator[str]:
    for word in _WORD.findall(line.text) if len(line.text) <= _LONGEST_SPLIT else [line.bare]:
        word = word.lstrip(",;").rstrip(",;!?")
        if "mines/" not in word:  # In puzz.link's links, a dot is a cell.
            word = word.rstrip(".")
        yield word[2:-2] if word.startswith("**") and word.endswith("**") else word


def _links_in(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """Return each link as a line of its own, and the lines that hold none."""
    links, others = [], []
    for line in lines:
        is_read = not is_comment(line) or line.bare.startswith("#v=")
        words = _words_of(line) if is_read and _SIGN_OF_A_LINK.search(line.text) else ()
        found = [Line(line.number, word) for word in dict.fromkeys(words) if is_link(word)]
        links += found
        if line.bare and not found:
            others.append(line)
    return links, others


def _recognised(content: Content, readers: Mapping[str, Reader]) -> str | None:
    return next((name for name, reader in readers.items() if reader.recognises(content)), None)


def _format_of(content: Content, name: str | None) -> str:
    if name is not None:
        if one_of(name, "the format", FORMATS) not in OF_BYTES and content.is_binary:
            raise InputError(f"the input is not text, so it cannot have the format {name}")
        return name
    if name := _recognised(content, OF_BYTES):
        return name
    if content.is_binary:
        raise InputError("this is no board, but binary data of an unknown kind")
    if not any(line.bare for line in content.lines):
        raise InputError("the input is empty")
    if content.lines[0].text.startswith("ambiguity-catalogue "):
        remedy = Remedy("open it", "load_catalogue")
        raise InputError("this is a catalogue of patterns, not a board", remedies=[remedy])
    name = _recognised(content, OF_TEXT) or "grid"
    if name in ("grid", "list") and (links := _links_in(content.lines)[0]):
        return _link_format(links[0].text) or name
    if content.lines[0].bare.startswith(("http://", "https://")) and len(content.lines) == 1:
        raise InputError("this link holds no board; links are only decoded, never fetched")
    return name


def _links_and_grids(content: Content, choices: Choices) -> list[Content]:
    """Return a part for each link, and for whatever else is more than a caption."""
    links, others = _links_in(content.lines)
    rows = {row.line.number for row in sort_lines(others, choices).rows}
    parts = [Content([link]) for link in links]
    if len(rows) > 1:
        parts += map(Content, boards_in(others, choices))
    else:  # A link that was cut short is no link any more, but must not vanish.
        words = (line for line in others if " " not in line.bare and not is_comment(line))
        parts += [Content([w]) for w in words if w.number in rows or not w.bare[0].isalpha()]
    return sorted(parts, key=lambda part: part.lines[0].number)


def _boards(content: Content, name: str, choices: Choices) -> list[Content]:
    split = _links_and_grids if name in OF_LINKS else (OF_BYTES | OF_TEXT)[name].boards
    boards = split(content, choices) if split else []
    return boards if len(boards) > 1 else []


def each_board(content: Content, name: str | None, choices: Choices) -> list[Content]:
    """Return the boards of an input that holds several, or else nothing."""
    try:
        return _boards(content, _format_of(content, name), choices)
    except InputError:
        return []  # Reading it reports the fault.


def _read_link(content: Content, name: str, choices: Choices) -> Reading:
    (pattern, read), (links, others) = OF_LINKS[name], _links_in(content.lines)
    if len(links) != 1 or not (match := pattern.search(unquote(links[0].text))):
        raise InputError(f"the input is not one link or game ID of the format {name}")
    return with_captions(read(match), others, choices)


def _read(content: Content, name: str | None, choices: Choices) -> tuple[str, Reading]:
    name = _format_of(content, name)
    if name not in OF_BYTES:
        refuse_formula_errors(content.lines)
    if content.part is None and (boards := _boards(content, name, choices)):
        raise InputError(
            f"the input holds {len(boards)} boards, where one is needed; the second starts "
            f"{'on line' if str(boards[1].part).isdecimal() else 'at'} {boards[1].part}"
        )
    if name in OF_LINKS:
        return name, _read_link(content, name, choices)
    return name, (OF_BYTES | OF_TEXT)[name].read(content, choices)


def _works(
    remedy: Remedy, content: Content, name: str | None, choices: Choices, depth: int
) -> bool:
    """Return whether a remedy leads to a board, perhaps by way of further questions."""
    if remedy.means not in READER_REMEDIES:
        return True
    name, choices = remedy.value if remedy.means == "format" else name, choices.taking(remedy)
    if (remedy.means, remedy.value) == ("split", ON):
        return not choices.one_board and bool(each_board(content, name, choices))
    try:
        _read(content, name, choices)
    except InputError as error:
        further = [other for other in error.remedies if choices.taking(other) != choices]
        return depth > 0 and any(_works(r, content, name, choices, depth - 1) for r in further[:2])
    return True


def as_chosen(reading: Reading, choices: Choices) -> Reading:
    """Return the reading at the move that the user chose, or as a part if its board goes on."""
    if (state := reading.state) and (choices.edges or WHOLE_BOARD).strip().lower() != WHOLE_BOARD:
        reading = replace(reading, state=State(state.marked_cells, state.total, is_part=True))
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
        remedies = error.remedies
        if type(error) is not InputError or not remedies or content.size > _LONGEST_TRIED:
            raise
        working = [r for r in remedies if _works(r, content, name, choices, _MOST_QUESTIONS)]
        if not working and remedies[-1].means == "labels":  # Another fault is the cause.
            return recognise(content, name, choices.taking(remedies[-1]))
        raise InputError(error.cause, remedies=working) from None
    return found, as_chosen(reading, choices)
