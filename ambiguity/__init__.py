"""Decide, with proof, whether a Minesweeper state can be solved by logic or needs a guess.

Only the names in `__all__` are public, and `__init__.pyi` lists them.
Each is imported on first use, to keep start-up quick.
"""

import lazy_loader

__version__ = "0.2.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
