"""`convert` and `cnf`: a board in another format, or as a formula."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, one_source, reads_boards
from ambiguity.cli.output import deliver, note
from ambiguity.formats.reading import Reading, as_layout, as_state
from ambiguity.formats.registry import TARGETS, write_as
from ambiguity.inference.flags import with_proved_flags
from ambiguity.sums.encodings import Encoding
from ambiguity.sums.exports import ExportKind, export
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError, one_of


@reads_boards("total", "no_total", "trust_flags", "start", "move")
def convert_command(
    load: Loader,
    input: o.Input,
    to: Annotated[str, Option(metavar="FORMAT", help=", ".join(TARGETS) + ".")],
    output: o.Output = None,
    timeout: o.Timeout = None,
) -> None:
    """Write a board in another format.

    Example: ambiguity convert '4x3:0,0,u012' --to mbf -o board.mbf
    """
    target = TARGETS[one_of(to, "--to", TARGETS)]
    wants_layout = target.write_state is None
    reading = load.reading(one_source(input), wants_layout)
    if load.move is not None and not wants_layout:
        reading = Reading(state=reading.state)
    if (start := load.one_start()) is not None:
        reading = Reading(layout=as_layout(reading, start))
    if load.total is not None or load.no_total:
        if wants_layout:
            raise InputError(f"{to} holds a layout, whose total is the number of its mines")
        reading = Reading(state=load.adjusted(as_state(reading)))
    if load.trust_flags and reading.state is not None:
        reading = replace(reading, state=reading.state.with_trusted_flags())
    content, losses = write_as(to, reading, partial(with_proved_flags, deadline=Deadline(timeout)))
    for loss in losses:
        note(loss)
    deliver(content, output)


@reads_boards(*STATE_OPTIONS)
def cnf_command(
    load: Loader,
    input: o.Input,
    to: Annotated[ExportKind, Option(help="The kind of file.")] = "dimacs",
    encoding: Annotated[Encoding, Option(help="Of sums, as clauses.")] = "direct",
    cell: Annotated[
        str | None, Option(metavar="R,C", help="Make it UNSAT exactly when this cell is safe.")
    ] = None,
    output: o.Output = None,
    timeout: o.Timeout = None,
) -> None:
    """Write a state for another solver, with each cell's variable in the comments.

    Example: ambiguity cnf board.mine --cell 2,3 --encoding totalizer
    """
    state, query = load.state(one_source(input)), o.cell_from(cell, "--cell")
    deliver(export(state, to, encoding=encoding, cell=query, timeout=timeout), output)
