"""The address of our own page, which holds its board. docs/page.md defines it."""

import re
from urllib.parse import parse_qsl

from ambiguity.board.state import BLANK, MARK, SYMBOLS, State
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading
from ambiguity.formats.text import Content, Line, number_in
from ambiguity.formats.typed.rows import NO_LINE, Row, Table
from ambiguity.support.errors import InputError

_VERSIONS = ("1", "2")
_ADDRESS = re.compile(r"#(v=\d+&(?:amp;)?size=.*)")
_CODES = {symbol: code for code, symbol in SYMBOLS.items()} | {"B": BLANK}


def recognises(content: Content) -> bool:
    return _ADDRESS.search(content.link) is not None


def read(content: Content, choices: Choices) -> Reading:
    match = _ADDRESS.search(content.link)
    fields = dict(parse_qsl(match[1].replace("&amp;", "&") if match else ""))
    if fields.get("v") not in _VERSIONS:
        raise InputError("this is no address of the page, or one of a later version")
    if "doubt" in fields:
        raise InputError("this address has cells that are in doubt: settle them on the page first")
    rows = fields.get("rows", "").split("-")
    table = Table([Row(Line(NO_LINE, row), [row]) for row in rows])
    if fields.get("size") != f"{len(rows[0])}x{len(rows)}" or table.fault():
        raise InputError("the rows of this address do not have its size: was it cut short?")
    table.refuse_others(_CODES.keys(), "an address")
    # Flags that the page was told to ignore are no given mines. Version 1 had no other marks.
    switches = fields.get("on", "").split(",")
    codes = table.codes(_CODES | {"F": MARK} if "ignore-flags" in switches else _CODES)
    total = number_in(fields["total"], "the total") if "total" in fields else None
    return Reading(State(codes, total, total_unread="total-unread" in switches))


FORMAT = Format("address", Medium.LINK, recognises, read)
