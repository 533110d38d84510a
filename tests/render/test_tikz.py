import re
import shutil
import string
import subprocess

import pytest

from ambiguity import InputError, Shape
from ambiguity.render.picture import as_svg, as_tex, as_tikz
from ambiguity.render.scene import Scene
from ambiguity.render.shape_views import of_shape

AWKWARD = string.punctuation.replace("/", "") + "^^5c \N{LATIN SMALL LETTER E WITH ACUTE}\u4e2d\n"


def test_tikz_has_the_polygons_and_labels_of_the_svg():
    scene = of_shape(Shape("corner", "??.\n?*.\n..F"))
    svg, tex = as_svg(scene), as_tikz(scene)

    def points(pattern, text):
        return [re.findall(r"\d+", found) for found in re.findall(pattern, text)]

    assert points(r"\\(?:fill|draw) (.*);", tex) == points(r"M([\d ]+)z", svg) != []
    labels = re.findall(r'<text x="(\d+)" y="(\d+)">(.*?)<', svg)
    nodes = re.findall(r"\\node at \((\d+),(\d+)\) \{(.*)\};", tex)
    assert [(x, y, text.replace("{}", "")) for x, y, text in nodes] == labels


def test_no_character_of_a_name_reaches_tex_as_a_command():
    tex = as_tex("".join(map(chr, range(0x250))))
    ours = r"\\texttt\{\\char\d+\}|\\[%&#]|\\[`'^~\"rvc]\{[A-Za-z]\}|\{\}"
    assert re.fullmatch(r"[-\w !()*+,./:;=?@'\[\]]+", re.sub(ours, "", tex), re.ASCII)


def test_a_picture_that_tex_could_not_hold_is_refused():
    with pytest.raises(InputError, match="too large for TeX"):
        as_tikz(Scene(of_shape(Shape("corner", "??.\n?*.\n..F")).panels * 200))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_latex_compiles_each_commands_picture(cli, tmp_path):
    board = shutil.copy("examples/corner.mine", tmp_path / AWKWARD)
    calls = [("check", board), ("odds", board), ("explain", board), ("core", "P2")]
    calls += [("solve", "4x3:0,0,u012"), ("catalogue", "--where", "edge", "--max-mines", 4)]
    for call in calls:
        assert cli(*call, "--picture", tmp_path / f"{call[0]}.tex").status == 0
    tables = ("--latex", tmp_path / "table.tex", "--picture", tmp_path / "states.tex")
    assert cli("states", "--max-mines", 7, *tables).status == 0
    names = [*(call[0] for call in calls), "table", "states"]
    body = "\n\n".join(rf"\input{{{name}}}" for name in names)
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{body}\end{{document}}"
    )
    latex = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"]
    log = subprocess.run(latex, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert log.returncode == 0 and "Warning" not in log.stdout, log.stdout
    assert "pk>" not in log.stdout.replace("\n", "")  # Such fonts are embedded as Type 3.
