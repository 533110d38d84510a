"""The questions that the page asks. Each yields the parts of its answer, the quickest first."""

import json
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from ambiguity.board.cells import Cell, box_around, valid_cell
from ambiguity.board.state import BLANK, FLAG, MARK, State
from ambiguity.guessing.advice.advise import advise
from ambiguity.guessing.review.games import review
from ambiguity.inference.analysis import Verdict, analyze
from ambiguity.inference.probabilities import odds
from ambiguity.reasons.explanation import explain
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import AmbiguityError, InputError, one_of
from ambiguity.web import answers, opening, saving
from ambiguity.web.answers import Part
from ambiguity.web.asked import Asked, Limits


def _check(asked: Asked, limits: Limits) -> Iterator[Part]:
    state, no_spoilers = asked.state(), bool(asked.get("noSpoilers"))
    result = analyze(state, timeout=limits.seconds)
    if no_spoilers and result.verdict is Verdict.INCONSISTENT:
        # To say that a flag cannot be right would give its cell away.
        result = analyze(state.with_cells(state.cells == FLAG, MARK), timeout=limits.seconds)
    yield {"verdict": answers.verdict(result, no_spoilers)}
    if not no_spoilers:
        yield {"evidence": answers.evidence(result)}


def _odds(asked: Asked, limits: Limits) -> Iterator[Part]:
    yield answers.odds(odds(asked.state(), density=asked.density(), **limits.for_counting))


def _advice(asked: Asked, limits: Limits) -> Iterator[Part]:
    yield answers.advice(advise(asked.state(), density=asked.density(), **limits.for_counting))


def _review(asked: Asked, limits: Limits) -> Iterator[Part]:
    game = asked.state() if asked.get("board") else asked.file()
    uses_total = not asked.get("byCluesAlone")
    yield answers.timeline(review(game, use_total=uses_total, **limits.for_counting))


def _part_that_settles(state: State, cell: Cell, deadline: Deadline) -> State:
    """Return a hard state with only the clues near a cell, if those are enough to settle it.

    Every layout of the state fits fewer clues too, so what they prove holds of the whole.
    """
    reach = 2
    while reach < max(state.cells.shape):
        is_far = np.ones(state.cells.shape, np.bool_)
        is_far[box_around([cell], reach, state.cells.shape)] = False
        part = state.with_cells(is_far & (state.cells < BLANK), BLANK).with_total(None)
        result = analyze(part, timeout=deadline.seconds_left)
        if cell in result.safe or cell in result.certain_mines:
            return part
        deadline.check()
        reach += reach // 2
    return state


def _explain(asked: Asked, limits: Limits) -> Iterator[Part]:
    state, deadline = asked.state(), Deadline(limits.seconds)
    cell = valid_cell(divmod(asked.field("cell", int), state.width), "the cell", state.cells.shape)
    if state.cells[cell] == FLAG:
        state = state.with_cells(cell, MARK)  # A flag is no reason for itself.
    if asked.get("timedOut"):
        state = _part_that_settles(state, cell, deadline)
    yield answers.why(explain(state, cell, timeout=deadline.seconds_left), state)


def _hint(asked: Asked, limits: Limits) -> Iterator[Part]:
    state = asked.state()
    yield answers.why(explain(state, timeout=limits.seconds), state)


_QUESTIONS: dict[str, Callable[[Asked, Limits], Iterable[Part]]] = {
    "check": _check,
    "odds": _odds,
    "advice": _advice,
    "explain": _explain,
    "hint": _hint,
    "review": _review,
    "open": lambda asked, _: opening.opened(asked),
    "convert": lambda asked, limits: [saving.converted(asked, limits)],
    "picture": lambda asked, _: [saving.picture(asked)],
}


def _parsed(question: bytes) -> Asked:
    try:
        return Asked(json.loads(question))
    except (ValueError, RecursionError):
        raise InputError("the request is not JSON") from None


def answer(question: bytes, limits: Limits) -> Iterator[Part]:
    """Yield the parts of an answer. If it cannot be finished, the last part says why."""
    try:
        asked = _parsed(question)
        kind = one_of(asked.field("question", str), "the question", _QUESTIONS)
        yield from _QUESTIONS[kind](asked, limits)
    except AmbiguityError as error:
        yield answers.refusal(error)
    except MemoryError:
        yield answers.mishap("the memory ran out")
    except Exception as error:
        yield answers.mishap(f"internal fault, please report it: {error!r}")
