"""`ambiguity process`."""

from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.output import progress_bar, say, say_json, say_table, write_csv
from ambiguity.experiments.random_process import process
from ambiguity.reports.experiments import PROCESS_KEY, process_json, process_rows


@o.made_by("shared", o.TrialOptions)
def command(
    sizes: o.Sizes,
    shared: o.TrialOptions,
    trials: o.Trials = 20,
    until: Annotated[float, Option(metavar="P", help="Watch play up to this density.")] = 0.5,
    csv: o.Csv = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Add mines one at a time, and see when a guess is first needed.

    Example: ambiguity process --size 300 --trials 20 --frame
    """
    with progress_bar() as progress:
        runs = process(
            sizes=o.listed(sizes, o.size_from, "--size"),
            trials=trials,
            until=until,
            progress=progress,
            **shared._asdict(),
        )
    rows = process_rows(runs)
    if as_json:
        say_json(process_json(runs, shared.seed, shared.strategy, shared.frame))
    else:
        say_table(list(rows[0]), [list(row.values()) for row in rows])
        say(PROCESS_KEY)
    if csv is not None:
        write_csv(csv, rows)
    if plot is not None:
        from ambiguity.render.plots import process_plot

        process_plot(runs, plot)
