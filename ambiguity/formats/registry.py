"""Every format. A new one is a module with a `Format`, and a line here."""

from typing import Literal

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
from ambiguity.formats.format import Format, Medium
from ambiguity.formats.replays import binary, rawvf, tatham_save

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

FORMATS = {format.name: format for format in _IN_ORDER}
TARGETS = {name: f for name, f in FORMATS.items() if f.write_state or f.write_layout}
