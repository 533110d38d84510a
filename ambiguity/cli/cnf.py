"""`ambiguity cnf`."""

from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.inputs import Loader, one_source
from ambiguity.cli.output import deliver
from ambiguity.sat.dimacs import to_cnf
from ambiguity.sat.encodings import ENCODINGS


def command(
    input: o.Input,
    total: o.Total = None,
    no_total: o.NoTotal = False,
    ignore_flags: o.IgnoreFlags = False,
    encoding: Annotated[str, Option(metavar="NAME", help=", ".join(ENCODINGS) + ".")] = "direct",
    cell: Annotated[
        str | None, Option(metavar="R,C", help="Make it UNSAT exactly when this cell is safe.")
    ] = None,
    output: o.Output = None,
    timeout: o.Timeout = None,
    start: o.Start = None,
    format: o.Format = None,
    dialect: o.Dialect = None,
    symbols: o.Symbols = None,
) -> None:
    """Write a state as DIMACS, with each cell's variable in the comments.

    Example: ambiguity cnf board.mine --cell 2,3 --encoding totalizer
    """
    load = Loader(format, dialect, symbols, start, total, no_total, ignore_flags)
    state, query = load.state(one_source(input)), o.cell_from(cell, "--cell")
    deliver(to_cnf(state, encoding=encoding, cell=query, timeout=timeout), output)
