"""`ambiguity check`."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from ambiguity.cli import options as o
from ambiguity.cli.batch import Report, answer_each, present
from ambiguity.cli.inputs import STATE_OPTIONS, Loader, Source, reads_boards
from ambiguity.cli.output import OVER_BUDGET, note, note_certificate
from ambiguity.inference.analysis import Analysis, analyze
from ambiguity.inference.engines import Engine
from ambiguity.render.views import of_analysis
from ambiguity.reports import analysis
from ambiguity.sums.solver import SOLVERS, Backend, BackendEncoding, SolverName
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError, InputError


@reads_boards(*STATE_OPTIONS)
def command(
    load: Loader,
    inputs: o.Inputs,
    engine: Annotated[Engine, Option(help="sat is PySAT alone.")] = Engine.AUTO,
    solver: Annotated[
        SolverName | None, Option(metavar="NAME", help=", ".join(SOLVERS) + ".")
    ] = None,
    encoding: Annotated[
        BackendEncoding | None, Option(metavar="NAME", help="native, or one of cnf's.")
    ] = None,
    timeout: o.Timeout = None,
    picture: o.Picture = None,
    certificate: Annotated[
        Path | None, Option(metavar="DIR", help="Write a proof of the verdict here.")
    ] = None,
    as_json: o.Json = False,
) -> int:
    """Say which cells are safe, or whether one must guess.

    Example: ambiguity check board.mine --picture board.svg
    """
    Backend.chosen(solver, encoding)  # A wrong choice is refused once, and not for each board.

    def decide(source: Source) -> Report[Analysis]:
        # Ignored flags can still be found wrong, so they must reach the analysis.
        state = replace(load, ignore_flags=False).state(source)
        result = analyze(
            state,
            ignore_flags=load.ignore_flags,
            engine=engine.value,
            solver=solver,
            encoding=encoding,
            timeout=timeout,
        )
        if as_json and (warning := analysis.hindsight(result)):
            note(warning)
        status = OVER_BUDGET if result.timed_out else 0
        return Report(result, analysis.row, analysis.as_json, analysis.lines, of_analysis, status)

    if certificate is None:
        return answer_each(inputs, load, decide, as_json, picture)
    # Other runs need not load this.
    from ambiguity.proofs.certificate import refuse_other_files, write_certificate

    refuse_other_files(certificate)
    if len(sources := list(islice(load.sources(inputs), 2))) != 1:
        raise InputError("--certificate takes one board, and the input holds several")
    deadline = Deadline(timeout)
    status = present(report := decide(sources[0]), sources[0].name, as_json, picture)
    try:
        write_certificate(report.result, certificate, deadline)
    except BudgetError:
        note("no certificate was written")
        raise
    note_certificate(certificate)
    return status
