"""Take random actions. After each, the page must agree with a small model and with the library.

AMBIGUITY_PAGE_MINUTES=60 goes on with further seeds for an hour.
"""

import os
import random
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count

from playwright.sync_api import expect

import ambiguity
from ambiguity.render.scene import Look
from ambiguity.reports.analysis import sentence
from tests.boards import random_state
from tests.web.model import MOVES, REPLAY, SWITCHES, Model, Position, replaced, replay_after
from tests.web.serving import Restartable

KEYS = {"H": "h", "F": "g", "#": "b", "X": "x", "*": "m", "0": "0", "1": "1", "2": "2"}
BRUSHES = {"H": "hidden", "P": "flag", "F": "given mine", "1": "clue 1"}
LOST_BOARDS = [Position(("001X", "012H", "01*H"), 2), Position(("XH", "11"), 1)]
WITHOUT_SPOILERS = {"safe-move": "No guess is needed now", "must-guess": "You must guess: no cell"}


@cache
def replay_summary():
    return ambiguity.review(REPLAY.encode()).summary


class Session:
    """Each method that is named in ACTIONS does one thing both to the page and to the model."""

    def __init__(self, seed, visit, server):
        self.rng, self.server = random.Random(seed), server
        self.model = Model(self.any_position())
        self.user = visit(self.model.position.address(), server.address)
        self.page = self.user.page

    def any_position(self):
        if self.rng.random() < 0.25:
            return replace(self.rng.choice(LOST_BOARDS))
        state = random_state(self.rng.getrandbits(32))
        flag = self.rng.choice("FP")
        return Position(replaced(str(state).split(), "F*", flag * 2), state.total)

    def any_cell(self):
        width, height = self.model.position.size
        return self.rng.randrange(height), self.rng.randrange(width)

    def edit(self):
        (row, column), symbol = self.any_cell(), self.rng.choice(list(KEYS))
        if self.model.position.rows[row][column] not in "X*":  # A click might name the fatal mine.
            self.user.click(row, column)
            self.page.keyboard.press(KEYS[symbol])
            self.model.set_cells([(row, column)], symbol)

    def flag(self):
        row, column = self.any_cell()
        self.user.click(row, column, button="right")
        if symbol := {"H": "P", "P": "H", "F": "H"}.get(self.model.position.shown[row][column]):
            self.model.set_cells([(row, column)], symbol)

    def paint(self):
        (row, first), (_, last) = self.any_cell(), self.any_cell()
        symbol = self.rng.choice(list(BRUSHES))
        self.user.press("Paint")
        self.user.press(BRUSHES[symbol], within="#palette")
        if self.rng.random() < 0.3:  # The stroke itself must put a typed number into effect.
            self.page.fill("#total", str(total := self.rng.randrange(9)))
            self.model.set_total(total)
        self.user.drag((row, first), (row, last))
        self.user.press("Select")
        columns = range(min(first, last), max(first, last) + 1)
        self.model.set_cells([(row, column) for column in columns], symbol)

    def type_total(self):
        total = self.rng.choice([None, *range(8)])
        self.page.fill("#total", "" if total is None else str(total))
        self.page.keyboard.press(self.rng.choice(["Enter", "Tab"]))
        self.model.set_total(total)

    def type_size(self):
        size, side = list(self.model.position.size), self.rng.randrange(2)
        self.user.enter(["#width", "#height"][side], number := self.rng.randrange(7))
        if number == 0:
            self.user.sees("#failure", "at least 1")
            self.user.press("Dismiss")
        else:
            size[side] = number
            self.model.resize(*size)

    def undo(self):
        if self.rng.random() < 0.5 and self.model.past:
            self.user.press("Undo")
        else:
            self.page.keyboard.press("Control+z")
        self.model.undo()

    def redo(self):
        self.page.keyboard.press("Control+Shift+z")
        self.model.redo()

    def switch(self):
        hides = "no-spoilers" in self.model.switches
        name = self.rng.choice(["no-spoilers"] * 3 + ["ignore-flags"] if hides else list(SWITCHES))
        self.model.switches ^= {name}
        self.user.switch(SWITCHES[name], name in self.model.switches)

    def _open(self, text, position):
        name = f"{self.rng.getrandbits(32)}.txt"
        self.user.pick_file(name, text)
        self.user.sees("#source-name", name)
        self.model.commit(position)

    def open_board(self):
        position = self.any_position()
        total = "" if position.total is None else f" total={position.total}"
        self._open("\n".join([f"# ambiguity-state 1{total}", *position.rows]), position)

    def open_replay(self):
        self._open(REPLAY, Position(replay_after(MOVES - 1), 19, MOVES - 1, is_played=True))

    def step(self):
        now, by = self.model.position, self.rng.choice([-1, 1])
        has_timeline = now.is_lost_board or now.replay_move is not None
        if has_timeline and "no-spoilers" not in self.model.switches:
            self.page.click("#next-step" if by > 0 else "#previous-step", force=True)
            self.model.step(by)
        else:
            self.user.sees_no("#timeline")

    def go_to_address(self):
        model, position = self.model, self.any_position()
        if position.address() != model.position.address():
            model.visited.append((model.position, set(model.switches)))
            self.user.go(position.address())
            model.follow(position, set())

    def back(self):
        if self.model.visited:
            self.page.go_back()
            self.model.follow(*self.model.visited.pop())

    def reload(self):
        self.page.reload()

    def save(self):
        self.user.press("Save…")
        now = self.model.position
        saved = ambiguity.parse_state(self.user.saved_as("state grid"))
        rows = replaced(now.shown, "F", "P") if "ignore-flags" in self.model.switches else now.shown
        assert (tuple(str(saved).split()), saved.total) == (rows, now.total)
        assert self.page.input_value("#address") == self.page.url
        self.user.press("Close")

    def restart_server(self):
        self.server.stop()
        self.user.enter("#total", total := (self.model.position.total or 0) + 1)
        self.model.set_total(total)
        self.user.sees("#waiting", "The server does not answer")
        self.user.sees("#sentence", "Waiting for the server")
        self.server.start()

    def _analysis(self):
        """Return the library's answer on the board that is shown, or its refusal."""
        now, switches = self.model.position, self.model.switches
        marked = now.state(replaced(now.shown, "F", "P"))
        try:
            result = ambiguity.analyze(
                marked if "ignore-flags" in switches else now.state(now.shown)
            )
            if "no-spoilers" in switches and result.verdict == "inconsistent":
                return ambiguity.analyze(marked)
        except ambiguity.InputError:
            return None
        return result

    def _asks_for_the_fatal_mine(self, result):
        now = self.model.position
        if now.is_lost_board and "no-spoilers" not in self.model.switches:
            return "fatal click" in self._review()
        is_in_play = result is None or result.verdict in WITHOUT_SPOILERS
        return is_in_play and now.has("*") and not now.has("X")

    def _review(self):
        now = self.model.position
        try:
            review = ambiguity.review(now.state(now.rows))
        except ambiguity.AmbiguityError as error:
            return str(error)
        return review.summary

    def _headline(self, result):
        now, hides = self.model.position, "no-spoilers" in self.model.switches
        if self._asks_for_the_fatal_mine(result):
            return "Which mine ended the game?"
        if now.is_in_replay and not hides:
            return replay_summary()
        is_inconsistent = result is not None and result.verdict == "inconsistent"
        if now.is_lost_board and not hides:
            review = self._review()
            if review.endswith(".") or not is_inconsistent:
                return review if review.endswith(".") else review[1:].partition(":")[0]
        if result is None:
            return "the total might"
        return WITHOUT_SPOILERS.get(result.verdict if hides else None) or sentence(result)

    def check(self):
        now, switches, user = self.model.position, self.model.switches, self.user
        expect(self.page).to_have_url(self.server.address + now.address(switches))
        user.waits()
        fields = [self.page.input_value(field) for field in ("#width", "#height", "#total")]
        assert fields == [*map(str, now.size), "" if now.total is None else str(now.total)]
        assert {
            n for n, label in SWITCHES.items() if self.page.get_by_label(label).is_checked()
        } == switches
        for button, steps in (("#undo", self.model.past), ("#redo", self.model.future)):
            assert self.page.get_attribute(button, "aria-disabled") == str(not steps).lower()
        result, safe, mines = self._analysis(), set(), set()
        assert self._headline(result) in self.page.inner_text("#sentence")
        withholds = "no-spoilers" in switches or self._asks_for_the_fatal_mine(result)
        if result is not None and result.verdict != "lost" and not withholds:
            safe, mines = set(result.safe) | set(result.wrong_flags), set(result.certain_mines)
        assert user.cells_of_colour(Look.SAFE.colour) == safe
        assert user.cells_of_colour(Look.CERTAIN_MINE.colour) == mines
        assert user.faults == []


ACTIONS = [
    *["edit", "undo", "switch", "step"] * 4,
    *["flag", "paint", "type_total", "redo", "open_board", "go_to_address", "back"] * 2,
    *["type_size", "open_replay", "reload", "save"],
]


def test_the_page_agrees_with_a_model_and_the_library_after_any_action(visit):
    end = time.monotonic() + 60 * float(os.environ.get("AMBIGUITY_PAGE_MINUTES", 0))
    taken = Counter()
    with Restartable().start() as server:
        for seed in count():
            session = Session(seed, visit, server)
            actions = ACTIONS * (1 if seed == 0 else 4) + ["restart_server"]
            session.rng.shuffle(actions)
            for number, action in enumerate(actions):
                try:
                    getattr(session, action)()
                    session.check()
                except Exception as error:
                    error.add_note(f"Seed {seed}, {actions[: number + 1]}: {session.model}")
                    raise
                taken[action] += 1
            session.page.context.close()
            if time.monotonic() > end:
                break
    print(f"{seed + 1} seeds, {taken.total():,} actions: {dict(taken)}")
