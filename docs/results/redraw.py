"""Run every experiment of docs/results.md, and redraw its figures and tables: `make results`.

Finished parts are kept under build/, so an interrupted run goes on where it stopped.
"""

import math
import os
import re
import statistics
from collections import Counter
from pathlib import Path

import numpy as np

import ambiguity
from ambiguity.experiments.random_boards import estimate
from ambiguity.render import plots
from ambiguity.render.picture import save_figure
from ambiguity.support.files import write_whole
from ambiguity.support.intervals import wilson_interval

HERE = Path(__file__).parent
PAGE = HERE.parent / "results.md"
PARTS = HERE.parents[1] / "build" / "results"
JOBS = os.cpu_count() or 1


def sweep(name, **options):
    return ambiguity.sweep(jobs=JOBS, out=PARTS / f"{name}.resume", **options)


def save(axes, name):
    save_figure(axes.figure, HERE / f"{name}.png", dpi=100)


def put_table(name, headings, rows):
    """Replace the table between the page's two markers of this name."""
    lines = [headings, ["---"] * len(headings), *rows]
    table = "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)
    marked = rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)"
    write_whole(PAGE, re.sub(marked, lambda m: m[1] + table + m[2], PAGE.read_text(), flags=re.S))
    print(f"{name}\n{table}", flush=True)


def share(successes, trials):
    return "{:.3f} ({:.3f}-{:.3f})".format(successes / trials, *wilson_interval(successes, trials))


def error_bars(fractions):
    """Return how far below and above each (successes, trials) its interval reaches."""
    shares = [successes / trials for successes, trials in fractions]
    return np.abs(np.array([wilson_interval(*fraction) for fraction in fractions]).T - shares)


def solved(point):
    return share(round(point.solved_fraction * point.trials), point.trials)


def size(point):
    return f"{point.width}x{point.height}"


def predicted(point, frame):
    """These tables test the estimate, so they also give it where `sweep` leaves it out."""
    return f"{estimate(point.width, point.height, point.density, frame):.3f}"


def framed():
    c = [0.6, 0.7, 0.8, 0.9, 1.0, 1.1]
    samples = {100: 2000, 316: 1000, 1000: 1000, 3163: 500}
    left, middle, right = plots.new_axes(3)
    rows = []
    for (side, trials), style in zip(samples.items(), plots.styles(), strict=False):
        points = sweep("framed", sizes=[(side, side)], c=c, trials=trials, frame=True)
        label = f"{side}x{side}, {trials} boards"
        plots.draw_solved(left, c, points, label=label, **style)
        wins = [p.win_chance for p in points], [p.win_chance_error for p in points]
        right.errorbar(c, *wins, linestyle="", capsize=2, markersize=4, **style)
        point = points[c.index(1.0)]
        counts = np.repeat(np.arange(len(point.s_min_counts)), point.s_min_counts)
        shares = np.array(point.s_min_counts) / trials
        reach = error_bars([(count, trials) for count in point.s_min_counts])
        middle.errorbar(range(len(shares)), shares, reach, linestyle="", markersize=4, **style)
        win = f"{point.win_chance:.3f} ± {point.win_chance_error:.3f} ({point.win_chance_boards})"
        law = f"{counts.mean():.2f}, {counts.var():.2f}"
        rows.append([size(point), f"{point.density:.3f}", trials, solved(point)])
        rows[-1] += [
            predicted(point, frame=True),
            law,
            f"{(point.p1 + point.p2) / trials:.3f}",
            win,
        ]
    fine = np.linspace(c[0], c[-1])
    left.plot(fine, np.exp(-2 * fine**6), "k-", label="$e^{-2c^6}$")
    middle.plot([2**k / math.factorial(k) / math.e**2 for k in range(9)], "k-", label="Poisson(2)")
    right.plot(fine, np.exp(-(fine**6)), "k-", label="$e^{-c^6}$")
    left.set(xlabel="c", ylabel="fraction solved")
    middle.set(xlabel="copies of S_min at c = 1", ylabel="fraction of boards")
    right.set(xlabel="c", ylabel="best win chance")
    for axes in (left, middle, right):
        axes.legend(fontsize=8)
    save(left, "framed")
    rows.append(["limit", "", "", f"{math.exp(-2):.3f}", "", "2, 2", "2", f"{math.exp(-1):.3f}"])
    headings = "Board|p|Boards|Solved|Predicted|S_min: mean, variance|Exact P1, P2: mean"
    put_table("framed", [*headings.split("|"), "Best win chance (boards)"], rows)


def _failure_rows(points):
    for point in points:
        failures = [point.failures[kind] for kind in ("start", "corner", "edge", "plane")]
        figures = [solved(point), predicted(point, frame=False), f"{point.limit:.3f}"]
        yield [size(point), point.density, point.trials, *figures, " / ".join(map(str, failures))]


