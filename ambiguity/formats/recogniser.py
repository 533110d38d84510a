"""Tell a board's format from its content, and read it."""

from dataclasses import replace

from ambiguity.formats.choices import Choices
from ambiguity.formats.content import Content
from ambiguity.formats.foreign import refuse_if_foreign
from ambiguity.formats.format import Format, Medium
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import FORMATS
from ambiguity.formats.text import Line, content_lines, refuse_spreadsheet_errors
from ambiguity.formats.typed.boards import boards_in
from ambiguity.support.errors import InputError, Remedy, one_of

_LINES_SAMPLED = 20


def _recognised(content: Content, medium: Medium) -> Format | None:
    fitting = (f for f in FORMATS.values() if f.medium is medium and f.recognises(content))
    return next(fitting, None)


def is_link(text: str) -> bool:
    """Return whether `text` is a link or game ID that holds a board."""
    return _recognised(Content([Line(1, text)]), Medium.LINK) is not None


def link_lines(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Return the lines of a text that is mostly links, with a note if a title was skipped."""
    content = content_lines(lines)
    sample = [is_link(line.text) for line in content[:_LINES_SAMPLED]]
    if not any(sample) or (sum(sample) * 2 < len(sample) and not sample[0]):
        return [], []
    if not sample[0] and not set(content[0].text) & set("=:#?"):
        return content[1:], [content[0].title_note()]
    return content, []


def _read_link(links: list[Line], format: Format | None, choices: Choices) -> tuple[str, Reading]:
    if len(links) > 1:
        raise InputError(f"the input has {len(links)} lines, where one link or game ID is needed")
    link = Content(links)
    format = format or _recognised(link, Medium.LINK) or FORMATS["tatham"]
    return format.name, format.read(link, choices)


def _refuse_other_text(text: str) -> None:
    if text.startswith("ambiguity-catalogue "):
        remedy = Remedy("open it", "load_catalogue")
        raise InputError("this is a catalogue of patterns, not a board", remedies=[remedy])
    if text.lstrip().startswith(("http://", "https://")):
        raise InputError("this link holds no board; links are only decoded, never fetched")


def _read_text(content: Content, format: Format | None, choices: Choices) -> tuple[str, Reading]:
    lines = content.lines
    if not any(line.bare for line in lines):
        raise InputError("the input is empty")
    refuse_spreadsheet_errors(lines)
    if format is None or format.medium is Medium.LINK:
        links, notes = link_lines(lines)
        if links or format is not None:
            name, reading = _read_link(links or content_lines(lines) or lines, format, choices)
            return name, reading.noting(*notes)
        _refuse_other_text(content.text)
    format = format or _recognised(content, Medium.TEXT)
    assert format is not None
    return format.name, format.read(content, choices)


def is_binary(content: Content) -> bool:
    """Return whether the input has a binary format, which is known without decoding it."""
    return _recognised(content, Medium.BYTES) is not None


def _read_whole(content: Content, name: str | None, choices: Choices) -> tuple[str, Reading]:
    if name is None:
        format = _recognised(content, Medium.BYTES)
    else:
        format = FORMATS[one_of(name, "the format", FORMATS)]
    if format is not None and format.medium is Medium.BYTES:
        return format.name, format.read(content, choices)
    if content.is_text:
        return _read_text(content, format, choices)
    raise InputError(f"the input is not text, so it cannot have the format {name}")


def _is_readable(content: Content, name: str | None, choices: Choices) -> bool:
    try:
        _read_whole(content, name, choices)
    except InputError:
        return False
    return True


def _separate_boards(content: Content, name: str | None, choices: Choices) -> list[Content]:
    """Return the parts of a text, if the user asks for them or else if each is a board."""
    if choices.split is False or is_binary(content):
        return []
    parts = [Content(lines) for lines in boards_in(content.lines, choices)]
    if len(parts) < 2:
        return []
    return parts if choices.split or all(_is_readable(p, name, choices) for p in parts) else []


def several_boards(content: Content, name: str | None, choices: Choices) -> list[Content]:
    """Return each board of a text that holds several, and none if it can be read as one."""
    parts = _separate_boards(content, name, choices)
    return [] if parts and not choices.split and _is_readable(content, name, choices) else parts


def each_board(
    content: Content, name: str | None, choices: Choices
) -> tuple[list[Content], list[str]]:
    """Return the links or boards of an input that holds several, with notes; or else nothing."""
    try:
        if is_binary(content):
            return [], []
        links, notes = link_lines(content.lines)
        boards = [Content([line]) for line in links]
        if not links:
            boards = several_boards(content, name, choices)
            notes = [f"found {len(boards)} boards"]
    except InputError:
        return [], []  # Reading it reports the fault.
    return (boards, notes) if len(boards) > 1 else ([], [])


def with_choices(reading: Reading, choices: Choices) -> Reading:
    """Return the reading at the chosen move, without the doubts that a given total settles."""
    if choices.has_total:
        others = (other for other in reading.alternatives if other.remedy.means != "total")
        reading = replace(reading, alternatives=tuple(others))
    if choices.move is None:
        return reading
    if reading.record is None:
        raise InputError("a move can be chosen only in a replay or a saved game")
    if choices.has_start:
        raise InputError("a start and a move each choose a position, so give only one")
    state = reading.record.state_after(choices.move)
    count = f"{choices.move:,} of {len(reading.record.moves):,}"
    notes = (note for note in reading.notes if isinstance(note, str))
    return replace(reading, state=state, notes=(*notes, f"took the position after {count} move(s)"))


def _too_many(boards: list[Content]) -> InputError:
    return InputError(
        f"the input holds {len(boards)} boards, where one is needed; "
        f"the second starts on line {boards[1].lines[0].number}"
    )


def recognise(content: Content, name: str | None, choices: Choices) -> tuple[str, Reading]:
    """Return the name of the input's format, unless `name` gives it, and its one board."""
    if choices.split and (boards := _separate_boards(content, name, choices)):
        raise _too_many(boards)
    try:
        name, reading = _read_whole(content, name, choices)
    except InputError:
        if name is None and not is_binary(content):
            refuse_if_foreign(content)
        if boards := _separate_boards(content, name, choices):
            raise _too_many(boards) from None
        raise
    return name, with_choices(reading, choices)
