"""The public names, and where each lives. `__init__.py` reads this file at run time."""

from .board.layout import Layout
from .board.state import State
from .census.search import search_patterns, search_states
from .census.states import StateShape
from .experiments.paper_algorithm import PaperRun, islands, mine_graph, paper_algorithm
from .experiments.prediction import predict_solvable
from .experiments.random_boards import random_layout
from .experiments.random_process import ProcessRun, process
from .experiments.sweeps import SweepPoint, sweep
from .formats.parsing import parse_layout, parse_state, read_layout, read_state
from .formats.screenshots.doubt import DoubtfulReading
from .game.generation import Generated, generate
from .game.moves import Move
from .game.rules import Game
from .game.solution import Solution, solve
from .guessing.advice.advise import Advice, advise
from .guessing.advice.comparison import Candidate
from .guessing.autoplay.win_rates import Autoplay, autoplay
from .guessing.endgame.exact_guess import Guess, best_guess
from .guessing.review.games import Review, review
from .guessing.review.moves import MoveKind, ReviewedMove
from .inference.analysis import Analysis, Verdict, analyze
from .inference.explanation import Explanation, explain
from .inference.probabilities import Odds, odds
from .inference.regions import Region
from .shapes.catalogue import load_catalogue
from .shapes.cores import core
from .shapes.occurrences import find_occurrences
from .shapes.recognition import identify
from .shapes.shape import Shape
from .sums.exports import to_cnf
from .support.errors import AmbiguityError, BudgetError, InputError, NoAnswerError
from .warming import warm_up

__version__: str

__all__ = [
    "Advice",
    "AmbiguityError",
    "Analysis",
    "Autoplay",
    "BudgetError",
    "Candidate",
    "DoubtfulReading",
    "Explanation",
    "Game",
    "Generated",
    "Guess",
    "InputError",
    "Layout",
    "Move",
    "MoveKind",
    "NoAnswerError",
    "Odds",
    "PaperRun",
    "ProcessRun",
    "Region",
    "Review",
    "ReviewedMove",
    "Shape",
    "Solution",
    "State",
    "StateShape",
    "SweepPoint",
    "Verdict",
    "advise",
    "analyze",
    "autoplay",
    "best_guess",
    "core",
    "explain",
    "find_occurrences",
    "generate",
    "identify",
    "islands",
    "load_catalogue",
    "mine_graph",
    "odds",
    "paper_algorithm",
    "parse_layout",
    "parse_state",
    "predict_solvable",
    "process",
    "random_layout",
    "read_layout",
    "read_state",
    "review",
    "search_patterns",
    "search_states",
    "solve",
    "sweep",
    "to_cnf",
    "warm_up",
]
