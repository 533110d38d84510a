"""What a release's README and docs show stays. documented.json lists it, for commit 43506a3."""

import inspect
import json
import re
from pathlib import Path

import pytest

import ambiguity

DOCUMENTED = json.loads(Path(__file__).with_name("documented.json").read_text())


def members(value):
    """Return a function's parameters, or a class's fields and attributes."""
    if inspect.isclass(value):
        return {*dir(value), *(n for kind in value.__mro__ for n in inspect.get_annotations(kind))}
    return set(inspect.signature(value).parameters)


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_the_library_keeps_its_names():
    for name, documented in DOCUMENTED["names"].items():
        assert set(documented.split()) <= members(getattr(ambiguity, name)), name


def test_the_commands_keep_their_options(cli):
    for command, documented in DOCUMENTED["flags"].items():
        offered = re.findall(r"--[-\w]+", cli(command, "--help").out.partition("Options:")[2])
        assert set(documented.split()) <= set(offered), command


@pytest.mark.parametrize(("line", "documented"), DOCUMENTED["keys"].items(), ids=DOCUMENTED["keys"])
def test_the_answers_keep_their_keys(cli, line, documented):
    assert set(documented.split()) <= keys_in(cli(*line.split(), "--json").json)
