"""The benchmark: `families` makes hard states, and `harness` compares solvers on them."""
