"""Places where parts run: this process, local processes, or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from typing import Any

from ambiguity.support.errors import BudgetError, InputError

Work = Callable[[Any], Any]
Results = Iterator[tuple[str, Any]]

_KEPT = "a resume file keeps the finished parts"
_WORKER_DIED = f"a worker died, perhaps for lack of memory; {_KEPT}"
_DASK_LOG = logging.getLogger("distributed.client")
_DASK_SENDER_LOG = logging.getLogger("distributed.batched")


class Workers:
    """Runs parts one after another in this process."""

    def run(self, work: Work, parts: Mapping[str, Any]) -> Results:
        """Yield each part's key and result, in the order in which they finish."""
        for key, part in parts.items():
            yield key, work(part)

    def close(self) -> None:
        """Abandon the parts under way."""


def _follow_parent(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and exit as soon as it hangs up or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        lifeline.poll(None)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


class LocalWorkers(Workers):
    def __init__(self, jobs: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._lifeline, self._held_end = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(jobs, context, _follow_parent, (self._lifeline,))

    def run(self, work: Work, parts: Mapping[str, Any]) -> Results:
        try:
            keys = {self._pool.submit(work, part): key for key, part in parts.items()}
            for future in as_completed(keys):
                yield keys.pop(future), future.result()
        except BrokenProcessPool:
            raise BudgetError(_WORKER_DIED) from None

    def close(self) -> None:
        self._held_end.close()
        self._pool.shutdown()
        self._lifeline.close()


def _is_warning(record: logging.LogRecord) -> bool:
    """Dask's sender may note a lost connection, with a traceback, before the client knows of it."""
    return record.levelno >= logging.WARNING


class DaskWorkers(Workers):
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("a scheduler needs Dask: install this package's dask extra") from None
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._address = address
        self._lost = False
        _DASK_LOG.addFilter(self._worth_logging)
        _DASK_SENDER_LOG.addFilter(_is_warning)

    def _worth_logging(self, _: logging.LogRecord) -> bool:
        """Keep out the tracebacks of Dask's attempts to reconnect: the loss is raised instead."""
        return not self._lost and self._client.status == "running"

    def run(self, work: Work, parts: Mapping[str, Any]) -> Results:
        import distributed

        future = None
        try:
            # The scheduler itself reruns the parts of a worker that dies.
            keys = {self._client.submit(work, part, pure=False): key for key, part in parts.items()}
            for future in distributed.as_completed(list(keys), loop=self._client.loop):
                yield keys.pop(future), future.result()
        except distributed.KilledWorker:
            raise BudgetError(_WORKER_DIED) from None
        except Exception as error:
            # Which error a lost connection causes depends on the moment, and on Dask's version.
            cut_off = isinstance(error, OSError | CancelledError)
            part_failed = future is not None and future.status == "error"
            if self._client.status == "running" and (part_failed or not cut_off):
                raise
            self._lost = True
            raise BudgetError(
                f"the Dask scheduler at {self._address} was lost, or dropped the work; {_KEPT}"
            ) from None

    def close(self) -> None:
        try:
            self._client.close()
        finally:
            _DASK_LOG.removeFilter(self._worth_logging)
            _DASK_SENDER_LOG.removeFilter(_is_warning)
