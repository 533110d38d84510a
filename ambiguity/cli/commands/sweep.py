"""`ambiguity sweep`."""

from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.output import progress_bar, say_json, say_table, write_csv
from ambiguity.experiments.sweeps import sweep
from ambiguity.reports.experiments import sweep_csv_row, sweep_json, sweep_table_row


@o.made_by("shared", o.TrialOptions)
def command(
    sizes: o.Sizes,
    shared: o.TrialOptions,
    density: Annotated[list[str] | None, Option(metavar="P,...", help="Densities.")] = None,
    c: Annotated[
        list[str] | None, Option("--c", metavar="C,...", help="Densities as c in c n^(-1/6).")
    ] = None,
    trials: o.Trials = 100,
    difficulty: Annotated[bool, Option("--difficulty", help="Rate each board; slow.")] = False,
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
            difficulty=difficulty,
            progress=progress,
            **shared._asdict(),
        )
    if as_json:
        say_json(sweep_json(points, shared.seed, shared.strategy, shared.frame))
    else:
        rows = [sweep_table_row(point, difficulty) for point in points]
        say_table(list(rows[0]), [list(row.values()) for row in rows])
    if csv is not None:
        write_csv(csv, [sweep_csv_row(point) for point in points])
    if plot is not None:
        from ambiguity.render.plots import sweep_plot

        sweep_plot(points, shared.frame, plot)
