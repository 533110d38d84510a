"""What certificates of verdicts cost. Run as a module, it certifies and checks 100,000 states."""

import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import ambiguity
from ambiguity.bench.families import instance
from ambiguity.bench.families.suites import HARD
from ambiguity.checker.check import check_certificate
from ambiguity.proofs.certificate import write_certificate
from ambiguity.support.deadline import NEVER
from ambiguity.warming import warm_up_inference
from benchmarks.inference import _tuned, states
from benchmarks.timing import row, span, versus

# How many states of each of these families. Most are small, so that a run takes minutes.
MIX = {
    16_000: "scatter-4 scatter-5-shown50 scatter-6-mines20-shown60 scatter-8-shown40",
    4_000: "lattice-5 lattice-7 parity-7 parity-7-inconsistent scatter-12 dominoes-7",
    1_500: "expert stuck lattice-11 parity-11 dominoes-9-consistent tight-7",
    400: "scatter-24 tight-9-most tight-11-spare1 tight-11-short1 dense dominoes-15-consistent",
    50: """lattice-31 parity-21 parity-31-inconsistent tight-21-spare3 scatter-60 stuck-dense
        circuit-4 circuit-6-inconsistent 3sat-6 dominoes-33 tight-21-most""",
    10: "big scatter-150 circuit-12 3sat-12 tight-41",
}
_BATCH, _SECOND_OPINION_EVERY = 50, 25
_VERIPB = ["veripb", "{formula}", "{proof}"] if shutil.which("veripb") else []


class Cost(NamedTuple):
    verdict: str
    deciding: float
    writing: float
    checking: float
    size: int


def _cost(name, state, timeout=None, checker=()):
    """Certify and check a state. Return None if it is not decided within the `timeout`."""
    with tempfile.TemporaryDirectory() as path:
        folder, started = Path(path), time.process_time()
        result = ambiguity.analyze(state, timeout=timeout)
        if result.verdict == "unknown":
            return None
        decided = time.process_time()
        write_certificate(result, folder, NEVER)
        written = time.process_time()
        audit = check_certificate(folder, checker=checker)
        checked = time.process_time()
        if audit.faults or audit.verdict != result.verdict:
            raise RuntimeError(f"the certificate of {name} is refused: {audit.faults}")
        size = sum(file.stat().st_size for file in folder.iterdir())
    return Cost(audit.verdict, decided - started, written - decided, checked - written, size)


def _warm_up():
    warm_up_inference()
    for family in ("expert", "tight-15", "circuit-4"):
        _cost(family, instance(family, 99, 0).state)


def _hard_suite(checker=()):
    costs = {i.name: _cost(i.name, i.state, HARD.timeout, checker) for i in HARD.instances()}
    return {name: cost for name, cost in costs.items() if cost}


def certificates():
    _warm_up()
    boards = states("expert", 300)
    costs = [_cost("expert", state) for state in boards]
    _, *measures = zip(*costs, strict=True)
    _, writing, _, size = map(statistics.median, measures)
    work = f"Writing a certificate, expert (300), median; {size / 1000:.0f} kB"
    versus(work, "tuned PySAT, only deciding", writing, _tuned(boards, True).median)
    for family in ("dominoes-101", "parity-61", "tight-61"):
        cost = _cost(family, instance(family, 1, 0).state)
        work = f"Writing a certificate, {family} (1); {cost.size / 1e6:.1f} MB"
        row(work, span(cost.writing), f"checking it: {span(cost.checking)}", "")


def hard_certificates():
    _warm_up()
    _, *measures = zip(*(costs := _hard_suite()).values(), strict=True)
    deciding, writing, checking, size = map(sum, measures)
    solved = f"the solved hard suite ({len(costs)}), sum"
    versus(f"Writing certificates, {solved}; {size / 1e6:.0f} MB", "deciding", writing, deciding)
    versus(f"Checking certificates, {solved}", "writing", checking, writing)


def _batch(task):
    """Count the verdicts of some states. Of each four, one has no total, and one a changed one."""
    family, numbers = task
    verdicts = Counter()
    for number in numbers:
        state = instance(family, 1, number).state
        if number % 4 == 1:
            state = state.with_total(None)
        elif number % 4 == 2 and state.total is not None:
            state = state.with_total(max(state.total + (-2, -1, 1, 2, 5)[number % 5], 0))
        checker = () if number % _SECOND_OPINION_EVERY else _VERIPB
        verdicts[_cost(f"{family}, number {number}", state, checker=checker).verdict] += 1
    return verdicts


def main():
    _warm_up()
    tasks = [
        (family, range(first, min(first + _BATCH, count)))
        for first in range(0, max(MIX), _BATCH)
        for count, families in MIX.items()
        if first < count
        for family in families.split()
    ]
    verdicts = Counter()
    with Pool() as pool:
        for some in pool.imap_unordered(_batch, tasks):
            verdicts += some
            print(f"\r{verdicts.total():,} certificates hold", end="", file=sys.stderr)
    print(f"\n{verdicts.total():,} seeded states: {dict(verdicts)}", flush=True)
    print(f"{len(_hard_suite(_VERIPB))} solved instances of the hard suite: all hold")
    second = f"the hard suite and one state in {_SECOND_OPINION_EVERY}" if _VERIPB else "nothing"
    print(f"VeriPB checked {second}.")


if __name__ == "__main__":
    main()
