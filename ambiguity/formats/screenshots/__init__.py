"""Screenshots of a game. docs/screenshots.md tells how they are read."""

import re

from ambiguity.formats.reading import Reading
from ambiguity.formats.screenshots.doubt import DoubtfulReading

__all__ = ["DoubtfulReading", "is_image", "read"]

# PNG, JPEG, WebP, GIF, TIFF in either byte order, and BMP. Text may start with BM, but has no NUL.
_SIGNATURE = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|II\*\0|MM\0\*|BM.{12}[\x0c-\x7c]\0\0\0",
    re.DOTALL,
)


def is_image(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def read(data: bytes, edges: str | None = None) -> Reading:
    """Return the state in a screenshot. Raise DoubtfulReading if any of it is in doubt.

    `edges` is "whole", or the sides at which the board goes on beyond the picture: "top,left".
    """
    # Pillow is slow to load, and every board that is read passes through `is_image`.
    from ambiguity.formats.screenshots.patches import decode
    from ambiguity.formats.screenshots.reader import read_image

    return read_image(decode(data), edges)
