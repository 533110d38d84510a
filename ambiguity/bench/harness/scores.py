"""Sum up runs as the SAT competitions do."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

from ambiguity.bench.harness.attempts import Status
from ambiguity.bench.harness.comparison import Run

Key = TypeVar("Key", bound=Hashable)


class Score(NamedTuple):
    runs: int
    solved: int
    timeouts: int
    failed: int
    wrong: int
    par2: float
    """The mean of the seconds, where a run that is not solved counts twice the timeout."""
    median: float  # This and the worst are infinite where the run did not finish.
    worst: float


def _score(runs: Sequence[Run], timeout: float) -> Score:
    finished = [run.seconds if run.status is Status.OK else math.inf for run in runs]
    return Score(
        runs=len(runs),
        solved=sum(run.solved for run in runs),
        timeouts=sum(run.status is Status.TIMEOUT for run in runs),
        failed=sum(run.status in (Status.MEMORY, Status.ERROR) for run in runs),
        wrong=sum(run.agrees is False for run in runs),
        par2=statistics.fmean(run.seconds if run.solved else 2 * timeout for run in runs),
        median=statistics.median(finished),
        worst=max(finished),
    )


def scores_by(key: Callable[[Run], Key], runs: Sequence[Run], timeout: float) -> dict[Key, Score]:
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return {name: _score(group, timeout) for name, group in groups.items()}
