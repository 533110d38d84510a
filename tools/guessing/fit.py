"""Fit the value network by self-play: python -m tools.guessing.fit FOLDER. This needs PyTorch."""

import argparse
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from ambiguity.guessing.advice import choosing
from ambiguity.guessing.advice.features_kernel import INPUTS
from ambiguity.guessing.advice.value_kernel import UNITS
from ambiguity.support.arrays import Array
from tools.guessing.contrasts import Contrasts, contrasts
from tools.guessing.lessons import Lessons, lessons
from tools.guessing.network import Network

WEIGHTS = Path(choosing.__file__).with_name("network.npz")
BATCH = 1024
GAMES_IN_A_FILE = 10_000
CONTRASTED_GAMES, CONTRAST_STEPS = 90_000, 2000
KEEP_VALUES = 0.02  # How much the last step minds a change of a value, beside a wrong difference.


class Round(NamedTuple):
    games: int
    trust: float
    """See `lessons`. It starts high, while the network knows nothing."""
    steps: int


ROUNDS = (Round(10_000, 1.0, 1000), Round(20_000, 0.8, 3000), Round(90_000, 0.6, 20_000))


def _fit(network: Network, features: torch.Tensor, targets: torch.Tensor, steps: int) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, max_lr=0.005, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(targets), (BATCH,))
        optimiser.zero_grad()
        nn.functional.mse_loss(network(features[batch]), targets[batch]).backward()
        optimiser.step()
        schedule.step()


def fitted(taught: Lessons, steps: int) -> Network:
    """Learn the known positions first, since the others get their targets from such positions."""
    known, leading_on = map(torch.from_numpy, taught)
    features = torch.vstack([known[:, :INPUTS], leading_on[:, :INPUTS]])
    network = Network(features)
    _fit(network, known[:, :INPUTS], known[:, INPUTS], steps // 2)
    with torch.no_grad():
        later = [network(rows[:, INPUTS:]) for rows in leading_on.split(100 * BATCH)]
    _fit(network, features, torch.cat([known[:, INPUTS], *later]), steps)
    return network


def refined(weights: Mapping[str, Array], trials: Contrasts) -> Network:
    """Fit the differences in worth between rival clicks, which is all that a choice rests on."""
    chances, values, features, errors = map(torch.from_numpy, trials)
    worths = (chances * values).sum(dim=2) + errors
    network = Network(features[:20_000][chances[:20_000] > 0].float())
    network.load(weights)
    optimiser = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.001, total_steps=CONTRAST_STEPS)
    for _ in range(CONTRAST_STEPS):
        batch = torch.randint(len(worths), (BATCH // 2,))
        new_values = torch.where(values[batch] == 1, 1.0, network(features[batch].float()))
        misses = (chances[batch] * new_values).sum(dim=2) - worths[batch]
        changes = (chances[batch] * (new_values - values[batch]) ** 2).sum(dim=2)
        optimiser.zero_grad()
        (misses.var(dim=1, correction=0).mean() + KEEP_VALUES * changes.mean()).backward()
        optimiser.step()
        schedule.step()
    return network


def _played(play: Callable[[range], Iterable[Array]], games: int, stem: Path) -> list[Array]:
    """Return the tables of some games. Files keep them, so a run can go on where it stopped."""
    parts = []
    for first in range(0, games, GAMES_IN_A_FILE):
        path = stem.with_name(f"{stem.name}-{first}.npz")
        if not path.exists():
            np.savez(path, *play(range(first, first + GAMES_IN_A_FILE)))
        parts.append(np.load(path).values())
    return [np.concatenate(tables) for tables in zip(*parts, strict=True)]


def _for_kernels(weights: Mapping[str, Array]) -> dict[str, Array]:
    return {name: layer.astype(np.float64, order="C") for name, layer in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the games played, and each round's weights")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    weights = {
        "first": np.zeros((INPUTS + 1, UNITS)),
        "second": np.zeros((UNITS + 1, UNITS)),
        "last": np.zeros(UNITS + INPUTS + 1),
    }
    for number, (games, trust, steps) in enumerate(ROUNDS):
        path = options.folder / f"weights-{number}.npz"
        if not path.exists():
            play = partial(lessons, number, network=_for_kernels(weights), trust=trust)
            taught = Lessons(*_played(play, games, options.folder / str(number)))
            torch.manual_seed(number)
            np.savez(path, **fitted(taught, steps).weights())
        weights = dict(np.load(path))
        print(f"round {number + 1} is done", flush=True)
    play = partial(contrasts, network=_for_kernels(weights))
    trials = Contrasts(*_played(play, CONTRASTED_GAMES, options.folder / "contrasts"))
    torch.manual_seed(len(ROUNDS))
    np.savez(options.output, **refined(weights, trials).weights())


if __name__ == "__main__":
    main()
