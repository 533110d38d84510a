import ast
import doctest
import graphlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import ambiguity

ROOT = Path(__file__).parents[1]
LAYERS = [
    "support",
    "runner",
    "board",
    "formats",
    "sums",
    "repair",
    "counting",
    "inference",
    "reasons",
    "game",
    "guessing",
    "shapes",
    "checker",
    "census",
    "proofs",
    "experiments",
    "bench",
    "reports",
    "render",
    "web",
    "cli",
]
# A result needs a later folder for its picture, its sentence or a region's name.
UPWARD_IMPORTS = {
    ("ambiguity.support.notebook", "ambiguity.render.notebook"),
    ("ambiguity.reasons.explanation", "ambiguity.reports.explanation"),
    ("ambiguity.reasons.steps", "ambiguity.reports.steps"),
    ("ambiguity.guessing.advice.advise", "ambiguity.reports.advice"),
    ("ambiguity.guessing.review.games", "ambiguity.reports.review"),
    ("ambiguity.inference.regions", "ambiguity.shapes.recognition"),
    ("ambiguity.game.solution", "ambiguity.shapes.recognition"),
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for layer in LAYERS
    for path in (ROOT / "ambiguity" / layer).rglob("*.py")
}


def imports_of(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text())):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                names = (f"{node.module}.{alias.name}", node.module)
                yield from [name for name in names if name in MODULES][:1]


def test_each_layer_imports_only_from_those_above_it_and_without_cycles():
    graph = {module: set(imports_of(module)) for module in MODULES}
    for module, later in UPWARD_IMPORTS:
        graph[module].remove(later)
    for module, imported in graph.items():
        depth = LAYERS.index(module.split(".")[1])
        assert all(LAYERS.index(other.split(".")[1]) <= depth for other in imported), module
    graphlib.TopologicalSorter(graph).prepare()


def test_only_the_command_line_prints_or_names_a_flag():
    for module, path in MODULES.items():
        if module.split(".")[1] == "cli":
            continue
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Raise):
                assert not re.search(r"[ '\"(]--[a-z]", ast.unparse(node)), module
            if isinstance(node, ast.Call):
                assert ast.unparse(node.func) != "print", module


def test_no_test_imports_the_benchmarks():
    for path in (ROOT / "tests").rglob("*.py"):
        assert not re.search(r"^\s*(from|import) benchmarks", path.read_text(), re.M), path


def test_every_public_name_exists_is_documented_and_is_no_layer():
    manual = (ROOT / "docs/library.md").read_text()
    for name in ambiguity.__all__:
        assert not isinstance(getattr(ambiguity, name), ModuleType)
        assert f"`{name}" in manual and name not in LAYERS


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_python_examples_in_the_manual(page):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.S)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_shell_examples_in_the_readme(cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
    examples = re.findall(
        r"^\$ (?:printf '(.*)' \| )?ambiguity (.*)\n((?:[^$].*\n)*)", "".join(blocks), re.M
    )
    assert len(examples) == "".join(blocks).count("$ ")
    for typed, arguments, shown in examples:
        result = cli(*shlex.split(arguments, comments=True), stdin=typed.replace("\\n", "\n"))
        assert result.status == 0, arguments
        printed = [line.rstrip() for line in result.out.splitlines()]
        assert all(line in printed for line in shown.splitlines() if line != "..."), arguments


def test_the_wheel_works_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    left_out = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "node_modules")
    shutil.copytree(ROOT, source, ignore=left_out)
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "-t", site, source], check=True
    )
    files = (path for path in (source / "ambiguity").rglob("*") if path.is_file())
    assert [path for path in files if not (site / path.relative_to(source)).exists()] == []
    code = "import ambiguity._patterns; print(ambiguity._patterns.__file__)"
    code += "; print(len(ambiguity.load_catalogue()))"
    where, shapes = subprocess.check_output(
        [sys.executable, "-c", code], cwd=site, text=True
    ).split()
    assert where.startswith(str(site)) and int(shapes) == len(ambiguity.load_catalogue())
