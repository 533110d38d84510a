"""Compile or load kernels ahead of time, by asking a small question of each."""

from importlib import import_module

import numpy as np

from ambiguity.board.layout import Layout
from ambiguity.board.state import HIDDEN, State
from ambiguity.counting.circuit.chances import judge_by_counts
from ambiguity.counting.circuit.circuit import GREEDY, Circuit
from ambiguity.counting.circuit.order_kernel import anneal, make_order
from ambiguity.counting.circuit.points_kernel import PointEvaluation
from ambiguity.inference.analysis import analyze
from ambiguity.inference.probabilities import odds
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import NEVER, run_stoppable
from ambiguity.support.kernels import Kernel

SMALL_STATE = State([[HIDDEN, 1, HIDDEN, 1, HIDDEN, HIDDEN, HIDDEN]], total=2)
_MEMORY_BYTES = 1 << 20


def _call_rare_kernels(stop: Array) -> None:
    """Only wide states are annealed or counted at points, and only tight totals need counts."""
    circuit = Circuit(SMALL_STATE.cells, _MEMORY_BYTES, stop)
    anneal(circuit.groups, make_order(circuit.groups, GREEDY, stop), 1, stop)
    PointEvaluation(circuit, tilt=0.0)
    judge_by_counts(SMALL_STATE, layout_only=True, stop=stop)


def warm_up_inference() -> None:
    """Prepare `analyze` and `odds`, with the libraries that only hard states need."""
    Kernel.plain_tier = False
    for module in ("linear", "whole_sat"):
        import_module(f"ambiguity.inference.methods.{module}")
    analyze(SMALL_STATE)
    for exact in (False, True):  # Only the general counter is exact.
        odds(SMALL_STATE, exact=exact)
    run_stoppable(_call_rare_kernels, NEVER)


def warm_up_play() -> None:
    """Prepare perfect play, on which `solve`, `generate` and the experiments rest."""
    from ambiguity.game.generation import generate
    from ambiguity.game.solution import solve

    Kernel.plain_tier = False
    analyze(SMALL_STATE)
    generate(width=9, height=9, total=10, seed=0, method="moving")
    solve(Layout(np.zeros((128, 128), np.bool_), (0, 0)))


def warm_up_guessing() -> None:
    """Prepare `advise`, `best_guess` and the built-in players."""
    from ambiguity.guessing.advice.advise import advise
    from ambiguity.guessing.autoplay.match import play_out

    Kernel.plain_tier = False
    advise(State([[HIDDEN, HIDDEN], [1, 1]], total=1))
    advise(State(np.full((9, 9), HIDDEN), total=10))
    play_out(Layout([[0, 0, 1], [0, 0, 0]], (0, 0)), "quick")


def warm_up() -> None:
    """Compile everything now, for a program that cannot wait later.

    This takes about two minutes on a new machine, and then about two seconds in each process.
    """
    from ambiguity.census.exhaustive import exhaustive_pass
    from ambiguity.proofs.certificate import certificate_files

    warm_up_inference()
    warm_up_play()
    warm_up_guessing()
    exhaustive_pass(2, 1)
    certificate_files(analyze(State([[HIDDEN, 1, HIDDEN, 0, HIDDEN]])), NEVER)
