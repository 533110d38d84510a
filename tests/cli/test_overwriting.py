import inspect
import os
import shlex
import sys
from pathlib import Path
from typing import get_args

import pytest
from typer.models import ArgumentInfo

from ambiguity.cli import overwriting
from ambiguity.cli.app import COMMANDS, command_named, run

BOARD = "# ambiguity-state 1 total=2\n001H\n012H\n01HH\n"
BOT = "from tests.guessing.bots import first_hidden as play\n"


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("boards").mkdir()
    for name in ("a.svg", "a 1.txt", "a_1.txt", "boards/b.svg"):
        Path(name).write_text(BOARD)
    Path("bot.py").write_text(BOT)
    Path("f.cnf").write_text("p cnf 1 1\n1 0\n")
    Path("soft.svg").symlink_to("a.svg")
    Path("dangling").symlink_to("new")
    Path("here").symlink_to(".")
    os.link("a.svg", "hard.svg")


@pytest.mark.parametrize(
    "line",
    [
        "check a.svg --picture a.svg",
        "odds a.svg --picture boards/../a.svg",
        "explain soft.svg --picture a.svg",
        "advise a.svg --picture soft.svg",
        "guess a.svg --picture hard.svg",
        "cnf here/a.svg -o a.svg",
        "convert a.svg --to grid --output a.svg",
        "embed f.cnf -o ./f.cnf",
        "bench boards --plot boards/b.svg",
        "bench --command 'own=sh bot.py {file}' --csv bot.py",
        "bench --sat 'own=./bot.py {cnf}' --csv bot.py",
        "bench --csv new.svg --plot new.svg",
        "autoplay 3x3x1 --player bot.py:play --record bot.py",
        "autoplay 3x3x1 --player safest --player bot:play --record bot.py",
        "patterns --resume new --csv new",
        "patterns --resume dangling --csv here/new",
        "patterns --certificate boards --csv boards/README.md",
        "states --b-file a.svg --oriented-b-file hard.svg",
        "sweep --size 9 --density 0.1 --out new --csv new",
        "catalogue --html new.svg --picture new.svg",
    ],
)
def test_no_output_replaces_an_input_or_another_output(cli, line):
    before, result = snapshot(), cli(*shlex.split(line))
    (error,) = result.err.splitlines()
    assert "would replace" in error or "write to one place" in error
    assert (result.status, result.out, snapshot()) == (2, "", before)


@pytest.mark.parametrize(("stream", "source"), [("stdin", "-"), ("stdout", "a_1.txt")])
def test_no_output_replaces_a_redirected_file(capsys, monkeypatch, stream, source):
    with open("a.svg", "r+") as file, monkeypatch.context() as patch:
        patch.setattr(sys, stream, file)
        assert run(["convert", source, "--to", "json", "-o", "a.svg"]) == 2
    assert "the file that standard" in capsys.readouterr().err
    assert Path("a.svg").read_text() == BOARD


def test_a_file_that_the_user_names_is_replaced(cli):
    assert cli("convert", "a_1.txt", "--to", "json", "-o", "a 1.txt").status == 0
    assert Path("a 1.txt").read_text() != BOARD
    both = ("--csv", os.devnull, "--b-file", os.devnull)
    assert cli("catalogue", "--max-mines", 6, *both).status == 0


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("generate 4x4x1 --seed 1 --count 2 -o boards", "seed-2.txt"),
        ("bench a_1.txt --write boards", "a_1_txt.mine"),
        ("bench a_1.txt --write boards", "a_1_txt.json"),
    ],
)
def test_a_made_up_name_replaces_nothing_but_the_same_content(cli, line, name):
    (path := Path("boards", name)).write_text("my notes")
    before, result = snapshot(), cli(*line.split())
    assert (result.status, snapshot()) == (2, before) and f"{name} exists" in result.err
    path.unlink()
    assert cli(*line.split()).status == cli(*line.split()).status == 0 and path.exists()


def test_instances_of_like_names_get_files_of_their_own(cli):
    files = cli("bench", "a 1.txt", "a_1.txt", "--write", "o", "--json").json["files"]
    assert len(files) == 9 and sorted(files) == sorted(map(str, Path("o").iterdir()))


@pytest.mark.parametrize("command", COMMANDS)
def test_the_guard_knows_every_argument_that_can_name_a_file(command):
    function = command_named(command)
    for name, parameter in inspect.signature(function).parameters.items():
        if any(isinstance(part, ArgumentInfo) for part in get_args(parameter.annotation)):
            assert name in (*overwriting._INPUTS, "size")


def test_wildcards_are_expanded_where_the_shell_leaves_them(cli, monkeypatch):
    monkeypatch.setattr(overwriting, "_SHELL_EXPANDS_WILDCARDS", False)
    rows = cli("check", "a*.txt", "none*").out.splitlines()
    assert [row.partition("  ")[0] for row in rows] == ["a 1.txt", "a_1.txt", "none*"]
    assert "would replace" in cli("check", "a.*", "--picture", "a.svg").err
