"""YOLOv8: C2f blocks, and a head that gives each side of a box as a distribution."""

import math

from torch import nn

from models.model import CROPPED, Family
from models.networks.blocks import C2f, Concat, Conv, PyramidPool, upsample
from models.networks.network import Backbone, Head, Network

# Depth, width, and the most channels before the width applies.
SIZES = {
    "n": (0.33, 0.25, 1024),
    "s": (0.33, 0.5, 1024),
    "m": (0.67, 0.75, 768),
    "l": (1.0, 1.0, 512),
    "x": (1.0, 1.25, 512),
}
BINS = 16


def head(inputs: int, box_channels: int, class_channels: int, classes: int, bins: int = BINS) -> Head:
    def branch(channels: int, outputs: int) -> list[nn.Module]:
        return [Conv(inputs, channels, 3), Conv(channels, channels, 3), nn.Conv2d(channels, outputs, 1)]

    return Head(box=branch(box_channels, 4 * bins), cls=branch(class_channels, classes))


def widths(width: float, most_channels: int) -> list[int]:
    """At strides 2 to 32."""
    return [math.ceil(min(c, most_channels) * width / 8) * 8 for c in (64, 128, 256, 512, 1024)]


def _stages(depth: float, width: float, most_channels: int) -> list[nn.Module]:
    p1, p2, p3, p4, p5 = widths(width, most_channels)
    three, six = (max(round(blocks * depth), 1) for blocks in (3, 6))
    return [
        Conv(3, p1, 3, 2),
        Conv(p1, p2, 3, 2),
        C2f(p2, p2, three, True),
        Conv(p2, p3, 3, 2),
        C2f(p3, p3, six, True),  # 4
        Conv(p3, p4, 3, 2),
        C2f(p4, p4, six, True),  # 6
        Conv(p4, p5, 3, 2),
        C2f(p5, p5, three, True),
    ]


def classifier(family: Family, layers: list[nn.Module], last: nn.Conv2d) -> Network:
    pooled = [*layers, nn.AdaptiveAvgPool2d(1), last]
    return Network(family, pooled, {}, strides=(32,), task="classify", preprocessing=CROPPED)


def yolov8_cls(
    depth: float, width: float, _most_channels: int, classes: int = 1000, backbone: Backbone | None = None
) -> Network:
    layers, channels = backbone or (_stages(depth, width, 1024), widths(width, 1024))
    return classifier("yolov8", [*layers, Conv(channels[-1], 1280)], nn.Conv2d(1280, classes, 1))


def yolov8(
    depth: float, width: float, most_channels: int, classes: int = 80, backbone: Backbone | None = None
) -> Network:
    *_, p3, p4, p5 = widths(width, most_channels)
    three = max(round(3 * depth), 1)
    own = [*_stages(depth, width, most_channels), PyramidPool(p5, p5)]
    layers, (c3, c4, c5) = backbone or (own, (p3, p4, p5))
    neck = [
        upsample(),
        Concat(6),
        C2f(c5 + c4, p4, three, False),  # 12
        upsample(),
        Concat(4),
        C2f(p4 + c3, p3, three, False),  # 15, stride 8
        Conv(p3, p3, 3, 2),
        Concat(12),
        C2f(p3 + p4, p4, three, False),  # 18, stride 16
        Conv(p4, p4, 3, 2),
        Concat(9),
        C2f(p4 + c5, p5, three, False),  # 21, stride 32
    ]
    box_channels, class_channels = max(p3 // 4, 4 * BINS), max(p3, min(classes, 100))
    heads = {
        tap: head(c, box_channels, class_channels, classes) for tap, c in {15: p3, 18: p4, 21: p5}.items()
    }
    return Network("yolov8", layers + neck, heads)
