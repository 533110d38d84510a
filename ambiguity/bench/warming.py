"""Load all that the auto engine may need, so that no timed run pays for it."""

from importlib import import_module

from ambiguity.board.state import HIDDEN, State
from ambiguity.inference.analysis import analyze_with
from ambiguity.inference.engines import Engine
from ambiguity.inference.probabilities import odds_with
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import NEVER
from ambiguity.support.stoppable import run_stoppable

SMALL_STATE = State([[HIDDEN, 1, HIDDEN, 1, HIDDEN, HIDDEN, HIDDEN]], total=2)
_MEMORY_BYTES = 1 << 20


def _call_rare_kernels(stop: Array) -> None:
    """Only wide states are annealed or counted at points, and only tight totals need counts."""
    from ambiguity.counting.annealing_kernel import anneal
    from ambiguity.counting.circuit import Circuit
    from ambiguity.counting.mine_counts import judge_by_counts
    from ambiguity.counting.planning_kernel import Strategy, make_plan
    from ambiguity.counting.points import PointEvaluation

    circuit = Circuit(SMALL_STATE.cells, _MEMORY_BYTES, stop)
    anneal(circuit.groups, make_plan(circuit.groups, int(Strategy.GREEDY), stop), 1, stop)
    PointEvaluation(circuit, tilt=0.0)
    judge_by_counts(SMALL_STATE, layout_only=True, stop=stop)


def warm_up() -> None:
    """Compile or load each kernel, and import the libraries that only hard states need."""
    for module in ("linear", "whole_sat"):
        import_module(f"ambiguity.inference.steps.{module}")
    analyze_with(Engine.COMPILED, SMALL_STATE, NEVER)
    for exact in (False, True):  # Only the general counter is exact.
        odds_with(Engine.COMPILED, SMALL_STATE, NEVER, exact=exact)
    run_stoppable(_call_rare_kernels, NEVER, brief=False)
