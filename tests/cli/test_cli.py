import json
import os
import re
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import ambiguity
from ambiguity.bench.families import instance
from ambiguity.cli.app import COMMANDS, run
from ambiguity.formats import mine

COIN_FLIP, CORNER, GAME = "examples/coin-flip.mine", "examples/corner.mine", "4x3:0,0,u012"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(cli, command):
    assert f"Example: ambiguity {command}" in cli(command, "--help").out


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [
        (
            ("check", CORNER),
            "verdict ambiguous total safe certain_mines undetermined unresolved regions conflict "
            "wrong_flags",
        ),
        (("explain", CORNER), "cell status clues uses_total"),
        (("explain", CORNER, "--cell", "0,3"), "cell status witnesses"),
        (("odds", CORNER, "--exact"), "probabilities layouts"),
        (("guess", CORNER), "cell win_chance"),
        (("solve", GAME, "--moves"), "solved core moves"),
        (("verify",), "holds patterns"),
        (("patterns", "--max-mines", 6), "counts shapes"),
        (("catalogue", "--name", "S_min"), "counts shapes"),
        (("catalogue", "--check", "--max-mines", 4), "holds checked"),
        (("core", "P1"), "ambiguous minimal core contains solvable_with"),
        (("generate", "beginner"), "boards"),
        (("sweep", "--size", "20", "--density", "0.05,0.1", "--trials", 5), "points"),
        (("process", "--size", "12x10", "--trials", 2), "runs"),
    ],
)
def test_each_command_answers_in_words_and_with_its_json_keys(cli, arguments, keys):
    assert set(keys.split()) <= cli(*arguments, "--json").json.keys()
    result = cli(*arguments)
    assert result.status == 0 and result.out


def test_check_names_a_forced_region_while_safe_moves_remain(cli):
    out = cli("check", COIN_FLIP).out
    assert (
        "safe-move" in out and "forced" in out and "this is S_min" in out and "total of 10" in out
    )
    assert "S_min" in cli("check", COIN_FLIP, "--json").json["regions"][0]["aliases"]


def test_totals_and_flags_on_the_command_line(cli):
    assert "ambiguous once these are flagged" in cli("check", "-", "--mines", 3, stdin="H1HHH").out
    assert cli("check", CORNER, "--no-total", "--json").json["total"] is None
    assert cli("check", "-", "--json", stdin="HFH\n121").json["wrong_flags"] == [[0, 1]]


@pytest.mark.parametrize("total", [2, 3], ids=["consistent", "inconsistent"])
def test_ignored_flags_are_still_found_wrong(cli, total):
    arguments = ("check", "-", "--ignore-flags", "--total", total)
    answer = cli(*arguments, "--json", stdin="HFH\n121").json
    assert answer["wrong_flags"] == [[0, 1]] and answer["safe"] == [[0, 1]][: 3 - total]
    out = cli(*arguments, stdin="HFH\n121").out
    assert "Wrong flags" in out and "W wrong flag" in out


def test_catalogue_and_patterns_say_the_same(cli):
    options = ("--where", "edge", "--max-mines", 5, "--json")
    assert cli("catalogue", *options).json == cli("patterns", *options).json


def test_core_of_names_and_layouts(cli):
    assert cli("core", "P2", "--json").json["solvable_with"] == [[1, 1], [2, 2]]
    more = cli("core", "-", "--json", stdin="*..*\n.**.\n..*.\n*..*").json
    assert (more["ambiguous"], more["minimal"], more["contains"]) == (
        False,
        False,
        ["plane-6-d7349dbe05"],
    )
    assert cli("core", "-", "--where", "corner", "--json", stdin="...\n.*.\n..*").json["minimal"]


def test_a_count_of_thousands_of_digits(cli):
    board = "1" + "H" * 199 + ("\n" + "H" * 200) * 199
    assert (
        len(cli("odds", "-", "--total", 8000, "--exact", "--json", stdin=board).json["layouts"])
        > 8000
    )


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("check", "missing.mine"), 2, "cannot read"),
        (("check", CORNER, "--bogus"), 2, "--bogus"),
        (("check", CORNER, "--total", -1), 2, "total"),
        (("check", CORNER, "--total", 1, "--no-total"), 2, "contradict"),
        (("check", CORNER, "--solver", "x"), 2, "minicard"),
        (("check", CORNER, "--picture", "x.bmp"), 2, ".svg"),
        (("check", CORNER, "--picture", "no/such/x.svg"), 2, "does not exist"),
        (("explain", CORNER, "--cell", "9"), 2, "row and a column"),
        (("odds", CORNER, "--total", 9), 1, "inconsistent"),
        (("odds", CORNER, "--density", 2), 2, "density"),
        (("odds", CORNER, "--timeout", 0), 3, "timeout"),
        (("guess", COIN_FLIP, "--max-layouts", 1), 3, "layouts"),
        (("solve", CORNER), 2, "a layout is needed"),
        (("solve", "?b=43&m=04g"), 2, "--start"),
        (("solve", GAME, "--start", "1,3"), 2, "on a mine"),
        (("generate", "2x4x1", "--start", "0,0"), 1, "no such board"),
        (("generate", "5x5x17"), 2, "only 16"),
        (("verify", "--box", 5), 2, "box"),
        (("catalogue", "--min-mines", 20), 2, "ends at 14"),
        (("core", "plane-6-00"), 2, "no shape"),
        (("sweep", "--size", "ten", "--density", 0.1), 2, "--size"),
        (("bench", "--family", "easy"), 2, "family"),
    ],
)
def test_errors_are_one_line_with_their_status(cli, arguments, status, message):
    result = cli(*arguments)
    (error,) = [line for line in result.err.splitlines() if not line.startswith("note:")]
    assert (result.status, result.out) == (status, "") and message in error


