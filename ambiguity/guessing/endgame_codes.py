"""Numbers that the compiled endgame search shares with its callers."""

MINE = 9
"""What a mined cell shows, beside the numbers 0 to 8."""

NO_COLUMN = -1
