"""`sweep` and `process`: the paper's experiments on random boards."""

from dataclasses import asdict
from typing import Annotated, Any, Literal, NamedTuple

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.output import progress_bar, say, say_json, say_rows, write_csv
from ambiguity.experiments.random_process import process
from ambiguity.experiments.sweeps import sweep
from ambiguity.reports.experiments import PROCESS_KEY, sweep_csv_row, sweep_table_row
from ambiguity.reports.words import attributes

Sizes = Annotated[
    list[str], Option("--size", metavar="WxH,...", help="Board sizes; one number is a square.")
]
Trials = Annotated[int, Option(metavar="N", help="Boards for each point.")]
Frame = Annotated[bool, Option("--frame", help="Keep two mine-free rings along the border.")]


class TrialOptions(NamedTuple):
    """The options that `sweep` and `process` share, named as their arguments are."""

    seed: o.FixedSeed = 0
    strategy: Annotated[
        Literal["opening", "corner"], Option(help="A mine-free 3x3 at the centre, or a corner.")
    ] = "opening"
    frame: Frame = False
    jobs: o.Jobs = 1
    scheduler: o.Scheduler = None
    out: o.Out = None

    def as_json(self) -> dict[str, Any]:
        return attributes(self, ("seed", "strategy", "frame"))


def _size_from(text: str) -> tuple[int, int]:
    width, cross, height = text.lower().partition("x")
    return int(width), int(height if cross else width)


@o.made_by("shared", TrialOptions)
def sweep_command(
    sizes: Sizes,
    shared: TrialOptions,
    density: Annotated[list[str] | None, Option(metavar="P,...", help="Densities.")] = None,
    c: Annotated[
        list[str] | None, Option("--c", metavar="C,...", help="Densities as c in c n^(-1/6).")
    ] = None,
    trials: Trials = 100,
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
            sizes=o.listed(sizes, _size_from, "--size"),
            densities=o.listed(density, float, "--density"),
            c=o.listed(c, float, "--c"),
            trials=trials,
            difficulty=difficulty,
            progress=progress,
            **shared._asdict(),
        )
    if as_json:
        say_json({**shared.as_json(), "points": [asdict(point) for point in points]})
    else:
        say_rows([sweep_table_row(point, difficulty) for point in points])
    if csv is not None:
        write_csv(csv, [sweep_csv_row(point) for point in points])
    if plot is not None:
        from ambiguity.render.plots import sweep_plot

        sweep_plot(points, shared.frame, plot)


@o.made_by("shared", TrialOptions)
def process_command(
    sizes: Sizes,
    shared: TrialOptions,
    trials: Trials = 20,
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
            sizes=o.listed(sizes, _size_from, "--size"),
            trials=trials,
            until=until,
            progress=progress,
            **shared._asdict(),
        )
    rows = [asdict(run) for run in runs]
    if as_json:
        say_json({**shared.as_json(), "runs": rows})
    else:
        say_rows(rows)
        say(PROCESS_KEY)
    if csv is not None:
        write_csv(csv, rows)
    if plot is not None:
        from ambiguity.render.plots import process_plot

        process_plot(runs, plot)
