"""Places where parts run: this process, local processes, or a Dask cluster."""

import logging
import signal
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any

from ambiguity.support.errors import BudgetError, InputError

Work = Callable[[Any], Any]
Results = Iterator[tuple[str, Any]]

_KEPT = "a resume file keeps the finished parts"
_WORKER_DIED = f"a worker died, perhaps for lack of memory; {_KEPT}"
_NO_CERTIFICATES = "TLS needs certificates, which Dask's settings name under distributed.comm.tls"
_SECONDS_BETWEEN_LOOKS = 1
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


class _Spawning(SpawnContext):
    """Records the processes that a pool starts, since the pool has no public list of them."""

    def __init__(self) -> None:
        self.processes: list[SpawnProcess] = []

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]
        self.processes.append(SpawnProcess(**options))
        return self.processes[-1]


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


class LocalWorkers(Workers):
    def __init__(self, jobs: int) -> None:
        from ambiguity.support.launcher import Launcher  # One job needs no psutil.

        self._spawning = _Spawning()
        self._pool = ProcessPoolExecutor(jobs, self._spawning, _leave_ctrl_c_to_the_parent)
        self._launcher = Launcher()

    def _submit(self, work: Work, part: Any) -> Future[Any]:
        try:
            return self._pool.submit(work, part)
        finally:
            while self._spawning.processes:
                if pid := self._spawning.processes.pop().pid:
                    self._launcher.adopt(pid)

    def run(self, work: Work, parts: Mapping[str, Any]) -> Results:
        try:
            keys = {self._submit(work, part): key for key, part in parts.items()}
            for future in as_completed(keys):
                yield keys.pop(future), future.result()
        except BrokenProcessPool:
            raise BudgetError(_WORKER_DIED) from None

    def close(self) -> None:
        self._launcher.close()
        self._pool.shutdown()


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
        except (TypeError, RuntimeError) as error:
            needs_certificates = address.startswith(("tls://", "wss://"))
            cause = _NO_CERTIFICATES if needs_certificates else error
            raise InputError(f"cannot reach a Dask scheduler at {address}: {cause}") from None
        self._address = address
        self._lost = self._told_of_waiting = False
        _DASK_LOG.addFilter(self._worth_logging)
        _DASK_SENDER_LOG.addFilter(_is_warning)

    def _worth_logging(self, _: logging.LogRecord) -> bool:
        """Keep out the tracebacks of Dask's attempts to reconnect: the loss is raised instead."""
        return not self._lost and self._client.status == "running"

    def _wait_for(self, finished: Any) -> None:
        """Wait for a result, and say so if no worker is there. A cluster may yet start some."""
        next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        while not (finished.has_ready() or self._told_of_waiting):
            time.sleep(0.005)
            if time.monotonic() > next_look and self._client.status == "running":
                next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
                if not self._client.nthreads():
                    self._told_of_waiting = True
                    warnings.warn(
                        f"the Dask scheduler at {self._address} has no workers, so the work "
                        f"waits: start one with `dask worker {self._address}`",
                        stacklevel=2,
                    )

    def run(self, work: Work, parts: Mapping[str, Any]) -> Results:
        import distributed

        future = None
        try:
            # The scheduler itself reruns the parts of a worker that dies.
            keys = {self._client.submit(work, part, pure=False): key for key, part in parts.items()}
            finished = distributed.as_completed(list(keys), loop=self._client.loop)
            while keys:
                self._wait_for(finished)
                future = next(finished)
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
