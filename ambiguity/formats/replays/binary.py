"""The binary replays: Arbiter's avf, Metasweeper's evf, Viennasweeper's rmv and Clone's mvf."""

import json
import re
import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Reading
from ambiguity.formats.replays.mouse import Replay
from ambiguity.formats.text import Content
from ambiguity.support.errors import InputError

MAX_BYTES = 4 << 20
SECONDS = 60

_CHILD = "ambiguity.formats.replays.child"
# avf has no signature, but its level and its summary in brackets. Nor has evf: it starts with
# its version, and a byte whose low bits are unused.
_AVF_LEVELS = range(3, 7)
_AVF_SUMMARY = re.compile(rb"\[[0-3]\|")
_EVF_VERSIONS = range(5)
_EVF_UNUSED_BITS = 0b111
_SHORTEST = 32
_AVF_SHIFT_CLICK = 11
_RMV_LOST = 15
# Clone 0.96 wrote no signature, but a level's width, height and mines, and a name of 100 bytes.
_OLD_MVF = (b"\x08\x08\0\x0a", b"\x10\x10\0\x28", b"\x1e\x10\0\x63")
_MVF = b"\x11M"


def _is_avf(content: Content) -> bool:
    data = content.data
    return len(data) > _SHORTEST and data[5] in _AVF_LEVELS and bool(_AVF_SUMMARY.search(data))


def _is_evf(content: Content) -> bool:
    data = content.data
    if len(data) <= _SHORTEST or data[0] not in _EVF_VERSIONS or data[1] & _EVF_UNUSED_BITS:
        return False
    height, width = data[2:4] if data[0] < 2 else data[3:5]
    return height > 0 and width > 0 and content.is_binary


def _is_mvf(content: Content) -> bool:
    data = content.data
    return data.startswith(_MVF) or (data.startswith(_OLD_MVF) and len(data) > 104 + 2 * data[3])


KINDS: dict[str, Callable[[Content], bool]] = {
    "rmv": lambda content: content.data.startswith(b"*rmv\0"),
    "mvf": _is_mvf,
    "avf": _is_avf,
    "evf": _is_evf,
}
"""How each kind of replay is recognised."""


def _has_shift_click(avf: bytes) -> bool:
    """Events follow the summary. Each has 8 bytes, and the third and seventh give its time."""
    first = re.search(rb"\[[0-3]\|[^\]]{0,200}\].{0,40}?(?=.[\x00\x01]\x01)", avf, re.DOTALL)
    for at in range(first.end() if first else len(avf), len(avf) - 7, 8):
        if avf[at + 2] == avf[at + 6] == 0:
            break
        if avf[at] == _AVF_SHIFT_CLICK:
            return True
    return False


def _refuse_unsupported(kind: str, data: bytes) -> None:
    """Name what the library cannot read. It would abort, as it does on a damaged file."""
    if kind == "avf" and _has_shift_click(data):
        raise InputError("this avf replay has a shift-click, which is not supported")
    if kind == "mvf" and not (data.startswith(_MVF) and data[27:28] == b"5"):  # As in 2005.
        raise InputError("this mvf replay is of a version that is not supported: only 0.97 is")
    if kind == "rmv" and data.startswith(b"*rmv") and int.from_bytes(data[4:6]) > 2:
        raise InputError("this rmv replay is of a version that is not supported: 1 and 2 are")


def _has_question_marks(kind: str, data: bytes) -> bool:
    """Read the setting from a file that the library has parsed, since it does not report it."""
    if kind == "avf":
        summary = _AVF_SUMMARY.search(data)
        return summary is not None and data[summary.start() - 2] == 17
    if kind == "evf":
        return data[0] >= 2 and data[2] >= 0x80
    if kind == "mvf":
        return data[96] != 0
    # It is rmv's first property. The header gives the sizes of the sections before those.
    header, sizes = (28, ">10x5H") if data[5] == 1 else (30, ">12x4H")
    return bool(data[header + sum(struct.unpack_from(sizes, data))])


def _stated_ending(kind: str, data: bytes, parsed: Any) -> set[str]:
    """Return the statuses that the file allows at its end, and none if it does not say."""
    if parsed["is_completed"] or "win" in parsed["ends"]:
        return {"won"}
    if kind == "mvf" or "fail" in parsed["ends"]:
        return {"lost"}
    if kind == "rmv":  # Its last event stands 8 bytes before the checksum.
        checksum = int.from_bytes(data[26:28] if data[5] == 1 else data[28:30])
        return {"lost"} if data[-checksum - 8 :][0] == _RMV_LOST else {"lost", "playing"}
    # Arbiter saves a game only once it is over. evf calls a win incomplete if its timer overflows.
    return {"won", "lost"} if kind == "avf" else set()


def _parsed(kind: str, data: bytes) -> Any:
    # Both are slow to load, and few inputs are replays.
    import subprocess
    import tempfile

    from ambiguity.support.launcher import Launcher

    # The library leaves a crash.log where it aborts, so the child runs in a folder that we remove.
    with tempfile.TemporaryDirectory() as folder, Launcher() as launcher:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        child = launcher.start_python(_CHILD, kind, cwd=folder, **pipes)
        try:
            output, _ = child.communicate(data, SECONDS)
        except subprocess.TimeoutExpired:
            launcher.end(child.pid)
            child.communicate()
            raise InputError(f"this {kind} replay was not read within {SECONDS} seconds") from None
    if child.returncode:
        raise InputError(f"this {kind} replay is damaged, or of an unknown version")
    return json.loads(output)


def read(kind: str, content: Content, choices: Choices) -> Reading:
    if not content.data:
        raise InputError(f"an {kind} replay is binary, and this input is text or empty")
    if len(content.data) > MAX_BYTES:
        raise InputError(f"the replay is beyond the limit of {MAX_BYTES >> 20} MB")
    _refuse_unsupported(kind, content.data)
    parsed = _parsed(kind, content.data)
    mines = np.array(parsed["mines"], dtype=np.bool_)
    if not mines.size or mines.sum() != parsed["total"] or not parsed["cell_pixels"]:
        raise InputError(f"this {kind} replay is damaged: its board disagrees with its header")
    replay = Replay(mines, parsed["cell_pixels"], _has_question_marks(kind, content.data))
    for event in parsed["events"]:
        replay.follow(*event)
    stated = _stated_ending(kind, content.data, parsed)
    return replay.reading(stated) if stated else replay.reading()
