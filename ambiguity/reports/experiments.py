"""Sweeps and runs of the random process, as rows of tables and of CSV."""

from dataclasses import asdict
from typing import Any

from ambiguity.experiments.sweeps import SweepPoint

PROCESS_KEY = "A time is a number of mines, and - means never (for solvability: not by the end)."


def sweep_table_row(point: SweepPoint, with_difficulty: bool) -> dict[str, Any]:
    win = "-" if point.win_chance is None else f"{point.win_chance:.3f}"
    row: dict[str, Any] = {
        "size": f"{point.width}x{point.height}",
        "density": f"{point.density:.4g}",
        "trials": point.trials,
        "solved": f"{point.solved_fraction:.3f}",
        "95%": "{:.3f}-{:.3f}".format(*point.interval),
        "predicted": None if point.predicted is None else f"{point.predicted:.3f}",
        "limit": f"{point.limit:.3f}",
        "P1": point.p1,
        "P2": point.p2,
        "cleared": f"{point.cleared:.4f}",
        "win(boards)": f"{win} ({point.win_chance_boards})",
        "failures": ", ".join(f"{kind} {count}" for kind, count in point.failures.items() if count),
    }
    if with_difficulty:
        row["difficulty"] = None if point.difficulty is None else f"{point.difficulty:.2f}"
    return row


def sweep_csv_row(point: SweepPoint) -> dict[str, Any]:
    fields = asdict(point)
    fields["interval_low"], fields["interval_high"] = fields.pop("interval")
    fields["s_min_counts"] = " ".join(map(str, point.s_min_counts))
    failures = {f"failed_{kind}": count for kind, count in fields.pop("failures").items()}
    return fields | failures
