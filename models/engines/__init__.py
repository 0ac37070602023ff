"""What runs a network. An engine takes one uint8 picture, height x width x 3, and gives raw outputs."""

from typing import Protocol

import numpy as np


class Engine(Protocol):
    def infer(self, pixels: np.ndarray) -> list[np.ndarray]:
        """Safe to call from several threads; the arrays last until this thread's next call."""
