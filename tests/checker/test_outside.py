"""`verify --check --checker`, with scripts that behave as published checkers do."""

import shlex
import sys

import pytest


@pytest.fixture
def checked_by(cli, tmp_path):
    def run(folder, script, *more):
        (tmp_path / "my checker.py").write_text(f"import os, sys\n{script}\n")
        program = shlex.join([sys.executable, "-IS", str(tmp_path / "my checker.py")])
        return cli(
            "verify", "--check", folder, "--checker", f"{program} {{formula}} {{proof}}", *more
        )

    return run


@pytest.mark.parametrize(
    ("output", "status", "holds"),
    [
        ("c parsing\n\rs VERIFIED\nc time", 0, True),
        ("c trivial UNSAT\ns VERIFIED", 1, True),
        ("s VERIFIED UNSAT", 0, True),
        ("", 0, True),
        ("", 1, False),
        ("s NOT VERIFIED", 0, False),
        ("s TIMEOUT", 0, False),
        ("c MEMOUT: reallocation failed", 0, False),
        ("c VERIFIED derivation\ns DERIVATION", 0, False),
        ("s VERIFIED SAT", 0, False),
        ("s VERIFIED\ns NOT VERIFIED", 0, False),
    ],
)
def test_what_counts_as_acceptance(checked_by, certificate, output, status, holds):
    result = checked_by(
        certificate("no shapes"), f"print({output!r}); sys.exit({status})", "--json"
    )
    assert (result.status, result.json["holds"]) == (0 if holds else 1, holds)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_checker_that_is_killed_has_not_accepted(checked_by, certificate):
    script = "print('s VERIFIED', flush=True); os.kill(os.getpid(), 9)"
    assert checked_by(certificate("no shapes"), script).status == 1


def test_it_gets_each_proof_and_just_the_checked_clauses(checked_by, certificate, tmp_path):
    folder = certificate("corner 3").rename(tmp_path / "a b; echo $(x) {formula}")
    script = """
formula, proof = sys.argv[1:]
lines = [line for line in open(proof.removesuffix("drat") + "cnf") if line[0] not in "cp"]
assert list(open(formula))[1:] == lines
open(proof + ".seen", "x")
"""
    assert checked_by(folder, script).status == 0
    assert len(list(folder.glob("*.seen"))) == len(list(folder.glob("*.drat"))) > 1


def test_it_cannot_make_a_false_proof_pass(checked_by, certificate):
    folder = certificate("corner")
    (folder / "corner-4-width-4.drat").write_text("0\n")
    assert "is refused" in checked_by(folder, "print('s VERIFIED')").out


def test_its_words_cannot_act_on_the_terminal(checked_by, certificate):
    result = checked_by(certificate("no shapes"), r"print('\x1b[2Jbroken')")
    assert "broken" in result.out and "\x1b" not in result.out


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("", "is written"),
        ("drat-trim {formula}", "is written"),
        ("'drat-trim {formula} {proof}", "cannot split"),
        ("./no-such-program {formula} {proof}", "not found"),
    ],
)
def test_a_command_at_fault(cli, tmp_path, command, complaint):
    result = cli("verify", "--check", tmp_path, "--checker", command)
    assert result.status == 2 and complaint in result.err


def test_a_checker_needs_a_certificate(cli):
    assert "--check DIR" in cli("verify", "--checker", "x {formula} {proof}").err
