"""Seeded families of states, from ordinary to hard, and their names.

A name is a kind, a size and options, joined by hyphens, as in `tight-31-most-spare3`. A range
such as `tight-21..61:10` stands for a family of each size.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from textwrap import fill
from typing import Any, NamedTuple

from ambiguity.bench.families import lattices
from ambiguity.bench.families.dominoes import dominoes
from ambiguity.bench.families.embedding import random_3sat
from ambiguity.bench.families.games import GAMES, played, stuck
from ambiguity.bench.families.gate_mesh import circuit
from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.board.state import check_size
from ambiguity.sums.system import sums_of
from ambiguity.support.chance import Chance
from ambiguity.support.errors import InputError, one_of, whole_number

_PERCENT = range(101)
_COUNT = range(1_000_000)
_SWITCH = None
_ODD_KINDS = ("parity", "dominoes")
_MOST_REPEATS = 40  # So many repeats in a row are taken to mean that a family has no more.


class Recipe(NamedTuple):
    """What `instance` takes to make a state again, and what the family's name says."""

    family: str
    seed: int
    number: int
    parameters: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Instance(Puzzle):
    """A state to benchmark, with what is known of it by construction."""

    name: str
    family: str
    recipe: Recipe | None = None


class _FamilyKind(NamedTuple):
    make: Callable[..., Puzzle]  # Takes the size, a Chance, and the options by name.
    default_size: int
    options: Mapping[str, range | None]  # The numbers that each takes, if it is no switch.


_KINDS = {
    "scatter": _FamilyKind(lattices.scatter, 40, {"mines": _PERCENT, "shown": _PERCENT}),
    "lattice": _FamilyKind(lattices.lattice, 15, {"mines": _PERCENT}),
    "tight": _FamilyKind(
        lattices.tight, 31, {"mines": _PERCENT, "most": _SWITCH, "spare": _COUNT, "short": _COUNT}
    ),
    "parity": _FamilyKind(lattices.parity, 25, {"inconsistent": _SWITCH}),
    "dominoes": _FamilyKind(dominoes, 33, {"consistent": _SWITCH}),
    "circuit": _FamilyKind(circuit, 8, {"inconsistent": _SWITCH}),
    "3sat": _FamilyKind(random_3sat, 20, {"clauses": range(10_000)}),
}
FAMILIES = (*GAMES, "stuck", *_KINDS)

_DESCRIPTIONS = {
    **{
        game: f"A game of {width}x{height} with {total} mines is played by single-clue rules, and a"
        " random safe cell is opened whenever they stall. One stalled state is kept."
        for game, (width, height, total) in GAMES.items()
    },
    "stuck": "A random game is played perfectly, until no cell is safe.",
    "scatter": "On a square board, each cell is mined by chance (`mines` percent, or 35), and each"
    " empty cell shows its clue by chance (`shown` percent, or 30).",
    "lattice": "A square board shows a clue wherever row and column are odd. Each other cell is"
    " mined by chance (`mines` percent, or 30 to 50). The total ties the whole board together.",
    "tight": "A square board shows a clue wherever row and column are odd, over random mines. The"
    " total is the fewest mines that these clues allow, or the `most`. It lies `spare` inside that"
    " limit, or `short` outside it and so is unsatisfiable. Deciding it is an optimisation.",
    "parity": "A half-mined lattice of clues lies in a frame of flags with one gap. Every other"
    " hidden cell touches two or four clues, so their sum modulo 2 settles the gap. An"
    " `inconsistent` board has no gap, and one clue that is 1 off.",
    "dominoes": "The mutilated chessboard: clues are squares, hidden cells link them, and a layout"
    " would be a domino tiling. Resolution has no short refutation. A `consistent` board has gaps"
    " in its frame, which the same counting argument settles.",
    "circuit": "A square mesh of AND gates is joined by wires, NOTs and splitters, in the manner of"
    " Kaye's proof of NP-completeness. An `inconsistent` board has a total that no input gives.",
    "3sat": "A random 3-SAT formula with `size` variables and 4.26 times as many `clauses` is laid"
    " out as wires and crossings, with one layout for each model and no total.",
}


def description_of(kind: str) -> str:
    """Say how a kind of state is made."""
    return fill(_DESCRIPTIONS[kind], 100)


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


def _parameters(kind: str, words: list[str]) -> dict[str, Any]:
    if kind == "stuck":
        return {"game": one_of("-".join(words) or "expert", "the game", GAMES)}
    if kind in GAMES:
        if words:
            raise InputError(f"it has one size, so write just {kind}")
        return {}
    size = _KINDS[kind].default_size
    if words and re.fullmatch(r"\d{1,8}", words[0]):
        size, words = whole_number(int(words[0]), "the size", 2), words[1:]
    check_size(size, size)
    return {"size": size, **_options(words, _KINDS[kind].options)}


def _puzzle(kind: str, chance: Chance, size: int = 0, game: str = "", **options: int) -> Puzzle:
    if kind == "stuck":
        return Puzzle(stuck(*GAMES[game], chance), consistent=True)
    if kind in GAMES:
        return Puzzle(played(*GAMES[kind], chance), consistent=True)
    return _KINDS[kind].make(size, chance, **options)


def families_in(name: str) -> list[str]:
    """Return a family for each size in a range, or else just `name`.

    >>> families_in("tight-21..41:10-most"), families_in("parity-8..12")
    (['tight-21-most', 'tight-31-most', 'tight-41-most'], ['parity-9', 'parity-11'])
    """
    if not (match := re.fullmatch(r"(\w+)-(\d{1,4})\.\.(\d{1,4})(?::(\d{1,4}))?(-.*)?", name)):
        return [name]
    kind, first, last, step, options = match.groups("")
    sizes = range(int(first), int(last) + 1, whole_number(int(step or 1), "a range's step", 1))
    if families := [f"{kind}-{n}{options}" for n in sizes if n % 2 or kind not in _ODD_KINDS]:
        return families
    raise InputError(f"the range in {name} holds no size of that family")


def instance(family: str, seed: int, number: int) -> Instance:
    """Return an instance of a family such as "expert", "stuck-dense" or "scatter-100-mines40"."""
    kind, *words = family.split("-")
    one_of(kind, "a family", FAMILIES)
    chance = Chance(whole_number(seed, "the seed"), number)
    try:
        parameters = {"kind": kind, **_parameters(kind, words)}
        puzzle = _puzzle(chance=chance, **parameters)
    except InputError as error:
        raise InputError(f"in the family {family}, {error}") from None
    name, recipe = f"{family}-seed{seed}-{number}", Recipe(family, seed, number, parameters)
    return Instance(**vars(puzzle), name=name, family=family, recipe=recipe)


def distinct_instances(family: str, count: int, seed: int) -> list[Instance]:
    """Return the first `count` instances whose formulas differ, or as many as turn up."""
    found: dict[bytes, Instance] = {}
    number = repeats = 0
    while len(found) < count and repeats < _MOST_REPEATS:
        sums = sums_of((made := instance(family, seed, number)).state)
        formula = b"".join(part.tobytes() for part in (sums.starts, sums.columns, sums.least))
        number, repeats = number + 1, repeats + 1 if formula in found else 0
        found.setdefault(formula, made)
    return list(found.values())


def family_instances(family: str, count: int, *, seed: int = 0) -> list[Instance]:
    """Return the instances that `bench --family` makes, each with its `name` and `state`.

    >>> [each.name for each in family_instances("lattice-7", 2)]
    ['lattice-7-seed0-0', 'lattice-7-seed0-1']
    """
    return [instance(family, seed, number) for number in range(whole_number(count, "the count"))]
