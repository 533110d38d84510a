"""Boards as people type them. One rule holds: every line and cell is accounted for, or refused.

`rows` splits a line into cells, and `sorting` tells rows from rules, comments and captions.
`boards` cuts a text into its boards. `table` lists every way to take `labels` and lines of numbers
off the rows, and asks if more than one is left. `symbols` gives the cells their meanings, and
`captions` finds the total. `pipeline` joins these steps.
"""
