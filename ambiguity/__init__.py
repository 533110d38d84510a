"""Decide, with proof, whether a Minesweeper state can be solved by logic or needs a guess.

Only the names in `__all__` are public. Each is imported on first use, to keep start-up quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from ambiguity.board.errors import AmbiguityError, BudgetError, InputError, NoAnswerError
    from ambiguity.board.layout import Layout
    from ambiguity.board.state import State
    from ambiguity.census.catalogue import load_catalogue
    from ambiguity.census.cores import core
    from ambiguity.census.occurrences import find_occurrences
    from ambiguity.census.recognition import identify
    from ambiguity.census.search import search_patterns
    from ambiguity.census.shape import Shape
    from ambiguity.experiments.paper_algorithm import PaperRun, islands, mine_graph, paper_algorithm
    from ambiguity.experiments.prediction import predict_solvable
    from ambiguity.experiments.random_boards import random_layout
    from ambiguity.experiments.random_process import ProcessRun, process
    from ambiguity.experiments.sweeps import SweepPoint, sweep
    from ambiguity.formats.parsing import parse_layout, parse_state, read_layout, read_state
    from ambiguity.game.generation import Generated, generate
    from ambiguity.game.guessing import Guess, best_guess
    from ambiguity.game.moves import Move
    from ambiguity.game.rules import Game
    from ambiguity.game.solution import Solution, solve
    from ambiguity.inference.analysis import Analysis, Verdict, analyze
    from ambiguity.inference.explanation import Explanation, explain
    from ambiguity.inference.probabilities import Odds, odds
    from ambiguity.inference.regions import Region
    from ambiguity.sat.dimacs import to_cnf

_HOMES = {
    "board.errors": "AmbiguityError BudgetError InputError NoAnswerError",
    "board.layout": "Layout",
    "board.state": "State",
    "census.catalogue": "load_catalogue",
    "census.cores": "core",
    "census.occurrences": "find_occurrences",
    "census.recognition": "identify",
    "census.search": "search_patterns",
    "census.shape": "Shape",
    "experiments.paper_algorithm": "PaperRun islands mine_graph paper_algorithm",
    "experiments.prediction": "predict_solvable",
    "experiments.random_boards": "random_layout",
    "experiments.random_process": "ProcessRun process",
    "experiments.sweeps": "SweepPoint sweep",
    "formats.parsing": "parse_layout parse_state read_layout read_state",
    "game.generation": "Generated generate",
    "game.guessing": "Guess best_guess",
    "game.moves": "Move",
    "game.rules": "Game",
    "game.solution": "Solution solve",
    "inference.analysis": "Analysis Verdict analyze",
    "inference.explanation": "Explanation explain",
    "inference.probabilities": "Odds odds",
    "inference.regions": "Region",
    "sat.dimacs": "to_cnf",
}

__all__ = [
    "AmbiguityError",
    "Analysis",
    "BudgetError",
    "Explanation",
    "Game",
    "Generated",
    "Guess",
    "InputError",
    "Layout",
    "Move",
    "NoAnswerError",
    "Odds",
    "PaperRun",
    "ProcessRun",
    "Region",
    "Shape",
    "Solution",
    "State",
    "SweepPoint",
    "Verdict",
    "analyze",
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
    "search_patterns",
    "solve",
    "sweep",
    "to_cnf",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f"ambiguity.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'ambiguity' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
