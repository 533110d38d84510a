"""Seeded families of states, from ordinary to hard, and their names.

A name is a kind, a size and options, joined by hyphens, as in `tight-31-most-spare3`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ambiguity.bench.families import lattices
from ambiguity.bench.families.dominoes import dominoes, tileable_dominoes
from ambiguity.bench.families.embedding import random_3sat
from ambiguity.bench.families.games import GAMES, played, stuck
from ambiguity.bench.families.gate_mesh import circuit
from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.board.state import check_size
from ambiguity.support.chance import Chance
from ambiguity.support.errors import InputError, one_of, whole_number

_PERCENT = range(101)
_COUNT = range(1_000_000)
_SWITCH = None


@dataclass(frozen=True, kw_only=True)
class Instance(Puzzle):
    """A state to benchmark, with what is known of it by construction."""

    name: str
    family: str


class _FamilyKind(NamedTuple):
    make: Callable[..., Puzzle]  # Takes the size, a Chance, and the options by name.
    default_size: int
    options: Mapping[str, range | None]  # The numbers that each takes, if it is no switch.


def _dominoes(side: int, chance: Chance, consistent: bool = False) -> Puzzle:
    return tileable_dominoes(side, chance) if consistent else dominoes(side, chance)


def _tight(
    side: int,
    chance: Chance,
    mines: int | None = None,
    most: bool = False,
    spare: int = 0,
    short: int = 0,
) -> Puzzle:
    if spare and short:
        raise InputError("a total cannot both have mines to spare and be short")
    check_size(side, side, 1_000_000)
    return lattices.tight(side, chance, mines, spare - short, most)


_KINDS = {
    "scatter": _FamilyKind(lattices.scatter, 40, {"mines": _PERCENT, "shown": _PERCENT}),
    "lattice": _FamilyKind(lattices.lattice, 15, {"mines": _PERCENT}),
    "tight": _FamilyKind(
        _tight, 31, {"mines": _PERCENT, "most": _SWITCH, "spare": _COUNT, "short": _COUNT}
    ),
    "parity": _FamilyKind(lattices.parity, 25, {"inconsistent": _SWITCH}),
    "dominoes": _FamilyKind(_dominoes, 33, {"consistent": _SWITCH}),
    "circuit": _FamilyKind(circuit, 8, {"inconsistent": _SWITCH}),
    "3sat": _FamilyKind(random_3sat, 20, {"clauses": range(10_000)}),
}
FAMILIES = (*GAMES, "stuck", *_KINDS)


def _options(words: list[str], allowed: Mapping[str, range | None]) -> dict[str, int]:
    """Read words such as `most` and `spare3`."""
    options: dict[str, int] = {}
    for word in words:
        name = word.rstrip("0123456789")
        digits = word.removeprefix(name)
        if name not in allowed:
            forms = (name if numbers is None else f"{name}N" for name, numbers in allowed.items())
            raise InputError(f"{word!r} is neither the size nor an option ({', '.join(forms)})")
        if name in options:
            raise InputError(f"the option {name} is given twice")
        numbers = allowed[name]
        if numbers is None:
            if digits:
                raise InputError(f"the option {name} takes no number")
            options[name] = True
        elif 0 < len(digits) < 9 and int(digits) in numbers:
            options[name] = int(digits)
        else:
            raise InputError(f"the option {name} needs a number from 0 to {numbers[-1]}")
    return options


def _sized(kind: _FamilyKind, words: list[str], chance: Chance) -> Puzzle:
    size = kind.default_size
    if words and re.fullmatch(r"\d{1,8}", words[0]):
        size, words = whole_number(int(words[0]), "the size", 2), words[1:]
    check_size(size, size)
    return kind.make(size, chance, **_options(words, kind.options))


def _puzzle(kind: str, words: list[str], chance: Chance) -> Puzzle:
    if kind == "stuck":
        game = one_of("-".join(words) or "expert", "the game", GAMES)
        return Puzzle(stuck(*GAMES[game], chance), consistent=True)
    if kind not in GAMES:
        return _sized(_KINDS[kind], words, chance)
    if words:
        raise InputError(f"it has one size, so write just {kind}")
    return Puzzle(played(*GAMES[kind], chance), consistent=True)


def instance(family: str, seed: int, number: int) -> Instance:
    """Return an instance of a family such as "expert", "stuck-dense" or "scatter-100-mines40"."""
    kind, *words = family.split("-")
    one_of(kind, "a family", FAMILIES)
    chance = Chance(whole_number(seed, "the seed"), number)
    try:
        puzzle = _puzzle(kind, words, chance)
    except InputError as error:
        raise InputError(f"in the family {family}, {error}") from None
    return Instance(**vars(puzzle), name=f"{family}-seed{seed}-{number}", family=family)


def family_instances(family: str, count: int, *, seed: int = 0) -> list[Instance]:
    """Return the instances that `bench --family` makes, each with its `name` and `state`.

    >>> [each.name for each in family_instances("lattice-7", 2)]
    ['lattice-7-seed0-0', 'lattice-7-seed0-1']
    """
    return [instance(family, seed, number) for number in range(whole_number(count, "the count"))]
