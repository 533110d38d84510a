"""What a reader needs to know of the computer on which a comparison ran."""

import platform
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import psutil

from ambiguity import __version__

_LIBRARIES = ("numpy", "numba", "scipy", "python-sat", "exact", "ortools")


class Machine(NamedTuple):
    system: str
    processor: str
    cores: int | None
    memory_mb: int


def _processor() -> str:
    with suppress(OSError):  # On Linux, `platform` knows only the architecture.
        if model := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M):
            return model[1]
    return platform.processor() or platform.machine()


def this_machine() -> Machine:
    memory_mb = psutil.virtual_memory().total >> 20
    return Machine(platform.platform(), _processor(), psutil.cpu_count(), memory_mb)


def versions() -> dict[str, str]:
    """Return the version of each installed program that a built-in entrant runs on."""
    found = {"ambiguity": __version__, "python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[library] = metadata.version(library)
    return found
