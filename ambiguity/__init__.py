"""Decide, with proof, whether a Minesweeper state can be solved by logic or needs a guess.

Only the names in `__all__` are public, and `__init__.pyi` lists them.
Each is imported on first use, to keep start-up quick.
"""

import lazy_loader

from ambiguity.support import handed_down

__version__ = "0.2.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

handed_down.svg_of.found_at("ambiguity.render.notebook:svg_of")
handed_down.shape_in.found_at("ambiguity.shapes.naming:shape_in")
handed_down.reason_for.found_at("ambiguity.reports.explanation:reason_for")
handed_down.reason_for_advice.found_at("ambiguity.reports.advice:reason_for")
handed_down.summary_of_review.found_at("ambiguity.reports.review:headline")
