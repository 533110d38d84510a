"""Forge certificates at random. None whose claim is false may hold."""

import random
import re
from itertools import product

import dratify
import pytest

from ambiguity.checker.check import check_certificate
from ambiguity.checker.files import Fault
from ambiguity.checker.proofs import check_proof
from tests.checker.test_damage import edit, recount


@pytest.fixture(params=["as installed", "plain Python"])
def either_engine(request):
    engine = dratify.native_implementation()
    if request.param == "plain Python":
        dratify.register_native(None)
    yield
    dratify.register_native(engine)


def line_of(clause):
    return " ".join(map(str, [*clause, 0]))


def is_accepted(clauses, steps, tmp_path):
    (tmp_path / "proof").write_text("\n".join(steps))
    try:
        check_proof(clauses, tmp_path / "proof")
    except Fault:
        return False
    return True


def test_a_literal_whose_reason_was_deleted_is_not_contradicted(either_engine, tmp_path):
    assert not is_accepted([[1]], ["2 -1 0", "d 2 -1 0", "-2 0", "0"], tmp_path)


def test_no_proof_refutes_a_formula_that_has_a_model(either_engine, tmp_path):
    chance, accepted = random.Random(1), 0

    def clause(variables):
        size = chance.choice([1, 2, 2, 3])
        return [chance.choice([-1, 1]) * chance.randint(1, variables) for _ in range(size)]

    for _ in range(500):
        clauses = [clause(3) for _ in range(chance.randint(1, 6))]
        steps = []
        for _ in range(chance.randint(0, 2)):
            lemma = chance.choice([clause(4), *clauses])
            steps += [line_of(lemma), f"d {line_of(lemma)}", line_of([-lemma[0]])]
        if is_accepted(clauses, [*steps, "0"], tmp_path):
            accepted += 1
            for model in product([1, -1], [2, -2], [3, -3]):
                assert not all(set(model) & set(each) for each in clauses), (clauses, steps)
    assert accepted > 15


def drop_a_shape(folder, chance):
    """Make the claim false. Return the parts whose reasons rest on the shape."""
    note = folder / "README.md"
    shape = chance.choice(re.findall(r"^    .*\n", note.read_text(), re.MULTILINE))
    note.write_text(note.read_text().replace(shape, ""))
    recount(folder, -1)
    faults = check_certificate(folder).faults
    assert faults
    return [re.search(r"in (\S+)\.reasons", fault)[1] for fault in faults]


def write_formula(path, comments, clauses):
    path.write_text("\n".join([*comments, f"p cnf 9999 {len(clauses)}", *clauses]) + "\n")


def cover_up(folder, part, trick, chance):
    """Take away the reasons that now fail, and try to get the part accepted without them."""
    formula, reasons, proof = (folder / f"{part}.{end}" for end in ("cnf", "reasons", "drat"))
    lines = formula.read_text().splitlines()
    comments = [line for line in lines if line[0] == "c"]
    clauses = [line for line in lines if line[0] not in "cp"]
    kept = [r for r in reasons.read_text().splitlines() if not re.search('"shape"|"state"', r)]
    reasons.write_text("".join(f"{reason}\n" for reason in kept))
    match trick:
        case 0:
            write_formula(formula, ["c variable 1 something"], ["1 0"])
            proof.write_text("2 -1 0\nd 2 -1 0\n-2 0\n0\n")
        case 1:
            write_formula(formula, [], ["0"])
            edit(folder / "README.md", r"format [12]\)\s*(Kind.*)?", "format 1)\n")
        case 2:
            write_formula(formula, comments, clauses[: chance.randrange(len(clauses))])
        case 3:
            names = [f"c variable {n} something" for n in (1, 2)]
            write_formula(formula, [*names, "c variable 1 -something"], ["1 0", "-1 0", "2 0"])
        case 4:
            edit(folder / "README.md", f"^- {part}$", chance.choice(["", f" - {part}"]))
        case 5:
            other = chance.choice(sorted(set(folder.glob("*.cnf")) - {formula}))
            for path in (formula, reasons, proof):
                path.write_text(other.with_suffix(path.suffix).read_text())
        case 6:
            reasons.write_text(reasons.read_text() + '{"reason":"sum","clues":[]}\n')
            write_formula(formula, ["c variable 1 sum"], ["-1 0", "1 0"])


@pytest.mark.parametrize("name", ["corner 3", "corner states 3"])
@pytest.mark.parametrize("seed", range(14))
def test_a_missing_shape_cannot_be_covered_up(certificate, name, seed):
    folder, chance = certificate(name), random.Random(seed)
    for part in drop_a_shape(folder, chance):
        cover_up(folder, part, seed % 7, chance)
    assert check_certificate(folder).faults


@pytest.mark.parametrize("name", ["corner 3", "corner states 3"])
def test_every_word_of_the_readme_counts(certificate, name):
    folder, chance = certificate(name), random.Random(2)
    note = folder / "README.md"
    lines = note.read_text().splitlines()
    for at, line in enumerate(lines[1:], start=1):
        words = line.split(" ")
        words[chance.randrange(len(words))] += chance.choice("9F*?x")
        note.write_text("\n".join([*lines[:at], " ".join(words), *lines[at + 1 :]]))
        assert check_certificate(folder).faults, words


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("pattern of at most 3", "pattern of at most 9"),
        ("in the corner setting", "in the plane setting"),
        ("Kind: minimal patterns", "Kind: connected patterns"),
        ("^## How", "Claim: there is no ambiguous pattern.\n## How"),
        (r"\* hidden mine, \? hidden", "? hidden mine, * hidden"),
        (r"\Z", "\tcorner-1-0 F\n"),
        (r"\Z", "   corner-1-0 F\n"),
        (r"^the 5 shapes", "the 4 shapes"),
    ],
)
def test_a_claim_that_is_not_the_checked_one(certificate, old, new):
    folder = certificate("corner 3")
    edit(folder / "README.md", old, new)
    (fault,) = check_certificate(folder).faults
    assert "the claim is not about what is checked" in fault


@pytest.mark.parametrize("name", ["corner 3", "corner states 3"])
def test_a_certificate_saved_again_on_windows_holds(certificate, name):
    folder = certificate(name)
    note = folder / "README.md"
    note.write_text(note.read_text().replace("\n", " \n") + "\n\n")
    for path in folder.iterdir():
        path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert check_certificate(folder).faults == []
