"""Write a scene as SVG, PNG, PDF or TikZ."""

import io
import string
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from ambiguity.render.drawing import Drawing, Font, Paint, Point, Polygon
from ambiguity.render.scene import Scene
from ambiguity.support.errors import InputError
from ambiguity.support.files import check_writable, write_whole

_POINTS_PER_UNIT = 0.7  # This gives type sizes that even TeX's first fonts have.
_MAX_SIDE = 50  # So many cells fill a page.
_MAX_COMMANDS = 15_000  # pdfTeX's usual memory ran out after 23,000, in an empty document.
_HEADER = "% Needs \\usepackage{tikz}. Include it with \\input, and scale it with \\resizebox."

_PLAIN = frozenset(string.ascii_letters + string.digits + " !()*+,./:;=?@[]")
_ESCAPES = {"%": r"\%", "&": r"\&", "#": r"\#", "-": "-{}", "'": "'{}"}
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING CEDILLA}": "c",
}


def _character(character: str) -> str:
    if character in _PLAIN:
        return character
    if character in string.punctuation:
        # Only the typewriter font has all of ASCII in every font encoding.
        return _ESCAPES.get(character, rf"\texttt{{\char{ord(character)}}}")
    parts = unicodedata.normalize("NFD", character)
    letter, marks = parts[0], parts[1:]
    if letter in string.ascii_letters and (accent := _ACCENTS.get(marks)):
        return rf"\{accent}{{{letter}}}"
    return "?"  # LaTeX stops at a character for which it has no font.


def as_tex(text: str) -> str:
    r"""Return ASCII that LaTeX prints as `text`, and never acts on.

    >>> print(as_tex("5% of a_b"))
    5\% of a\texttt{\char95}b
    """
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _colour(code: str) -> str:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _scope(options: str, commands: Iterable[str]) -> list[str]:
    return [rf"\begin{{scope}}[{options}]", *commands, r"\end{scope}"]


def _painted(paint: Paint, polygons: Iterable[Polygon]) -> list[str]:
    if paint.width:
        width = f"line width={paint.width * _POINTS_PER_UNIT:.2f}pt"
        command, options = r"\draw", f"draw={_colour(paint.stroke)}, {width}"
    else:
        command, options = r"\fill", f"fill={_colour(paint.fill)}"
    paths = ("--".join(f"({x},{y})" for x, y in polygon) for polygon in polygons)
    return _scope(options, (f"{command} {path}--cycle;" for path in paths))


def _written(font: Font, labels: Iterable[tuple[Point, str]]) -> list[str]:
    size = round(font.size * _POINTS_PER_UNIT)
    select = rf"\fontsize{{{size}}}{{{size}}}\selectfont"
    anchor = "base" if font.centred else "base west"
    return _scope(
        f"color={_colour(font.colour)}, anchor={anchor}, font={select}",
        (rf"\node at ({x},{y}) {{{as_tex(text)}}};" for (x, y), text in labels),
    )


def as_tikz(scene: Scene) -> str:
    drawing, unit = Drawing(scene, _MAX_SIDE), f"{_POINTS_PER_UNIT}pt"
    lines = [
        _HEADER,
        rf"\begin{{tikzpicture}}[x={unit}, y=-{unit}, inner sep=0pt, line join=round]",
    ]
    for paint, polygons in sorted(drawing.polygons.items()):
        lines += _painted(paint, polygons)
    for font, labels in drawing.labels.items():
        lines += _written(font, labels)
    if len(lines) > _MAX_COMMANDS:
        raise InputError("this picture is too large for TeX's memory: draw less, or write a PDF")
    return "\n".join([*lines, r"\end{tikzpicture}%", ""])


_PLOT_KINDS = ("svg", "png", "pdf")
_MAX_PIXELS = 5000

# Publishers refuse matplotlib's usual Type 3 fonts; 42 is TrueType. Without a fixed salt, the
# identifiers in an SVG file are random, and without a date the same figure gives the same bytes.
_FILE_SETTINGS: Any = {"pdf.fonttype": 42, "svg.hashsalt": "ambiguity"}
_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def _kind(path: Path, noun: str, kinds: Sequence[str]) -> str:
    if (kind := path.suffix.lower().lstrip(".")) not in kinds:
        endings = f".{', .'.join(kinds[:-1])} or .{kinds[-1]}"
        raise InputError(f"a {noun}'s name must end in {endings}, and {path} does not")
    check_writable(path)
    return kind


def picture_kind(path: Path) -> str:
    """Return the kind of picture that `path` names, or refuse it before any work is done."""
    return _kind(path, "picture", (*_PLOT_KINDS, "tex"))


def plot_kind(path: Path) -> str:
    return _kind(path, "plot", _PLOT_KINDS)


def _path_data(polygon: Polygon) -> str:
    return "M" + " ".join(f"{x} {y}" for x, y in polygon) + "z"


def as_svg(scene: Scene) -> str:
    drawing = Drawing(scene)
    size = f'width="{drawing.width}" height="{drawing.height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {drawing.width} '
        f'{drawing.height}" font-family="DejaVu Sans,Verdana,sans-serif"><rect {size} fill="#fff"/>'
    ]
    for paint, polygons in sorted(drawing.polygons.items()):
        stroke = f' stroke="{paint.stroke}" stroke-width="{paint.width}"' if paint.width else ""
        parts.append(
            f'<path fill="{paint.fill}"{stroke} d="{"".join(map(_path_data, polygons))}"/>'
        )
    for font, labels in drawing.labels.items():
        anchor = ' text-anchor="middle"' if font.centred else ""
        parts.append(f'<g font-size="{font.size}" fill="{font.colour}"{anchor}>')
        parts += [f'<text x="{x}" y="{y}">{escape(text)}</text>' for (x, y), text in labels]
        parts.append("</g>")
    return "".join(parts) + "</svg>"


def save_figure(figure: Any, path: Path, dpi: float = 150) -> None:
    import matplotlib

    kind, content = plot_kind(path), io.BytesIO()
    with matplotlib.rc_context(_FILE_SETTINGS):
        figure.savefig(content, format=kind, dpi=dpi, metadata=_NO_DATE.get(kind))
    write_whole(path, content.getvalue())


def _as_figure(drawing: Drawing) -> Any:
    from matplotlib.collections import PolyCollection
    from matplotlib.figure import Figure

    figure = Figure(figsize=(drawing.width / 72, drawing.height / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
    axes.set_axis_off()
    for paint, polygons in sorted(drawing.polygons.items()):
        axes.add_collection(
            PolyCollection(
                polygons, facecolors=paint.fill, edgecolors=paint.stroke, linewidths=paint.width
            )
        )
    for font, labels in drawing.labels.items():
        align = "center" if font.centred else "left"
        for (x, y), text in labels:
            axes.text(x, y, text, size=font.size, color=font.colour, ha=align, parse_math=False)
    return figure


def write_picture(scene: Scene, path: Path) -> None:
    kind = picture_kind(path)
    if kind == "svg":
        write_whole(path, as_svg(scene) + "\n")
    elif kind == "tex":
        write_whole(path, as_tikz(scene))
    else:
        drawing = Drawing(scene)
        dpi = min(200, 72 * _MAX_PIXELS / max(drawing.width, drawing.height))
        save_figure(_as_figure(drawing), path, dpi)
