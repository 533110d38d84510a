"""The atlas: one self-contained page of shapes."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from itertools import groupby

from ambiguity.render.picture import as_svg
from ambiguity.render.shape_views import of_shape
from ambiguity.reports.shape_lists import full_name
from ambiguity.reports.words import counted
from ambiguity.shapes.patterns import SETTINGS
from ambiguity.shapes.shape import Shape

_PAGE = """\
<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ambiguous patterns of Minesweeper</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 80rem; padding: 0 1rem;
  color: #1a1a1a; background: #fff }}
p {{ max-width: 48rem }}
section {{ display: flex; flex-wrap: wrap; gap: .75rem; align-items: flex-start }}
figure {{ margin: 0; padding: .4rem; border: 1px solid #ddd; max-width: 95% }}
figcaption {{ font: 13px ui-monospace, monospace; padding-left: 8px }}
svg {{ display: block; max-width: 100%; height: auto }}
</style></head><body>
<h1>Ambiguous patterns of Minesweeper</h1>
<p>Perfect play cannot settle the grey cells of these patterns. If one is minimal, it settles
every pattern with only some of its mines. Each is shown beside the state that the player is left
with, and a witness: another layout that fits that state. A star is a hidden mine, a ring a hidden
empty cell, the envelope is shaded, and a thick line is a wall.</p>
<p>{scope}</p>
<nav><ul>{contents}</ul></nav>
{sections}
</body></html>
"""


def _figure(shape: Shape) -> str:
    caption = f"{full_name(shape)}, {counted(shape.orientations, 'orientation')}"
    picture = as_svg(replace(of_shape(shape), title="", legend=False))
    return f'<figure id="{shape.name}"><figcaption>{caption}</figcaption>{picture}</figure>'


def atlas_page(shapes: Sequence[Shape], scope: Sequence[str]) -> str:
    """Return the page for `shapes`, below the sentences `scope`, which say what it holds."""
    shapes = sorted(shapes, key=lambda shape: (SETTINGS.index(shape.where), shape.mine_count))
    contents, sections = [], []
    for where, in_setting in groupby(shapes, lambda shape: shape.where):
        links = []
        for count, group in groupby(in_setting, lambda shape: shape.mine_count):
            figures = [_figure(shape) for shape in group]
            links.append(f'<a href="#{where}-{count}">{count} mines</a> ({len(figures)})')
            sections.append(f'<h2 id="{where}-{count}">{where.capitalize()}, {count} mines</h2>')
            sections += ["<section>", *figures, "</section>"]
        contents.append(f"<li>{where.capitalize()}: {', '.join(links)}</li>")
    return _PAGE.format(
        scope="<br>".join(map(escape, scope)),
        contents="".join(contents),
        sections="\n".join(sections),
    )
