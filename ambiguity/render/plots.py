"""Plots of sweeps and the random process, and the style that all plots share."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ambiguity.bench.harness.comparison import Run
from ambiguity.experiments.random_boards import estimate, is_tested, paper_limit
from ambiguity.experiments.random_process import ProcessRun
from ambiguity.experiments.sweeps import SweepPoint
from ambiguity.render.picture import save_figure
from ambiguity.support.errors import printable

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")


def styles() -> Any:
    """Yield a colour and a marker for each series, so that colour is never the only sign."""
    return ({"color": c, "marker": m} for c, m in zip(cycle(_COLOURS), cycle("os^Dv<>Px*")))


def new_axes(count: int = 1) -> Any:
    figure = Figure(figsize=(7 if count == 1 else 4.6 * count, 4.2), layout="constrained")
    return figure.subplots(1, count, subplot_kw={"axisbelow": True})


def draw_solved(axes: Any, x: Sequence[float], points: Sequence[SweepPoint], **style: Any) -> None:
    """Draw the fractions solved with their intervals."""
    solved = np.array([point.solved_fraction for point in points])
    reach = np.abs(np.array([point.interval for point in points]).T - solved)
    axes.errorbar(x, solved, reach, linestyle="", capsize=2, markersize=4, **style)


def draw_sweep(axes: Any, points: Sequence[SweepPoint], frame: bool) -> None:
    sizes = dict.fromkeys((point.width, point.height) for point in points)
    for (width, height), style in zip(sizes, styles(), strict=False):
        own = [point for point in points if (point.width, point.height) == (width, height)]
        densities = [point.density for point in own]
        draw_solved(axes, densities, own, label=f"{width}x{height}", **style)
        fine = np.linspace(0.9 * min(densities), min(1.05 * max(densities), 0.999), 60)
        tested = [p for p in fine if is_tested(width, height, p)]
        axes.plot(tested, [estimate(width, height, p, frame) for p in tested], color=style["color"])
        axes.plot(fine, [paper_limit(width * height, p) for p in fine], ":", color=style["color"])
    axes.plot([], [], "k-", label="predicted")
    axes.plot([], [], "k:", label="paper's limit")
    axes.set(xlabel="density p", ylabel="fraction solved, with 95% interval", ylim=(-0.02, 1.02))
    axes.legend()


def sweep_plot(points: Sequence[SweepPoint], frame: bool, path: Path) -> None:
    draw_sweep(axes := new_axes(), points, frame)
    save_figure(axes.figure, path)


def process_plot(runs: Sequence[ProcessRun], path: Path) -> None:
    axes = new_axes()
    events = {"first_guess": "-", "first_s_min": "--", "hitting_time": ":"}
    sizes = dict.fromkeys((run.width, run.height) for run in runs)
    for (width, height), style in zip(sizes, styles(), strict=False):
        own = [run for run in runs if (run.width, run.height) == (width, height)]
        for event, line in events.items():
            times = np.sort([time for run in own if (time := getattr(run, event)) is not None])
            shares = np.arange(len(times) + 1) / len(own)
            densities = np.append(0, times / (width * height))
            axes.step(densities, shares, line, where="post", color=style["color"])
        axes.plot([], [], color=style["color"], label=f"{width}x{height}")
    for event, line in events.items():
        axes.plot([], [], "k" + line, label=event.replace("_", " ").replace("s min", "S_min"))
    axes.set(xlabel="mines added, as a share of the cells", ylabel="share of runs so far")
    axes.legend()
    save_figure(axes.figure, path)


def cactus_plot(runs: Sequence[Run], timeout: float, path: Path) -> None:
    """Plot each solver's times in rising order. Further right is better, and so is lower."""
    axes = new_axes()
    solvers = list(dict.fromkeys(run.solver for run in runs))
    for solver, style in zip(solvers, styles(), strict=False):
        times = sorted(run.cpu_seconds for run in runs if run.solver == solver and run.solved)
        axes.plot(range(1, len(times) + 1), times, markersize=4, **style)
    axes.axhline(timeout, color="grey", linestyle=":")
    count = len(runs) // len(solvers)
    axes.set(xlabel=f"instances solved, of {count}", xlim=(0, count + 0.5))
    axes.set(ylabel="CPU seconds for each", yscale="log")
    axes.xaxis.get_major_locator().set_params(integer=True)
    # The space keeps matplotlib from hiding a name that starts with an underscore.
    labels = [f" {printable(name)}" for name in (*solvers, "timeout")]
    for text in axes.legend(axes.lines, labels).get_texts():
        text.set_parse_math(False)
    save_figure(axes.figure, path)
