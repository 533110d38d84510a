import pytest

from ambiguity import search_patterns
from ambiguity.census import verification
from ambiguity.census.exhaustive import exhaustive_pass

P1 = {(0, 0), (0, 3), (3, 0), (3, 3), (1, 1), (2, 2)}
P2 = {(0, 0), (0, 3), (3, 0), (3, 3), (1, 2), (2, 1)}


def test_both_methods_find_the_two_patterns_of_the_paper():
    result = verification.verify()
    assert result.holds and [shape.mines for shape in result.found] == [P1, P2]
    assert result.solving_mines == [(1, 2), (2, 1)]


def test_verify_fails_if_a_method_misses_a_pattern(monkeypatch, cli):
    missing = exhaustive_pass(6, 6)._replace(ambiguous=[tuple(sorted(P1))])
    monkeypatch.setattr(verification, "exhaustive_pass", lambda *_: missing)
    result = cli("verify")
    assert result.status == 1 and "DISAGREE" in result.out and "FAILED" in result.out


def test_its_certificate_is_one_box(cli, tmp_path):
    assert cli("verify", "--box", 7, "--certificate", tmp_path).status == 0
    assert [path.name for path in tmp_path.glob("*.cnf")] == ["plane-6-box-7.cnf"]
    answer = cli("verify", "--check", tmp_path, "--json").json
    assert answer["holds"] and (answer["counts"][-1]["shapes"], answer["shapes"]) == (1, 1)


@pytest.mark.parametrize(
    "command", [["verify"], ["patterns", "--max-mines", 3], ["states", "--max-mines", 3]]
)
@pytest.mark.parametrize(
    "name", ["README.md", "plane-6-box-6.cnf", "plane-3-width-3.drat", "a.txt"]
)
def test_a_folder_with_other_files_gets_no_certificate(cli, tmp_path, command, name):
    (tmp_path / name).write_text("# Mine\n")
    result = cli(*command, "--certificate", tmp_path)
    assert result.status == 2 and name in result.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "# Mine\n"}


def test_a_certificate_is_not_written_through_a_link(cli, tmp_path):
    folder, own = tmp_path / "proof", tmp_path / "own.txt"
    list(search_patterns(3, certificate=folder))
    own.write_text("mine")
    (folder / "plane-3-width-3.drat").unlink()
    (folder / "plane-3-width-3.reasons").unlink()
    (folder / "plane-3-width-3.reasons").symlink_to(own)
    assert cli("patterns", "--max-mines", 3, "--certificate", folder).status == 2
    assert own.read_text() == "mine"


def test_a_folder_may_hold_a_certificate_its_drafts_and_its_resume_file(cli, tmp_path):
    (tmp_path / ".README.md.123.part").write_text("# Cert")
    for mines in (3, 4):
        list(search_patterns(mines, certificate=tmp_path, resume=tmp_path / "resume"))
    assert cli("verify", "--check", tmp_path, "--json").json["max_mines"] == 4
