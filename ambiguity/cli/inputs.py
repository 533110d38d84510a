"""Turn the command line's inputs into boards."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from ambiguity.board.cells import Cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import State
from ambiguity.cli import options as o
from ambiguity.cli.options import Command, made_by
from ambiguity.cli.output import as_typed, note
from ambiguity.formats.choices import Choices, symbol_codes
from ambiguity.formats.parsing import file_bytes
from ambiguity.formats.reading import Reading, as_layout, as_state, spelled
from ambiguity.formats.recogniser import each_board, is_link, recognise
from ambiguity.formats.registry import write_as
from ambiguity.formats.screenshots import DoubtfulReading
from ambiguity.formats.text import MAX_BYTES, Content
from ambiguity.support.errors import InputError


@dataclass(frozen=True)
class Source:
    """One board's name and content. It loads lazily, so that one failure stops no other board."""

    name: str
    load: Callable[[], Content]
    may_split: bool = False  # Whether the command answers for each of several boards.

    @cached_property
    def content(self) -> Content:
        return self.load()


def _content(argument: str) -> Content:
    if argument == "-":
        return Content(sys.stdin.buffer.read(MAX_BYTES + 1))
    if not os.path.exists(argument) and (is_link(argument) or "://" in argument):
        return Content(argument)
    return Content(file_bytes(argument))


def one_source(argument: str) -> Source:
    return Source("standard input" if argument == "-" else argument, partial(_content, argument))


def _part_of(source: Source, board: Content) -> Source:
    return Source(f"{source.name}:{board.part}", lambda: board, may_split=True)


def _files_in(argument: str) -> list[str]:
    if not os.path.isdir(argument):
        return [argument]
    files = (path for path in Path(argument).iterdir() if path.is_file())
    names = sorted(str(path) for path in files if not path.name.startswith("."))
    if not names:
        raise InputError(f"the folder {argument} holds no files")
    return names


@dataclass(frozen=True)
class Loader:
    """The options that say how to read a board."""

    total: o.Total = None
    no_total: o.NoTotal = False
    ignore_flags: o.IgnoreFlags = False
    trust_flags: o.TrustFlags = False
    density: o.Density = None
    start: o.Starts = None
    move: o.Move = None
    format: o.Format = None
    dialect: o.Dialect = None
    symbols: o.Symbols = None
    labels: o.Labels = None
    header: o.Header = None
    split: o.Split = None
    edges: o.Edges = None

    def __post_init__(self) -> None:
        if self.total is not None and (self.no_total or self.density is not None):
            other = "--no-total" if self.no_total else "--density"
            raise InputError(f"--total and {other} contradict each other")
        if self.ignore_flags and self.trust_flags:
            raise InputError("--ignore-flags and --trust-flags contradict each other")
        for symbol in self.symbols or ():
            if "=" not in symbol:
                raise InputError(f"--symbol takes a symbol, =, and a meaning, not {symbol!r}")

    def starts(self) -> list[Cell]:
        """Return every `--start`, in the order given."""
        cells = (o.cell_from(text, "--start") for text in self.start or ())
        return [cell for cell in cells if cell is not None]

    def one_start(self) -> Cell | None:
        if len(starts := self.starts()) > 1:
            raise InputError(f"this command takes one --start, not {len(starts)}")
        return starts[0] if starts else None

    def _choices(self, wants_layout: bool) -> Choices:
        pairs = (symbol.rpartition("=") for symbol in self.symbols or ())
        return Choices(
            symbol_codes(self.dialect, {symbol: meaning for symbol, _, meaning in pairs}),
            self.dialect,
            wants_layout,
            labels=self.labels,
            header=self.header,
            split=self.split,
            move=self.move,
            edges=self.edges,
            has_start=bool(self.start),
            has_total=self.total is not None or self.no_total or self.density is not None,
        )

    def sources(self, arguments: Sequence[str]) -> Iterator[Source]:
        """Yield every board of the arguments: a folder holds many, and a file may."""
        for argument in arguments:
            for name in _files_in(argument):
                yield from self._boards_in(one_source(name))

    def _boards_in(self, source: Source) -> list[Source]:
        try:
            boards = each_board(source.content, self.format, self._choices(False))
        except InputError:
            return [source]  # Reading it reports the fault.
        whole = Source(source.name, lambda: source.content, may_split=True)
        if boards:
            note(f"{source.name}: found {len(boards)} boards")
        return [_part_of(source, board) for board in boards] or [whole]

    def reading(self, source: Source, wants_layout: bool) -> Reading:
        """Read a board, and say on standard error how."""
        choices = replace(self._choices(wants_layout), one_board=not source.may_split)
        try:
            name, reading = recognise(source.content, self.format, choices)
        except DoubtfulReading as doubt:
            print(doubt.grid, end="", file=sys.stderr)
            raise
        remarks = [spelled(remark, as_typed) for remark in reading.notes]
        note("; ".join((f"read {source.name[:200]} as {name}", *remarks)))
        if name == "screenshot":
            print(write_as("grid", reading).content, end="", file=sys.stderr)
        return reading

    def adjusted(self, state: State) -> State:
        if self.no_total or self.total is not None:
            state = state.with_total(self.total)
        if self.trust_flags:
            return state.with_trusted_flags()
        return state.without_flags() if self.ignore_flags else state

    def state(self, source: Source) -> State:
        reading = self.reading(source, wants_layout=False)
        state = as_state(reading, start := self.one_start())
        if reading.state is None or start is not None:
            note("took the state after the first click on this layout")
        return self.adjusted(state)

    def layout(self, source: Source, *, several_starts: bool = False) -> Layout:
        """Return a layout. Of several starts it holds the first, and `starts` gives them all."""
        start = next(iter(self.starts()), None) if several_starts else self.one_start()
        return as_layout(self.reading(source, wants_layout=True), start)


_ALWAYS_OFFERED = ("format", "dialect", "symbols", "labels", "header", "split", "edges")
STATE_OPTIONS = ("total", "no_total", "ignore_flags", "trust_flags", "start", "move")


def reads_boards(*offered: str) -> Callable[[Command], Command]:
    """Turn a command's parameter `load` into options: the fields of `Loader` that are named."""
    return made_by("load", Loader, *offered, *_ALWAYS_OFFERED)
