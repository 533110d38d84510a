"""A proof in VeriPB's format 3.0, as it is written.

Row r of the system, from 0, is the constraints 2r + 1 for "at least" and 2r + 2 for "at most".
"""

from collections.abc import Iterable, Sequence

from ambiguity.support.arrays import Array

_Line = str | tuple[str, list[int]]
"""A line may have gaps for earlier steps, from 1. Their numbers depend on the formula's length."""


def literal_text(literal: int) -> str:
    return f"x{literal}" if literal > 0 else f"~x{-literal}"


def _sum_text(operands: Iterable[str]) -> str:
    first, *others = operands
    return " ".join([first, *(f"{operand} +" for operand in others)])


def _multiples(rows: Array, multipliers: Array) -> list[str]:
    used = zip(rows[multipliers != 0].tolist(), multipliers[multipliers != 0].tolist(), strict=True)
    return [
        f"{2 * row + 1 + (times > 0)}" + (f" {abs(times)} *" if abs(times) > 1 else "")
        for row, times in used
    ]


class ProofLog:
    def __init__(self, alike: Sequence[int]) -> None:
        """The variables `alike` are interchangeable, so a clause on the first holds for each."""
        self._alike = alike
        self._lines: list[_Line] = []
        self._steps = 0
        self._temporary: list[int] = []
        self.uses_total = False

    def _step(self, line: _Line, temporary: bool) -> None:
        self._lines.append(line)
        self._steps += 1
        if temporary:
            self._temporary.append(self._steps)

    def clause(self, literals: Sequence[int], lasting: bool = False) -> None:
        """Add a clause that propagation confirms. Only a single literal outlasts `conclude`."""
        copies = [literals]
        if self._alike and (one := self._alike[0]) in map(abs, literals):
            copies = [
                [x // one * other if abs(x) == one else x for x in literals]
                for other in self._alike
            ]
        for copy in copies:
            terms = "".join([f"1 x{x} " if x > 0 else f"1 ~x{-x} " for x in copy])
            self._step(f"rup {terms}>= 1;", temporary=len(copy) > 1 and not lasting)

    def weighted_sum(self, rows: Array, multipliers: Array, temporary: bool = True) -> None:
        """Add that the `rows`, times their `multipliers`, are at most what they can be."""
        self._step(f"pol {_sum_text(_multiples(rows, multipliers))};", temporary)

    def divided_sum(
        self, rows: Array, multipliers: Array, axioms: dict[int, int], divisor: int
    ) -> int:
        """Add such a sum and multiples of literals, divided and rounded. Return its step."""
        literals = [f"{literal_text(x)} {times} *" for x, times in axioms.items() if times]
        operands = [*_multiples(rows, multipliers), *literals]
        self._step(f"pol {_sum_text(operands)} {divisor} d;", temporary=False)
        return self._steps

    def row_plus_steps(self, row: int, sign: int, steps: list[int]) -> None:
        first = 2 * row + 1 + (sign > 0)
        self._step((f"pol {first}{' {} +' * len(steps)};", steps), temporary=True)

    def parity(self, rows: list[int], literals: Sequence[int], temporary: bool) -> None:
        """Add the clause `literals`, which are the variables that occur an odd number of times.

        If all are false, an even sum would have to be odd. So halving "at least" rounds up, halving
        "at most" rounds down, and only the literals can make up the difference.
        """
        axioms = [literal_text(literal) for literal in literals]
        halves = (
            _sum_text([*[str(2 * row + side) for row in rows], *axioms]) + " 2 d" for side in (1, 2)
        )
        self._step(f"pol {_sum_text(halves)};", temporary)

    def conclude(self, literals: Iterable[int]) -> None:
        """Keep `literals` that propagation now gives, and delete the steps that led to them."""
        if self._temporary:
            for literal in literals:
                self.clause([literal])
            self._lines.append((f"del id{' {}' * len(self._temporary)};", self._temporary))
            self._temporary = []

    def text(self, constraints: int) -> str:
        """Return the proof, for a formula of so many `constraints` that is now refuted."""
        lines = [
            line if isinstance(line, str) else line[0].format(*(constraints + n for n in line[1]))
            for line in self._lines
        ]
        start = ["pseudo-Boolean proof version 3.0", f"f {constraints};"]
        ending = ["rup >= 1;", "output NONE;", "conclusion UNSAT;", "end pseudo-Boolean proof;", ""]
        return "\n".join([*start, *lines, *ending])
