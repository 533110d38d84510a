"""Clues as cardinality constraints, CNF, solvers with budgets, and proofs."""
