import os
from types import SimpleNamespace

import numpy as np
import pytest

from ambiguity.support import compiler, deadline, kernels
from ambiguity.support.kernels import Kernel, kernel
from tests.support.doubling_kernel import count_up, doubled

NUMBERS = np.arange(5)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return tmp_path / "ambiguity"


@pytest.fixture
def compiles(caplog):
    """Call the kernel as a new process would, and say whether it had to be compiled."""

    def call():
        caplog.clear()
        compiler.LISTENER.has_spoken = False
        assert kernel(doubled.plain)(NUMBERS, 3) == 6
        return "Compiling the solver" in caplog.text

    return call


def test_a_kernel_is_compiled_once_and_says_so(folder, compiles):
    assert [compiles(), compiles()] == [True, False]


@pytest.mark.parametrize(
    "damage",
    [lambda code: b"", lambda code: code[:-9], lambda code: code[:999] + b"\xff\0" + code[1001:]],
    ids=["empty", "cut short", "changed"],
)
def test_damaged_code_is_replaced(folder, compiles, damage):
    compiles()
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_folder_that_cannot_be_made_costs_only_time(folder, compiles):
    folder.write_text("a file is in the way")
    assert [compiles(), compiles()] == [True, True]


def test_a_full_disk_costs_only_time(folder, compiles, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(compiler, "write_whole", full_disk)
    assert [compiles(), compiles()] == [True, True]


@pytest.mark.parametrize(
    "line", ["from ambiguity.callee import LIMIT", "from ambiguity import callee"]
)
def test_a_change_to_an_imported_module_changes_the_fingerprint(tmp_path, monkeypatch, line):
    (package := tmp_path / "ambiguity").mkdir()
    (package / "caller.py").write_text(line)
    monkeypatch.setattr(kernels, "_ROOT", tmp_path)
    monkeypatch.setattr(kernels, "_fingerprint", kernels._fingerprint.__wrapped__)
    fingerprints = set()
    for limit in (1, 2):
        (package / "callee.py").write_text(f"LIMIT = {limit}\n")
        fingerprints.add(kernels._fingerprint("ambiguity.caller"))
    assert len(fingerprints) == 2


def test_compiling_does_not_count_against_a_timeout(folder, monkeypatch):
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(deadline, "monotonic", lambda: clock.seconds)
    monkeypatch.setattr(deadline.CLOCK, "skipped", 0.0)
    fresh = kernel(doubled.plain).compiled()
    really_compile = fresh._compiler.compile

    def compile_for_an_hour(*arguments):
        clock.seconds += 3600
        return really_compile(*arguments)

    fresh._compiler.compile = compile_for_an_hour
    budget = deadline.Deadline(5)
    assert fresh(NUMBERS, 1) == 2
    assert clock.seconds == 3600 and not budget.passed
    clock.seconds += 5
    assert budget.passed


@pytest.fixture
def plain_first(folder, monkeypatch):
    monkeypatch.setattr(Kernel, "plain_tier", True)
    monkeypatch.setattr(Kernel, "plain_seconds", 0.0)


def test_a_small_call_compiles_nothing(plain_first, folder):
    assert kernel(doubled.plain)(NUMBERS, 3) == 6 and not folder.exists()


def test_an_abandoned_attempt_changes_nothing_and_costs_no_timeout(plain_first, monkeypatch):
    for allowance in ("_BEFORE_LOADING", "_EACH_BEFORE_COMPILING"):
        monkeypatch.setattr(kernels, allowance, 0.05)
    tally, before = np.zeros(1, np.int64), deadline.CLOCK.skipped
    kernel(count_up.plain)(tally, 10**8)
    assert tally[0] == 10**8
    assert deadline.CLOCK.skipped - before >= Kernel.plain_seconds > 0.04


def test_an_overflow_in_the_plain_tier_leaves_the_answer_to_compiled_code(plain_first):
    assert kernel(doubled.plain)(np.array([200], np.uint8), 0) == 400


@pytest.mark.kernels
def test_the_checked_run_really_checks_bounds():
    if os.environ.get("NUMBA_BOUNDSCHECK") != "1":
        pytest.skip("this run has no bounds checks")
    with pytest.raises(IndexError):
        doubled(NUMBERS, 5)
