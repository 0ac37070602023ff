"""The building blocks that the families share."""

import inspect
from typing import Any

import torch
from torch import Tensor, nn

ACTIVATIONS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (nn.SiLU, nn.ReLU, nn.ReLU6, nn.LeakyReLU, nn.Hardswish, nn.Mish, nn.Identity)
}


class Block(nn.Module):
    """Remembers its arguments, which is how our checkpoints describe a network.

    Stored files name the blocks and their arguments, so these can gain defaults, but not be renamed.
    """

    arguments: dict[str, Any]

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        block = super().__new__(cls)
        names = list(inspect.signature(cls.__init__).parameters)[1:]
        vars(block)["arguments"] = dict(zip(names, arguments, strict=False)) | keywords
        return block


class Conv(Block):
    """Convolution, BatchNorm and activation; the output is the input's size over `stride`."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 1, stride: int = 1, groups: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, groups=groups, bias=False)
        self.bn = nn.BatchNorm2d(outputs, eps=1e-3, momentum=0.03)
        self.act: nn.Module = nn.SiLU(inplace=True)

    def forward(self, x: Tensor) -> Tensor:
        return self.act(self.bn(self.conv(x)))


def set_activation(module: nn.Module, kind: str, slope: float = 0.0) -> None:
    """Of every `Conv` in `module`. `slope` is LeakyReLU's."""
    for block in module.modules():
        if isinstance(block, Conv):
            block.act = nn.LeakyReLU(slope, True) if kind == "LeakyReLU" else ACTIVATIONS[kind](inplace=True)


def conv3x3(inputs: int, outputs: int, stride: int = 1, *, separable: bool = False) -> nn.Module:
    if separable:
        return nn.Sequential(Conv(inputs, inputs, 3, stride, groups=inputs), Conv(inputs, outputs))
    return Conv(inputs, outputs, 3, stride)


class Bottleneck(Block):
    def __init__(self, channels: int, first_kernel: int, shortcut: bool, separable: bool = False) -> None:
        super().__init__()
        self.cv1 = Conv(channels, channels, first_kernel)
        self.cv2 = conv3x3(channels, channels, separable=separable)
        self.shortcut = shortcut

    def forward(self, x: Tensor) -> Tensor:
        y = self.cv2(self.cv1(x))
        return x + y if self.shortcut else y


class C3(Block):
    """Cross-stage partial block: half of the channels go through the bottlenecks, and half go round."""

    def __init__(
        self, inputs: int, outputs: int, depth: int, shortcut: bool, separable: bool = False
    ) -> None:
        super().__init__()
        half = outputs // 2
        self.cv1 = Conv(inputs, half)
        self.cv2 = Conv(inputs, half)
        self.m = nn.Sequential(*(Bottleneck(half, 1, shortcut, separable) for _ in range(depth)))
        self.cv3 = Conv(2 * half, outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.cv3(torch.cat([self.m(self.cv1(x)), self.cv2(x)], 1))


class C2f(Block):
    """Cross-stage partial block that keeps the output of every bottleneck."""

    def __init__(self, inputs: int, outputs: int, depth: int, shortcut: bool) -> None:
        super().__init__()
        half = outputs // 2
        # Two convolutions rather than one that is split, which saves engines a copy.
        self.cv1 = nn.ModuleList(Conv(inputs, half) for _ in range(2))
        self.m = nn.ModuleList(Bottleneck(half, 3, shortcut) for _ in range(depth))
        self.cv2 = Conv((2 + depth) * half, outputs)

    def forward(self, x: Tensor) -> Tensor:
        parts = [conv(x) for conv in self.cv1]
        for bottleneck in self.m:
            parts.append(bottleneck(parts[-1]))
        return self.cv2(torch.cat(parts, 1))


class PyramidPool(Block):
    """Max-pools of k, 2k - 1 and 3k - 2 cells side by side, computed as three of k in a row."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 5) -> None:
        super().__init__()
        self.cv1 = Conv(inputs, inputs // 2)
        self.pool = nn.MaxPool2d(kernel, 1, kernel // 2)
        self.cv2 = Conv(inputs // 2 * 4, outputs)

    def forward(self, x: Tensor) -> Tensor:
        parts = [self.cv1(x)]
        for _ in range(3):
            parts.append(self.pool(parts[-1]))
        return self.cv2(torch.cat(parts, 1))


class Concat(nn.Module):
    """Joins the layer above with earlier layers, named by their place in the network."""

    def __init__(self, *earlier: int) -> None:
        super().__init__()
        self.earlier = earlier

    def forward(self, x: Tensor, outputs: list[Tensor]) -> Tensor:
        return torch.cat([x, *(outputs[place] for place in self.earlier)], 1)


def upsample() -> nn.Module:
    return nn.Upsample(scale_factor=2)
