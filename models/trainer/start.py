"""The network that training starts from: a checkpoint given new classes, or a new one."""

import inspect
import itertools
import logging
import math
from collections.abc import Sequence

import numpy as np
import torch
from msgspec.structs import replace
from torch import nn

from models.errors import ModelError, suggest
from models.heads import CODINGS, DISTRIBUTION, GRID
from models.model import CENTRED_RGB, Preprocessing
from models.networks.families import ARCHITECTURES
from models.networks.network import Network
from models.trainer import anchors
from models.trainer.data.mixture import Item
from models.trainer.likeness import nearest_classes
from models.trainer.recipe import Recipe
from models.weights import checkpoint, timm
from models.weights.lookup import checkpoint_path, open_model
from models.weights.own import Checkpoint

PRIOR = -math.log(99)  # a logit: new outputs start at 1%, as nearly every cell is background

log = logging.getLogger("pipeline")


def is_fine_tuning(recipe: Recipe) -> bool:
    return recipe.pretrained and not recipe.backbone


def is_classifying(recipe: Recipe) -> bool:
    if is_fine_tuning(recipe):
        return open_model(recipe.model).task == "classify"
    return recipe.model.lower().endswith("-cls")


def starting_point(recipe: Recipe, names: Sequence[str], items: Sequence[Item]) -> Checkpoint:
    torch.manual_seed(recipe.seed)
    if is_fine_tuning(recipe):
        start = checkpoint.load(checkpoint_path(recipe.model))
        network, size = start.network, start.size
        if network.task in ("segment", "pose") or network.family == "yolo9000":
            kind = "YOLO9000" if network.task == "detect" else f"a {network.task} model"
            raise ModelError(f"{recipe.model} is {kind}, which runs but cannot be trained")
        like = _change_classes(start, names, items)
    else:
        network, like = _new(recipe, len(names)), ()
        size = 224 if network.task == "classify" else 640
    if network.family == "yolov1":
        size = int(network.anchors[0][0][0])
        if {recipe.size, recipe.crop} - {None, size} or recipe.augment.multi_scale:
            raise ModelError(
                f"this YOLOv1 only takes pictures of {size}: leave out size, crop and multi_scale"
            )
    size = recipe.size or size
    network.preprocessing = _as_trained(network)
    if network.anchors and recipe.anchors != "keep" and network.family != "yolov1":
        sizes = np.concatenate([_sizes(item, size) for item in items])
        if recipe.anchors == "kmeans" or anchors.covered(network.anchors, sizes) < anchors.ENOUGH_COVERED:
            network.anchors = anchors.fitted(network.anchors, sizes)
            log.info("Fitted anchors to the data: %s", network.anchors)
    return Checkpoint(network, tuple(names), size, like=like)


def _as_trained(network: Network) -> Preprocessing:
    """A detector learns objects in their true proportions, and a classifier from whole crops."""
    own = network.preprocessing
    if network.task == "classify":
        return replace(own, fit="stretch")
    fit = "whole" if network.family in ("yolov1", "yolov2") else "letterbox"
    return replace(own, fit=fit, filter="linear", pad=CENTRED_RGB.pad)


def _sizes(item: Item, size: int) -> np.ndarray:
    boxes = item.example.boxes[item.kinds.any(axis=1)]
    return (boxes[:, 2:] - boxes[:, :2]) * size * item.source.scale / max(item.example.size)


@torch.no_grad()
def _new(recipe: Recipe, classes: int) -> Network:
    if not (build := ARCHITECTURES.get(recipe.model.lower())):
        raise ModelError(
            f"without its weights, 'model' must name an architecture; {suggest(recipe.model, ARCHITECTURES)}"
        )
    takes = inspect.signature(build).parameters
    if recipe.backbone and "backbone" not in takes:
        raise ModelError(f"{recipe.model} cannot take another backbone")
    network = build(
        classes=classes, **({"size": recipe.size} if recipe.model.lower().startswith("yolov1") else {})
    )
    if recipe.backbone:
        network = build(classes=classes, backbone=timm.load(recipe.backbone, network.preprocessing))
    for head in network.levels:
        box, cls = head.ends
        assert box.bias is not None and cls.bias is not None
        if CODINGS[network.family] == DISTRIBUTION:
            cls.bias.fill_(PRIOR - 1)
            # Boxes start a few cells wide.
            box.bias.view(4, -1)[:] = (
                -0.5 * torch.arange(bins) if (bins := box.out_channels // 4) > 1 else 1.5
            )
        elif CODINGS[network.family] == GRID:
            cls.bias.fill_(1 / classes)
            box.bias.view(-1, 5)[:] = torch.tensor([0.5, 0.5, 0.3, 0.3, 0])
        else:
            cls.bias.fill_(-math.log(classes))
            box.bias.view(-1, 5)[:, 4] = PRIOR - 1
    return network


@torch.no_grad()
def _change_classes(start: Checkpoint, names: Sequence[str], items: Sequence[Item]) -> tuple[str, ...]:
    """A class keeps what was learnt of the nearest that the checkpoint has. Returns `Model.like`."""
    nearest = nearest_classes(start, names, items)
    for conv in start.network.class_ends:
        for name, values in list(conv.named_parameters()):
            theirs = values.unflatten(0, (-1, len(start.names)))
            # One that is like none starts as the average: likelier on objects than on background.
            ours = [theirs.mean(1) if place is None else theirs[:, place] for place in nearest]
            conv.register_parameter(name, nn.Parameter(torch.stack(ours, 1).flatten(0, 1)))
        conv.out_channels = len(conv.weight)
    usual = [(like or name).lower() for name, like in itertools.zip_longest(start.names, start.like)]
    like = tuple(
        "" if place is None or usual[place] == name.lower() else usual[place]
        for name, place in zip(names, nearest, strict=True)
    )
    return like if any(like) else ()
