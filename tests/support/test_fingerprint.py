import subprocess
import sys
from functools import cache, partial

import pytest

from ambiguity.support.fingerprint import fingerprint
from tests.guessing import bots

NOTEBOOK = """
LIMIT = {limit}
def helper(cell):
    return cell < LIMIT + {more}
def choose(state):
    return choose(state[1:]) or [cell for cell in state if helper(cell)]
"""


class Bot:
    def __init__(self, limit):
        self.limit = limit

    def __call__(self, state):
        return self.limit


def typed_in(limit=0, more=0):
    names = {"__name__": "__main__"}
    exec(NOTEBOOK.format(limit=limit, more=more), names)
    return names["choose"]


@pytest.mark.parametrize(
    "make",
    [
        lambda limit: lambda state: limit,
        lambda limit: lambda state, limit=limit: limit,
        lambda limit: partial(max, limit),
        lambda limit: cache(lambda state: limit),
        Bot,
        lambda limit: Bot(limit).__call__,
        typed_in,
        lambda limit: typed_in(more=limit),
    ],
)
def test_a_setting_shows_however_it_is_bound(make):
    assert fingerprint(make(1)) == fingerprint(make(1)) != fingerprint(make(2))


def test_a_cache_may_fill_and_a_variable_may_come_later():
    cache = {}

    def choose(state):
        return cache.get(state, later)

    before = fingerprint(choose)
    cache[1], later = 2, []
    assert fingerprint(choose) == before


def test_another_process_finds_the_same():
    code = "from ambiguity.support.fingerprint import fingerprint; from tests.guessing import bots"
    code += "; print(fingerprint(bots.upset_by_a_three))"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == fingerprint(bots.upset_by_a_three)
