"""What passes between the server and a worker's process, and what one request may take.

The server sends a line with a `Task` and the length of a question, and then the question. The
process replies with lines that each start with a `Reply`.
"""

import json
from enum import Enum
from typing import Any, NamedTuple

MAX_CELLS = 512 * 512


class Limits(NamedTuple):
    file_mb: int = 64
    seconds: float = 30
    """Work stops by itself after these, and says what it has proved. Compiling does not count."""
    spare_seconds: float = 5
    """Work that has not stopped after these too is ended."""
    memory_mb: int = 2048

    @property
    def request_bytes(self) -> int:
        """Base64 makes four bytes of three, and a board may come with the file."""
        return (self.file_mb << 20) * 4 // 3 + 2 * MAX_CELLS

    @property
    def for_counting(self) -> dict[str, Any]:
        """The arguments that keep a count within these. The engine needs the rest of the memory."""
        return {"timeout": self.seconds, "max_memory_mb": self.memory_mb * 3 // 4}


class Task(bytes, Enum):
    ANSWER = b"answer"
    WARM_UP = b"warm-up"


class Reply(bytes, Enum):
    PART = b"part"  # Then JSON for the page.
    PAUSED = b"paused"  # Then the seconds of this task that went to compiling so far.
    DONE = b"done"


def json_line(part: dict[str, Any]) -> bytes:
    return json.dumps(part, separators=(",", ":"), allow_nan=False).encode() + b"\n"
