"""Whatever is done to the certificate of a verdict, a false claim must not hold."""

import itertools
import json
import os
import random
import re

import pytest

import ambiguity
from ambiguity import certify, check_certificate
from ambiguity.bench.families import instance
from ambiguity.checker import files
from ambiguity.checker.cutting_planes import Inequality, check_refutation
from ambiguity.checker.files import Fault
from ambiguity.checker.verdict_wording import readme
from ambiguity.sums.system import sums_of
from tests import oracles
from tests.proofs.helpers import needs_veripb, tiny_state, veripb_accepts

START = "pseudo-Boolean proof version 3.0\nf {};\n"
END = "output NONE;\nconclusion UNSAT;\nend pseudo-Boolean proof;\n"


def truth(state):
    """Return the safe cells and the certain mines by brute force, or None if nothing fits."""
    given = state.without_marks()
    every = oracles.layouts(given)
    return oracles.split(oracles.as_dict(given.cells), every)[:2] if every else None


def claimed(claim):
    mines = claim["certain_mines"] + claim.get("proved_marks", [])
    cells = set(map(tuple, claim["safe"])), set(map(tuple, mines))
    return None if claim["verdict"] == "inconsistent" else cells


def forge(folder, state, claim):
    """Make every file agree with a state and a claim, so that only the evidence can be at fault."""
    ambiguity.save_board(state, folder / "state.txt")
    (folder / "claim.json").write_text(json.dumps(claim))
    (folder / "README.md").write_text(readme(claim, str(state), state.total))
    sums, (safe, mines) = sums_of(state), claimed(claim) or ((), ())
    old = (folder / "proof.pbp").read_text() if (folder / "proof.pbp").exists() else None
    for name in ("formula.opb", "proof.pbp") + ("layouts.json",) * (claimed(claim) is None):
        (folder / name).unlink(missing_ok=True)
    if claimed(claim) == (set(), set()):
        return
    rows = ["".join(f"+1 x{x} " for x in r.variables) + f"= {r.least} ;" for r in sums.rows()]
    cells = [(x, cell) for x, cell in enumerate(sums.cells_of(), 1) if cell in {*safe, *mines}]
    count = 2 * len(rows) + bool(cells)
    if cells:
        rows.append("".join(f"+1 {'~' * (c in mines)}x{x} " for x, c in cells) + ">= 1 ;")
    comments = [line for line in ambiguity.export(state, "opb").splitlines() if line[0] == "*"]
    comments[0] = f"* #variable= {sums.variables} #constraint= {len(rows)}"
    (folder / "formula.opb").write_text("\n".join([*comments, *rows, ""]))
    steps = "rup >= 1;\n" + END if old is None else old.split("\n", 2)[2]
    (folder / "proof.pbp").write_text(START.format(count) + re.sub("del id.*\n", "", steps))


def forgeries(folder, count):
    """Yield a state and a claim, one of which was changed after the certificate was written."""
    for seed in range(count):
        state, chance = tiny_state(seed).without_flags(), random.Random(seed)
        if (state.cells == ambiguity.HIDDEN).sum() > 10:
            continue
        certify(state, folder)
        claim = json.loads((folder / "claim.json").read_text())
        hidden, cells = sums_of(state).cells_of(), state.cells.copy()
        if seed % 4 == 0 and (clues := [*zip(*(cells < 9).nonzero(), strict=True)]):
            clue = chance.choice(clues)
            cells[clue] = abs(int(cells[clue]) - 1)
            state = ambiguity.State(cells, state.total)
        elif seed % 4 == 1:
            state = state.with_total(chance.choice([None, chance.randrange(6)]))
        elif seed % 8 == 2 or not hidden:
            claim |= {"verdict": "inconsistent", "safe": [], "certain_mines": []}
        else:
            cell, new_key = [*chance.choice(hidden)], chance.choice(["safe", "certain_mines", ""])
            for key in ("safe", "certain_mines"):
                claim[key] = [c for c in claim[key] if c != cell] + [cell] * (key == new_key)
            unsettled = "solved" if len(claim["certain_mines"]) == len(hidden) else "must-guess"
            verdict = "safe-move" if claim["safe"] else unsettled
            claim["verdict"] = "lost" if "X" in str(state) else verdict
        forge(folder, state, claim)
        yield state, claim


