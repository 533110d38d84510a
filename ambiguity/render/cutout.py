"""The board of a screenshot, cut out to be shown beside what was read from it."""

import base64
import io
from typing import Any

from ambiguity.board.state import State
from ambiguity.formats.screenshots.doubt import Box

_MARGIN = 0.75  # In cells: enough to see whether the board goes on.
_LONGEST_SIDE = 1800


def cutout(data: bytes, box: Box, state: State) -> dict[str, Any]:
    """Return a picture of the board and a margin. Its measures are in cells."""
    from ambiguity.formats.screenshots.pixels import decode

    left, top, right, bottom = box
    across = _MARGIN * (right - left) / state.width
    down = _MARGIN * (bottom - top) / state.height
    image = decode(data).crop((left - across, top - down, right + across, bottom + down))
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=92, subsampling=0)
    url = "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
    return {"url": url, "width": state.width, "height": state.height, "margin": _MARGIN}
