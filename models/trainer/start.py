"""The network that training starts from: a checkpoint given new classes, or a new one."""

import logging
import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from models.errors import ModelError, suggest
from models.heads import CODINGS, DISTRIBUTION
from models.model import PREPROCESSING
from models.networks.families import ARCHITECTURES
from models.networks.network import Network
from models.trainer import anchors
from models.trainer.data.mixture import Item
from models.trainer.recipe import Recipe
from models.weights import checkpoint, timm
from models.weights.lookup import checkpoint_path
from models.weights.own import Checkpoint

PRIOR = -math.log(99)  # a logit: new outputs start at 1%, as nearly every cell is background

log = logging.getLogger("pipeline")


def is_fine_tuning(recipe: Recipe) -> bool:
    return recipe.pretrained and not recipe.backbone


def starting_point(recipe: Recipe, names: Sequence[str], items: Sequence[Item]) -> Checkpoint:
    torch.manual_seed(recipe.seed)
    if is_fine_tuning(recipe):
        network, known, size = checkpoint.load(checkpoint_path(recipe.model))
        _change_classes(network, known, names)
    else:
        network, size = _new(recipe, len(names)), 640
    size = recipe.size or size
    if network.anchors and recipe.anchors != "keep":
        sizes = np.concatenate([_sizes(item, size) for item in items])
        if recipe.anchors == "kmeans" or anchors.covered(network.anchors, sizes) < anchors.ENOUGH_COVERED:
            network.anchors = anchors.fitted(network.anchors, sizes)
            log.info("Fitted anchors to the data: %s", network.anchors)
    return Checkpoint(network, tuple(names), size)


def _sizes(item: Item, size: int) -> np.ndarray:
    boxes = item.example.boxes[item.kinds.any(axis=1)]
    return (boxes[:, 2:] - boxes[:, :2]) * size * item.source.scale / max(item.example.size)


@torch.no_grad()
def _new(recipe: Recipe, classes: int) -> Network:
    if not (build := ARCHITECTURES.get(recipe.model.lower())):
        raise ModelError(
            f"without its weights, 'model' must name an architecture; {suggest(recipe.model, ARCHITECTURES)}"
        )
    network = build(classes=classes)
    if recipe.backbone:
        network = build(classes=classes, backbone=timm.load(recipe.backbone, PREPROCESSING[network.family]))
    for head in network.levels:
        box, cls = head.ends
        assert box.bias is not None and cls.bias is not None
        if CODINGS[network.family] == DISTRIBUTION:
            cls.bias.fill_(PRIOR - 1)
            box.bias.view(4, -1)[:] = -0.5 * torch.arange(
                box.out_channels // 4
            )  # boxes start a few cells wide
        else:
            cls.bias.fill_(-math.log(classes))
            box.bias.view(-1, 5)[:, 4] = PRIOR - 1
    return network


@torch.no_grad()
def _change_classes(network: Network, known: Sequence[str], names: Sequence[str]) -> None:
    """A class that the checkpoint already has keeps what was learnt of it."""
    places = {name.lower(): place for place, name in enumerate(known)}
    for head in network.levels:
        _, old = head.ends
        new = nn.Conv2d(old.in_channels, network.per_cell * len(names), 1)
        for name in ("weight", "bias"):
            theirs, ours = (getattr(conv, name).unflatten(0, (network.per_cell, -1)) for conv in (old, new))
            for place, label in enumerate(names):
                # A new class starts as the average of the old: likelier on objects than on background.
                ours[:, place] = (
                    theirs[:, places[label.lower()]] if label.lower() in places else theirs.mean(1)
                )
        head.cls[-1] = new
