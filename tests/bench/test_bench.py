import hashlib
import json
import sys

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

ONE_SMALL = ("--family", "circuit-2", "--count", 1)


def script(folder, name, code, placeholder):
    (path := folder / f"{name}.py").write_text(code)
    return f"{name}={sys.executable} {path} {placeholder}"


def outcomes(result):
    return {run["solver"]: (run["status"], run["agrees"]) for run in result.json["runs"]}


def test_bench_caps_and_cross_checks_other_programs(cli, tmp_path):
    programs = {
        "liar": """print('{"verdict": "solved", "safe": [], "certain_mines": []}')""",
        "unsure": """print('{"verdict": "unknown", "safe": [], "certain_mines": []}')""",
        "greedy": "import time; taken = b'x' * (700 << 20); time.sleep(60)",
        "mute": "pass",
    }
    commands = ["--command", f"own={sys.executable} -m ambiguity check --json {{file}}"]
    for name, code in programs.items():
        commands += ["--command", script(tmp_path, name, code, "{file}")]
    outputs = ["--csv", tmp_path / "runs.csv", "--plot", tmp_path / "cactus.png", "--json"]
    caps = ["--timeout", 30, "--max-memory", 600]
    result = cli("bench", "--family", "expert", "--count", 1, *caps, *commands, *outputs)
    assert result.status == 1
    assert outcomes(result) == {
        "auto": ("ok", True),
        "own": ("ok", True),
        "liar": ("ok", False),
        "unsure": ("timeout", None),
        "greedy": ("memory", None),
        "mute": ("error", None),
    }
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == 7
    assert (tmp_path / "cactus.png").read_bytes().startswith(b"\x89PNG")

    auto, own, *others = result.json["summary"]
    assert (auto["solved"], auto["par2"]) == (1, result.json["runs"][0]["cpu_seconds"])
    assert own["solved"] == 1
    assert {(row["solved"], row["par2"]) for row in others} == {(0, 60)}
    setup = result.json["setup"]
    assert (setup["seed"], setup["timeout"], setup["max_memory_mb"]) == (0, 30, 600)
    assert setup["versions"]["python-sat"] and setup["machine"]["processor"]
    assert setup["commands"]["own"][-1] == "{file}"


@pytest.mark.parametrize("question", ["consistent", "safe"])
def test_both_engines_answer_a_smaller_question(cli, question):
    chosen = ("--engine", "auto,sat", "--question", question, "--timeout", 30)
    result = cli("bench", *ONE_SMALL, *chosen, "--json")
    assert outcomes(result) == {"auto": ("ok", True), "sat/minicard/native": ("ok", True)}


def test_odds_are_compared_with_a_commands(cli, tmp_path):
    even = """print('{"probabilities": [[0.5, null, 0.5, null, 0.5, 0.25, 0.25]]}')"""
    commands = ["--command", f"own={sys.executable} -m ambiguity odds --json {{file}}"]
    commands += ["--command", script(tmp_path, "even", even, "{file}")]
    asked = ("-", "--total", 2, "--question", "odds", "--timeout", 30)
    result = cli("bench", *asked, *commands, "--json", stdin="H1H1HHH")
    assert outcomes(result) == {"auto": ("ok", True), "own": ("ok", True), "even": ("ok", False)}


def test_an_engine_that_runs_out_of_time_is_stopped(cli):
    asked = ("--family", "dominoes-41", "--count", 1, "--engine", "sat", "--timeout", 0.2)
    lines = [line.split() for line in cli("bench", *asked).out.splitlines()]
    assert lines[1][2:] == ["1", "0", "unfinished", "unfinished", "1", "0", "0"]
    assert ["sat/minicard/native", "0", "of", "1", "0.4"] in lines


def test_the_peers_enter_by_default_when_they_are_installed(cli):
    pytest.importorskip("exact")
    pytest.importorskip("ortools")
    found = outcomes(cli("bench", *ONE_SMALL, "--timeout", 30, "--json"))
    assert {"auto", "highs", "exact", "cp-sat"} < found.keys()
    assert set(found.values()) == {("ok", True)}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--question", "why"], "one of consistent, safe, cells, odds"),
        (["--question", "odds", "--engine", "sat"], "no odds"),
        (["--sat", "mine=sh {file}"], "NAME='program {cnf}'"),
        (["--sat", "mine=no-such-solver {cnf}"], "not found"),
        (["--sat", "auto=sh {cnf}"], "name of its own"),
        (["--opb", "mine=sh {cnf}"], "NAME='program {opb}'"),
        (["--backbone", "mine=sh {cnf} {proof}"], "only a SAT solver"),
        (["--family", "parity-9..5"], "holds no size"),
        (["--family", "tight-5..9:0"], "step"),
        (["--suite", "easy"], "one of hard"),
        (["--suite", "hard", "--seed", 0], "is fixed"),
        (["--timeout", 0], "above 0"),
    ],
)
def test_bad_options_are_explained(cli, arguments, complaint):
    result = cli("bench", *arguments)
    assert result.status == 2 and complaint in result.err


