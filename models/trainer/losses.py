"""The detection loss."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from models.heads import ANCHOR_FREE, ANCHORED, CODINGS, DISTRIBUTION, EXPONENTIAL, GRID
from models.networks.network import Network
from models.trainer.assigners import ASSIGNERS, Matches
from models.trainer.batches import Batch, Boxes
from models.trainer.grid_loss import grid_loss
from models.trainer.overlap import overlap
from models.trainer.predictions import Predictions
from models.trainer.recipe import Assigner, BoxLoss, ClassLoss, Recipe

PARTS = ("box", "class", "distribution", "objectness")


class Style(NamedTuple):
    assigner: Assigner
    box_loss: BoxLoss
    gains: tuple[float, float, float, float]  # of the PARTS


STYLES = {
    DISTRIBUTION: Style("task-aligned", "ciou", (7.5, 0.5, 1.5, 0)),
    ANCHOR_FREE: Style("simota", "giou", (5, 1, 0, 1)),
    **dict.fromkeys((ANCHORED, EXPONENTIAL, GRID), Style("anchors", "ciou", (5, 1, 0, 1))),
}


def classification(logits: Tensor, targets: Tensor, kind: ClassLoss) -> Tensor:
    """For each element. Targets may be soft."""
    entropy = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    if kind == "focal":  # Lin et al., 2017, in the form for soft targets of Li et al., 2020
        return entropy * (targets - logits.sigmoid()).square()
    if kind == "varifocal":  # Zhang et al., 2021
        return entropy * targets.where(targets > 0, 0.75 * logits.detach().sigmoid().square())
    return entropy


def distribution_focal(logits: Tensor, distances: Tensor) -> Tensor:
    """Li et al., 2020: cross-entropy with the two bins either side of each distance. Bins come last.

    With one bin, which is the distance itself, it is the error over the distance.
    """
    if logits.shape[-1] == 1:
        return (logits[..., 0] - distances).abs() / distances.clamp(min=1)
    distances = distances.clamp(0, logits.shape[-1] - 1.01)[..., None]
    shares = (1 - (torch.arange(logits.shape[-1], device=logits.device) - distances).abs()).clamp(min=0)
    return -(logits.log_softmax(-1) * shares).sum(-1)


class Loss:
    def __init__(self, network: Network, recipe: Recipe) -> None:
        style = STYLES[CODINGS[network.family]]
        self._network, self._gains, self._class_loss = network, style.gains, recipe.class_loss
        self._assign, self._box_loss = (
            ASSIGNERS[recipe.assigner or style.assigner],
            recipe.box_loss or style.box_loss,
        )

    def __call__(self, maps: list[Tensor], batch: Batch) -> tuple[Tensor, Tensor]:
        """The PARTS, summed over the batch, and the weight of the matches to divide them by."""
        if self._network.task == "classify":
            wanted = batch.objects.kinds.float()
            entropy = functional.cross_entropy(maps[0].flatten(1).float(), wanted, reduction="sum")
            return entropy * entropy.new_tensor([part == "class" for part in PARTS]), wanted.sum()
        found, truth = Predictions(maps, self._network), batch.objects
        if found.coding == GRID:
            return grid_loss(found, truth, _excused(found, batch.ignored).any(2), self._network.per_cell)
        with torch.no_grad():
            none = truth.images
            matches = self._assign(found, truth) if len(none) else Matches(none, none, none, none.float())
            excused = _excused(found, batch.ignored)
        images, cells, wanted = truth.images[matches.objects], matches.cells, truth.corners[matches.objects]
        # Where the label leaves the class open, none of the classes that it may be is wrong.
        one_hot = functional.one_hot(matches.classes, found.logits.shape[2]).bool()
        judged = one_hot | ~truth.kinds[matches.objects]
        misfit = 1 - overlap(found.boxes(images, cells), wanted, self._box_loss)
        if found.objectness is None:
            targets = torch.zeros_like(found.logits)
            targets[images, cells, matches.classes] = matches.quality
            excused[images, cells] = ~judged
            classes = classification(found.logits, targets, self._class_loss).masked_fill(excused, 0).sum()
            centres, strides = found.centres[cells], found.strides[cells]
            distances = torch.cat([centres - wanted[:, :2], wanted[:, 2:] - centres], 1) / strides
            bins = distribution_focal(found.geometry[images, cells].unflatten(1, (4, -1)), distances).mean(1)
            parts = [misfit @ matches.quality, classes, bins @ matches.quality, classes.new_zeros(())]
            weight = matches.quality.sum()
        else:
            # The score is the product of the two. YOLOv5 puts the box's quality in objectness, YOLOX in the class.
            ones = torch.ones_like(matches.quality)
            present, certain = (
                (ones, matches.quality) if found.coding == ANCHOR_FREE else (matches.quality, ones)
            )
            targets = torch.zeros_like(found.objectness)
            targets[images, cells] = present
            passed = excused.gather(2, found.logits.argmax(2, keepdim=True))[..., 0]
            passed[images, cells] = False
            objects = classification(found.objectness, targets, self._class_loss).masked_fill(passed, 0).sum()
            classes = (
                classification(found.logits[images, cells], one_hot * certain[:, None], "bce") * judged
            ).sum()
            parts, weight = [misfit.sum(), classes, classes.new_zeros(()), objects], ones.sum()
        return torch.stack(parts) * weight.new_tensor(self._gains), weight


def _excused(found: Predictions, ignored: Boxes) -> Tensor:
    """Images x cells x classes: where finding that class is no error."""
    excused = torch.zeros_like(found.logits, dtype=torch.bool)
    areas, cells = found.inside(ignored.corners).nonzero().unbind(1)
    pairs, classes = ignored.kinds[areas].nonzero().unbind(1)
    excused[ignored.images[areas[pairs]], cells[pairs], classes] = True
    return excused
