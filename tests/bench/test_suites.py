import hashlib

from ambiguity.bench.families.suites import HARD
from ambiguity.bench.harness.submission import state_file


def test_the_hard_suite_keeps_its_files_for_as_long_as_its_version():
    digests, names = {}, set()
    for made in HARD.instances():
        suffix, content = state_file(made.state)
        names.add(made.name)
        digest = digests.setdefault(made.family, hashlib.sha256())
        digest.update((made.name + suffix + content).encode())
    assert (HARD.version, len(names)) == (1, 100)
    assert {kind: digest.hexdigest()[:16] for kind, digest in digests.items()} == {
        "games": "d3b14d1e4956efff",
        "scatter": "825fa996c4250dd2",
        "lattice": "75eb47bafa8b3c0f",
        "tight": "edda270dac4784d0",
        "parity": "7524deb5ed23e99c",
        "dominoes": "7455a6f13f64fbae",
        "circuit": "8099356d7536644d",
        "3sat": "751af6c797236bd1",
    }
