"""Save files of Simon Tatham's Mines: a game ID, and its history of moves."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambiguity.board.cells import Cell, valid_cell
from ambiguity.board.state import check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Note, Reading
from ambiguity.formats.record import MAX_CELLS, Recorder, check_length
from ambiguity.formats.tatham import layout_of
from ambiguity.formats.text import Content, Line, counted, number_in
from ambiguity.support.errors import InputError, Remedy

_ENTRY = re.compile(r"([A-Z]+) *:(\d{1,9}):(.*)")
_STEP = re.compile(r"([OFC])(\d{1,9}),(\d{1,9})")
_HISTORY = ("MOVE", "SOLVE", "RESTART")


class _Entry(NamedTuple):
    line_number: int
    key: str
    value: str


def recognises(content: Content) -> bool:
    return any(line.bare.startswith("SAVEFILE:") for line in content.lines[:10])


def _entries(lines: Sequence[Line]) -> Iterator[_Entry]:
    for line in lines:
        if not (match := _ENTRY.fullmatch(line.bare)):
            if line.bare.startswith(_HISTORY):
                raise InputError(f"line {line.number}: a save file's lines are KEY:LENGTH:VALUE")
            continue  # Whatever matters and is missing is noticed later.
        key, length, value = match.groups()
        if key in (*_HISTORY, "DESC") and int(length) != len(value):
            raise InputError(f"line {line.number} has {len(value):,} characters, not {length}")
        yield _Entry(line.number, key, value)


def _play(game: Recorder, entry: _Entry) -> None:
    steps: list[tuple[str, Cell]] = []
    for text in entry.value.split(";"):
        if not (step := _STEP.fullmatch(text)):
            raise InputError(f"line {entry.line_number}: {text[:20]!r} is no move")
        name = f"line {entry.line_number}: the move at"
        steps.append((step[1], valid_cell((int(step[3]), int(step[2])), name, game.mines.shape)))
    # A chord onto several mines is saved as one move that opens just those.
    if all(letter == "O" for letter, _ in steps):
        game.open(*(cell for _, cell in steps))
        return
    for letter, cell in steps:
        if letter == "O":
            game.open(cell)
        elif letter == "F":
            game.toggle_flag(cell)
        else:
            game.chord(cell)


def read(content: Content, choices: Choices) -> Reading:
    entries = list(_entries(content.lines))
    if others := [entry for entry in entries if entry.key == "SAVEFILE"][1:]:
        raise InputError(
            f"line {others[0].line_number} starts a second save: give each its own file"
        )
    values = {entry.key: entry.value for entry in entries}
    if values.get("GAME", "Mines") != "Mines":
        raise InputError(f"this is a save of the puzzle {values['GAME'][:30]!r}, not of Mines")
    if missing := [key for key in ("CPARAMS", "DESC", "NSTATES", "STATEPOS") if key not in values]:
        raise InputError(f"this save file has no line {missing[0]}")
    layout = layout_of(f"{values['CPARAMS']}:{values['DESC']}")
    # The first state is the new game, and each entry of the history makes another.
    history = [entry for entry in entries if entry.key in _HISTORY]
    current = number_in(values["STATEPOS"], "STATEPOS") - 1
    stated = number_in(values["NSTATES"], "NSTATES") - 1
    if len(history) != stated or not 0 <= current <= stated:
        raise InputError(
            f"the {len(history):,} moves disagree with NSTATES or STATEPOS: cut short?"
        )
    notes: list[str | Note] = []
    if current < len(history):
        notes.append(f"left out {counted(len(history) - current, 'undone move')}")
    played = history[:current]
    restarts = [at for at, entry in enumerate(played) if entry.key == "RESTART"]
    if restarts:
        notes.append(
            f"left out the moves before the restart on line {played[restarts[-1]].line_number}"
        )
        played = played[restarts[-1] + 1 :]
    check_size(layout.width, layout.height, MAX_CELLS)
    game = Recorder(layout.mask)
    # Only a game that the player started has a private ID, which lacks the first click.
    if layout.start is not None and (restarts or "PRIVDESC" not in values):
        game.open(layout.start)
    for entry in played:
        if entry.key == "SOLVE":
            notes.append("stopped where the game was asked to show its solution")
            break
        _play(game, entry)
        check_length(game)
    record = game.record(layout.start)
    count = len(record.moves)
    if choices.move is None:
        remedy = Remedy("pick an earlier one", "move", "N")
        notes.append(Note(f"the current position is that after {counted(count, 'move')}", remedy))
    return Reading(record.state_after(count), record.layout, tuple(notes), record=record)


FORMAT = Format("tatham-save", Medium.TEXT, recognises, read)
