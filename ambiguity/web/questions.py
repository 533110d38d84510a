"""The questions that the page asks. Each yields the parts of its answer, the quickest first."""

import base64
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from ambiguity.board.cells import valid_cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import FLAG, HIDDEN, size_of, with_cells
from ambiguity.formats.reading import Reading, as_layout
from ambiguity.formats.registry import TARGETS
from ambiguity.formats.writers import write_as
from ambiguity.guessing.advice import advice_with
from ambiguity.guessing.review import review_with, source_in
from ambiguity.inference.analysis import Analysis, Verdict, analyze_with
from ambiguity.inference.engines import Engine
from ambiguity.inference.explanation import explain_with
from ambiguity.inference.probabilities import Odds, odds_with
from ambiguity.render import marks, views
from ambiguity.render.picture import write_picture
from ambiguity.render.scene import Scene
from ambiguity.reports import page, page_readings, page_reviews
from ambiguity.reports.page import Part
from ambiguity.support.errors import AmbiguityError, BudgetError, InputError, one_of
from ambiguity.web import opening
from ambiguity.web.asked import Asked
from ambiguity.web.limits import Limits
from ambiguity.web.messages import json_line

_EXAMPLES = Path(__file__).with_name("page") / "examples"
# Unlike the examples, it has no safe cell and too many layouts to search, so advice looks ahead.
_FIRST_GUESS = b"9x9x10\n1" + b"H" * 8 + b"\nHHHHHHHHH" * 8
_IN_PLAY = (Verdict.SAFE_MOVE, Verdict.MUST_GUESS)


def _analysis(asked: Asked) -> Analysis:
    ignore_flags = asked.wants("ignoreFlags")
    return analyze_with(asked.engine, asked.state(), asked.deadline, ignore_flags=ignore_flags)


def _odds(asked: Asked) -> Odds:
    state = asked.trusted_state()
    return odds_with(asked.engine, state, asked.deadline, max_memory_mb=asked.memory_mb)


def _odds_part(asked: Asked) -> Part:
    return page.odds(_odds(asked))


def _advice_part(asked: Asked) -> Part:
    state = asked.trusted_state()
    return page.advice(
        advice_with(asked.engine, state, asked.deadline, max_memory_mb=asked.memory_mb)
    )


def _check(asked: Asked) -> Iterator[Part]:
    result = _analysis(asked)
    if asked.wants("noSpoilers"):
        yield {"verdict": page.verdict_without_spoilers(result)}
        return
    yield {"verdict": page.verdict(result)}
    yield {"evidence": page.evidence(result) | {"marks": marks.of(views.of_analysis(result))}}
    if result.verdict not in _IN_PLAY:
        return
    for name, part in (("odds", _odds_part), ("advice", _advice_part)):
        if asked.wants(name):
            try:
                yield {name: part(asked)}
            except BudgetError as error:
                yield {name: page.refusal(name, error)}


def _explain(asked: Asked) -> Iterator[Part]:
    state = asked.trusted_state()
    cell = valid_cell(asked.cell(state), "the cell", size_of(state))
    if state.cells[cell] == FLAG:
        state = with_cells(state, cell, HIDDEN)  # A flag is no reason for itself.
    result = explain_with(asked.engine, state, cell, asked.deadline)
    scene = views.of_explanation(result)
    if result.witnesses:
        yield page.why(result) | {"marks": None, "layouts": marks.close_ups(scene, cell)}
    else:
        yield page.why(result) | {"marks": marks.of(scene), "layouts": []}


def _open(asked: Asked) -> Iterator[Part]:
    yield opening.opened(asked.file(), asked.chosen())


def _review(asked: Asked) -> Iterator[Part]:
    if asked.has("board"):
        reading = Reading(asked.state())
    else:
        reading = opening.reading_in(asked.file(), asked.chosen())
    try:
        game = source_in(reading)
        result = review_with(asked.engine, game, asked.deadline, max_memory_mb=asked.memory_mb)
    except AmbiguityError as error:
        yield page_reviews.refusal(error)
    else:
        yield page_reviews.timeline(result)


def _download(content: str | bytes, suffix: str, notes: tuple[str, ...] = ()) -> Part:
    text = content if isinstance(content, str) else None
    data = content.encode() if isinstance(content, str) else content
    file = base64.b64encode(data).decode()
    return {"file": file, "text": text, "suffix": suffix, "notes": list(map(page.sentence, notes))}


def _layout(asked: Asked) -> Layout:
    if asked.has("layout"):
        return asked.layout()
    state = asked.state()
    if (state.cells == HIDDEN).any():
        raise InputError("the layout is not known: no file gave it, and some cells are hidden")
    return as_layout(Reading(state))


def _convert(asked: Asked) -> Iterator[Part]:
    target = one_of(asked.text("to"), "the format", TARGETS)
    reading = (
        Reading(layout=_layout(asked)) if asked.wants("wantsLayout") else Reading(asked.state())
    )
    content, losses = write_as(target, reading)
    yield _download(content, TARGETS[target].suffix, losses)


def _scene(asked: Asked) -> Scene:
    """Return what the page shows of the board."""
    if asked.wants("noSpoilers"):
        return views.of_state(asked.state())
    result = _analysis(asked)
    if asked.wants("odds") and result.verdict in _IN_PLAY:
        return views.of_odds(_odds(asked))
    return views.of_analysis(result)


def _picture(asked: Asked) -> Iterator[Part]:
    suffix = "." + one_of(asked.text("to"), "the picture", page.PICTURES)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture").with_suffix(suffix)
        write_picture(_scene(asked), path)
        content = path.read_bytes()
    yield _download(content, suffix)


_QUESTIONS: dict[str, Callable[[Asked], Iterator[Part]]] = {
    "check": _check,
    "explain": _explain,
    "open": _open,
    "review": _review,
    "convert": _convert,
    "picture": _picture,
}


def answer(question: bytes, engine: Engine, limits: Limits) -> Iterator[Part]:
    """Yield the parts of an answer. If it cannot be finished, the last part says why."""
    try:
        asked = Asked(question, engine, limits)
        yield from _QUESTIONS[one_of(asked.text("question"), "the question", _QUESTIONS)](asked)
    except AmbiguityError as error:
        yield page_readings.failure(error)
    except MemoryError:
        yield page.failure("the memory ran out")
    except Exception as error:
        yield page.failure(f"internal fault, please report it: {error!r}")


def warm_up() -> None:
    """Compile or load each kernel, and whatever else the usual questions need."""
    from ambiguity.bench import warming

    warming.warm_up()
    examples = [path.read_bytes() for path in _EXAMPLES.glob("*.txt")]
    for example in (*examples, _FIRST_GUESS):
        board = opening.opened(example, [])["board"]
        question = json_line({"board": board, "odds": True, "advice": True})
        for _ in _check(Asked(question, Engine.COMPILED, Limits())):
            pass
