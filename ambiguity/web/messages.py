"""What passes between the server and a worker's process.

The server sends a line with a `Task` and the length of a question, and then the question. The
process replies with lines that each start with a `Reply`.
"""

import json
from enum import Enum
from typing import Any


class Task(bytes, Enum):
    ANSWER = b"answer"
    WARM_UP = b"warm-up"


class Reply(bytes, Enum):
    PART = b"part"  # Then JSON for the page.
    PAUSED = b"paused"  # Then the seconds of this task that went to compiling so far.
    DONE = b"done"


def json_line(part: dict[str, Any]) -> bytes:
    return json.dumps(part, separators=(",", ":"), allow_nan=False).encode() + b"\n"
