"""`ambiguity cnf`."""

from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, one_source, reads_boards
from ambiguity.cli.output import deliver
from ambiguity.sums.encodings import Encoding
from ambiguity.sums.exports import ExportKind, export


@reads_boards(*STATE_OPTIONS)
def command(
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
