"""What the page should hold after each action, in plain Python that shares no code with it."""

from dataclasses import dataclass, field, replace

import ambiguity
from tests.web.serving import EXAMPLES

CODES = {"#": 9, "H": 10, "F": 11, "P": 13, "X": 15, "*": 16} | {str(n): n for n in range(9)}
SWITCHES = {
    "odds": "Odds",
    "advice": "Advised guess",
    "no-spoilers": "No spoilers",
    "ignore-flags": "Ignore flags",
}
REPLAY = (EXAMPLES / "replay.txt").read_text()
MOVES = 25  # Each opens a cell, and the last is fatal.


def replaced(rows, old, new):
    return tuple(row.translate(str.maketrans(old, new)) for row in rows)


def replay_after(moves):
    return tuple(str(ambiguity.parse_state(REPLAY, move=moves)).split())


@dataclass(frozen=True)
class Position:
    rows: tuple
    total: int | None = None
    replay_move: int | None = None  # How many moves of the replay are played, if it is open.
    is_before_the_end: bool = True  # For a lost board.
    is_played: bool = False

    @property
    def size(self):
        return len(self.rows[0]), len(self.rows)

    def has(self, symbol):
        return symbol in "".join(self.rows)

    @property
    def is_lost_board(self):
        return self.replay_move is None and self.has("X")

    @property
    def is_in_replay(self):
        move = self.replay_move
        return move is not None and (self.rows, self.total) == (replay_after(move), 19)

    @property
    def shown(self):
        rewinds = self.is_lost_board and self.is_before_the_end
        return replaced(self.rows, "X*F", "HHP") if rewinds else self.rows

    def state(self, rows):
        cells = [[CODES[cell] for cell in row] for row in rows]
        return ambiguity.State(cells, self.total, total_unread=self.is_played)

    def address(self, switches=()):
        total = "" if self.total is None else f"&total={self.total}"
        on = [name for name in SWITCHES if name in switches]
        on += ["total-unread"] * (self.is_played and self.total is None)
        rows = "-".join(self.rows).replace("#", "B")
        size = "x".join(map(str, self.size))
        return f"#v=2&size={size}{total}{'&on=' * bool(on)}{','.join(on)}&rows={rows}"


@dataclass
class Model:
    position: Position
    switches: set = field(default_factory=set)
    past: list = field(default_factory=list)
    future: list = field(default_factory=list)
    visited: list = field(default_factory=list)  # Where Back leads, with the switches then on.

    def commit(self, position):
        self.past, self.future = [*self.past, self.position][-200:], []
        self.position = position

    def undo(self):
        if self.past:
            self.future.insert(0, self.position)
            self.position = self.past.pop()

    def redo(self):
        if self.future:
            self.past.append(self.position)
            self.position = self.future.pop(0)

    def set_cells(self, cells, symbol):
        now = self.position
        changed = {(row, column) for row, column in cells if now.shown[row][column] != symbol}
        rows = tuple(
            "".join(symbol if (row, column) in changed else old for column, old in enumerate(line))
            for row, line in enumerate(now.rows)
        )
        if changed:
            is_before = now.is_before_the_end and (
                symbol not in "X*" or now.replay_move is not None
            )
            self.commit(replace(now, rows=rows, is_before_the_end=is_before))

    def set_total(self, total):
        if total != self.position.total:
            self.commit(replace(self.position, total=total))

    def resize(self, width, height):
        now = self.position
        rows = (*now.rows, *[""] * height)[:height]
        rows = tuple(row.ljust(width, "H")[:width] for row in rows)
        if rows != now.rows:
            self.commit(replace(now, rows=rows, replay_move=None))

    def step(self, by):
        now = self.position
        if now.is_lost_board:
            self.position = replace(now, is_before_the_end=by < 0)
        elif 0 <= (move := now.replay_move + by) <= MOVES:
            there = Position(replay_after(move), 19, move, move < MOVES, is_played=True)
            if now.is_in_replay:
                self.position = there
            else:
                self.commit(there)

    def follow(self, position, switches):
        """Go to an address, which brings back all that the tab knows of its board."""
        everywhere = [*self.future, *self.past, self.position]
        known = [each for each in everywhere if each.address() == position.address()]
        if not known:
            is_played = position.is_played and position.total is None
            self.commit(Position(position.rows, position.total, is_played=is_played))
        elif known[-1] is not self.position:
            self.commit(known[-1])
        self.switches |= switches
