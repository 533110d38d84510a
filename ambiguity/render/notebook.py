"""The picture that a notebook shows for each public value."""

from collections.abc import Callable
from typing import Any

from ambiguity.board.layout import Layout
from ambiguity.board.state import State
from ambiguity.game.generation import Generated
from ambiguity.game.rules import Game
from ambiguity.game.solution import Solution
from ambiguity.guessing.advice.advise import Advice
from ambiguity.guessing.endgame.exact_guess import Guess
from ambiguity.guessing.review.games import Review
from ambiguity.guessing.review.moves import ReviewedMove
from ambiguity.inference.analysis import Analysis
from ambiguity.inference.explanation import Explanation
from ambiguity.inference.probabilities import Odds
from ambiguity.render import guess_views, shape_views, views
from ambiguity.render.picture import as_svg
from ambiguity.render.scene import Scene
from ambiguity.shapes.shape import Shape

_VIEWS: dict[type, Callable[[Any], Scene]] = {
    State: views.of_state,
    Layout: views.of_layout,
    Analysis: views.of_analysis,
    Explanation: views.of_explanation,
    Odds: views.of_odds,
    Guess: views.of_guess,
    Advice: guess_views.of_advice,
    Review: guess_views.of_review,
    ReviewedMove: guess_views.of_move,
    Solution: views.of_solution,
    Shape: shape_views.of_shape,
    Game: lambda game: views.of_state(game.state),
    Generated: lambda board: views.of_layout(board.layout),
}


def svg_of(value: object) -> str:
    view = next(view for kind, view in _VIEWS.items() if isinstance(value, kind))
    return as_svg(view(value))
