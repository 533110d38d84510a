"""`ambiguity generate`."""

import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from typer import Option

from ambiguity.board.cells import cell_text
from ambiguity.board.layout import game_size
from ambiguity.cli import options as o
from ambiguity.cli.output import deliver, note, say_json
from ambiguity.cli.overwriting import refuse_to_replace
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import TARGETS, write_as
from ambiguity.game.generation import TIMEOUT, Generated, MethodName, generate
from ambiguity.reports.solution import boards_json
from ambiguity.support.chance import seed_or_fresh
from ambiguity.support.errors import InputError, one_of, whole_number
from ambiguity.support.files import make_folder


def _content(board: Generated, to: str) -> str | bytes:
    return write_as(to, Reading(layout=board.layout)).content


def _noted_content(board: Generated, to: str) -> str | bytes:
    content, losses = write_as(to, Reading(layout=board.layout))
    start = cell_text(board.layout.start or (0, 0))
    note("; ".join((f"seed {board.seed}, start {start}, method {board.method}", *losses)))
    return content


def _fill(folder: Path, seeds: range, board_of: Callable[[int], Generated], to: str) -> None:
    """Write each board to a file that is named after its seed."""
    paths = {seed: folder / f"seed-{seed}{TARGETS[to].suffix}" for seed in seeds}
    for seed, path in paths.items():
        refuse_to_replace(path, partial(lambda seed: _content(board_of(seed), to), seed))
    for seed, path in paths.items():
        content = _noted_content(board_of(seed), to)
        make_folder(folder)
        deliver(content, path)


def _difficulty_from(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r" *(\d{1,9})(?: *(?:-|\.\.) *(\d{1,9}))? *", text)):
        raise InputError(f"--difficulty takes a number or a range, such as 3 or 2-4, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def command(
    size: o.GameSize,
    start: Annotated[str | None, Option(metavar="R,C", help="By default, the centre.")] = None,
    seed: o.Seed = None,
    count: Annotated[int, Option(metavar="N", help="Boards, with successive seeds.")] = 1,
    difficulty: Annotated[
        str | None, Option(metavar="N", help="The clues that the hardest step needs: 3, or 2-4.")
    ] = None,
    no_total: Annotated[bool, Option("--no-total", help="Boards that do not need it.")] = False,
    method: Annotated[MethodName, Option(help="How boards are found.")] = "auto",
    to: Annotated[str, Option(metavar="FORMAT", help=", ".join(TARGETS) + ".")] = "grid",
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="F", help="A file, or a folder for many.")
    ] = None,
    timeout: Annotated[float, Option(metavar="S", help="Seconds for each board.")] = TIMEOUT,
    as_json: o.Json = False,
) -> None:
    """Make boards that never need a guess.

    Example: ambiguity generate expert --seed 1 --count 5 --to tatham
    """
    width, height, total = game_size(size)
    one_of(to, "--to", TARGETS)
    if whole_number(count, "--count", 1) > 1 and to == "mbf" and output is None:
        raise InputError("several MBF files need a folder: name one with --output")
    first, cell = seed_or_fresh(seed), o.cell_from(start, "--start")
    seeds, one_line = range(first, first + count), TARGETS[to].one_line

    @cache
    def board_of(seed: int) -> Generated:
        return generate(
            width=width,
            height=height,
            total=total,
            start=cell,
            seed=seed,
            use_total=not no_total,
            method=method,
            difficulty=None if difficulty is None else _difficulty_from(difficulty),
            timeout=timeout,
        )

    if output is not None and (output.is_dir() or (count > 1 and not one_line)):
        _fill(output, seeds, board_of, to)
    elif output is not None or not as_json:
        o.output_path(output)
        contents = [_noted_content(board_of(seed), to) for seed in seeds]
        between = "" if one_line else "\n"
        deliver(between.join(map(str, contents)) if count > 1 else contents[0], output)
    if as_json:
        say_json(boards_json([board_of(seed) for seed in seeds]))
