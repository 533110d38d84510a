"""Fixed lists of instances, on which results can be compared from one paper to the next."""

from dataclasses import replace
from typing import NamedTuple

from ambiguity.bench.families import Instance, instance


class Suite(NamedTuple):
    """Any change to a suite's states needs a new version."""

    name: str
    version: int
    seed: int
    timeout: float
    grades: dict[str, str]
    """For each kind its sizes and options, from the easiest to the hardest. Games have names."""

    def instances(self) -> list[Instance]:
        """Return one instance of each family, with its kind as the family to sum up by."""
        made = []
        for kind, grades in self.grades.items():
            for number, grade in enumerate(grades.split()):
                family = grade if kind == "games" else f"{kind}-{grade}"
                made.append(replace(instance(family, self.seed, number), family=kind))
        return made


HARD = Suite(
    name="hard",
    version=1,
    seed=1,
    timeout=2.0,
    grades={
        "games": "expert expert stuck stuck dense dense stuck-dense stuck-dense big stuck-big",
        "scatter": """20 40 40-mines50 60-shown20 60-shown40 100 100-mines20 100-mines50
            100-shown40 200 200-mines50-shown40 400 1000""",
        "lattice": "15 21 31 31-mines20 41 41-mines50 61 61-mines20 81 101 101-mines50 151 201",
        "tight": """15 21 21-most 21-spare3 31 31-short1 31-spare3 31-most-spare3 31-spare10
            41-spare1 61 61-most 61-most-short1 61-spare10 101 101-short1 101-most-spare3
            101-spare30""",
        "parity": """11 17 17-inconsistent 25 25-inconsistent 33 41 41-inconsistent 61
            61-inconsistent 81 101 151""",
        "dominoes": """9 13-consistent 17 21-consistent 25 33 33-consistent 49 61-consistent 73 101
            101-consistent 201""",
        "circuit": "4 8 8-inconsistent 12 16 16-inconsistent 24 24-inconsistent 32 48",
        "3sat": "6 8 10 12 15 18 21 25 35 60",
    },
)

SUITES = {HARD.name: HARD}
