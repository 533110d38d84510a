"""Simon Tatham's Mines: game IDs, and save files, which add a history of moves to one.

An ID holds a layout as a bitmap, plain or masked, and the first click.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, valid_cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Note, Reading, Writing, check_count
from ambiguity.formats.record import MAX_CELLS, Recorder, check_length
from ambiguity.formats.text import Content, Line, counted, number_in
from ambiguity.support.errors import InputError, Remedy

_PARAMETERS = r"(?:[nXY]\d{1,20}|a){0,4}"
_DESCRIBED = rf"(\d{{1,20}})(?:x(\d{{1,20}}))?{_PARAMETERS}:(\S.*)"  # 9x9n10:4,4,m...
_SEEDED = rf"\d{{1,20}}x\d{{1,20}}{_PARAMETERS}#\d+$"  # 9x9n10#12345
GAME_ID = re.compile(rf"(?:^|\S#)(?:{_DESCRIBED}|{_SEEDED})")
_DESCRIPTION = re.compile(r"(?:(\d+),(\d+),)?([mu]?)([0-9a-fA-F]+)")
_FEWEST_CELLS_IN_GAME = 10  # The game wants room for a mine beside a 3x3 opening.

_ENTRY = re.compile(r"([A-Z]+) *:(\d{1,9}):(.*)")
_STEP = re.compile(r"([OFC])(\d{1,9}),(\d{1,9})")
_HISTORY = ("MOVE", "SOLVE", "RESTART")


def _xor_with_stream(data: bytes, seed: bytes) -> bytes:
    import hashlib  # Slow to load.

    seeded, stream = hashlib.sha1(seed, usedforsecurity=False), bytearray()
    for counter in range(-(-len(data) // 20)):
        block = seeded.copy()
        block.update(str(counter).encode())
        stream += block.digest()
    return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))


def _toggle_mask(data: bytes, cells: int, *, masking: bool) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    if masking:
        first = _xor_with_stream(first, second)
    second = _xor_with_stream(second, first)
    second = second[:-1] + bytes([second[-1] & 0xFF << -cells % 8 & 0xFF])
    if not masking:
        first = _xor_with_stream(first, second)
    return first + second


def _layout_of(game_id: re.Match[str] | None) -> Layout:
    if game_id is None or game_id[3] is None or game_id[3].startswith("r"):
        raise InputError(
            "this is a seed or a game not yet started, and holds no layout: "
            "copy the game ID after the first click"
        )
    width, height = int(game_id[1]), int(game_id[2] or game_id[1])
    check_size(width, height)
    if (description := _DESCRIPTION.fullmatch(game_id[3])) is None:
        raise InputError("after the colon, a game ID has an optional x,y, then m or u, then hex")
    x, y, masked, digits = description.groups()
    cells = width * height
    check_count("hex digits", len(digits), -(-cells // 4), (width, height))
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if masked == "m":
        data = _toggle_mask(data, cells, masking=False)
    bits = np.unpackbits(np.frombuffer(data, dtype=np.uint8), count=cells)
    start = (number_in(y, "the start"), number_in(x, "the start")) if x else None
    return Layout(bits.reshape(height, width), start)


def read_id(game_id: re.Match[str]) -> Reading:
    return Reading(layout=_layout_of(game_id))


def write(layout: Layout) -> Writing:
    cells = layout.mask.size
    data = _toggle_mask(np.packbits(layout.mask).tobytes(), cells, masking=True)
    click = "" if layout.start is None else f"{layout.start[1]},{layout.start[0]},"
    writing = Writing(f"{layout.width}x{layout.height}:{click}m{data.hex()[: -(-cells // 4)]}\n")
    if cells >= _FEWEST_CELLS_IN_GAME:
        return writing
    return writing.noting(f"the game refuses a board of fewer than {_FEWEST_CELLS_IN_GAME} cells")


class _Entry(NamedTuple):
    line_number: int
    key: str
    value: str


def recognises_save(content: Content) -> bool:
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


def read_save(content: Content, choices: Choices) -> Reading:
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
    layout = _layout_of(GAME_ID.match(f"{values['CPARAMS']}:{values['DESC']}"))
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
    restart = max((entry.line_number for entry in played if entry.key == "RESTART"), default=0)
    if restart:
        notes.append(f"left out the moves before the restart on line {restart}")
        played = [entry for entry in played if entry.line_number > restart]
    check_size(layout.width, layout.height, MAX_CELLS)
    game = Recorder(layout.mask)
    # Only a game that the player started has a private ID, which lacks the first click.
    if layout.start is not None and (restart or "PRIVDESC" not in values):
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
