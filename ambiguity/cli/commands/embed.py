"""`ambiguity embed`."""

import json
import sys
from typing import Annotated

from typer import Argument, Option

from ambiguity.bench.families.dimacs_reader import MAX_BYTES, parse_dimacs
from ambiguity.bench.families.embedding import embed, with_harmless_total
from ambiguity.cli import options as o
from ambiguity.cli.output import deliver, note, say_json
from ambiguity.formats.parsing import file_bytes
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import write_as
from ambiguity.reports.embedding import TOTAL_ADDED, embedding_json, embedding_text
from ambiguity.support.errors import InputError, one_of

_WITH_TOTAL = ("mine", "analysis")
_TARGETS = ("grid", "json", *_WITH_TOTAL)
_BY_SUFFIX = {".json": "json", ".mine": "mine"}


def _text(argument: str) -> str:
    content = sys.stdin.buffer.read(MAX_BYTES + 1) if argument == "-" else file_bytes(argument)
    if len(content) > MAX_BYTES:
        raise InputError(f"the formula is beyond the limit of {MAX_BYTES >> 20} MB")
    return content.decode(json.detect_encoding(content), "replace")


def command(
    formula: Annotated[
        str, Argument(metavar="FORMULA", help="A DIMACS file, or - for standard input.")
    ],
    to: Annotated[str | None, Option(metavar="FORMAT", help=", ".join(_TARGETS) + ".")] = None,
    output: o.Output = None,
    as_json: o.Json = False,
) -> None:
    """Turn a SAT formula into a state whose layouts are its models.

    Example: ambiguity embed formula.cnf --output board.txt --json
    """
    if to is None:
        to = _BY_SUFFIX.get(output.suffix.lower(), "grid") if output else "grid"
    one_of(to, "--to", _TARGETS)
    state, variables = embed(parse_dimacs(_text(formula)))
    if to in _WITH_TOTAL:
        state = with_harmless_total(state)
        note(TOTAL_ADDED)
    content = write_as(to, Reading(state=state)).content
    note(embedding_text(state, variables))
    if output is not None or not as_json:
        deliver(content, output)
    if as_json:
        say_json(embedding_json(state, variables, None if output else content))
