"""`bench` and `embed`: compare solvers, and make states for them."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ambiguity.bench.families import (
    FAMILIES,
    Instance,
    distinct_instances,
    families_in,
    family_instances,
)
from ambiguity.bench.families.dimacs_reader import MAX_BYTES, parse_dimacs
from ambiguity.bench.families.embedding import embed, with_harmless_total
from ambiguity.bench.families.suites import SUITES
from ambiguity.bench.harness.answers import Question, Rules
from ambiguity.bench.harness.comparison import (
    DEFAULT_COUNT,
    DEFAULT_FAMILIES,
    DEFAULT_MEMORY_MB,
    DEFAULT_TIMEOUT,
    compare,
    entrants_for,
)
from ambiguity.bench.harness.submission import write_submission
from ambiguity.board.state import State
from ambiguity.cli import options as o
from ambiguity.cli.inputs import Loader, reads_boards
from ambiguity.cli.output import (
    NO_ANSWER,
    deliver,
    note,
    progress_bar,
    say,
    say_json,
    say_rows,
    write_csv,
)
from ambiguity.cli.overwriting import refuse_to_replace
from ambiguity.formats.parsing import file_bytes
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import write_as
from ambiguity.reports.bench import TOTAL_ADDED, Results, embedding_json, embedding_text
from ambiguity.reports.words import counted
from ambiguity.support.errors import InputError, one_of, whole_number

Names = list[str] | None

_WITH_TOTAL = ("mine", "analysis")
_EMBED_TARGETS = ("grid", "json", *_WITH_TOTAL)
_BY_SUFFIX = {".json": "json", ".mine": "mine"}


def _distinct(family: str, count: int, seed: int) -> list[Instance]:
    found = distinct_instances(family, count, seed)
    if len(found) < count:
        note(f"{family} gave only {counted(len(found), 'distinct instance')}")
    return found


def _instances(
    inputs: list[str], load: Loader, names: Sequence[str], make: Callable[[str], list[Instance]]
) -> list[Instance]:
    # Other solvers know nothing of a player's marks, so all get them as hidden cells.
    states = [(each.name, load.state(each).without_marks()) for each in load.sources(inputs)]
    own = [Instance(State(s.cells, s.total), name=name, family="files") for name, s in states]
    if not (own or names):
        names = DEFAULT_FAMILIES
    families = dict.fromkeys(family for name in names for family in families_in(name))
    made = [each for family in families for each in make(family)]
    if load.total is not None or load.no_total:
        # What is known by construction holds for the generated total only.
        made = [
            Instance(load.adjusted(i.state), name=i.name, family=i.family, recipe=i.recipe)
            for i in made
        ]
    return own + made


def _present(results: Results, csv: Path | None, plot: Path | None, as_json: bool) -> None:
    for fault in results.faults():
        note(fault)
    if as_json:
        say_json(results.json())
    else:
        say_rows([*results.family_table()])
        say("")
        say_rows([*results.ranking()])
        say(*results.sentences())
    if csv is not None:
        write_csv(csv, results.rows())
    if plot is not None:
        from ambiguity.render.plots import cactus_plot

        cactus_plot(results.runs, results.rules.timeout, plot)


@reads_boards("total", "no_total", "start")
def bench_command(
    load: Loader,
    inputs: Annotated[Names, Argument(metavar="[INPUT...]", help="Your own states.")] = None,
    family: Annotated[
        Names,
        Option(
            metavar="NAME,...",
            help=f"{', '.join(FAMILIES)}; with a size or a range, and options, as "
            "tight-31-spare3 or parity-9..41:4.",
        ),
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", help=f"Instances of each family; {DEFAULT_COUNT} if unset.")
    ] = None,
    seed: o.Seed = None,
    suite: Annotated[
        str | None, Option(metavar="NAME", help=f"A fixed list instead: {', '.join(SUITES)}.")
    ] = None,
    question: Annotated[str, Option(metavar="NAME", help=", ".join(Question) + ".")] = "cells",
    engine: Annotated[
        Names, Option(metavar="NAME,...", help="auto, sat, highs, exact, cp-sat.")
    ] = None,
    solver: Annotated[
        Names, Option(metavar="NAME,...", help="PySAT back ends, as for check.")
    ] = None,
    encoding: Annotated[Names, Option(metavar="NAME,...", help="native, or those of cnf.")] = None,
    commands: Annotated[
        Names, Option("--command", metavar="NAME='program {file}'", help="Your own solver.")
    ] = None,
    sat: Annotated[
        Names,
        Option(
            metavar="NAME='program {cnf}'", help="A SAT solver. With {proof}, its DRAT is checked."
        ),
    ] = None,
    opb: Annotated[
        Names, Option(metavar="NAME='program {opb}'", help="A pseudo-Boolean solver.")
    ] = None,
    backbone: Annotated[
        Names, Option(metavar="NAME='program {cnf}'", help="A backbone solver, such as CadiBack.")
    ] = None,
    timeout: Annotated[
        float | None,
        Option(metavar="S", help=f"Seconds for each run: {DEFAULT_TIMEOUT:g}, or the suite's own."),
    ] = None,
    max_memory: Annotated[
        int, Option(metavar="MB", min=1, max=2**30, help="For each run.")
    ] = DEFAULT_MEMORY_MB,
    write: Annotated[
        Path | None,
        Option(metavar="DIR", help="Only write states, formulas, answers and a manifest."),
    ] = None,
    csv: o.Csv = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> int:
    """Compare solvers on hard states, each run in its own process.

    Example: ambiguity bench --family parity-25 --sat cadical='cadical {cnf}' --plot cactus.png
    """
    if write is not None and (csv or plot):
        raise InputError("--write runs no solver, so it has nothing for --csv or --plot")
    fixed = None if suite is None else SUITES[one_of(suite, "--suite", SUITES)]
    if fixed:
        if inputs or family or load.no_total or (count, seed, load.total) != (None, None, None):
            raise InputError(
                "a suite is fixed, so it takes no inputs, family, count, seed or total"
            )
        seed = fixed.seed
    if timeout is None:
        timeout = fixed.timeout if fixed else DEFAULT_TIMEOUT
    if not 0 < timeout < 1e6:
        raise InputError(f"--timeout must be above 0 and below a million seconds, not {timeout}")
    rules = Rules(Question(one_of(question, "--question", list(Question))), timeout, max_memory)
    encodings = o.listed(encoding, str, "--encoding")
    engines, solvers = o.listed(engine, str, "--engine"), o.listed(solver, str, "--solver")
    programs = {"sat": sat, "opb": opb, "backbone": backbone, "command": commands}
    entrants = entrants_for(rules.question, engines, solvers, encodings, programs)
    results = Results([], entrants, rules, seed or 0, fixed)
    if fixed:
        instances = fixed.instances()
    else:
        count = DEFAULT_COUNT if count is None else whole_number(count, "--count", 1)
        make = partial(_distinct if write else family_instances, count=count, seed=results.seed)
        instances = _instances(inputs or [], load, o.listed(family, str, "--family"), make)
    if write is not None:
        with progress_bar() as progress:
            written = write_submission(
                instances, write, rules, encodings, progress, refuse_to_replace
            )
        note(f"wrote {counted(len(written), 'file')} to {write}")
        if as_json:
            say_json(results.json() | {"files": list(map(str, written))})
        return 0
    with progress_bar() as progress:
        results = replace(results, runs=compare(instances, entrants, rules, progress))
    _present(results, csv, plot, as_json)
    return NO_ANSWER if any(run.agrees is False for run in results.runs) else 0


def _formula_text(argument: str) -> str:
    content = sys.stdin.buffer.read(MAX_BYTES + 1) if argument == "-" else file_bytes(argument)
    if len(content) > MAX_BYTES:
        raise InputError(f"the formula is beyond the limit of {MAX_BYTES >> 20} MB")
    return content.decode(json.detect_encoding(content), "replace")


def embed_command(
    formula: Annotated[
        str, Argument(metavar="FORMULA", help="A DIMACS file, or - for standard input.")
    ],
    to: Annotated[
        str | None, Option(metavar="FORMAT", help=", ".join(_EMBED_TARGETS) + ".")
    ] = None,
    output: o.Output = None,
    as_json: o.Json = False,
) -> None:
    """Turn a SAT formula into a state whose layouts are its models.

    Example: ambiguity embed formula.cnf --output board.txt --json
    """
    if to is None:
        to = _BY_SUFFIX.get(output.suffix.lower(), "grid") if output else "grid"
    one_of(to, "--to", _EMBED_TARGETS)
    state, variables = embed(parse_dimacs(_formula_text(formula)))
    if to in _WITH_TOTAL:
        state = with_harmless_total(state)
        note(TOTAL_ADDED)
    content = write_as(to, Reading(state=state)).content
    note(embedding_text(state, variables))
    if output is not None or not as_json:
        deliver(content, output)
    if as_json:
        say_json(embedding_json(state, variables, None if output else content))
