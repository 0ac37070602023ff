"""The reference engine: our networks in plain float32 torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from models.model import Model
from models.networks.network import Deployed
from models.weights import checkpoint


class TorchEngine:
    def __init__(self, model: Model, classes: Sequence[int]) -> None:
        self._network = Deployed(checkpoint.load(Path(model.path)).network, classes)
        torch.set_num_threads(1)  # the caller keeps one picture in flight per core

    def infer(self, pixels: np.ndarray) -> list[np.ndarray]:
        with torch.inference_mode():
            return [raw.contiguous().numpy() for raw in self._network(torch.tensor(pixels[None]))]
