import shutil
from functools import cache

import pytest

from ambiguity import search_patterns, search_states
from ambiguity.checker import check
from ambiguity.checker.conditions import PartBox, base_clauses

_SEARCHES = {
    "plane": lambda folder: search_patterns(8, certificate=folder),
    "edge": lambda folder: search_patterns(6, where="edge", certificate=folder),
    "corner": lambda folder: search_patterns(4, where="corner", certificate=folder),
    "corner 3": lambda folder: search_patterns(3, where="corner", certificate=folder),
    "corner states 3": lambda folder: search_states(3, where="corner", certificate=folder),
    "no shapes": lambda folder: search_patterns(3, certificate=folder),
    "corner 5": lambda folder: search_patterns(5, where="corner", certificate=folder),
    "plane states": lambda folder: search_states(8, certificate=folder),
    "edge states": lambda folder: search_states(5, where="edge", certificate=folder),
    "corner states": lambda folder: search_states(4, where="corner", certificate=folder),
}


@cache
def _base_clauses_of(part):
    return list(base_clauses(PartBox(part)))


@pytest.fixture(autouse=True)
def base_clauses_built_once(monkeypatch):
    """They depend on no file, and take most of the time."""
    monkeypatch.setattr(check, "base_clauses", lambda box: _base_clauses_of(box.part))


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    return tmp_path_factory.mktemp("certificates")


@pytest.fixture
def certificate(originals, tmp_path):
    """Return a function that gives a copy of a certificate, which the test may damage."""

    def copy(name):
        if not (originals / name / "README.md").exists():
            list(_SEARCHES[name](originals / name))
        return shutil.copytree(originals / name, tmp_path / name)

    return copy
