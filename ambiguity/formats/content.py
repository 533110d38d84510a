"""An input, in each of the forms that a reader may want of it."""

import json
import re
from collections.abc import Sequence
from functools import cached_property

from ambiguity.formats.text import Line, is_code_comment, lines_of
from ambiguity.support.errors import InputError

MAX_BYTES = 64 << 20

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_CHARACTERS_SAMPLED = 10_000


class Content:
    """Bytes, text, or some lines of a text. Bytes are decoded only if a reader asks for lines."""

    def __init__(self, source: bytes | str | Sequence[Line], part: str | None = None) -> None:
        if len(source) > MAX_BYTES:
            raise InputError(f"the input is beyond the limit of {MAX_BYTES >> 20} MB")
        self._source = source
        self.part = part  # The line or sheet at which it starts, in an input with several boards.

    @property
    def size(self) -> int:
        """The number of bytes or characters."""
        source = self._source
        return len(source) if isinstance(source, bytes | str) else sum(len(s.text) for s in source)

    @property
    def data(self) -> bytes:
        """The bytes, which are empty if the input came as text."""
        return self._source if isinstance(self._source, bytes) else b""

    @cached_property
    def _lines(self) -> list[Line] | None:
        source = self._source
        if isinstance(source, bytes):
            source = source.decode(json.detect_encoding(source), "replace")
            if _CONTROL.search(source, endpos=_CHARACTERS_SAMPLED):
                return None
        return lines_of(source) if isinstance(source, str) else list(source)

    @property
    def is_text(self) -> bool:
        return self._lines is not None

    @property
    def lines(self) -> list[Line]:
        """The lines that are not empty. Bytes that are no text have none."""
        return self._lines or []

    @property
    def seems_binary(self) -> bool:
        """Whether the bytes are no text, or pass for UTF-16 only as nearly any bytes do."""
        has_plain_line = any(line.text.isascii() for line in self.lines)
        return not self.is_text or (0 in self.data and not has_plain_line)

    @cached_property
    def text(self) -> str:
        """The text without its comments, for formats that span lines."""
        return "\n".join(line.text for line in self.lines if not is_code_comment(line))

    @property
    def link(self) -> str:
        """The link that `links_in` found, which is this input's one line."""
        return self.lines[0].text
