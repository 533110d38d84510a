"""The picture of each public value, for notebooks and `save_picture`."""

from collections.abc import Callable
from typing import Any

from ambiguity.board.layout import Layout
from ambiguity.board.state import State
from ambiguity.game.generation import Generated
from ambiguity.game.rules import Game
from ambiguity.game.solution import Solution
from ambiguity.guessing.advice.advise import Advice
from ambiguity.guessing.endgame.search import Guess
from ambiguity.guessing.review.games import Review
from ambiguity.guessing.review.moves import ReviewedMove
from ambiguity.inference.analysis import Analysis
from ambiguity.inference.probabilities import Odds
from ambiguity.reasons.explanation import Explanation
from ambiguity.render import shape_views, views
from ambiguity.render.picture import as_svg
from ambiguity.render.scene import Scene
from ambiguity.shapes.shape import Shape
from ambiguity.support.errors import InputError

_VIEWS: dict[type, Callable[[Any], Scene]] = {
    State: views.of_state,
    Layout: views.of_layout,
    Analysis: views.of_analysis,
    Explanation: views.of_steps,
    Odds: views.of_odds,
    Guess: views.of_guess,
    Advice: views.of_advice,
    Review: views.of_review,
    ReviewedMove: views.of_move,
    Solution: views.of_solution,
    Shape: shape_views.of_shape,
    Game: lambda game: views.of_state(game.state),
    Generated: lambda board: views.of_layout(board.layout),
}


def scene_of(value: object) -> Scene:
    for kind, view in _VIEWS.items():
        if isinstance(value, kind):
            return view(value)
    raise InputError(f"a {type(value).__name__} has no picture")


def svg_of(value: object) -> str:
    return as_svg(scene_of(value))
