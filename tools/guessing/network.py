"""The value network in PyTorch."""

from collections.abc import Mapping

import torch
from torch import nn

from ambiguity.guessing.advice.features_kernel import FEATURES, INPUTS
from ambiguity.guessing.advice.value_kernel import UNITS
from ambiguity.support.arrays import Array

TRAP_RISK = FEATURES.names.index("trap_risk")


class Network(nn.Module):
    """The twin of `value_kernel`, on inputs that are brought to one scale."""

    def __init__(self, features: torch.Tensor) -> None:
        super().__init__()
        self.mean, self.spread = features.mean(dim=0), features.std(dim=0)
        self.first, self.second = nn.Linear(INPUTS, UNITS), nn.Linear(UNITS, UNITS)
        self.last = nn.Linear(UNITS + INPUTS, 1)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        scaled = (features - self.mean) / self.spread
        units = self.second(self.first(scaled).relu()).relu()
        chance = self.last(torch.cat([units, scaled], dim=-1)).sigmoid()[..., 0]
        return (1 - features[..., TRAP_RISK]) * chance

    @torch.no_grad()
    def weights(self) -> dict[str, Array]:
        """Return each layer with its biases last, for inputs on their own scales."""
        layers = {}
        for name, layer in self.named_children():
            weight, bias = layer.weight.T.clone(), layer.bias.clone()
            if layer is not self.second:
                weight[-INPUTS:] /= self.spread[:, None]
                bias -= self.mean @ weight[-INPUTS:]
            layers[name] = torch.vstack([weight, bias]).squeeze().numpy()
        return layers

    @torch.no_grad()
    def load(self, weights: Mapping[str, Array]) -> None:
        """Undo `weights`."""
        for name, layer in self.named_children():
            rows = torch.tensor(weights[name]).reshape(-1, layer.out_features)
            weight, bias = rows[:-1], rows[-1]
            if layer is not self.second:
                bias += self.mean @ weight[-INPUTS:]
                weight[-INPUTS:] *= self.spread[:, None]
            layer.weight[:], layer.bias[:] = weight.T, bias