def test_a_forged_certificate_holds_only_if_its_claim_is_true(tmp_path):
    outcomes = []
    for state, claim in forgeries(tmp_path, 400):
        faults = check_certificate(tmp_path).faults
        assert faults or claimed(claim) == truth(state), (str(state), claim)
        outcomes.append(faults[0] if faults else "holds")
    for reason in ("holds", "does not confirm", "leaves out", "layouts differ", "does not fit"):
        assert sum(reason in outcome for outcome in outcomes) > 3, reason


@needs_veripb
def test_veripb_refuses_the_proof_of_a_false_claim(tmp_path):
    refused = 0
    for state, claim in forgeries(tmp_path, 200):
        true, said = truth(state), claimed(claim)
        if true and not (said and said[0] <= true[0] and said[1] <= true[1]):
            assert not veripb_accepts(tmp_path)
            refused += 1
    assert refused > 20


def random_derivation(seed):
    """Return constraints on four variables, as terms and a bound, and steps to refute them."""
    chance = random.Random(seed)

    def constraint():
        variables = chance.sample(range(1, 5), chance.randint(1, 4))
        terms = [(chance.choice([x, -x]), chance.choice([1, 1, 2, 3])) for x in variables]
        return terms, chance.randint(1, max(sum(weight for _, weight in terms) // 2 + 1, 1))

    formula, steps = [constraint() for _ in range(chance.randint(2, 7))], []
    for count in range(len(formula), len(formula) + chance.randint(0, 3)):
        one, other, x = chance.randint(1, count), chance.randint(1, count), chance.randint(1, 4)
        ending = chance.choice(["2 d", "3 d", "s", f"x{x} w", f"~x{x} + 2 d", f"x{x} + s"])
        sum_step = f"pol {one} {chance.randint(1, 3)} * {other} + {ending};"
        steps.append(chance.choice([sum_step, sum_step, f"rup {as_text(*constraint())}"]))
    return formula, [*steps, "rup >= 1;"]


def as_text(terms, bound):
    return "".join(f"{w} {'~' * (x < 0)}x{abs(x)} " for x, w in terms) + f">= {bound};"


def we_accept(formula, steps):
    proof = START.format(len(formula)) + "\n".join([*steps, END])
    try:
        check_refutation([Inequality(*constraint) for constraint in formula], proof.split("\n"))
    except Fault:
        return False
    return True


def test_no_derivation_refutes_a_formula_that_has_a_solution():
    accepted = 0
    for formula, steps in map(random_derivation, range(4000)):
        if we_accept(formula, steps):
            accepted += 1
            for true in itertools.product(*((x, -x) for x in range(1, 5))):
                assert any(sum(w for x, w in terms if x in true) < b for terms, b in formula)
    assert 500 < accepted < 3500


@needs_veripb
def test_veripb_judges_derivations_as_we_do(tmp_path):
    for formula, steps in map(random_derivation, range(200)):
        (tmp_path / "formula.opb").write_text("".join(as_text(*c) + "\n" for c in formula))
        (tmp_path / "proof.pbp").write_text(START.format(len(formula)) + "\n".join([*steps, END]))
        assert veripb_accepts(tmp_path) == we_accept(formula, steps), (formula, steps)


def test_lemmas_propagate_until_they_are_deleted():
    every = itertools.product((1, -1), (2, -2), (3, -3))
    formula = [([(literal, 1) for literal in clause], 1) for clause in every]
    steps = ["rup 1 x1 1 x2 >= 1;", "rup 1 x1 >= 1;", "rup 1 x2 >= 1;", "rup >= 1;"]
    assert we_accept(formula, steps)
    assert not we_accept(formula, steps[1:])
    assert not we_accept(formula, steps[:-1])
    for deletion in ("del id 9;", "del id 3;"):
        assert not we_accept(formula, [steps[0], deletion, *steps[1:]])


@pytest.fixture
def folder(tmp_path):
    certify(
        ambiguity.parse_state("# ambiguity-state 1 total=4\nHHH#H1H#HH\n121#######\n"), tmp_path
    )
    assert check_certificate(tmp_path).holds
    return tmp_path


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("proof.pbp", "rup >= 1;", "a >= 1;", "only the rules"),
        ("proof.pbp", "rup >= 1;", "red >= 1 : ;", "only the rules"),
        ("proof.pbp", "rup >= 1;", "del range 1 2;", "only the rules"),
        ("proof.pbp", "rup >= 1;", "@last rup >= 1;", "only the rules"),
        ("proof.pbp", "rup >= 1;", "", "no contradiction"),
        ("proof.pbp", "rup >= 1;", "pol 1 -1 *;", "must be positive"),
        ("proof.pbp", "rup >= 1;", "pol 1 0 d;", "must be positive"),
        ("proof.pbp", "rup >= 1;", "pol 999;", "no constraint 999"),
        ("proof.pbp", "rup >= 1;", "pol 1" + " 99999 *" * 99 + ";", "60 digits"),
        ("proof.pbp", "UNSAT", "NONE", "does not end"),
        ("formula.opb", ">= 1 ;", ">= 1 ;\n+1 x1 >= 2 ;", "where it must end"),
        ("formula.opb", "= 2 ;", "= 3 ;", "where it must say"),
        ("formula.opb", "cell 0 0 1", "cell 0 1 1", "where it must say"),
        ("claim.json", "safe-move", "must-guess", "must be safe-move"),
        ("claim.json", '"safe":', '"safe": [], "safe":', "each once"),
        ("claim.json", "[[0, 1]]", "[[0, true]]", "hidden cells"),
        ("claim.json", "[[0, 1]]", "[[0, 1], [0, 0]]", "twice"),
        ("claim.json", '"version": 1', '"version": 2', "the version 1"),
        ("claim.json", "[[0, 1]]", "[" * 100_000, "not JSON"),
        ("layouts.json", '"flips": [', '"flips": [[[0,8]],', "does not fit the total"),
        ("layouts.json", '"flips": [', '"flips": [[[0,0],[0,1]],', "does not fit the clues"),
        ("layouts.json", '"flips": [', '"flips": [[[0,4],[0,4]],', "each once"),
        ("state.txt", "121", "1?1", "only 0 to 8"),
        ("state.txt", "121#", "121", "one length"),
        ("README.md", "1 safe cell", "2 safe cell", "README.md says"),
    ],
    ids=lambda text: text[:24],
)
def test_damage_is_named(folder, name, old, new, fault):
    text = (folder / name).read_text()
    assert old in text
    (folder / name).write_text(text.replace(old, new))
    assert fault in check_certificate(folder).faults[0]


