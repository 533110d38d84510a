import os
import shutil
import subprocess

import numpy as np
import pytest

from ambiguity import BLANK, EXPLODED, FLAG, HIDDEN, MARK, State

VERIPB = shutil.which("veripb")
needs_veripb = pytest.mark.skipif(
    VERIPB is None and not os.environ.get("AMBIGUITY_NEEDS_VERIPB"),
    reason="VeriPB is not installed: `cargo install veripb`",
)


def veripb_accepts(folder):
    command = [VERIPB, "formula.opb", "proof.pbp"]
    run = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return b"s VERIFIED UNSATISFIABLE" in run.stdout.splitlines()


def tiny_state(seed):
    """Return a state of at most ten hidden cells, with any symbol, and now and then a fault."""
    random = np.random.default_rng(seed)
    height, width = random.integers(1, 5), random.integers(1, 6)
    mines = random.random((height, width)) < random.choice([0.15, 0.3, 0.5])
    padded = np.pad(mines, 1).astype(int)
    counts = sum(padded[r : r + height, c : c + width] for r in range(3) for c in range(3))
    shown = random.choice([FLAG, FLAG, FLAG, EXPLODED], mines.shape)
    cells = np.where(mines, shown, np.where(random.random(mines.shape) < 0.2, BLANK, counts))
    chance = np.where(mines, 0.9, random.choice([0.3, 0.6]))
    hidden = random.permutation(np.flatnonzero(random.random(mines.shape) < chance))[:10]
    cells.flat[hidden] = random.choice([HIDDEN] * 7 + [MARK], len(hidden))
    if random.random() < 0.15:
        cells.flat[random.integers(cells.size)] = random.integers(9)
    total = max(mines.sum() + random.choice([0, 0, 0, 0, 1, -1]), 0)
    return State(cells, None if random.random() < 0.3 else int(total))
