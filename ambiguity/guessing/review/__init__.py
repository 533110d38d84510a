"""Judge the moves of a finished game."""
