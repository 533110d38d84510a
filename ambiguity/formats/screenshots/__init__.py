"""Screenshots of a game, in PNG, JPEG or WebP. docs/screenshots.md tells how they are read."""

import re

from ambiguity.board.cells import cell_text
from ambiguity.formats.reading import Note, Reading
from ambiguity.formats.screenshots.doubt import DoubtfulReading
from ambiguity.support.errors import Remedy

__all__ = ["DoubtfulReading", "is_image", "read"]

_SIGNATURE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_NO_TOTAL = Note(
    "no total is known, as no counter is surely legible", Remedy("give it", "total", "N")
)


def is_image(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def read(data: bytes) -> Reading:
    """Return the state in a screenshot. Raise DoubtfulReading if any of it is in doubt."""
    # Pillow is slow to load, and every board that is read passes through `is_image`.
    from ambiguity.formats.screenshots.pixels import decode
    from ambiguity.formats.screenshots.reader import read_image

    state, box, crossed = read_image(decode(data))
    notes: list[str | Note] = [f"read a {state.width}x{state.height} board from the screenshot"]
    if crossed:
        notes.append(f"read the crossed flags as hidden: {' '.join(map(cell_text, crossed))}")
    if state.total is None:
        notes.append(_NO_TOTAL)
    else:
        notes.append(f"took the total, {state.total}, from the counter and the flags")
    return Reading(state=state, notes=tuple(notes), box=box)
