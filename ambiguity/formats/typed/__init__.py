"""Boards as people type them. One rule holds: every line and cell is accounted for, or refused.

`rows` splits a line into cells, and `sorting` classifies each line as a row, a rule, a comment or a
caption. `boards` cuts a text into its boards. `table` lists every way to strip `labels` and size
lines from the rows, and `alignment` checks the white space. `symbols` gives the cells their
meanings, and `captions` finds the total. `formats/grid.py` joins these steps.

A *rule* is a drawn line such as `+---+`, and a *caption* is text above or below the grid. Cells are
*packed* if nothing separates them. To *ask* is to raise an `InputError` with a `Remedy` for each
possible reading.
"""
