"""Read a file that was given to the page. It comes as bytes, never as a path or a link to fetch.

Where the reader has a question, each answer becomes a button, which has the file read again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.state import EXPLODED, HIDDEN, State, check_size
from ambiguity.formats.choices import OFF, ON, WHOLE_BOARD, Choices
from ambiguity.formats.reading import Note, Reading, as_layout, as_state, with_game_total
from ambiguity.formats.recogniser import READER_REMEDIES, each_board, recognise
from ambiguity.formats.screenshots import DoubtfulReading
from ambiguity.formats.text import Content, number_in
from ambiguity.guessing.review.boards import with_its_total
from ambiguity.render.marks import cutout
from ambiguity.support.errors import InputError, Remedy
from ambiguity.web import answers
from ambiguity.web.answers import Part, choice, remark
from ambiguity.web.asked import MAX_CELLS, Asked

_LOST = Remedy("", "symbols", "X=exploded")


@dataclass(frozen=True)
class _Section:
    """A file or one of its boards, with the remedies that the user has taken for it."""

    content: Content
    name: str  # "" for a whole file, "/2" for its second board, "/2/1" if that was split again.
    taken: tuple[Remedy, ...]

    @property
    def choices(self) -> Choices:
        has_start = self.value_of("start") is not None
        choices = Choices(edges=self.value_of("edges"), has_start=has_start)
        return reduce(Choices.taking, self.taken, choices)

    def value_of(self, means: str) -> str | None:
        return {remedy.means: remedy.value for remedy in self.taken}.get(means)

    def taking(self, *remedies: Remedy) -> "_Section":
        return replace(self, taken=(*self.taken, *remedies))

    def read(self) -> tuple[str, Reading]:
        return recognise(self.content, self.value_of("format"), self.choices)


def _boards(section: _Section, taken: dict[str, list[Remedy]]) -> list[_Section]:
    """Return the boards in a section. A choice that was made for one holds for no other."""
    section = section.taking(*taken.get(section.name, ()))
    if section.name and section.name not in taken:
        return [section]
    parts = each_board(section.content, section.value_of("format"), section.choices)
    named = (_Section(c, f"{section.name}/{n}", section.taken) for n, c in enumerate(parts, 1))
    return [board for part in named for board in _boards(part, taken)] or [section]


def _question(error: InputError) -> Part:
    choices = [
        choice(answers.sentence(action).removesuffix("."), means, value)
        for action, means, value in error.remedies
        if means in READER_REMEDIES
    ]
    return {"failure": remark(error.cause) | {"choices": choices}}


def _edge_question(data: bytes, doubt: DoubtfulReading, side: str, is_first: bool) -> Part:
    choices = [
        choice(f"Yes, it goes on at the {side}", side, ON),
        choice(f"No, it ends at the {side}", side, OFF),
    ]
    if is_first and len(doubt.edges) > 1:
        choices.append(choice("No, the frame holds the whole board", "edges", WHOLE_BOARD))
    question = remark(f"Does the board go on beyond the {side} edge of the frame?")
    picture = cutout(data, doubt.box, doubt.state) | {"side": side}
    return {"failure": question | {"choices": choices, "picture": picture}}


def _read(section: _Section) -> tuple[str, Reading]:
    try:
        return section.read()
    except InputError as error:
        # One X among cells that are all understood is a lost game, as the page itself writes it.
        if any(remedy.value == _LOST.value for remedy in error.remedies):
            with suppress(InputError):
                name, reading = section.taking(_LOST).read()
                if reading.state is not None and (reading.state.cells == EXPLODED).sum() == 1:
                    return name, reading.noting("read the lone X as an exploded mine")
        raise


def _with_start(reading: Reading, start: str | None) -> Reading:
    """Return a layout as it is after its first click, or unopened if that is not known."""
    if start is not None:
        row, _, column = start.partition(",")
        layout = as_layout(reading, (number_in(row, "the row"), number_in(column, "the column")))
        return replace(reading, state=None, layout=layout, record=None)
    return replace(reading, state=None) if reading.is_unplayed and not reading.record else reading


def _first_board(reading: Reading) -> tuple[State, int | None]:
    """Return the board to show, and its place in the game. A lost game opens before its end."""
    if (record := reading.record) is not None and record.moves:
        for played, move in enumerate(record.moves):
            if any(record.layout.mask[cell] for cell in move.opens):
                return record.state_after(played), played
        return record.state_after(len(record.moves)), None
    if reading.state is None and reading.layout is not None and reading.layout.start is None:
        return State(np.full(reading.layout.mask.shape, HIDDEN), reading.layout.total), 0
    return as_state(reading), 0


def _source(format: str, reading: Reading) -> Part:
    layout, has_moves = reading.layout, bool(reading.record and reading.record.moves)
    notes = [remark(note.text if isinstance(note, Note) else note) for note in reading.notes]
    if reading.state is None and layout and layout.start:
        note = remark("this is the state after the first click on a layout")
        notes.append(note | {"choices": [choice("Start elsewhere", "start")]})
    return {
        "format": format,
        # Those of a game are about its last position, and the timeline shows any.
        "notes": [] if has_moves else notes,
        "layout": layout and answers.cells_of_board(layout) | {"start": layout.start},
        "lacksStart": bool(reading.state is None and layout and layout.start is None),
        "hasMoves": has_moves,
    }


def _with_total(state: State, section: _Section, is_played: bool) -> State:
    if (total := section.value_of("total")) is not None:
        return state.with_total(number_in(total, "the total"))
    if section.value_of("no_total"):
        return state.with_total(None)
    return with_game_total(state, state.total) if is_played else state


def _opened(data: bytes, section: _Section) -> Part:
    looks: Sequence[Sequence[Cell]] = ()
    try:
        format, reading = _read(section)
    except DoubtfulReading as doubt:
        if doubt.edges:
            if unasked := [side for side in doubt.edges if section.value_of(side) is None]:
                return _edge_question(data, doubt, unasked[0], len(unasked) == len(doubt.edges))
            sides = ",".join(side for side in doubt.edges if section.value_of(side) == ON)
            return _opened(data, section.taking(Remedy("", "edges", sides or WHOLE_BOARD)))
        format, reading, looks = "screenshot", Reading(doubt.state, box=doubt.box), doubt.looks
    reading = _with_start(reading, section.value_of("start"))
    is_played = reading.record is not None or reading.box is not None
    state, move = _first_board(reading)
    check_size(state.width, state.height, MAX_CELLS)
    state = _with_total(state, section, is_played)
    if state.total_unread and not looks:
        state = with_its_total(state)
    groups = [answers.indices(look, state.width) for look in looks]
    screenshot = None if reading.box is None else cutout(data, reading.box, state)
    return {
        "board": answers.board(state, is_played),
        "doubtful": sorted(cell for group in groups for cell in group),
        "move": move,
        "source": _source(format, reading) | {"screenshot": screenshot, "looks": groups},
    }


def opened(asked: Asked) -> Iterator[Part]:
    """Yield where a board lies in its file, and then the board or the reader's question on it."""
    data, number = asked.file(), asked.field("number", int)
    taken: dict[str, list[Remedy]] = defaultdict(list)
    for chosen in asked.parts("chosen"):
        section, means, value = (chosen.field(key, str) for key in ("section", "means", "value"))
        taken[section].append(Remedy("", means, value))
    boards = _boards(_Section(Content(data), "", ()), taken)
    if not 1 <= number <= len(boards):
        raise InputError(f"the board must be from 1 to {len(boards)}, not {number}")
    yield {"place": {"boards": len(boards), "section": boards[number - 1].name}}
    try:
        yield _opened(data, boards[number - 1])
    except InputError as error:
        yield _question(error)
