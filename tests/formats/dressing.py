"""Deal boards, and dress them in the ways that people post them. It shares no code with a reader.

A board is a list of rows of clues, H and F.
"""

import string
from itertools import product

KEYCAPS = {str(clue): f"{clue}\ufe0f\u20e3" for clue in range(9)}
SYMBOLS = [
    *[{}] * 6,
    *({"H": hidden} for hidden in "?.-_xU#■"),
    {"H": "?", "0": "."},
    {"H": "x", "0": "."},
    {"H": "?", "0": "-"},
    {"H": "■", "0": "□", "F": "⚑"},
    {"H": "⬜", "F": "🚩", **KEYCAPS},
    {"H": "🟦", "0": "⬜", "F": "🚩"} | {clue: KEYCAPS[clue] for clue in "12345678"},
]
TITLES = [
    *("Puzzle 1", "Board 12", "Help", "Any ideas?", "Is this a 50/50?", "Stuck here", "Easy"),
    *("My game, move 14", "Level 3:", "# from today", "// pasted", "Thanks!", "Round two", "Map"),
]
TOTALS = [
    *("Mines: {all}", "Total: {all}", "{all} mines", "# {all} mines", "total mines = {all}"),
    *(
        "Mines left: {left}",
        "Any ideas? {left} mines left",
        "Mines: {left}",
        "{left} bombs remaining",
    ),
    *("{width}x{height}x{all}", "{height} {width} {all}", "Custom {width}x{height}/{all}", "{all}"),
]


def random_board(chance, smallest=3, largest=9):
    """Return the rows and the total of a game after a few safe clicks and right flags."""
    height, width = chance.randint(smallest, largest), chance.randint(smallest, largest)
    cells = list(product(range(height), range(width)))
    mines = set(chance.sample(cells, max(1, round(len(cells) * chance.uniform(0.12, 0.25)))))

    def around(row, column):
        return [(r, c) for r, c in cells if max(abs(r - row), abs(c - column)) == 1]

    empty = [cell for cell in cells if cell not in mines]
    seen, waiting = {}, chance.sample(empty, chance.randint(1, len(empty) // 2))
    while waiting:
        if (cell := waiting.pop()) not in seen:
            seen[cell] = str(len(mines.intersection(around(*cell))))
            waiting += around(*cell) if seen[cell] == "0" else []
    if chance.random() < 0.4:
        seen |= dict.fromkeys(chance.sample(sorted(mines), len(mines) // 2), "F")
    return ["".join(seen.get((r, c), "H") for c in range(width)) for r in range(height)], len(mines)


def _labelled(table, chance):
    def series(length):
        return chance.choice([range(length), range(1, length + 1), string.ascii_uppercase[:length]])

    top, left = chance.choice([(True, True), (True, True), (True, False), (False, True)])
    columns = [""] * left + [str(label) for label in series(len(table[0]))]
    if left:
        table = [[str(label), *row] for label, row in zip(series(len(table)), table, strict=True)]
    return [columns] * top + table


def _typed(table, chance, has_labels):
    styles = ["spaces", "spaces", ",", ";", "\t", "quoted", "markdown", "boxes", "frame", "latex"]
    style = chance.choice(styles + ["packed"] * (0 if has_labels else 6))
    wide = [[cell or " " for cell in row] for row in table]
    barred = ["| " + " | ".join(row) + " |" for row in wide]
    match style:
        case "packed":
            return ["".join(row) for row in table]
        case "spaces":
            return [" ".join(row) for row in wide]
        case "quoted":
            return [",".join(f'"{cell}"' for cell in row) for row in table]
        case "markdown":
            return [
                barred[0],
                chance.choice(["|---", "| - ", "|:-:"]) * len(table[0]) + "|",
                *barred[1:],
            ]
        case "boxes":
            rule = "+---" * len(table[0]) + "+"
            return [rule, *(part for line in barred for part in (line, rule))]
        case "frame":
            rule = "+" + "-" * (2 * len(table[0]) + 1) + "+"
            return [rule, *("| " + " ".join(row) + " |" for row in wide), rule]
        case "latex":
            rows = (" & ".join(row) + r" \\" for row in table)
            return [r"\begin{array}{" + "c" * len(table[0]) + "}", *rows, r"\end{array}"]
    return [style.join(row) for row in table]


def _dressed_board(chance):
    rows, total = random_board(chance)
    symbols, has_labels = chance.choice(SYMBOLS), chance.random() < 0.3
    table = [[symbols.get(cell, cell) for cell in row] for row in rows]
    lines = _typed(_labelled(table, chance) if has_labels else table, chance, has_labels)
    if chance.random() < 0.05:
        lines.insert(chance.randrange(1, len(lines)), "")
    if has_total := chance.random() < 0.5:
        left = total - "".join(rows).count("F")
        line = chance.choice(TOTALS).format(
            all=total, left=left, width=len(rows[0]), height=len(rows)
        )
        lines.insert(chance.choice([0, 0, len(lines)]), line)
    if chance.random() < 0.4:
        lines.insert(chance.choice([0, 0, len(lines)]), chance.choice(TITLES))
    return lines, ("/".join(rows), total if has_total else None)


def dressed(chance):
    """Return a text, and the rows and total of each board in it."""
    lines, board = _dressed_board(chance)
    boards = [board]
    if chance.random() < 0.15:
        more, board = _dressed_board(chance)
        lines += [
            *chance.choice([[""], [""], ["", ""], ["", "=" * 30, ""], ["", "Next one:"]]),
            *more,
        ]
        boards.append(board)
    quoting = chance.choice([None] * 7 + ["> ", "    ", "```"])
    if quoting == "```":
        lines = [quoting, *lines, quoting]
    elif quoting:
        lines = [quoting + line for line in lines]
    return chance.choice(["\n", "\n", "\r\n"]).join(lines) + "\n", boards
