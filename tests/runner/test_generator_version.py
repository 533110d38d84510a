import hashlib
import json

import pytest

import ambiguity
from ambiguity.experiments import trials

CALLS = {
    "sweep": {"sizes": [(12, 9)], "densities": [0.15], "trials": 5},
    "process": {"sizes": [(12, 9)], "trials": 2},
}


def as_version_1(path):
    first, *rows = path.read_text().splitlines(keepends=True)
    header = json.loads(first) | {"version": 1}
    del header["settings"]["dealing"]
    path.write_text("".join([json.dumps(header) + "\n", *rows]))


@pytest.mark.parametrize("work", CALLS)
@pytest.mark.parametrize("old_format", [False, True])
def test_rows_of_another_generator_are_never_mixed_in(work, old_format, tmp_path, monkeypatch):
    run, path = getattr(ambiguity, work), tmp_path / "f"
    first = run(**CALLS[work], out=path)
    if old_format:
        as_version_1(path)
    before = path.read_bytes()
    assert run(**CALLS[work], out=path) == first
    monkeypatch.setattr(trials, "GENERATOR_VERSION", 2)
    with pytest.raises(ambiguity.InputError, match="version 1 of the board generator, and this"):
        run(**CALLS[work], out=path)
    assert path.read_bytes() == before


def test_an_unfinished_file_of_version_1_is_carried_on(tmp_path):
    path, more = tmp_path / "f", CALLS["sweep"] | {"densities": [0.15, 0.2]}
    ambiguity.sweep(**CALLS["sweep"], out=path)
    as_version_1(path)
    before = path.read_text()
    assert ambiguity.sweep(**more, out=path) == ambiguity.sweep(**more)
    assert path.read_text().startswith(before) and path.read_text().count("\n") == 3


def test_the_board_generator_changes_only_with_its_version():
    chance = trials.Setup(12, 9, 0.15, 7, "opening", False).chance(3)
    made = chance.mask((9, 12), 0.15).tolist(), chance.order(108).tolist()
    digest = hashlib.sha256(repr(made).encode()).hexdigest()[:12]
    assert (trials.GENERATOR_VERSION, digest) == (1, "d4b69889a758")
