"""One game in every format: 4x3, with mines at (1,3) and (2,2), and the first click at (0,0)."""

import io
import zipfile

import numpy as np
import openpyxl

CELLS = [[0, 0, 1, 10], [0, 1, 2, 10], [0, 1, 10, 10]]
MASK = [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]
GRID = "001H\n012H\n01HH\n"
BOARD = "# MINESWEEPER-BOARD v0.1\n\nrows: 3\ncolumns: 4\nmines: 2\nmode: classic\n\n"
REAL, VIEW = "[real]\n0011\n012*\n01*2\n", "[view]\n001U\n012U\n01UU\n"
DISCORD = (
    "Sweep this!\n:zero: :zero: :one: ||:one:||\n:zero: :one: :two: || :boom: ||\n"
    "0\ufe0f\u20e31\u20e3||:boom:||||:two:||\n"
)
STATES = {
    "4x3x2\n" + GRID: 2,
    "Round one\n4 X 3 X 2,,,\n" + GRID: 2,
    "?board=4x3x2&analysis=aeadaaacclSclScOS": 2,
    "[[0,0,1,10],[0,1,2,12],[0,1,18,10]]": None,
    '{"board": "..1x .12x .1xx", "total_mines": 2}': 2,
    BOARD + VIEW: 2,
    BOARD + REAL + VIEW.replace("U", "\u2b1c").replace("1", "1\ufe0f\u20e3"): 2,
    "# a puzzle\n3\n4\n001.\n012.\n01..\n": None,
    "3 4 2\n0 0 1 -\n0 1 2 -\n0 1 - -\n": 2,
    "4x3:0,0,m7b1": 2,
    "http://localhost:8642/#v=1&size=4x3&total=2&on=odds&rows=001H-012H-01HH": 2,
    "#v=2&size=4x3&zoom=3&rows=001H-012H-01HH": None,
    "Try [this one](https://example.org/?board=4x3x2&analysis=aeadaaacclSclScOS), please.": 2,
    "Stuck on `4x3:0,0,m7b1` since 12:30.": 2,
    DISCORD: 2,
    "# ambiguity-state 1 total=2\n" + GRID: 2,
}
LAYOUTS = {
    "....\n...*\n..*.\n": None,
    "0011/012*/01*2": None,
    "4x3x2\nhhhh\nhhhm\nhhMh": None,
    "04 03 00 02 03 01 02 02": None,
    "0403000203010202": None,
    bytes([4, 3, 0, 2, 3, 1, 2, 2]): None,
    "https://example.org/#/game/zini-explorer?b=43&m=04g&c=xyz": None,
    "4x3:0,0,u012": (0, 0),
    "https://example.org/mines.html#4x3n2%3A0%2C0%2Cm7b1": (0, 0),
    "[[0,0,1,1],[0,1,2,-1],[0,1,-1,2]]": None,
    BOARD + REAL: None,
    DISCORD: (0, 0),
    "# ambiguity-layout 1 start=1,0\n....\n...*\n..*.\n": (1, 0),
}
EVF_CODES = {"lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}


def rows_of(board):
    return str(board).replace("\n", "/")


def following(remedy, options):
    """Return the arguments of `parse_state` after a user has followed a remedy."""
    if remedy.means == "symbols":
        symbol, _, meaning = remedy.value.rpartition("=")
        return options | {"symbols": options.get("symbols", {}) | {symbol: meaning}}
    value = {"True": True, "False": False, "R,C": (0, 0)}.get(remedy.value, remedy.value)
    return options | {remedy.means: int(value) if remedy.means == "total" else value}


def save(*history, position=None, desc="0,0,u012", private=True):
    entries = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("GAME", "Mines")]
    entries += [("PARAMS", "9x9n10"), ("CPARAMS", "4x3n2"), ("DESC", desc)]
    if private:
        entries.append(("PRIVDESC", "u012"))
    entries += [("NSTATES", len(history) + 1), ("STATEPOS", position or len(history) + 1)]
    entries += [entry if isinstance(entry, tuple) else ("MOVE", entry) for entry in history]
    return "".join(f"{key:8}:{len(str(value))}:{value}\n" for key, value in entries)


def events_of(script):
    """Turn `lc lr 0,0 rc rr 2,2` into a name and two pixel coordinates for each event."""
    names = []
    for word in script.split():
        if "," not in word:
            names.append(word)
            continue
        row, column = map(int, word.split(","))
        yield from ((name, 16 * column + 3, 16 * row + 5) for name in names)
        names = []


def rawvf(script, keys=""):
    head = f"RawVF_Version: Rev6\nWidth: 4\nHeight: 3\nMines: 2\n{keys}Board:\n0000\n000*\n00*0\n"
    lines = (
        f"0.1{n} {name} ({x} {y})\nnumber1 3 1\n"
        for n, (name, x, y) in enumerate(events_of(script))
    )
    return head + "Events:\n" + "".join(lines)


def evf(script, mask=MASK):
    """Return a replay in version 3 of the format."""
    mines = np.array(mask, dtype=bool)
    head = bytes([3, 0, 0, *mines.shape]) + int(mines.sum()).to_bytes(2) + bytes([16, 0, 0, 0, 1])
    names = b"test\0" + bytes(7)
    events = (
        bytes([EVF_CODES[name]]) + time.to_bytes(3) + x.to_bytes(2) + y.to_bytes(2)
        for time, (name, x, y) in enumerate(events_of(script))
    )
    return (
        head
        + (1000).to_bytes(3)
        + names
        + np.packbits(mines).tobytes()
        + b"".join(events)
        + b"\xff"
    )


def workbook(rows, top=1, left=1):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Board")
    for row, values in enumerate(rows, start=top):
        for column, value in enumerate(values, start=left):
            sheet.cell(row, column, value)
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()
