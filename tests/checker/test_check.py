import ast
import shutil
import sys
from pathlib import Path

import dratify
import pytest

import ambiguity.checker
from ambiguity.checker.check import check_certificate
from patterns import certify

VERSION_1 = Path(__file__).parents[1] / "promises" / "stored" / "c211abc" / "certificate"


@pytest.mark.parametrize(
    ("name", "last_counts"),
    [
        ("plane", {"minimal patterns": (3, 9)}),
        ("edge", {"minimal patterns": (29, 45)}),
        ("corner 5", {"minimal patterns": (115, 219)}),
        ("plane states", {"connected states": (10, 41), "connected patterns": (15, 81)}),
        ("edge states", {"connected states": (10, 16), "connected patterns": (16, 28)}),
        ("corner states", {"connected states": (37, 69), "connected patterns": (40, 75)}),
    ],
)
def test_a_certificate_holds_and_the_checker_counts_for_itself(cli, certificate, name, last_counts):
    result = cli("verify", "--check", certificate(name), "--json")
    answer = result.json
    assert (result.status, answer["holds"], answer["faults"]) == (0, True, [])
    assert {c["what"]: (c["shapes"], c["oriented"]) for c in answer["counts"]} == last_counts
    assert (answer["version"], answer["unchecked"]) == (2, [])


def test_the_proof_checker_works_without_its_compiled_engine(certificate):
    engine = dratify.native_implementation()
    dratify.register_native(None)
    try:
        assert check_certificate(certificate("corner")).faults == []
    finally:
        dratify.register_native(engine)


def test_the_checker_imports_nothing_else_from_the_package():
    imported = set()
    for path in Path(ambiguity.checker.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add("." * node.level + (node.module or ""))
    outside = {name.partition(".")[0] for name in imported} - sys.stdlib_module_names
    assert outside == {"dratify", "cdclkit_native"}


def test_version_1_is_checked_as_far_as_it_can_be_but_never_holds(cli, tmp_path):
    folder = shutil.copytree(VERSION_1, tmp_path / "copy")
    result = cli("verify", "--check", folder)
    assert result.status == 1 and "Checked 2 parts" in result.out
    assert result.out.count("Not checked") == 2 and "every clause" not in result.out
    answer = cli("verify", "--check", folder, "--json").json
    assert (answer["holds"], answer["counts"]) == (False, [])
    (fault,) = answer["faults"]
    _, *anew = fault.split("`")[1].removesuffix(" DIR").split()
    assert cli(*anew, folder).status == 0 and cli("verify", "--check", folder).status == 0


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("README.md", "- corner-2-width-3\n", "", "needs the part"),
        ("README.md", "??./?*./..F", "?../?*./..F", "not ambiguous"),
        ("README.md", "pattern of at most 2", "pattern of at most 9", "the claim is not"),
        ("corner-2-width-3.drat", None, "0\n", "refused"),
    ],
)
def test_version_1_can_fail(cli, tmp_path, file, old, new, complaint):
    path = shutil.copytree(VERSION_1, tmp_path / "copy") / file
    path.write_text(path.read_text().replace(old, new) if old else new)
    result = cli("verify", "--check", path.parent)
    assert result.status == 1 and complaint in result.out and "REFUSED" in result.out


@pytest.mark.parametrize(
    ("note", "complaint"),
    [
        (None, "no finished certificate"),
        (b"# My notes\n\xff", "title"),
        (b"# Certificate: plane, at most 6 mines (certificate format 3)\n", "upgrade"),
    ],
)
def test_a_folder_that_is_no_certificate_is_bad_input(cli, tmp_path, note, complaint):
    if note is not None:
        (tmp_path / "README.md").write_bytes(note)
    result = cli("verify", "--check", tmp_path)
    assert result.status == 2 and complaint in result.err


def test_checking_excludes_writing(cli, tmp_path):
    assert cli("verify", "--check", VERSION_1, "--certificate", tmp_path).status == 2


def test_the_script_that_certifies_the_catalogue(tmp_path, capsys):
    assert certify.holds("corner", 4, tmp_path, jobs=1)
    (tmp_path / "corner-4-width-4.drat").write_text("0\n")
    assert not certify.holds("corner", 4, tmp_path, jobs=1)
    assert "REFUSED" in capsys.readouterr().out
