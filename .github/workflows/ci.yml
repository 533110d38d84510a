name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install the programs that some tests skip without
        run: |
          sudo apt-get update
          sudo apt-get install --no-install-recommends -y \
            cadical clasp flatzinc minizinc texlive-latex-base texlive-pictures
      - run: .ci/run
