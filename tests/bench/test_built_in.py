import psutil

from ambiguity.bench.families import instance
from ambiguity.bench.harness.answers import Question, Rules
from ambiguity.bench.harness.built_in import PLAIN, WarmProcesses

EASY, HARD = (instance(f"dominoes-{side}", 0, 0).state for side in (5, 41))
RULES = Rules(Question.CELLS, 60, 500)


def test_a_run_that_is_ended_does_not_harm_the_next():
    before = psutil.Process().children(recursive=True)
    with WarmProcesses() as processes:
        assert PLAIN.attempt(HARD, RULES._replace(memory_mb=1), processes).status == "memory"
        assert PLAIN.attempt(HARD, RULES._replace(timeout=0.1), processes).status == "timeout"
        crashed = PLAIN.attempt("no state", RULES, processes)
        assert crashed.status == "error" and "InputError" in crashed.detail
        assert PLAIN.attempt(EASY, RULES, processes).answer.verdict == "inconsistent"
    assert set(psutil.Process().children(recursive=True)) <= set(before)


def test_a_process_that_dies_fails_one_run_and_is_replaced():
    with WarmProcesses() as processes:
        before = set(psutil.Process().children())
        PLAIN.attempt(EASY, RULES, processes)
        [process] = set(psutil.Process().children()) - before
        process.kill()
        assert "ended" in PLAIN.attempt(EASY, RULES, processes).detail
        assert PLAIN.attempt(EASY, RULES, processes).status == "ok"
