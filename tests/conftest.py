import io
import json
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from ambiguity.cli.app import run
from ambiguity.support.kernels import Kernel

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Nearly every kernel is needed sooner or later. tests/test_tiers.py judges the plain tier.
Kernel.plain_tier = False

# A background job inherits ignored signals, and tests that send one would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

REAL = Path(__file__).parents[2] / "shared" / "real"


@pytest.fixture
def real():
    if not REAL.is_dir():
        pytest.skip("other people's boards are not at hand")
    return REAL


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        result = Result(run(list(map(str, arguments))), *capsys.readouterr())
        assert "internal fault" not in result.err
        return result

    return call
