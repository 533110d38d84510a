"""Certify the whole shipped catalogue, and check the certificates: `make certify`.

They go to certificates/, or to the folder that is named. A run that was stopped goes on where it
was, and always checks everything.
"""

import os
import sys
import time
from pathlib import Path

from ambiguity.census.certificate import certify_minimal, minimal_parts
from ambiguity.checker.check import check_certificate
from ambiguity.reports.certificates import audit_lines
from ambiguity.runner.running import Runner
from ambiguity.shapes.catalogue import load_catalogue, mine_limit
from ambiguity.shapes.patterns import SETTINGS


def holds(where: str, limit: int, folder: Path, jobs: int) -> bool:
    """Prove that a setting's shipped shapes are its minimal ones, up to `limit` mines."""
    settings = SETTINGS[: SETTINGS.index(where) + 1]
    shapes = [shape for s in settings for shape in load_catalogue(where=s, max_mines=limit)]
    started = time.monotonic()
    with Runner({}, jobs=jobs) as runner:
        certify_minimal(folder, minimal_parts(where, limit), shapes, runner, resume=True)
    written = time.monotonic()
    audit = check_certificate(folder)
    megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    print(*audit_lines(audit), sep="\n")
    print(
        f"{folder}: {megabytes:.0f} MB, written in {written - started:.0f} s and checked in "
        f"{time.monotonic() - written:.0f} s\n",
        flush=True,
    )
    return not audit.faults


def main(folder: str = "certificates") -> int:
    jobs = os.cpu_count() or 1
    held = [holds(where, mine_limit(where), Path(folder, where), jobs) for where in SETTINGS]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
