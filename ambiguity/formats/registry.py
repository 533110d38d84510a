"""Every format, and writing a board in one. A new format is a module and a line here."""

from typing import Literal

from ambiguity.board.state import FLAG, HIDDEN
from ambiguity.formats import (
    address,
    analysis_link,
    bits_link,
    board_file,
    discord,
    grid,
    json_text,
    mbf,
    mine,
    pencil,
    printed,
    puzzlink,
    screenshots,
    source_list,
    tatham,
    workbook,
)
from ambiguity.formats.reading import Format, Medium, Reading, Writing, as_layout, as_state
from ambiguity.formats.replays import binary, rawvf, tatham_save
from ambiguity.support.errors import one_of

SCREENSHOT = Format(
    "screenshot",
    Medium.BYTES,
    lambda content: screenshots.is_image(content.data),
    lambda content, choices: screenshots.read(content.data, choices.edges),
)

# Bytes are tried before text, and links before a typed grid. Then the first to recognise it wins.
_IN_ORDER = (
    mbf.BINARY,
    SCREENSHOT,
    workbook.FORMAT,
    binary.RMV,
    binary.MVF,
    binary.AVF,
    binary.EVF,
    address.FORMAT,
    analysis_link.FORMAT,
    bits_link.FORMAT,
    puzzlink.FORMAT,
    tatham.FORMAT,
    tatham_save.FORMAT,
    rawvf.FORMAT,
    json_text.FORMAT,
    board_file.FORMAT,
    discord.FORMAT,
    mine.FORMAT,
    printed.FORMAT,
    source_list.FORMAT,
    mbf.HEX,
    pencil.HAKANK,
    pencil.JANKO,
    grid.FORMAT,  # Takes whatever is left.
)

Target = Literal["grid", "json", "mine", "mbf", "mbf-hex", "analysis", "bm", "tatham"]
"""The formats that can be written."""
FormatName = Literal[
    Target,
    "printed",
    "list",
    "xlsx",
    "screenshot",
    "board",
    "discord",
    "hakank",
    "janko",
    "address",
    "puzzlink",
    "tatham-save",
    "avf",
    "evf",
    "rmv",
    "mvf",
    "rawvf",
]

FORMATS = {format.name: format for format in _IN_ORDER}
TARGETS = {name: f for name, f in FORMATS.items() if f.write_state or f.write_layout}


def _has_open_cells(reading: Reading) -> bool:
    if reading.state is None:
        return False
    cells = reading.state.cells
    return bool(((cells != HIDDEN) & (cells != FLAG)).any())


def write_as(target: str, reading: Reading) -> Writing:
    """Write the part of `reading` that the format `target` holds, and note what is lost."""
    format = TARGETS[one_of(target, "the format to write", TARGETS)]
    in_play = _has_open_cells(reading)
    only_layout = reading.layout is not None and not in_play
    if format.write_layout and (only_layout or format.write_state is None):
        writing = format.write_layout(as_layout(reading))
        return writing.noting(f"{target} cannot hold the open cells") if in_play else writing
    assert format.write_state is not None
    writing = format.write_state(as_state(reading))
    if reading.layout is None:
        return writing
    return writing.noting("wrote the state that a player sees, without the layout")
