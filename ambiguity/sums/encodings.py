"""Cardinality constraints as clauses."""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import Literal, get_args

from ambiguity.support.errors import BudgetError

Clause = list[int]

NATIVE = "native"
Encoding = Literal["direct", "seqcounter", "totalizer", "mtotalizer", "kmtotalizer"]
ENCODINGS: tuple[Encoding, ...] = get_args(Encoding)

_MAX_DIRECT_CLAUSES = 1000
_MAX_CLAUSES = 10_000_000


class Formula:
    """Clauses over the variables 1 to `variables`."""

    def __init__(self, variables: int = 0) -> None:
        self.variables = variables
        self.clauses: list[Clause] = []

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def at_most(self, literals: Sequence[int], bound: int, encoding: str = "direct") -> None:
        """Add clauses that allow at most `bound` of `literals` to hold.

        >>> formula = Formula(3)
        >>> formula.at_most([1, 2, 3], 1)
        >>> formula.clauses
        [[-1, -2], [-1, -3], [-2, -3]]
        """
        count = len(literals)
        if bound >= count:
            return
        if bound < 0:
            # Not the empty clause, which several solvers and DIMACS readers mishandle.
            never = self.fresh()
            self.clauses += [[never], [-never]]
        elif bound in (0, count - 1) or (encoding == "direct" and _fits_direct(count, bound)):
            self.clauses += [[-x for x in group] for group in combinations(literals, bound + 1)]
        else:
            # Only the total is too wide for direct clauses.
            self._counter(literals, bound, "kmtotalizer" if encoding == "direct" else encoding)

    def between(
        self, literals: Sequence[int], least: int, most: int, encoding: str = "direct"
    ) -> None:
        self.at_most(literals, most, encoding)
        self.at_most([-x for x in literals], len(literals) - least, encoding)

    def _counter(self, literals: Sequence[int], bound: int, encoding: str) -> None:
        from pysat.card import CardEnc, EncType

        count = len(literals)
        estimate = {
            "seqcounter": 2 * bound * (count - bound),
            "totalizer": count * count // 2,
        }.get(encoding, 8 * int(count**1.5))
        if estimate > _MAX_CLAUSES:
            raise BudgetError(
                f"a total over {count:,} cells needs about {estimate:,} clauses as a {encoding}, "
                f"beyond the limit of {_MAX_CLAUSES:,}: leave the total out"
            )
        encoded = CardEnc.atmost(
            list(literals), bound, top_id=self.variables, encoding=getattr(EncType, encoding)
        )
        self.variables = max(self.variables, encoded.nv)
        self.clauses += encoded.clauses

    def dimacs(self, comments: Sequence[str] = ()) -> str:
        lines = [f"c {comment}" for comment in comments]
        lines.append(f"p cnf {self.variables} {len(self.clauses)}")
        lines += [" ".join(map(str, [*clause, 0])) for clause in self.clauses]
        return "\n".join(lines) + "\n"


def _fits_direct(count: int, bound: int) -> bool:
    return count < 50 and comb(count, bound + 1) <= _MAX_DIRECT_CLAUSES
