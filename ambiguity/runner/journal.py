"""Resume files: one checksummed JSON line for each finished part."""

import json
import os
import warnings
import zlib
from pathlib import Path
from typing import Any, BinaryIO

from ambiguity.support.errors import InputError
from ambiguity.support.files import check_writable

FORMAT = "ambiguity-journal"
VERSION = 2

GENERATOR_VERSION = 1
"""Raise this when a seed's boards or games change, or the form of a stored result does."""

GENERATOR = "dealing"
"""The setting under which a file stores `GENERATOR_VERSION`."""

# Some stored files have this setting, always as 1. It is ignored: their parts' keys repeat it.
_RETIRED_SETTING = "version of the built-in players"
_LONGEST_HEADER = 1 << 20


def _line(key: str, result: Any) -> bytes:
    record = {"part": key, "result": result}
    record["crc"] = zlib.crc32(json.dumps(record).encode())
    return json.dumps(record).encode() + b"\n"


def _record(line: bytes) -> tuple[str, Any] | None:
    try:
        record = json.loads(line)
        key, result = record["part"], record["result"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return (key, result) if _line(key, result).strip() == line.strip() else None


def _append(file: BinaryIO, line: bytes) -> None:
    file.write(line)
    file.flush()
    os.fsync(file.fileno())


def _without_creating(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_CREAT)


class Journal:
    """The finished parts of one piece of work, which `settings` identifies.

    Damaged lines are skipped, so their parts run again. The file is only ever appended to,
    and only while it starts with this work's settings: another run may take over its name.
    """

    def __init__(self, path: Path, settings: dict[str, Any]) -> None:
        self._path, self._is_lost = path, False
        check_writable(path)
        if path.exists() and not path.is_file():
            raise InputError(f"{path} cannot keep finished parts: name an ordinary file")
        try:
            if not (path.exists() and path.stat().st_size):
                # If two runs start at once, both append, and the second is refused below.
                with path.open("ab") as new:
                    header = {"format": FORMAT, "version": VERSION, "settings": settings}
                    _append(new, json.dumps(header).encode() + b"\n")
            with path.open("rb") as file:
                self._header = file.readline(_LONGEST_HEADER).strip()
                self._check_header(settings)
                records = [_record(line) for line in file if line.strip()]
        except OSError as error:
            raise InputError(f"cannot use {path}: {error.strerror}") from None
        self.results: dict[str, Any] = dict(filter(None, records))
        self.damaged = records.count(None)

    def _check_header(self, settings: dict[str, Any]) -> None:
        try:
            header = json.loads(self._header)
            known = header["format"] == FORMAT
            version, stored = header["version"], dict(header["settings"])
        except (ValueError, TypeError, KeyError, RecursionError):
            known = False
        if not known:
            raise InputError(
                f"{self._path} is no resume file, or its first line is damaged: name another file"
            )
        if version not in (1, VERSION):
            raise InputError(f"{self._path} has format version {version}: upgrade to read it")
        stored.pop(_RETIRED_SETTING, None)
        if GENERATOR in settings:
            if version == 1:
                stored[GENERATOR] = 1  # There was no other, so version 1 does not name it.
            if stored.get(GENERATOR, settings[GENERATOR]) != settings[GENERATOR]:
                raise InputError(
                    f"{self._path} was written with version {stored[GENERATOR]!r} of the board "
                    f"generator, and this release has version {settings[GENERATOR]}: finish with "
                    "the other release, or name another file"
                )
        differences = [
            f"{name} {stored.get(name)!r}, not {settings.get(name)!r}"
            for name in sorted(stored.keys() | settings.keys())
            if stored.get(name) != settings.get(name)
        ]
        if differences:
            raise InputError(
                f"{self._path} holds work with other settings ({'; '.join(differences)}): "
                "name another file"
            )

    def _kept(self, line: bytes) -> bool:
        """Append a line and return True, unless the file is gone or holds other work by now."""
        try:
            with open(self._path, "a+b", opener=_without_creating) as file:
                file.seek(0)
                if file.readline(_LONGEST_HEADER).strip() != self._header:
                    return False
                file.seek(-1, os.SEEK_END)
                ends_in_mid_line = file.read(1) != b"\n"
                _append(file, b"\n" * ends_in_mid_line + line)
        except FileNotFoundError:
            return False
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from None
        return True

    def add(self, key: str, result: Any) -> None:
        self.results[key] = result
        if not self._is_lost and not self._kept(_line(key, result)):
            self._is_lost = True
            warnings.warn(
                f"{self._path} was removed or replaced, so this run goes on without a resume file",
                stacklevel=2,
            )
