"""Fit the screenshot reader's network to made-up games: python -m tools.screenshots.fit

This needs PyTorch, and the fonts of the Debian packages in FONT_PACKAGES.
"""

import argparse
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from ambiguity.formats.screenshots import network
from ambiguity.formats.screenshots.patches import SIDE, likeness, standardised
from ambiguity.formats.screenshots.signs import Sign
from tools.screenshots.examples import example
from tools.screenshots.lettering import BUNDLED_FONTS

FONT_PACKAGES = (
    *("fonts-cantarell", "fonts-comic-neue", "fonts-liberation", "fonts-open-sans"),
    *("fonts-oxygen", "fonts-quicksand", "fonts-roboto-unhinted"),
)
WEIGHTS = Path(network.__file__).with_name("weights.npz")
FEATURES, STYLE, TONE, LIKENESS = 128, 24, 4, 4
BOARDS_IN_A_STEP = 6


class Lessons(NamedTuple):
    """Each array is indexed first by screenshot, and then by patch."""

    ink: np.ndarray
    tone: np.ndarray
    likeness: np.ndarray
    signs: np.ndarray
    shifts: np.ndarray


class Network(nn.Module):
    """The twin of ambiguity.formats.screenshots.network that can learn."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks, depth, width = nn.ModuleDict(), 3, SIDE
        for name, side, stride, channels in network.CONVOLUTIONS:
            convolution = nn.Conv2d(depth, channels, side, stride, bias=False)
            self.blocks[name] = nn.Sequential(convolution, nn.BatchNorm2d(channels), nn.ReLU(True))
            depth, width = channels, (width - side) // stride + 1
        self.features = nn.Linear(depth * width**2 + TONE, FEATURES)
        self.alone = nn.Linear(FEATURES, len(Sign))
        self.shift = nn.Linear(FEATURES, 2)
        self.style = nn.Linear(FEATURES, STYLE)
        compared = FEATURES + LIKENESS + len(network.COMPANIES) * (2 * STYLE + 1)
        self.compare = nn.Linear(compared, FEATURES)
        self.together = nn.Linear(FEATURES, len(Sign))

    def forward(self, ink, tone, likeness, signs):
        maps = ink.flatten(0, 1).permute(0, 3, 1, 2) / 127
        for block in self.blocks.values():
            maps = block(maps)
        flat = maps.permute(0, 2, 3, 1).reshape(*signs.shape, -1)
        features = self.features(torch.cat([flat, tone], 2)).relu()
        style, inputs = self.style(features), [features, likeness]
        for company in network.COMPANIES:
            member = torch.isin(signs, torch.tensor(company))[..., None].float()
            others = member.sum(1, keepdim=True) - member
            average = ((style * member).sum(1, keepdim=True) - style * member) / others.clamp(1)
            present = others.clamp(0, 1)
            difference = (style - average) * present
            inputs += [difference, difference.abs(), present]
        together = self.together(self.compare(torch.cat(inputs, 2)).relu())
        return self.alone(features), together, self.shift(features)

    def save(self, path: Path) -> None:
        self.eval()
        layers = dict(self.named_children())
        for name, (convolution, norm, _) in layers.pop("blocks").items():
            layers[name] = fuse_conv_bn_eval(convolution, norm)
        arrays = {}
        for name, layer in layers.items():
            weight = layer.weight.movedim(1, -1).flatten(1).T  # Channels last, as in a patch.
            arrays[f"{name}.weight"] = weight.detach().half().contiguous().numpy()
            arrays[f"{name}.bias"] = layer.bias.detach().half().numpy()
        np.savez(path, **arrays)


def installed_fonts() -> tuple[str, ...]:
    listed = subprocess.check_output(["dpkg", "--listfiles", *FONT_PACKAGES], text=True)
    paths = re.findall(r"^.*\.[ot]tf$", listed, re.MULTILINE)
    upright = [path for path in paths if not re.search("Thin|Italic|Oblique", path)]
    return (*BUNDLED_FONTS, *sorted(upright))


def draw_lessons(seeds: range) -> Lessons:
    fonts, rows = installed_fonts(), []
    for seed in seeds:
        patches, signs, shifts = map(np.array, zip(*example(seed, fonts), strict=True))
        ink, tone = standardised(patches)
        ink = (ink * 127).round().astype(np.int8)
        rows.append(Lessons(ink, tone, likeness(patches, signs), signs, shifts.astype(np.float32)))
    return Lessons(*map(np.array, zip(*rows, strict=True)))


def fit(model: Network, lessons: Lessons, steps: int) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.08, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.1)
    chance, errors = np.random.default_rng(0), []
    model.to(memory_format=torch.channels_last).train()
    for step in range(1, steps + 1):
        chosen = chance.integers(len(lessons.signs), size=BOARDS_IN_A_STEP)
        batch = Lessons(*(torch.from_numpy(array[chosen]) for array in lessons))
        outputs = model(batch.ink, batch.tone, batch.likeness, batch.signs)
        alone, together, shifts = (output.flatten(0, 1) for output in outputs)
        signs, true_shifts = batch.signs.flatten(), batch.shifts.flatten(0, 1)
        known = true_shifts.isfinite()
        loss = nn.functional.cross_entropy(together, signs)
        loss += 0.5 * nn.functional.cross_entropy(alone, signs)
        loss += nn.functional.smooth_l1_loss(shifts[known], true_shifts[known], beta=0.05) * 2
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        errors.append((together.argmax(1) != signs).float().mean().item())
        if step % 500 == 0:
            print(f"step {step}: {np.mean(errors[-500:]):.2%} of patches wrong", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--looks", type=int, default=12_000)
    parser.add_argument("--steps", type=int, default=12_000)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model = Network()
    fit(model, draw_lessons(range(options.looks)), options.steps)
    model.save(options.output)


if __name__ == "__main__":
    main()