def ordinary():
    headings = [
        "Board",
        "p",
        "Boards",
        "Solved",
        "Predicted",
        "Limit",
        "Start / corner / edge / plane",
    ]
    densities = [0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.14]
    sizes = [(20, 20), (100, 100), (300, 300)]
    points = sweep("ordinary", sizes=sizes, densities=densities, trials=2000)
    points += sweep("ordinary", sizes=[(1000, 1000)], densities=densities[:5], trials=800)
    plots.draw_sweep(axes := plots.new_axes(), points, frame=False)
    save(axes, "ordinary")
    checks = [((100, 100), 0.09, 6000), ((300, 300), 0.07, 3000), ((1000, 1000), 0.08, 800)]
    listed = [sweep("ordinary", sizes=[s], densities=[p], trials=n)[0] for s, p, n in checks]
    listed += [point for point in points if point.density >= 0.1 and point.width <= 100]
    put_table("ordinary", headings, _failure_rows(listed))

    densities = [0.01, 0.02, 0.03, 0.04, 0.05, 0.06]
    points = sweep("ordinary", sizes=[(30000, 30), (949, 949)], densities=densities, trials=800)
    plots.draw_sweep(axes := plots.new_axes(), points, frame=False)
    save(axes, "thin")
    put_table("thin", headings, _failure_rows(p for p in points if p.density in (0.04, 0.06)))

    options = {"densities": [0.03, 0.05, 0.07], "trials": 400, "strategy": "corner"}
    points = sweep("corner", sizes=[(1000, 1000)], **options)
    rows = [
        [p.density, p.trials, solved(p), p.failures["start"], p.failures["island"]] for p in points
    ]
    put_table("corner", ["p", "Boards", "Solved", "Lost at the start", "Island too large"], rows)


def first_obstacle():
    samples = {32: 400, 100: 400, 316: 400, 1000: 200, 3163: 40}
    axes, rows = plots.new_axes(), []
    for frame, style in zip((True, False), plots.styles(), strict=False):
        blamed = []
        for side, trials in samples.items():
            out = PARTS / f"process-{frame}.resume"
            runs = ambiguity.process(
                sizes=[(side, side)], trials=trials, frame=frame, jobs=JOBS, out=out
            )
            blamed.append((sum(run.shape == "S_min" for run in runs), trials))
            kinds = Counter(run.obstacle for run in runs)
            first = statistics.median(run.first_guess or math.inf for run in runs) / side**2
            hits = [run for run in runs if run.hitting_time is not None]
            rows.append(
                [
                    f"{side}x{side}, framed" if frame else f"{side}x{side}",
                    trials,
                    f"{first:.3f}",
                    share(*blamed[-1]),
                    " / ".join(str(kinds[kind]) for kind in ("start", "corner", "edge", "plane")),
                    len(hits),
                    sum(run.hitting_time == run.first_guess for run in hits),
                    sum(run.solvable_again is not None for run in runs),
                ]
            )
        shares = np.array([count / trials for count, trials in blamed])
        reach = error_bars(blamed)
        label = "framed" if frame else "ordinary"
        axes.errorbar([side**2 for side in samples], shares, reach, capsize=2, label=label, **style)
    axes.set(xscale="log", xlabel="cells", ylabel="first obstacle is S_min", ylim=(-0.02, 1))
    axes.legend()
    save(axes, "process")
    headings = "Board|Runs|Median p at the first guess|It is S_min|Start / corner / edge / plane"
    put_table(
        "process", [*headings.split("|"), "τ finite", "First guess at τ", "Solvable again"], rows
    )


def collapse():
    densities = [round(0.05 + 0.025 * step, 3) for step in range(13)]
    left, right = plots.new_axes(2)
    rows = []
    for side, style in zip((20, 40, 80), plots.styles(), strict=False):
        options = {"densities": densities, "trials": 200, "difficulty": True}
        points = sweep("collapse", sizes=[(side, side)], **options)
        style |= {"capsize": 2, "markersize": 4, "label": f"{side}x{side}"}
        left.errorbar(
            densities, [p.cleared for p in points], [p.cleared_error for p in points], **style
        )
        right.errorbar(
            densities, [p.difficulty for p in points], [p.difficulty_error for p in points], **style
        )
        half = np.interp(-0.5, [-point.cleared for point in points], densities)
        peak = max(points, key=lambda point: point.difficulty)
        hardest = f"{peak.difficulty:.1f} ± {peak.difficulty_error:.1f}"
        rows.append([size(peak), peak.trials, f"{half:.3f}", peak.density, hardest])
    left.set(xlabel="density p", ylabel="mean share cleared")
    right.set(xlabel="density p", ylabel="mean difficulty, in clues")
    left.legend()
    save(left, "collapse")
    headings = ["Board", "Boards a point", "p at half cleared", "p at the peak", "Peak difficulty"]
    put_table("collapse", headings, rows)


if __name__ == "__main__":
    PARTS.mkdir(parents=True, exist_ok=True)
    for experiment in (framed, ordinary, collapse, first_obstacle):
        experiment()
