"""Run solvers on the same states under caps, cross-check their answers, and score them."""