def test_writing_refuses_files_that_only_a_run_could_fill(cli, tmp_path):
    result = cli("bench", "--write", tmp_path / "family", "--csv", tmp_path / "runs.csv")
    assert result.status == 2 and "runs no solver" in result.err


def test_bench_writes_a_family_with_its_answers(cli, tmp_path):
    families = "circuit-2,scatter-8,dominoes-5"
    assert cli("bench", "--family", families, "--count", 1, "--write", tmp_path).status == 0
    paths = list(tmp_path.glob("*.mine"))
    assert len(paths) == len(list(tmp_path.glob("*.cnf"))) == 3
    for path in paths:
        expected = json.loads(path.with_suffix(".json").read_text())
        answer = cli("check", path, "--engine", "sat", "--json").json
        assert (answer["verdict"], answer["safe"]) == (expected["verdict"], expected["safe"])


def test_what_cannot_be_written_in_time_or_space_is_marked_or_left_out(cli, tmp_path):
    asked = ("--family", "scatter-200", "--count", 1, "--timeout", 1e-9)
    result = cli("bench", *asked, "--write", tmp_path, "--json")
    assert result.status == 0 and "marked unknown" in result.err and "no DIMACS" in result.err
    state, _opb, answer, _description, _manifest = result.json["files"]
    assert state.endswith(".mine")
    expected = json.loads((tmp_path / answer).read_text())
    assert (expected["verdict"], expected["safe"], expected["certain_mines"]) == ("unknown", [], [])


def manifest(folder):
    return [json.loads(line) for line in (folder / "manifest.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("question", ["consistent", "safe"])
def test_the_manifest_says_what_each_formula_is(cli, tmp_path, question):
    asked = ("--family", "parity-5..7,dominoes-5,scatter-3-shown0", "--count", 1, "--seed", 3)
    asked += ("--question", question, "--encoding", "direct,totalizer", "--timeout", 60)
    assert cli("bench", *asked, "--write", tmp_path).status == 0
    answers = {}
    for entry in manifest(tmp_path):
        data = (tmp_path / entry["file"]).read_bytes()
        assert (entry["bytes"], entry["sha256"]) == (len(data), hashlib.sha256(data).hexdigest())
        assert entry["seed"] == 3 and (tmp_path / f"{entry['parameters']['kind']}.md").exists()
        if entry["kind"] == "dimacs":
            assert f"{entry['encoding']} encoding" in data.decode()
            with Solver(bootstrap_with=CNF(from_string=data.decode())) as solver:
                assert entry["expected"] == ("SATISFIABLE" if solver.solve() else "UNSATISFIABLE")
            answers[entry["family"], entry["encoding"]] = entry["expected"]
    assert len(answers) == 8 and len(list(tmp_path.glob("*.opb"))) == 4
    assert answers["scatter-3-shown0", "direct"] == "SATISFIABLE"
    assert (answers["parity-7", "direct"] == "UNSATISFIABLE") == (question == "safe")


def test_the_odds_are_written_as_a_counting_problem(cli, tmp_path):
    asked = ("-", "--total", 1, "--question", "odds", "--timeout", 60, "--write", tmp_path)
    _, formula, _, answer, _ = cli("bench", *asked, "--json", stdin="H1H").json["files"]
    assert (tmp_path / formula).read_text().startswith("c t mc")
    assert json.loads((tmp_path / answer).read_text())["chances"] == [0.5, 0.5]


def test_written_instances_are_distinct_and_a_folder_can_be_added_to(cli, tmp_path):
    result = cli("bench", "--family", "dominoes-7", "--count", 40, "--write", tmp_path)
    assert "only 2 distinct" in result.err
    assert cli("bench", *ONE_SMALL, "--write", tmp_path).status == 0
    hashes = [entry["sha256"] for entry in manifest(tmp_path) if entry["kind"] == "dimacs"]
    assert len(hashes) == len(set(hashes)) == 3


@pytest.mark.parametrize("text", ["my notes", "[1]", '{"file": "x"}'])
def test_a_manifest_of_another_kind_is_left_alone(cli, tmp_path, text):
    (tmp_path / "manifest.jsonl").write_text(text)
    result = cli("bench", *ONE_SMALL, "--write", tmp_path)
    assert result.status == 2 and "line 1" in result.err
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_that_an_editor_saved_is_added_to(cli, tmp_path, encoding):
    cli("bench", "--family", "dominoes-5", "--count", 1, "--write", tmp_path)
    before, path = manifest(tmp_path), tmp_path / "manifest.jsonl"
    path.write_bytes(path.read_text().replace("\n", "\r\n\r\n").encode(encoding))
    assert cli("bench", *ONE_SMALL, "--write", tmp_path).status == 0
    assert manifest(tmp_path)[: len(before)] == before


def test_a_lone_answer_is_checked_by_a_certificate(cli):
    # PySAT would give the second opinion, but it does not finish on a tight total.
    (run,) = cli(
        "bench",
        "--family",
        "tight-21-spare3",
        "--count",
        1,
        "--engine",
        "auto",
        "--timeout",
        1,
        "--json",
    ).json["runs"]
    assert run["agrees"] is True
