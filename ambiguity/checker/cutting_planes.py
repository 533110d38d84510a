"""Check a refutation in VeriPB's format 3.0 that uses the rules `rup`, `pol` and `del id`.

A literal is a variable's number, or its negative for "not". Each rule adds only a constraint that
follows from those before it, so whatever a proof derives follows from the formula.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from .files import Fault

_HEADER = "pseudo-Boolean proof version 3.0"
_ENDING = ["output NONE;", "conclusion UNSAT;", "end pseudo-Boolean proof;"]
_LITERAL = re.compile(r"(~?)x([1-9][0-9]{0,8})")
_NUMBER = re.compile(r"[+-]?[0-9]{1,60}")
_LARGEST = 10**60  # Or a short proof could fill the memory with one number.


class Inequality:
    """Says that the weights of the true variables add up to at least `bound`."""

    def __init__(self, terms: Iterable[tuple[int, int]], bound: int) -> None:
        """Each term is a literal and its weight. "Not x" is 1 - x."""
        self.weights: dict[int, int] = {}
        self.bound = bound
        for literal, weight in terms:
            if literal < 0:
                self.bound -= weight
                literal, weight = -literal, -weight
            self.weights[literal] = self.weights.get(literal, 0) + weight

    def normal(self) -> tuple[list[tuple[int, int]], int]:
        """Return the terms and the bound when no weight is negative."""
        terms = [(x, w) if w > 0 else (-x, -w) for x, w in self.weights.items() if w]
        return terms, self.bound + sum(weight for literal, weight in terms if literal < 0)

    def times(self, factor: int) -> "Inequality":
        return Inequality(((x, w * factor) for x, w in self.weights.items()), self.bound * factor)

    def add(self, other: "Inequality") -> None:
        for variable, weight in other.weights.items():
            self.weights[variable] = self.weights.get(variable, 0) + weight
        self.bound += other.bound

    def negation(self) -> "Inequality":
        return Inequality(((x, -w) for x, w in self.weights.items()), 1 - self.bound)


class _Counter:
    """A constraint with its slack: by how much the literals not yet false exceed its bound."""

    __slots__ = ("heaviest", "slack", "terms")

    def __init__(self, terms: list[tuple[int, int]], slack: int) -> None:
        self.terms, self.slack = sorted(terms, key=lambda term: -term[1]), slack
        self.heaviest = self.terms[0][1] if terms else 0


class _Propagator:
    """Constraints, and the literals that they force one after the other.

    A literal that was forced stays when a constraint is deleted, since it still follows.
    """

    def __init__(self) -> None:
        self.refuted = False
        self._true: set[int] = set()
        # For each literal, the constraints to look at when it becomes false.
        self._counters: dict[int, dict[_Counter, int]] = {}
        self._watching: dict[int, list[list[int]]] = {}

    def _force(self, counter: _Counter, queue: list[int]) -> None:
        for literal, weight in counter.terms:
            if weight <= counter.slack:
                break
            if -literal not in self._true and literal not in self._true:
                queue.append(literal)

    def _visit_clauses(self, false: int, queue: list[int]) -> None:
        """A clause watches its first two literals, and looks for another if one becomes false."""
        true, staying = self._true, []
        for clause in self._watching[false]:
            if not clause:  # It was deleted.
                continue
            other = clause[1] if clause[0] == false else clause[0]
            if other not in true:
                for place in range(2, len(clause)):
                    if -(literal := clause[place]) not in true:
                        clause[0], clause[1], clause[place] = other, literal, false
                        self._watching.setdefault(literal, []).append(clause)
                        break
                else:
                    queue.append(other)
                    staying.append(clause)
            else:
                staying.append(clause)
        self._watching[false] = staying

    def _conflicts(self, queue: list[int], trail: list[int]) -> bool:
        """Make the `queue`'s literals true, with all that they force, and note each in `trail`."""
        true, conflict = self._true, False
        for literal in queue:
            if literal in true:
                continue
            if -literal in true:
                return True
            true.add(literal)
            trail.append(literal)
            if counters := self._counters.get(-literal):
                for counter, weight in counters.items():
                    counter.slack -= weight
                    if counter.slack < 0:
                        conflict = True
                    elif counter.slack < counter.heaviest:
                        self._force(counter, queue)
                if conflict:
                    return True
            if -literal in self._watching:
                self._visit_clauses(-literal, queue)
        return False

    def _attach(self, terms: list[tuple[int, int]], bound: int, queue: list[int]) -> _Counter:
        counter = _Counter(terms, sum(w for x, w in terms if -x not in self._true) - bound)
        for literal, weight in terms:
            self._counters.setdefault(literal, {})[counter] = weight
        self._force(counter, queue)
        return counter

    def add(self, constraint: Inequality, watched: bool = False) -> _Counter | list[int]:
        """Return what `remove` needs. A lemma is best `watched`, which only a clause can be."""
        terms, bound = constraint.normal()
        if watched and bound == 1:
            clause = [literal for literal, _ in terms if -literal not in self._true]
            if len(clause) > 1:
                for literal in clause[:2]:
                    self._watching.setdefault(literal, []).append(clause)
                return clause
        queue: list[int] = []
        counter = self._attach(terms, bound, queue)
        self.refuted = self.refuted or counter.slack < 0 or self._conflicts(queue, [])
        return counter

    def remove(self, added: _Counter | list[int]) -> None:
        if isinstance(added, list):
            added.clear()
        else:
            for literal, _ in added.terms:
                del self._counters[literal][added]

    def implies(self, constraint: Inequality) -> bool:
        """Say whether the constraint's negation propagates to a conflict."""
        if self.refuted:
            return True
        queue: list[int] = []
        trail: list[int] = []
        negation = self._attach(*constraint.negation().normal(), queue)
        conflict = negation.slack < 0 or self._conflicts(queue, trail)
        self.remove(negation)
        self._true.difference_update(trail)
        for literal in trail:
            if counters := self._counters.get(-literal):
                for counter, weight in counters.items():
                    counter.slack += weight
        return conflict


