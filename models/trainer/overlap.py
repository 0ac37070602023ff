"""IoU and its variants between paired corner boxes, in torch, so that they have gradients."""

import math

import torch
from torch import Tensor

from models.trainer.recipe import BoxLoss

TINY = 1e-7


def overlap(a: Tensor, b: Tensor, kind: BoxLoss = "iou") -> Tensor:
    """1 for equal boxes. Each variant takes its own penalty from the IoU."""
    size_a, size_b = (a[..., 2:] - a[..., :2]).clamp(min=TINY), (b[..., 2:] - b[..., :2]).clamp(min=TINY)
    shared = _area(
        (torch.minimum(a[..., 2:], b[..., 2:]) - torch.maximum(a[..., :2], b[..., :2])).clamp(min=0)
    )
    union = _area(size_a) + _area(size_b) - shared + TINY
    iou = shared / union
    if kind == "iou":
        return iou
    around = torch.maximum(a[..., 2:], b[..., 2:]) - torch.minimum(a[..., :2], b[..., :2]) + TINY
    if kind == "giou":
        return iou - (_area(around) - union) / _area(around)
    apart = (a[..., :2] + a[..., 2:] - b[..., :2] - b[..., 2:]) / 2
    if kind == "siou":  # Gevorgyan, 2022
        angle = 2 * _area(apart.abs()) / (apart.square().sum(-1) + TINY)  # the sine of twice the angle
        distance = (1 - torch.exp((angle[..., None] - 2) * (apart / around).square())).sum(-1)
        shape = (1 - torch.exp(-(size_a - size_b).abs() / torch.maximum(size_a, size_b))).pow(4).sum(-1)
        return iou - (distance + shape) / 2
    diou = iou - apart.square().sum(-1) / around.square().sum(-1)
    if kind == "diou":
        return diou
    slant = 4 / math.pi**2 * (torch.atan2(*size_a.unbind(-1)) - torch.atan2(*size_b.unbind(-1))).square()
    return diou - slant * (slant / (1 - iou + slant + TINY)).detach()


def _area(size: Tensor) -> Tensor:
    return size[..., 0] * size[..., 1]
