"""`ambiguity patterns`."""

from typing import Annotated

from typer import Option

from ambiguity.census.search import search_patterns
from ambiguity.cli import options as o
from ambiguity.cli.output import note, progress_bar
from ambiguity.cli.shape_lists import say_shapes


def command(
    max_mines: Annotated[int, Option(metavar="K", help="Search up to this many mines.")] = 7,
    where: Annotated[str, Option(metavar="SETTING", help="plane, edge or corner.")] = "plane",
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    resume: o.Out = None,
    certificate: o.Certificate = None,
    as_json: o.Json = False,
) -> None:
    """Search for every minimal ambiguous pattern.

    Example: ambiguity patterns --max-mines 9 --jobs 2 --resume nine.resume
    """
    with progress_bar() as progress:
        shapes = search_patterns(
            max_mines,
            where=where,
            jobs=jobs,
            scheduler=scheduler,
            resume=resume,
            certificate=certificate,
            progress=progress,
        )
        found = list(shapes)
    say_shapes(found, [(where, range(1, max_mines + 1))], as_json)
    if certificate is not None:
        note(f"wrote the certificate; {certificate / 'README.md'} says how to check it")
