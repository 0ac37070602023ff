"""The traffic engineer's formulas."""

import math
from collections.abc import Sequence

import numpy as np


def peak_hour_factor(quarters: Sequence[float]) -> float:
    return sum(quarters) / (4 * max(quarters))


def geh(modelled: float, counted: float, seconds: float) -> float:
    """Of two counts over `seconds`, as hourly flows."""
    one, other = modelled * 3600 / seconds, counted * 3600 / seconds
    return math.sqrt(2 * (one - other) ** 2 / (one + other)) if one + other else 0.0


def mean_speeds(spot_speeds: np.ndarray) -> tuple[float, float]:
    """The time mean, and the space mean, which is harmonic."""
    return float(spot_speeds.mean()), float(1 / np.mean(1 / spot_speeds.clip(0.1)))
