import logging
import socket
import subprocess
import sys
import warnings

import pytest

from ambiguity import BudgetError, InputError
from ambiguity.runner.running import Runner

CLUSTER = """
import sys, distributed
cluster = distributed.LocalCluster(
    n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", host="127.0.0.1",
    dashboard_address=None, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
)
print(cluster.scheduler_address, flush=True)
sys.stdin.read()
"""


@pytest.fixture
def cluster():
    """A process that holds a scheduler and its worker, and their address."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], **pipes) as process:
        yield process, process.stdout.readline().strip()
        process.kill()


@pytest.fixture
def dask_log(caplog):
    logger = logging.getLogger("distributed.client")
    logger.addHandler(caplog.handler)
    yield caplog
    logger.removeHandler(caplog.handler)


@pytest.mark.parametrize("parts_before_the_loss", [1, 20], ids=["during a run", "between runs"])
def test_a_lost_scheduler_is_one_clear_error(cluster, dask_log, tmp_path, parts_before_the_loss):
    process, address = cluster

    def kill(title, done, _):
        if (title, done) == ("first", parts_before_the_loss):
            process.kill()
            process.wait()

    with (
        pytest.raises(BudgetError, match=f"scheduler at {address} was lost") as raised,
        Runner({}, scheduler=address, resume=tmp_path / "f", progress=kill) as runner,
    ):
        with pytest.raises(FileNotFoundError):  # A part's own error is not taken for the loss.
            runner.run("failing", open, {"missing": tmp_path / "missing"})
        runner.run("first", abs, {str(n): -n for n in range(20)})
        runner.run("second", abs, {"last": -1})
    assert "memory" not in str(raised.value) and "Traceback" not in dask_log.text
    assert len((tmp_path / "f").read_text().splitlines()) > parts_before_the_loss


def test_a_scheduler_without_workers_is_reported_and_waited_for():
    from distributed import LocalCluster

    options = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=0, processes=False, **options) as cluster:
        told = []

        def start_a_worker(message, *_):
            if "has no workers" in str(message):
                told.append(message)
                cluster.scale(1)

        with warnings.catch_warnings(), Runner({}, scheduler=cluster.scheduler_address) as runner:
            warnings.showwarning = start_a_worker
            assert runner.run("", abs, {"a": -1}) == {"a": 1}
    assert len(told) == 1


def test_tls_without_certificates_says_so():
    with socket.create_server(("127.0.0.1", 0)) as own:
        address = f"tls://127.0.0.1:{own.getsockname()[1]}"
        with pytest.raises(InputError, match="TLS needs certificates"):
            Runner({}, scheduler=address)
