"""The cactus plot of a comparison of solvers."""

from collections.abc import Sequence
from pathlib import Path

from ambiguity.bench.harness.comparison import Run
from ambiguity.render.picture import save_figure
from ambiguity.render.plots import new_axes, styles
from ambiguity.support.text import printable


def cactus_plot(runs: Sequence[Run], timeout: float, path: Path) -> None:
    """Plot each solver's times in rising order. Further right is better, and so is lower."""
    axes = new_axes()
    solvers = list(dict.fromkeys(run.solver for run in runs))
    for solver, style in zip(solvers, styles(), strict=False):
        times = sorted(run.seconds for run in runs if run.solver == solver and run.solved)
        axes.plot(range(1, len(times) + 1), times, markersize=4, **style)
    axes.axhline(timeout, color="grey", linestyle=":")
    count = len(runs) // len(solvers)
    axes.set(xlabel=f"instances solved, of {count}", xlim=(0, count + 0.5))
    axes.set(ylabel="seconds for each", yscale="log")
    axes.xaxis.get_major_locator().set_params(integer=True)
    # The space keeps matplotlib from hiding a name that starts with an underscore.
    labels = [f" {printable(name)}" for name in (*solvers, "timeout")]
    for text in axes.legend(axes.lines, labels).get_texts():
        text.set_parse_math(False)
    save_figure(axes.figure, path)
