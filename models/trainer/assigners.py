"""Which cells are to find which objects. Only the pairs that could match are ever scored."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from models.trainer.batches import Boxes
from models.trainer.overlap import overlap
from models.trainer.predictions import Predictions

TOP = 10  # cells for each object, at most
ANCHOR_RATIO = 4.0
CENTRE_RADIUS = 1.5  # cells


class Matches(NamedTuple):
    objects: Tensor
    cells: Tensor
    classes: Tensor
    quality: Tensor  # the score that the cell should give


class Pairs:
    """The candidate pairs of an object and a cell of its image."""

    def __init__(self, found: Predictions, truth: Boxes, allowed: Tensor) -> None:
        self._shape, self._count = allowed.shape, len(truth.images)
        self.objects, self.cells = allowed.nonzero().unbind(1)
        self._images = truth.images[self.objects]
        self.scores = found.scores(self._images, self.cells)
        self.boxes, self.wanted = found.boxes(self._images, self.cells), truth.corners[self.objects]
        self.iou = overlap(self.boxes, self.wanted)
        # An object that may be one of several classes is the one that its best cells take it for.
        votes = self.scores.new_zeros(truth.kinds.shape).index_add_(
            0, self.objects, self.scores * self.iou[:, None] ** 2
        )
        self.classes = votes.where(truth.kinds, -1).argmax(1)[self.objects]

    def best(self, values: Tensor) -> tuple[Tensor, Tensor]:
        """For each object, its `TOP` greatest values and their pairs; -1 where it has fewer."""
        starts = torch.searchsorted(self.objects, torch.arange(self._count + 1, device=values.device))
        table = values.new_full((self._count, max(TOP, int(starts.diff().max()))), -torch.inf)
        table[self.objects, torch.arange(len(values), device=values.device) - starts[self.objects]] = values
        top, places = table.topk(TOP)
        return top, (places + starts[:-1, None]).where(top > -torch.inf, -1)

    def settle(self, chosen: Tensor, claims: Tensor) -> Tensor:
        """Of the `chosen` pairs that share a cell, the one with the strongest claim."""
        chosen = chosen[chosen >= 0]
        chosen = chosen[claims[chosen].argsort(descending=True, stable=True)]
        keys, order = (self._images[chosen] * self._shape[1] + self.cells[chosen]).sort(stable=True)
        return chosen[order[keys.diff(prepend=keys.new_tensor([-1])) != 0]]

    def peak(self, values: Tensor, pairs: Tensor) -> Tensor:
        """For each of `pairs`, the greatest value among its object's."""
        objects = self.objects[pairs]
        return values.new_zeros(self._count).scatter_reduce_(0, objects, values[pairs], "amax")[objects]

    def matches(self, pairs: Tensor, quality: Tensor) -> Matches:
        return Matches(self.objects[pairs], self.cells[pairs], self.classes[pairs], quality)


def _middles(truth: Boxes) -> Tensor:
    return (truth.corners[:, :2] + truth.corners[:, 2:]) / 2


def _cells_away(found: Predictions, truth: Boxes) -> tuple[Tensor, Tensor]:
    """Objects x cells: the greater and the lesser of the distances across and down, in cells."""
    across, down = (
        (_middles(truth)[:, axis, None] - found.centres[:, axis]).abs() / found.strides.T for axis in (0, 1)
    )
    return torch.maximum(across, down), torch.minimum(across, down)


def task_aligned(found: Predictions, truth: Boxes) -> Matches:
    """TOOD (Feng et al., 2021): the cells in the box whose score and overlap are best together."""
    # A box narrower than a cell may hold no cell's centre, and would never be learnt.
    half = ((truth.corners[:, 2:] - truth.corners[:, :2]) / 2).clamp(min=0.51 * found.strides.min())
    pairs = Pairs(found, truth, found.inside(torch.cat([_middles(truth) - half, _middles(truth) + half], 1)))
    fit = overlap(pairs.boxes, pairs.wanted, "ciou").clamp(min=1e-3)
    aligned = pairs.scores.gather(1, pairs.classes[:, None])[:, 0].clamp(min=1e-9).sqrt() * fit**6
    kept = pairs.settle(pairs.best(aligned)[1], fit)
    return pairs.matches(kept, aligned[kept] / pairs.peak(aligned, kept) * pairs.peak(fit, kept))


def simota(found: Predictions, truth: Boxes) -> Matches:
    """YOLOX (Ge et al., 2021): the cheapest cells near the centre, as many as the best overlaps add up to."""
    pairs = Pairs(found, truth, _cells_away(found, truth)[0] < CENTRE_RADIUS)
    wanted = functional.one_hot(pairs.classes, pairs.scores.shape[1]).float()
    cost = functional.binary_cross_entropy(pairs.scores.nan_to_num().sqrt(), wanted, reduction="none").sum(1)
    cost -= 3 * (pairs.iou + 1e-8).log()
    counts = pairs.best(pairs.iou)[0].clamp(min=0).sum(1, keepdim=True).floor().clamp(min=1)
    kept = pairs.settle(pairs.best(-cost)[1][torch.arange(TOP, device=cost.device) < counts], -cost)
    return pairs.matches(kept, pairs.iou[kept])


def anchor_matching(found: Predictions, truth: Boxes) -> Matches:
    """YOLOv5: every anchor of about the object's shape, in its cell and, if they can reach it, the two nearest."""
    sizes = (truth.corners[:, 2:] - truth.corners[:, :2]).log()
    misfit = torch.maximum(
        *((sizes[:, axis, None] - found.anchors[:, axis].log()).abs() for axis in (0, 1))
    ).exp()
    further, nearer = _cells_away(found, truth)
    shaped = (misfit < ANCHOR_RATIO) | (misfit == misfit.amin(1, keepdim=True))
    pairs = Pairs(
        found, truth, shaped & ((further < found.spreads.T / 2) | (further <= 0.5)) & (nearer <= 0.5)
    )
    kept = pairs.settle(torch.arange(len(pairs.iou), device=sizes.device), pairs.iou)
    return pairs.matches(kept, pairs.iou[kept])


ASSIGNERS: dict[str, Callable[[Predictions, Boxes], Matches]] = {
    "task-aligned": task_aligned,
    "simota": simota,
    "anchors": anchor_matching,
}
