import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from ambiguity.support.launcher import Launcher

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs sh and signals")


def all_end(processes):
    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    for _ in range(1000):
        if all(map(has_ended, processes)):
            return True
        time.sleep(0.02)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return False


def test_an_orphan_of_a_child_ends_with_the_launcher():
    with Launcher() as launcher:
        child = launcher.start(["sh", "-c", "sleep 600 >&- & echo $!"], stdout=subprocess.PIPE)
        orphan = psutil.Process(int(child.communicate()[0]))
    assert all_end([orphan])


def test_a_python_child_ignores_the_modules_of_its_folder(tmp_path):
    (tmp_path / "base64.py").write_text("print('a stranger')")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with Launcher() as launcher:
        child = launcher.start_python("base64", "-d", cwd=tmp_path, **pipes)
        assert child.communicate(b"b3Vycw==")[0] == b"ours"


def stopped_with_all_it_started(command, is_ready, stop):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as parent:
        while not is_ready():
            assert parent.poll() is None
            time.sleep(0.02)
        started = psutil.Process(parent.pid).children(recursive=True)
        parent.send_signal(getattr(signal, stop))
    return len(started) > 2 and all_end(started)


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_an_outside_solver_and_its_children_end_with_bench(tmp_path, stop):
    (solver := tmp_path / "solver.sh").write_text(f"sleep 600 & touch {tmp_path}/ready; wait")
    command = [sys.executable, "-m", "ambiguity", "bench", "--family", "dominoes-5"]
    command += ["--engine", "sat", "--timeout", "600", "--sat", f"slow=sh {solver} {{cnf}}"]
    assert stopped_with_all_it_started(command, (tmp_path / "ready").exists, stop)


def test_a_worker_that_python_cannot_interrupt_ends_with_its_parent(tmp_path):
    work = f"open({str(tmp_path / 'ready')!r}, 'w'); sum(range(10**15))"
    code = "from ambiguity.runner.running import Runner\n"
    code += f"Runner({{}}, jobs=2).run('', exec, {{'a': {work!r}, 'b': {work!r}}})"
    command = [sys.executable, "-c", code]
    assert stopped_with_all_it_started(command, (tmp_path / "ready").exists, "SIGKILL")
