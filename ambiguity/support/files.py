"""Write files whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from ambiguity.support.errors import InputError


def check_writable(path: Path) -> None:
    """Refuse an output path before long work is spent on it."""
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {path.parent} does not exist")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content` in one step, so that a failure leaves the old file."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    write_pieces(path, [data])


def _fill(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def write_pieces(path: Path, pieces: Iterable[bytes]) -> None:
    """Do as `write_whole`, with content that need not be in memory all at once."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # A device or pipe must not be replaced.
            _fill(path, pieces)
            return
        try:
            _fill(draft, pieces)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
