"""Save what the commands can: a picture, a board, or an answer as JSON."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ambiguity.board.layout import Layout
from ambiguity.board.state import State
from ambiguity.formats.reading import Reading
from ambiguity.formats.registry import Target, write_as
from ambiguity.game.generation import Generated
from ambiguity.game.solution import Solution
from ambiguity.guessing.advice.advise import Advice
from ambiguity.guessing.autoplay.win_rates import Autoplay
from ambiguity.guessing.endgame.search import Guess
from ambiguity.guessing.review.games import Review
from ambiguity.inference.analysis import Analysis
from ambiguity.inference.flags import with_proved_flags
from ambiguity.inference.probabilities import Odds
from ambiguity.reasons.explanation import Explanation
from ambiguity.render.notebook import scene_of
from ambiguity.render.picture import write_picture
from ambiguity.reports import advice, analysis, autoplay, explanation, odds, review, solution
from ambiguity.reports.words import json_text
from ambiguity.support.arguments import FilePath
from ambiguity.support.errors import InputError
from ambiguity.support.files import write_whole

_AS_JSON: dict[type, Callable[[Any], dict[str, Any]]] = {
    Analysis: analysis.as_json,
    Explanation: explanation.as_json,
    Odds: odds.as_json,
    Guess: advice.guess_json,
    Advice: advice.as_json,
    Review: review.as_json,
    Solution: solution.as_json,
    Generated: lambda board: solution.boards_json([board]),
    Autoplay: autoplay.as_json,
}


def to_json(result: object) -> str:
    """Return an answer as its command's `--json` prints it."""
    if type(result) not in _AS_JSON:
        raise InputError(f"a {type(result).__name__} is no answer that has a form in JSON")
    return json_text(_AS_JSON[type(result)](result))


def save_json(result: object, path: FilePath) -> None:
    """Write `to_json(result)` to a file."""
    write_whole(Path(path), to_json(result) + "\n")


def save_picture(value: object, path: FilePath, *, title: str = "", legend: bool = True) -> None:
    """Draw a board, a shape or an answer as SVG, PNG, PDF or TikZ, by the ending of `path`."""
    write_picture(replace(scene_of(value), title=title, legend=legend), Path(path))


def save_board(board: State | Layout, path: FilePath, *, to: Target = "grid") -> tuple[str, ...]:
    """Write a board as `convert` does, and return a note on each thing that the format lost."""
    if not isinstance(board, State | Layout):
        raise InputError(f"expected a State or a Layout, not {type(board).__name__}")
    reading = Reading(board) if isinstance(board, State) else Reading(layout=board)
    content, losses = write_as(to, reading, with_proved_flags)
    write_whole(Path(path), content)
    return losses
