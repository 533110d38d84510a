"""The public names, and where each lives. `__init__.py` reads this file at run time."""

from .bench.families import Instance, family_instances
from .board.cells import Cell, CellSet
from .board.layout import Layout
from .board.state import BLANK, EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE, State
from .census.search import search_patterns, search_states
from .census.states import StateShape
from .experiments.paper_algorithm import PaperRun, islands, mine_graph, paper_algorithm
from .experiments.random_boards import predict_solvable, random_layout
from .experiments.random_process import ProcessRun, process
from .experiments.sweeps import SweepPoint, sweep
from .formats.parsing import parse_layout, parse_state, read_layout, read_state
from .formats.record import Action, PlayedMove
from .formats.screenshots.doubt import DoubtfulReading
from .game.generation import Generated, generate
from .game.rules import Game
from .game.solution import CoreRegion, Move, Solution, solve
from .guessing.advice.advise import Advice, Candidate, advise
from .guessing.advice.choosing import Basis
from .guessing.autoplay.win_rates import Autoplay, autoplay
from .guessing.endgame.search import Guess, best_guess
from .guessing.review.games import Loss, Outcome, Review, review
from .guessing.review.moves import MoveKind, ReviewedMove
from .inference.analysis import Analysis, Verdict, analyze
from .inference.clue_sums import ClueSum
from .inference.probabilities import Odds, odds
from .inference.regions import Region
from .proofs.certificate import certify, check_certificate
from .reasons.explanation import Explanation, explain
from .reasons.steps import Step
from .saving import save_board, save_json, save_picture, to_json
from .shapes.catalogue import load_catalogue
from .shapes.cores import core
from .shapes.occurrences import find_occurrences
from .shapes.recognition import identify
from .shapes.shape import Shape
from .sums.exports import export, to_cnf
from .support.errors import AmbiguityError, BudgetError, InputError, NoAnswerError
from .warming import warm_up

__version__: str

__all__ = [
    "BLANK",
    "EXPLODED",
    "FLAG",
    "HIDDEN",
    "MARK",
    "SHOWN_MINE",
    "Action",
    "Advice",
    "AmbiguityError",
    "Analysis",
    "Autoplay",
    "Basis",
    "BudgetError",
    "Candidate",
    "Cell",
    "CellSet",
    "ClueSum",
    "CoreRegion",
    "DoubtfulReading",
    "Explanation",
    "Game",
    "Generated",
    "Guess",
    "InputError",
    "Instance",
    "Layout",
    "Loss",
    "Move",
    "MoveKind",
    "NoAnswerError",
    "Odds",
    "Outcome",
    "PaperRun",
    "PlayedMove",
    "ProcessRun",
    "Region",
    "Review",
    "ReviewedMove",
    "Shape",
    "Solution",
    "State",
    "StateShape",
    "Step",
    "SweepPoint",
    "Verdict",
    "advise",
    "analyze",
    "autoplay",
    "best_guess",
    "certify",
    "check_certificate",
    "core",
    "explain",
    "export",
    "family_instances",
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
    "save_board",
    "save_json",
    "save_picture",
    "search_patterns",
    "search_states",
    "solve",
    "sweep",
    "to_cnf",
    "to_json",
    "warm_up",
]
