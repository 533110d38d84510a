"""`ambiguity sweep`."""

from dataclasses import asdict
from typing import Annotated, Any

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.output import note, progress_bar, say_json, say_table, write_csv
from ambiguity.experiments.prediction import is_trusted
from ambiguity.experiments.sweeps import SweepPoint, sweep

_HEADINGS = "size density trials solved 95% predicted limit P1 P2 cleared win(boards) failures"


def _row(point: SweepPoint) -> list[object]:
    failures = ", ".join(f"{kind} {count}" for kind, count in point.failures.items() if count)
    win = "-" if point.win_chance is None else f"{point.win_chance:.3f}"
    return [
        f"{point.width}x{point.height}",
        f"{point.density:.4g}",
        point.trials,
        f"{point.solved_fraction:.3f}",
        "{:.3f}-{:.3f}".format(*point.interval),
        f"{point.predicted:.3f}",
        f"{point.limit:.3f}",
        point.p1,
        point.p2,
        f"{point.cleared:.4f}",
        f"{win} ({point.win_chance_boards})",
        failures,
    ]


def _flat(point: SweepPoint) -> dict[str, Any]:
    fields = asdict(point)
    fields["interval_low"], fields["interval_high"] = fields.pop("interval")
    fields["s_min_counts"] = " ".join(map(str, point.s_min_counts))
    failures = {f"failed_{kind}": count for kind, count in fields.pop("failures").items()}
    return fields | failures


def command(
    sizes: o.Sizes,
    density: Annotated[list[str] | None, Option(metavar="P,...", help="Densities.")] = None,
    c: Annotated[
        list[str] | None, Option("--c", metavar="C,...", help="Densities as c in c n^(-1/6).")
    ] = None,
    trials: o.Trials = 100,
    seed: o.FixedSeed = 0,
    strategy: o.Strategy = "opening",
    frame: o.Frame = False,
    difficulty: Annotated[bool, Option("--difficulty", help="Rate each board; slow.")] = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    out: o.Out = None,
    csv: o.Csv = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Measure how often random boards need no guess.

    Example: ambiguity sweep --size 100,300 --density 0.05,0.07,0.09 --plot sweep.png
    """
    with progress_bar() as progress:
        points = sweep(
            sizes=o.listed(sizes, o.size_from, "--size"),
            densities=o.listed(density, float, "--density"),
            c=o.listed(c, float, "--c"),
            trials=trials,
            seed=seed,
            strategy=strategy,
            frame=frame,
            difficulty=difficulty,
            jobs=jobs,
            scheduler=scheduler,
            out=out,
            progress=progress,
        )
    if not all(is_trusted(point.width, point.height, point.density) for point in points):
        note("some points lie outside the range in which `predicted` has been seen to hold")
    if as_json:
        settings = {"seed": seed, "strategy": strategy, "frame": frame}
        say_json(settings | {"points": [asdict(point) for point in points]})
    else:
        rated = [
            [None if p.difficulty is None else f"{p.difficulty:.2f}"] * difficulty for p in points
        ]
        rows = (_row(point) + rating for point, rating in zip(points, rated, strict=True))
        say_table(_HEADINGS.split() + ["difficulty"] * difficulty, rows)
    if csv is not None:
        write_csv(csv, [_flat(point) for point in points])
    if plot is not None:
        from ambiguity.render.plots import sweep_plot

        sweep_plot(points, frame, plot)
