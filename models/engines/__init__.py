"""What runs a network. An engine takes one uint8 picture, height x width x 3, and gives raw outputs."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np


class Engine(Protocol):
    def infer(self, pixels: np.ndarray) -> list[np.ndarray]:
        """Safe to call from several threads; the arrays last until this thread's next call."""


class Cells(NamedTuple):
    """Some cells of a batch's raw maps, in order."""

    places: np.ndarray  # counted through every level of the first picture, then of the next
    geometry: np.ndarray  # float32, cells x values
    logits: np.ndarray
    prototypes: np.ndarray | None = None  # of each picture's masks, channels last

    @classmethod
    def of_rows(cls, places: np.ndarray, rows: np.ndarray, classes: int, *prototypes: np.ndarray) -> "Cells":
        """A row is a cell's geometry and then its logits."""
        if not np.isfinite(rows).all():
            raise OverflowError("the network's outputs are not numbers: set the precision to fp32")
        return cls(places, rows[:, :-classes].copy(), rows[:, -classes:].copy(), *prototypes)


class Selector(Protocol):
    """An engine that takes batches, and keeps the maps where they were made."""

    def select(self, pictures: Sequence[np.ndarray], least_logit: float) -> Cells:
        """The cells whose best class, and objectness if any, reach `least_logit`.

        Pictures are inputs of one shape, in either of the forms that `models.letterbox` gives.
        """
