"""The tables of every format that can be read or written."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from ambiguity.board.layout import Layout
from ambiguity.board.state import State
from ambiguity.formats import (
    board_file,
    discord,
    grid,
    json_text,
    links,
    mbf,
    mine,
    printed,
    screenshots,
    source_list,
    tatham,
    workbook,
)
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Reading, Writing, as_layout, as_state
from ambiguity.formats.replays import binary, rawvf
from ambiguity.formats.text import Content
from ambiguity.support.errors import one_of

Target = Literal["grid", "mine", "analysis", "json", "bm", "tatham", "mbf", "mbf-hex"]
"""The formats that can be written."""
_Recording = Literal["screenshot", "tatham-save", "avf", "evf", "rmv", "mvf", "rawvf"]
_Puzzle = Literal["hakank", "janko", "puzzlink"]
FormatName = Literal[
    Target, _Recording, _Puzzle, "printed", "list", "xlsx", "board", "discord", "address"
]


class Reader(NamedTuple):
    recognises: Callable[[Content], bool]  # Quick, and never claims another format's input.
    read: Callable[[Content, Choices], Reading]
    boards: Callable[[Content, Choices], list[Content]] | None = None  # If it may hold several.


# In each table, the first format that recognises an input gets it.
OF_BYTES = {
    "mbf": Reader(mbf.recognises, mbf.read),
    "screenshot": Reader(
        lambda content: screenshots.is_image(content.data),
        lambda content, choices: screenshots.read(content.data, choices.edges),
    ),
    "xlsx": Reader(workbook.recognises, workbook.read, workbook.boards),
    **{kind: Reader(test, partial(binary.read, kind)) for kind, test in binary.KINDS.items()},
}
OF_LINKS: dict[str, tuple[re.Pattern[str], Callable[[re.Match[str]], Reading]]] = {
    "address": (links.ADDRESS, links.read_address),
    "analysis": (links.ANALYSIS, links.read_analysis),
    "bm": (links.BITS, links.read_bits),
    "puzzlink": (links.PUZZLINK, links.read_puzzlink),
    "tatham": (tatham.GAME_ID, tatham.read_id),
}
OF_TEXT = {
    "tatham-save": Reader(tatham.recognises_save, tatham.read_save),
    "rawvf": Reader(rawvf.recognises, rawvf.read),
    "json": Reader(json_text.recognises, json_text.read, json_text.boards),
    "board": Reader(board_file.recognises, board_file.read),
    "discord": Reader(discord.recognises, discord.read, discord.boards),
    "mine": Reader(mine.recognises, mine.read, mine.boards),
    "printed": Reader(printed.recognises, printed.read),
    "list": Reader(source_list.recognises, source_list.read),
    "mbf-hex": Reader(mbf.recognises_hex, mbf.read_hex),
    "hakank": Reader(grid.recognises_hakank, grid.read_hakank, grid.boards),
    "janko": Reader(grid.recognises_janko, grid.read_janko, grid.boards),
    "grid": Reader(lambda _: True, grid.read, grid.boards),
}
FORMATS = (*OF_BYTES, *OF_LINKS, *OF_TEXT)


class Writer(NamedTuple):
    title: str
    write_state: Callable[[State], Writing] | None
    write_layout: Callable[[Layout], Writing] | None
    suffix: str = ".txt"
    one_line: bool = False
    holds_marks: bool = False


TARGETS = {
    "grid": Writer("Grid of text", grid.write, grid.write, holds_marks=True),
    "mine": Writer("JSMinesweeper file", mine.write, mine.write, ".mine"),
    "analysis": Writer("JSMinesweeper link", links.write_analysis, None, one_line=True),
    "json": Writer(
        "JSON rows", json_text.write, json_text.write, ".json", one_line=True, holds_marks=True
    ),
    "bm": Writer("Link with b= and m=", None, links.write_bits, one_line=True),
    "tatham": Writer("Game ID of Tatham's Mines", None, tatham.write, one_line=True),
    "mbf": Writer("MBF file", None, mbf.write, ".mbf"),
    "mbf-hex": Writer("MBF in hex", None, mbf.write_hex, one_line=True),
}


def write_as(
    target: str, reading: Reading, prove: Callable[[State], State] | None = None
) -> Writing:
    """Write the part of `reading` that the format `target` holds, and note what is lost.

    A format without marks keeps only those that `prove` turns into flags.
    """
    writer = TARGETS[one_of(target, "the format to write", TARGETS)]
    if writer.write_layout and (reading.is_unplayed or writer.write_state is None):
        writing = writer.write_layout(as_layout(reading))
        if reading.is_unplayed:
            return writing
        return writing.noting(f"{target} cannot hold the open cells")
    assert writer.write_state is not None
    state = as_state(reading)
    writing = writer.write_state(prove(state) if prove and not writer.holds_marks else state)
    if reading.layout is None:
        return writing
    return writing.noting("wrote the state that a player sees, without the layout")
