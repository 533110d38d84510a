"""An estimate of the chance to win from a counted position."""

import math
from typing import NamedTuple

from ambiguity.counting.diagrams.counter_kernel import IncrementalCounter
from ambiguity.guessing.advice.features_kernel import INPUTS, describe
from ambiguity.guessing.advice.traps_kernel import chance_of_trap
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop

UNITS = 32
"""In each of the network's two hidden layers."""


class Evaluator(NamedTuple):
    """The network, the traps of the position at hand, and room to work."""

    first: Array  # Each layer has a row for each input, and then the biases.
    second: Array
    last: Array  # Its inputs are the second layer and the features.
    traps: Array  # Those in use come first, and the next has length 0.
    relief: Array  # By cell, as in `describe`. It holds for the level valued last,
    features: Array  # and so does this one record.
    inputs: Array  # The same memory, as plain numbers.
    units: Array
    clicks: Array  # By level: the cells worth trying,
    promises: Array  # and their rough worth.
    stop: Array


@inner_loop
def _layer(weights: Array, inputs: Array, outputs: Array) -> None:
    for unit in range(UNITS):
        outputs[unit] = weights[len(inputs), unit]
    # Four inputs at a time, which spares most of the loads and stores.
    for block in range(len(inputs) // 4):
        rows, signals = weights[4 * block :], inputs[4 * block :]
        a, b, c, d = signals[0], signals[1], signals[2], signals[3]
        for unit in range(UNITS):
            outputs[unit] += (
                a * rows[0, unit] + b * rows[1, unit] + c * rows[2, unit] + d * rows[3, unit]
            )
    for unit in range(UNITS):
        outputs[unit] = max(outputs[unit], 0.0)


@inner_loop
def _network(evaluator: Evaluator) -> float:
    _layer(evaluator.first, evaluator.inputs, evaluator.units[0])
    _layer(evaluator.second, evaluator.units[0], evaluator.units[1])
    total = evaluator.last[UNITS + INPUTS]
    for unit in range(UNITS):
        total += evaluator.last[unit] * evaluator.units[1, unit]
    for feature in range(INPUTS):
        total += evaluator.last[UNITS + feature] * evaluator.inputs[feature]
    return 1 / (1 + math.exp(-total))


@inner_loop
def _weigh_traps(counter: IncrementalCounter, evaluator: Evaluator, level: int) -> float:
    """Fill in the relief and the features of traps, and return the chance to survive them all."""
    for trap in evaluator.traps:
        if not trap.length:
            break
        for place in range(trap.length):
            evaluator.relief[trap.cells[place]] = 1.0
    survival, chance, now = 1.0, counter.chance[level], counter.levels[level]
    for trap in evaluator.traps:
        if not trap.length:
            break
        sprung = chance_of_trap(counter.nodes, counter.layers, counter.marks, chance, now, trap)
        if sprung:
            survival *= 1 - sprung / 2
            for place in range(trap.length):
                evaluator.relief[trap.cells[place]] /= 1 - sprung / 2
            likeliest = max(evaluator.features[0].likeliest_trap, sprung)
            evaluator.features[0].likeliest_trap = likeliest
    evaluator.features[0].trap_risk = 1 - survival
    return survival


@inner_loop
def value_of(counter: IncrementalCounter, evaluator: Evaluator, level: int) -> float:
    """Value the level that was counted last. The value is 1 just if nothing is undetermined."""
    for feature in range(INPUTS):
        evaluator.inputs[feature] = 0.0
    survival = _weigh_traps(counter, evaluator, level)
    if not describe(counter, level, evaluator.relief, evaluator.features[0]):
        return 1.0
    return survival * min(_network(evaluator), 0.9999)
