import json
import os
import signal
import subprocess
import sys
import time

import pytest

from ambiguity import BudgetError, InputError, load_catalogue, search_patterns, sweep
from ambiguity.runner.running import Runner

EIGHT = list(load_catalogue(where="plane", max_mines=8))
SWEEP = {"sizes": [(30, 20)], "densities": [0.1, 0.15], "trials": 120}

needs_signals = pytest.mark.skipif(os.name != "posix", reason="it needs signals")


def test_results_do_not_depend_on_the_workers():
    assert list(search_patterns(8, jobs=2)) == EIGHT
    assert sweep(**SWEEP, jobs=2) == sweep(**SWEEP) != sweep(**SWEEP, seed=1)


def test_finished_parts_do_not_run_again(tmp_path):
    ran = []
    for parts in ({"a": 1}, {"a": 1, "b": 2}):
        with Runner({}, resume=tmp_path / "f") as runner:
            results = runner.run("", lambda part: ran.append(part) or -part, parts)
    assert (ran, results) == ([1, 2], {"a": -1, "b": -2})


def test_a_version_1_resume_file_opens(tmp_path):
    (tmp_path / "f").write_text(
        '{"format": "ambiguity-journal", "version": 1, "settings": {"work": "x"}}\n'
        '{"part": "a", "result": [1, null], "crc": 3360112397}\n'
    )
    with Runner({"work": "x"}, resume=tmp_path / "f") as runner:
        assert runner.run("", abs, {"a": 5}) == {"a": [1, None]}


def test_damaged_lines_are_never_mixed_in(tmp_path):
    path = tmp_path / "f"
    list(search_patterns(8, resume=path))
    path.write_text(path.read_text().replace("F..F", "F.FF", 1)[:-20])
    with pytest.warns(UserWarning, match="2 damaged"):
        assert list(search_patterns(8, resume=path)) == EIGHT


def test_other_files_are_refused_and_left_alone(tmp_path):
    path = tmp_path / "f"
    sweep(**SWEEP, out=path)
    before = path.read_bytes()
    with pytest.raises(InputError, match="seed 0, not 1"):
        sweep(**SWEEP, seed=1, out=path)
    with pytest.raises(InputError, match="other settings"):
        list(search_patterns(6, resume=path))
    assert path.read_bytes() == before
    path.write_text("my thesis")
    with pytest.raises(InputError, match="no resume file"):
        sweep(**SWEEP, out=path)
    assert path.read_text() == "my thesis"


@pytest.mark.parametrize("fate", ["deleted", "emptied"])
def test_a_run_never_writes_to_a_file_that_another_run_took_over(tmp_path, fate):
    path = tmp_path / "f"
    with Runner({"seed": 0}, resume=path) as first:
        first.run("", abs, {"a": 1})
        path.unlink() if fate == "deleted" else path.write_text("")
        with Runner({"seed": 1}, resume=path) as second:
            second.run("", abs, {"a": 5})
        with pytest.warns(UserWarning, match="removed or replaced"):
            assert first.run("", abs, {"a": 1, "b": 2}) == {"a": 1, "b": 2}
    with Runner({"seed": 1}, resume=path) as again:
        assert again.stored == {"a": 5}


def test_a_deleted_file_does_not_come_back_without_its_first_line(tmp_path):
    with Runner({}, resume=tmp_path / "f") as runner:
        (tmp_path / "f").unlink()
        with pytest.warns(UserWarning, match="removed or replaced"):
            runner.run("", abs, {"a": 1})
    assert not list(tmp_path.iterdir())


def test_a_part_after_a_torn_line_is_kept(tmp_path):
    with Runner({}, resume=tmp_path / "f") as runner, (tmp_path / "f").open("a") as file:
        print('{"part": "b", "res', end="", file=file, flush=True)
        runner.run("", abs, {"a": -1})
    with pytest.warns(UserWarning, match="1 damaged"), Runner({}, resume=tmp_path / "f") as again:
        assert again.stored == {"a": 1}


def test_a_dead_local_worker_is_a_clear_error():
    with Runner({}, jobs=2) as runner, pytest.raises(BudgetError, match="worker died"):
        runner.run("", os._exit, {"a": 1})


@needs_signals
@pytest.mark.parametrize(("stop", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_stopped_run_resumes_with_nothing_lost(tmp_path, stop, status):
    path = tmp_path / "f"
    command = [sys.executable, "-m", "ambiguity", "patterns", "--resume", path, "--jobs", "2"]
    with subprocess.Popen([*command, "--max-mines", "15"], stderr=subprocess.PIPE) as process:
        while process.poll() is None and not (path.exists() and b"plane-8" in path.read_bytes()):
            time.sleep(0.02)
        process.send_signal(getattr(signal, stop))
        # The pipe closes only once the workers are gone too.
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == status
    assert list(search_patterns(8, resume=path)) == EIGHT
    keys = [json.loads(line)["part"] for line in path.read_text().splitlines()[1:]]
    assert len(keys) == len(set(keys))


@needs_signals
def test_a_dask_cluster_survives_a_killed_worker():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(title, done, _):
            if victims and "8 mines" in title and done:
                os.kill(victims.pop(), signal.SIGKILL)

        address = cluster.scheduler_address
        assert list(search_patterns(8, scheduler=address, progress=kill_one)) == EIGHT
        assert not victims
        assert sweep(**SWEEP, scheduler=address) == sweep(**SWEEP)