def _number(word: str) -> int:
    if not _NUMBER.fullmatch(word):
        raise Fault(f"{word[:30]!r} is not a number of at most 60 digits")
    return int(word)


def _literal(word: str) -> int:
    if not (match := _LITERAL.fullmatch(word)):
        raise Fault(f"{word[:30]!r} is not a literal")
    return -int(match[2]) if match[1] else int(match[2])


def _rounded(constraint: Inequality, operator: str, number: int) -> Inequality:
    """Multiply by a `number`, or divide by it and round up."""
    terms, bound = constraint.normal()
    if number < 1:
        raise Fault("a factor or divisor must be positive")
    if operator == "d":
        return Inequality(((x, -(-w // number)) for x, w in terms), -(-bound // number))
    if number * max([abs(bound), *(weight for _, weight in terms)]) > _LARGEST:
        raise Fault("a product has more than 60 digits")
    return constraint.times(number)


class _Derivation:
    def __init__(self, formula: Sequence[Inequality]) -> None:
        self._propagator, self._ids = _Propagator(), count(1)
        self._constraints: dict[int, tuple[Inequality, _Counter | list[int]]] = {}
        self.has_contradiction = False
        for constraint in formula:
            self._add(constraint)

    def _add(self, constraint: Inequality, watched: bool = False) -> None:
        self._constraints[next(self._ids)] = constraint, self._propagator.add(constraint, watched)
        if constraint.bound > sum(w for w in constraint.weights.values() if w > 0):
            self.has_contradiction = True

    def _id(self, word: str) -> int:
        if (number := _number(word)) not in self._constraints:
            raise Fault(f"there is no constraint {number}")
        return number

    def _rup(self, words: list[str]) -> None:
        if len(words) % 2 or words[-2:-1] != [">="]:
            raise Fault("a constraint is weights and literals, then >= and a number")
        terms = zip(map(_literal, words[1:-2:2]), map(_number, words[:-2:2]), strict=True)
        constraint = Inequality(terms, _number(words[-1]))
        if not self._propagator.implies(constraint):
            raise Fault("unit propagation does not confirm it")
        self._add(constraint, watched=True)

    def _pol(self, words: list[str]) -> None:
        """Work out an expression in reverse Polish notation. A literal says that it is >= 0."""
        stack: list[Inequality] = []
        rest = words[::-1]
        while rest:
            word = rest.pop()
            if word == "+" and len(stack) > 1:
                stack[-2].add(stack[-1])
                stack.pop()
            elif stack and rest and rest[-1] in ("*", "d"):
                stack.append(_rounded(stack.pop(), rest.pop(), _number(word)))
            elif stack and rest and rest[-1] == "w":  # Weaken: take the literal for true.
                rest.pop()
                stack[-1].bound -= max(stack[-1].weights.pop(abs(_literal(word)), 0), 0)
            elif stack and word == "s":  # Saturate: no weight need be more than the bound.
                terms, bound = stack.pop().normal()
                stack.append(Inequality(((x, min(w, max(bound, 0))) for x, w in terms), bound))
            elif word[0] in "~x":
                stack.append(Inequality([(_literal(word), 1)], 0))
            else:
                stack.append(self._constraints[self._id(word)][0].times(1))
        if len(stack) != 1:
            raise Fault("it does not give one constraint")
        if max(map(abs, [stack[0].bound, *stack[0].weights.values()])) > _LARGEST:
            raise Fault("a sum has more than 60 digits")
        self._add(stack[0])

    def apply(self, line: str) -> None:
        rule, *words = line.removesuffix(";").split() or [""]
        if not line.endswith(";"):
            raise Fault("it does not end with a semicolon")
        if rule == "rup":
            self._rup(words)
        elif rule == "pol":
            self._pol(words)
        elif rule == "del" and words[:1] == ["id"]:
            for word in words[1:]:
                self._propagator.remove(self._constraints.pop(self._id(word))[1])
        else:
            raise Fault(f"only the rules rup, pol and del id are accepted, not {rule[:30]!r}")


def check_refutation(formula: Sequence[Inequality], proof: Sequence[str]) -> None:
    """Raise a `Fault` unless the lines of `proof` show that nothing obeys the whole `formula`."""
    lines = [(n, line) for n, line in enumerate(proof, start=1) if line and line[0] != "%"]
    if [line for _, line in lines[:2]] != [_HEADER, f"f {len(formula)};"]:
        raise Fault(f"proof.pbp does not start with {_HEADER!r} and 'f {len(formula)};'")
    if [line for _, line in lines[-3:]] != _ENDING:
        raise Fault(f"proof.pbp does not end with the lines {', '.join(map(repr, _ENDING))}")
    derivation = _Derivation(formula)
    for number, line in lines[2:-3]:
        try:
            derivation.apply(line)
        except Fault as fault:
            raise Fault(f"line {number} of proof.pbp is refused: {fault}") from None
    if not derivation.has_contradiction:
        raise Fault("proof.pbp derives no contradiction")
