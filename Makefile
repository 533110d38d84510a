PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test test-kernels test-bounds check-page bench suite catalogue growth certify certify-states results

demo: .venv/.run
	$(BIN)/ambiguity check examples/coin-flip.mine
	$(BIN)/ambiguity verify

# With two test processes, more threads for numpy only get in each other's way.
test: export OPENBLAS_NUM_THREADS = 1
test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(MAKE) --no-print-directory -j 2 test-kernels test-bounds
	$(BIN)/pytest -q -n 2 -rfEs -m "not kernels"

# These call nearly every kernel. Each has one process, so that nothing is compiled twice.
test-kernels:
	$(BIN)/pytest -q -p no:cacheprovider -m kernels
test-bounds:
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q -p no:cacheprovider -m kernels

# Lints and type-checks the page's JavaScript, which takes Node.js. Nothing else does.
check-page: node_modules/.installed
	npm run --silent check

bench: .venv/.bench
	$(BIN)/python -m compileall -q ambiguity
	$(BIN)/python -m benchmarks

suite: .venv/.bench
	$(BIN)/python -m benchmarks.hard_suite

catalogue: .venv/.run
	$(BIN)/python patterns/rebuild.py
	$(BIN)/ambiguity catalogue --max-mines 8 --picture docs/shapes.svg

growth: .venv/.run
	$(BIN)/python -m patterns.growth

certify: .venv/.run
	$(BIN)/python patterns/certify.py

certify-states: .venv/.bench
	$(BIN)/python -m benchmarks.certificates

results: .venv/.run
	$(BIN)/python docs/results/redraw.py

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@
