"""A checkpoint as an ONNX graph, which is how our networks reach a compiled engine."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from models import cache
from models.errors import require_torch
from models.model import Model


def onnx_graph(model: Model, classes: Sequence[int]) -> Path:
    """The graph of `Deployed`, for pictures of any size. Only the first call imports torch."""
    path = cache.entry(".onnx", model.digest, tuple(classes))
    if path.exists():
        return path
    require_torch(f"the checkpoint {Path(model.path).name}")
    import torch

    from models.networks.network import Deployed
    from models.weights import checkpoint

    network = Deployed(checkpoint.load(Path(model.path)).network, classes)
    side = 2 * max(model.strides)
    with cache.writing(path) as draft, warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        # Tracing takes half a second on YOLOv8n, where the default exporter takes fifteen.
        torch.onnx.export(
            network,
            (torch.zeros(1, side, side, 3, dtype=torch.uint8),),
            str(draft),
            dynamo=False,
            opset_version=17,
            input_names=["pictures"],
            dynamic_axes={"pictures": {0: "batch", 1: "height", 2: "width"}},
        )
    return path
