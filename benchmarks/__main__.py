"""Print the table of docs/performance.md, or the parts of it that are named."""

import sys

from benchmarks import (
    certificates,
    endgames,
    explaining,
    hard,
    inference,
    page,
    play,
    players,
    screenshots,
    whole_runs,
)
from benchmarks.timing import row

PARTS = (
    *(inference.settling, inference.chances),
    *hard.PARTS,
    *explaining.PARTS,
    *(play.judging, play.generating, play.huge_boards, play.linear_time),
    *(*endgames.PARTS, players.game_times),
    *(whole_runs.start_up, whole_runs.first_runs, screenshots.screenshots, page.warm_request),
    *(certificates.certificates, certificates.hard_certificates),
    *(whole_runs.pattern_search, whole_runs.thin_searches, whole_runs.sweeps),
)

if __name__ == "__main__":
    by_name = {part.__name__: part for part in PARTS}
    if not set(sys.argv[1:]) <= by_name.keys():
        raise SystemExit(f"the parts are: {', '.join(by_name)}")
    row("Work (instances)", "This project", "Peer", "Times faster")
    row(*["---"] * 4)
    for name in sys.argv[1:] or by_name:
        by_name[name]()