def test_other_line_ends_and_comments_in_the_proof_do_no_harm(folder):
    (folder / "proof.pbp").write_text((folder / "proof.pbp").read_text() + "% a comment\n")
    for path in folder.iterdir():
        path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert check_certificate(folder).holds


def test_a_missing_oversized_or_special_file_is_refused_unread(folder):
    proof = folder / "proof.pbp"
    os.truncate(proof, files.MAX_BYTES + 1)
    assert "beyond the limit" in check_certificate(folder).faults[0]
    proof.unlink()
    assert "cannot read proof.pbp" in check_certificate(folder).faults[0]
    proof.mkdir()
    assert "not a plain file" in check_certificate(folder).faults[0]


def test_a_later_version_asks_for_an_upgrade(folder):
    note = folder / "README.md"
    note.write_text(note.read_text().replace("(format 1)", "(format 2)"))
    with pytest.raises(ambiguity.InputError, match="upgrade"):
        check_certificate(folder)


@pytest.mark.parametrize("family", ["parity-9", "tight-9", "dominoes-9"])
def test_random_damage_gives_a_fault_or_changes_nothing_that_is_claimed(tmp_path, family):
    certify(instance(family, 1, 0).state, tmp_path)
    right, chance = check_certificate(tmp_path), random.Random(family)
    pieces = [b"", b"\xff", b"\n", *b"0 1 -1 ~ x9 + * d s w ; [ ] {} , null 1e9 H F".split()]
    for _ in range(300):
        path = chance.choice(sorted(tmp_path.iterdir()))
        data = path.read_bytes()
        at = chance.randrange(60 * (path.name == "README.md"), len(data))
        path.write_bytes(data[:at] + chance.choice(pieces) + data[at + chance.randrange(3) :])
        audit = check_certificate(tmp_path)
        assert audit.faults or audit._replace(layouts=0) == right._replace(layouts=0)
        path.write_bytes(data)


@needs_veripb
@pytest.mark.parametrize("grid", ["F22F\n2HH2\n2HH2\nF22F", "HH", "2x2x1\nHH\n11", "3x1x1\nHHH"])
def test_veripb_confirms_the_layouts_of_an_ambiguous_state(cli, tmp_path, grid):
    assert cli("check", "-", "--certificate", tmp_path, "--json", stdin=grid).json["ambiguous"]
    result = cli("verify", "--check", tmp_path, "--checker", "veripb {formula} {proof}")
    assert result.status == 0 and "layouts, which 'veripb' accepts too" in result.out
    assert cli("verify", "--check", tmp_path, "--checker", "false {formula} {proof}").status == 1