def test_a_timeout_answers_unknown_with_status_3(cli):
    result = cli("check", CORNER, "--timeout", 0, "--json")
    assert (result.status, result.json["verdict"], result.json["ambiguous"]) == (3, "unknown", None)


def test_one_bad_board_does_not_stop_the_others(cli, tmp_path):
    (tmp_path / "a.txt").write_text(f"{GAME}\n4x3:0,0,u01\n# a comment\n4x3:0,0,m7b1\n")
    (tmp_path / "b.txt").write_text("H1\nH")
    for command in ("check", "solve"):
        result = cli(command, tmp_path, GAME, "--json")
        rows = [json.loads(line) for line in result.out.splitlines()]
        assert ["error" in row for row in rows] == [False, True, False, True, False]
        assert result.status == 2 and rows[2]["input"].endswith("a.txt:4")


def test_a_spreadsheet_error_in_a_list_of_links_is_reported(cli):
    result = cli("solve", "-", "--json", stdin=f"#N/A,\n{GAME},\n#REF!\n{GAME},\n")
    rows = [json.loads(line) for line in result.out.splitlines()]
    assert ["spreadsheet" in row.get("error", "") for row in rows] == [True, False, True, False]
    assert result.status == 2


def test_generated_boards_convert_and_solve(cli, tmp_path):
    ids = cli("generate", "beginner", "--seed", 3, "--count", 3, "--to", "tatham").out
    assert cli("solve", "-", stdin=ids).out.count("solved") == 3
    assert cli("solve", "-", "--json", stdin=cli("generate", "expert").out).json["solved"]
    assert "cannot hold the start" in cli("convert", GAME, "--to", "mbf", "-o", tmp_path / "f").err
    assert (
        cli("convert", tmp_path / "f", "--start", "0,0", "--to", "tatham").out == "4x3:0,0,m7b1\n"
    )
    cli("generate", "beginner", "--count", 2, "--to", "mbf", "-o", tmp_path / "many")
    assert len(list((tmp_path / "many").glob("*.mbf"))) == 2


def test_a_no_guess_game_is_won_by_its_hints(cli):
    layout = ambiguity.generate(width=9, height=9, total=10, start=(4, 4), seed=1).layout
    moves = ambiguity.solve(layout, moves=True).moves
    opens = ["{} {}".format(*move.cell) for move in moves if move.action == "open"]
    keys = "\n".join(["h", "4 4", "g", "h", "99 99", "nonsense", *opens])
    out = cli("play", "beginner", "--seed", 1, "--no-guess", stdin=keys).out
    for said in (
        "no clues yet",
        "No: logic gives a safe cell.",
        "Step 1: ",
        "off the board",
    ):
        assert said in out
    assert out.endswith("You won.\n")


@pytest.mark.parametrize("solver", ["minicard", "cadical195"])
def test_ctrl_c_stops_a_running_solver(tmp_path, solver):
    (path := tmp_path / "hard.mine").write_text(
        mine.write(instance("dominoes-33", 0, 0).state).content
    )
    command = [
        sys.executable,
        "-m",
        "ambiguity",
        "check",
        path,
        "--engine",
        "sat",
        "--solver",
        solver,
    ]
    # A shell starts background jobs with Ctrl-C ignored, and their children inherit that.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c
    ) as process:
        assert "read" in process.stderr.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == ("", 130)


@pytest.mark.parametrize("arguments", [["catalogue"], ["check", CORNER]], ids=["long", "short"])
def test_a_closed_pipe_has_its_own_status_and_no_message(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "ambiguity", *arguments]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert result.returncode == 141
    assert all(line.startswith("note:") for line in result.stderr.splitlines())


@pytest.mark.parametrize("fault", [ZeroDivisionError, EOFError])
def test_an_internal_fault_has_its_own_status(monkeypatch, capsys, fault):
    def fail(*_, **__):
        raise fault

    monkeypatch.setattr("ambiguity.cli.commands.conversions.deliver", fail)
    assert run(["cnf", CORNER]) == 70
    (line,) = capsys.readouterr().err.splitlines()[1:]
    assert "internal fault" in line and "AMBIGUITY_TRACEBACK=1" in line
    monkeypatch.setenv("AMBIGUITY_TRACEBACK", "1")
    assert run(["cnf", CORNER]) == 70
    assert ", in fail\n" in capsys.readouterr().err


def test_the_help_lists_every_command_once_under_what_the_user_wants(cli):
    sections = [section.splitlines() for section in cli("--help").out.split("\n\n")]
    listed = {
        title: [line.split()[0] for line in lines if line[2] != " "]
        for title, *lines in sections[-5:]
    }
    assert "review" in listed["Check a position:"]
    assert "sweep" in listed["Rerun the paper:"]
    modules = Path(run.__code__.co_filename).parent.glob("commands/*.py")
    commands = [
        name or path.stem
        for path in modules
        for name in re.findall(r"^def (?:(\w+)_)?command\(", path.read_text(), re.M)
    ]
    assert sorted(name for names in listed.values() for name in names) == sorted(commands)


def test_a_search_ends_as_soon_as_it_has_too_many_shapes_for_its_picture(cli, tmp_path):
    # The search to 20 mines would never end.
    result = cli("states", "--where", "corner", "--max-mines", 20, "--picture", tmp_path / "a.svg")
    assert result.status == 2 and "a picture holds 1 to 200 shapes" in result.err
