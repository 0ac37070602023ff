"""YOLOv1's loss (Redmon et al., 2016): squared errors, with one box of one cell answering for each object."""

import torch
from torch import Tensor

from models.trainer.batches import Boxes
from models.trainer.overlap import overlap
from models.trainer.predictions import Predictions

COORDINATES, NO_OBJECT = 5.0, 0.5


def grid_loss(found: Predictions, truth: Boxes, excused: Tensor, per_cell: int) -> tuple[Tensor, Tensor]:
    """As `Loss`. `excused` is images x cells: where finding something is no error."""
    middles, sizes = (
        (truth.corners[:, :2] + truth.corners[:, 2:]) / 2,
        truth.corners[:, 2:] - truth.corners[:, :2],
    )
    with torch.no_grad():
        # A cell can hold one object. Of several, the largest is the easiest to learn.
        firsts = torch.cdist(middles, found.centres[::per_cell], p=torch.inf).argmin(1) * per_cell
        order = sizes.prod(1).argsort(descending=True, stable=True)
        keys, by_key = (truth.images * len(found.centres) + firsts)[order].sort(stable=True)
        kept = order[by_key[keys.diff(prepend=keys.new_tensor([-1])) != 0]]
        images, wanted, kinds = truth.images[kept], truth.corners[kept], truth.kinds[kept].float()
        fits = torch.stack(
            [overlap(found.boxes(images, firsts[kept] + n), wanted, "giou") for n in range(per_cell)], 1
        )
        cells = firsts[kept] + fits.argmax(1)
        quality = overlap(found.boxes(images, cells), wanted)
    raw = found.geometry[images, cells]
    offsets = (middles[kept] - found.centres[cells]) / found.strides[cells] + 0.5
    box = (raw[:, :4] - torch.cat([offsets, (sizes[kept] / found.anchors[cells]).sqrt()], 1)).square().sum()
    classes = (found.logits[images, cells] - kinds / kinds.sum(1, keepdim=True)).square().sum()
    excused[images, cells] = True
    empty = found.geometry[..., 4].masked_fill(excused, 0).square().sum()
    objects = (raw[:, 4] - quality).square().sum() + NO_OBJECT * empty
    return torch.stack([COORDINATES * box, classes, box.new_zeros(()), objects]), box.new_tensor(len(kept))
