"""`ambiguity convert`."""

from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.inputs import Loader, one_source, reads_boards
from ambiguity.cli.output import deliver, note
from ambiguity.formats.reading import Reading, as_layout, as_state
from ambiguity.formats.registry import TARGETS
from ambiguity.formats.writers import write_as
from ambiguity.support.errors import InputError, one_of


@reads_boards("total", "no_total", "start", "move")
def command(
    load: Loader,
    input: o.Input,
    to: Annotated[str, Option(metavar="FORMAT", help=", ".join(TARGETS) + ".")],
    output: o.Output = None,
    timeout: Annotated[float | None, Option(hidden=True)] = None,
) -> None:
    """Write a board in another format.

    Example: ambiguity convert '4x3:0,0,u012' --to mbf -o board.mbf
    """
    wants_layout = TARGETS[one_of(to, "--to", TARGETS)].write_state is None
    reading = load.reading(one_source(input), wants_layout)
    if load.move is not None and not wants_layout:
        reading = Reading(state=reading.state)
    if (start := load.one_start()) is not None:
        reading = Reading(layout=as_layout(reading, start))
    if load.total is not None or load.no_total:
        if wants_layout:
            raise InputError(f"{to} holds a layout, whose total is the number of its mines")
        reading = Reading(state=load.adjusted(as_state(reading)))
    content, losses = write_as(to, reading)
    for loss in losses:
        note(loss)
    deliver(content, output)
