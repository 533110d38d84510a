"""Run long work in parts, whose results do not depend on where they ran."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any, Self

from ambiguity.runner.journal import Journal
from ambiguity.runner.workers import DaskWorkers, LocalWorkers, Results, Work, Workers
from ambiguity.support.arguments import FilePath, path_of
from ambiguity.support.errors import InputError, whole_number

Progress = Callable[[str, int, int], None]
"""Is called with the title of the work, the number of finished parts, and the number of parts."""


class Runner:
    """Workers, a resume file and a progress report for one piece of work. Use it with `with`."""

    def __init__(
        self,
        settings: dict[str, Any],
        *,
        jobs: int = 1,
        scheduler: str | None = None,
        resume: FilePath | None = None,
        progress: Progress | None = None,
        warm_up: Callable[[], None] | None = None,
    ) -> None:
        """`warm_up` runs before local workers start, so that they need not each compile."""
        whole_number(jobs, "the number of jobs", 1)
        if not isinstance(scheduler, str | None):
            raise InputError(f"the scheduler must be an address, not {scheduler!r}")
        if progress is not None and not callable(progress):
            raise InputError(f"progress must be a function, not {progress!r}")
        self._journal = None
        if resume is not None:
            self._journal = Journal(path_of(resume, "the resume file"), settings)
        if self._journal and (damaged := self._journal.damaged):
            warnings.warn(
                f"skipped {damaged} damaged {'line' if damaged == 1 else 'lines'} of {resume}; "
                "any part that is missing runs again",
                stacklevel=2,
            )
        self._progress = progress or (lambda *_: None)
        self._warm_up = warm_up if jobs > 1 and scheduler is None else None
        self._workers = Workers()
        if scheduler is not None:
            self._workers = DaskWorkers(scheduler)
        elif jobs > 1:
            self._workers = LocalWorkers(jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workers.close()

    @property
    def stored(self) -> Mapping[str, Any]:
        """The results that the resume file holds, by key."""
        return self._journal.results if self._journal else {}

    def stream(self, title: str, work: Work, parts: Mapping[str, Any], done: int = 0) -> Results:
        """Yield each part's key and `work(part)` as it finishes, and store nothing."""
        if parts and self._warm_up:
            self._warm_up()
            self._warm_up = None
        count = done + len(parts)
        self._progress(title, done, count)
        for finished, outcome in enumerate(self._workers.run(work, parts), start=done + 1):
            yield outcome
            self._progress(title, finished, count)

    def run(self, title: str, work: Work, parts: Mapping[str, Any]) -> dict[str, Any]:
        """Return `work(part)` under each part's key, in the order of `parts`.

        A key must determine its result, and results must survive a trip through JSON.
        """
        stored = self.stored
        results = {key: stored[key] for key in parts if key in stored}
        missing = {key: part for key, part in parts.items() if key not in results}
        for key, result in self.stream(title, work, missing, len(results)):
            if self._journal:
                self._journal.add(key, result)
            results[key] = result
        return {key: results[key] for key in parts}
