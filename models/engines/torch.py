"""The reference engine: our networks in plain float32 torch."""

from collections.abc import Sequence

import numpy as np
import torch

from models.networks.network import Deployed, Network


class TorchEngine:
    def __init__(self, network: Network, classes: Sequence[int]) -> None:
        """It takes `network` over, on whichever device that is."""
        self._network = Deployed(network, classes)
        self._device = next(network.parameters()).device

    def infer(self, pixels: np.ndarray) -> list[np.ndarray]:
        with torch.inference_mode():
            maps = self._network(torch.tensor(pixels[None], device=self._device))
            return [raw.contiguous().cpu().numpy() for raw in maps]
