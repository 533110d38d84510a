"""What a module must provide to be a format."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from ambiguity.board.layout import Layout
from ambiguity.board.state import State
from ambiguity.formats.choices import Choices
from ambiguity.formats.content import Content
from ambiguity.formats.reading import Reading, Writing


class Medium(Enum):
    """The part of a `Content` that a format reads."""

    BYTES = auto()  # `data`
    LINK = auto()  # `link`: one line, of which a file may hold many.
    TEXT = auto()  # `lines` or `text`


class Format(NamedTuple):
    name: str
    medium: Medium
    recognises: Callable[[Content], bool]  # Quick, and never claims another format's input.
    read: Callable[[Content, Choices], Reading]
    write_state: Callable[[State], Writing] | None = None
    write_layout: Callable[[Layout], Writing] | None = None
    suffix: str = ".txt"
    one_line: bool = False  # Whether it writes a board on one line.
    boards: Callable[[Content, Choices], list[Content]] | None = None  # If it may hold several.
    holds_marks: bool = False
