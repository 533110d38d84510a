"""Scenes as terminal text, which reads the same without colour."""

from itertools import chain, product

from ambiguity.board.cells import Box, Cell
from ambiguity.render.scene import ENVELOPE_COLOUR, Look, Outline, Panel, Scene, heat, percent
from ambiguity.support.errors import printable

MAX_ROWS = 50
MAX_COLUMNS = 50

Span = tuple[str, str]
"""Some text, and its style as Rich writes it."""

_MARGIN = 6
_CUT = "..."  # Where a cropped view is cut, so that no paste of it passes for a whole board.
_CLUE_COLOURS = ("dim", "bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bold")
_SHADED = f"#000000 on {ENVELOPE_COLOUR}"
_OUTLINE_STYLES = {
    Outline.MAIN: "bold reverse",
    Outline.CONTRAST: "bold underline",
    Outline.ASKED: "bold italic",
}


def _cell(panel: Panel, cell: Cell, width: int) -> Span:
    look = panel.look_at(cell)
    if isinstance(look, float):
        background, ink = heat(look)
        # In a narrow cell ">99" loses its sign, and still looks like no clue.
        return f"{percent(look)}%"[:width].rjust(width), f"{ink} on {background}"
    symbol = look.symbol if isinstance(look, Look) else str(look)
    if panel.is_shaded(cell):
        style = _SHADED
    elif isinstance(look, Look):
        style = "" if look is Look.BLANK else f"#000000 on {look.colour}"
    else:
        style = _CLUE_COLOURS[look]
    if outline := panel.outline_at(cell):
        text, style = symbol.join(outline.brackets), f"{style} {_OUTLINE_STYLES[outline]}"
    else:
        text = f" {symbol} "
    return text[:width].rjust(width), style


def _column_numbers(columns: range, width: int) -> list[str]:
    """Write the numbers in one line if they fit, and otherwise one digit a line."""
    digits, room = len(str(columns[-1])), max(width - 1, 2)
    if digits < width:
        return ["".join(str(column).rjust(room).ljust(width) for column in columns)]
    numbers = [str(column).rjust(digits) for column in columns]
    return ["".join(n[place].rjust(room).ljust(width) for n in numbers) for place in range(digits)]


def _lines(panel: Panel, window: Box, width: int, numbered: bool) -> list[list[Span]]:
    rows, columns = (range(span.start, span.stop) for span in window)
    margin = len(str(rows[-1])) + 1 if numbered else 0
    title = printable(panel.heading(window))
    lines = [[(title, "bold")]] if title else []
    height, full_width = panel.cells.shape
    left = _CUT + " " if columns.start > 0 else ""
    right = " " + _CUT if columns.stop < full_width else ""
    more_rows = [(f"{_CUT} more rows", "dim")]
    if numbered:
        numbers = _column_numbers(columns, width)
        lines += [[(" " * (margin + len(left)) + line, "dim")] for line in numbers]
    if rows.start > 0:
        lines.append([*more_rows])
    for row in rows:
        number = f"{row:{margin - 1}} " if numbered else ""
        cells = (_cell(panel, (row, column), width) for column in columns)
        lines.append([(number + left, "dim"), *cells, (right, "dim")])
    if rows.stop < height:
        lines.append([*more_rows])
    return lines


def _key(scene: Scene, windows: list[Box], width: int, coloured: bool) -> list[Span]:
    shown: set[object] = set()
    has_shade = False
    for panel, window in zip(scene.panels, windows, strict=True):
        rows, columns = (range(span.start, span.stop) for span in window)
        for cell in product(rows, columns):
            shown |= {panel.look_at(cell), panel.outline_at(cell)}
            has_shade |= panel.is_shaded(cell)
    entries = [f"{look.symbol} {look.meaning}" for look in Look if look in shown]
    for outline in Outline:
        if outline in shown:
            brackets = " ".join(outline.brackets)[:width].strip()
            entries.append(f"{brackets} {scene.meaning_of(outline)}")
    if any(isinstance(look, float) for look in shown):
        entries.append("n% chance of a mine")
    spans = [("   ".join(dict.fromkeys(entries)), "dim")] if entries else []
    if has_shade and coloured:
        spans += [("   ", ""), ("  ", _SHADED), (f" {scene.shade_means}", "dim")]
    return spans


def _cell_width(panel: Panel, room: int) -> int:
    """Return the characters for each cell: one more than it needs, if the whole board fits so."""
    needed = 2 if panel.chances is None else 3
    return needed + 1 if (needed + 1) * panel.cells.shape[1] <= room else needed


def as_spans(scene: Scene, line_width: int, coloured: bool = False) -> list[Span]:
    """Draw the panels side by side, cropped to what fits `line_width`, with a key below.

    The key explains what only colour shows if the text will be `coloured`.
    """
    room = max(line_width // len(scene.panels) - _MARGIN, 12)
    width = _cell_width(scene.panels[0], room)
    if width * scene.panels[0].cells.shape[1] > room:
        room = max(room - 2 * len(_CUT + " "), 12)
    windows = [panel.window((MAX_ROWS, min(MAX_COLUMNS, room // width))) for panel in scene.panels]
    blocks = [
        _lines(panel, window, width, scene.numbered)
        for panel, window in zip(scene.panels, windows, strict=True)
    ]
    for block in blocks[:-1]:
        lengths = [sum(len(text) for text, _ in line) for line in block]
        for line, length in zip(block, lengths, strict=True):
            line.append((" " * (max(lengths) + 3 - length), ""))
    lines = [list(chain(*parts)) for parts in zip(*blocks, strict=True)]
    if key := _key(scene, windows, width, coloured):
        lines.append(key)
    return [span for line in lines for span in (*line, ("\n", ""))]
