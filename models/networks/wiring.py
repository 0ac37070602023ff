"""Blocks that only join other blocks. Most of a paper's diagram can be written with them."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from models.networks.blocks import Block, Link


class Skip(Block):
    """The result of `body` plus its input, which if `weighted` has a learnt gain."""

    def __init__(self, body: nn.Module, weighted: bool = False) -> None:
        super().__init__()
        self.body = body
        self.gain = nn.Parameter(torch.ones(1)) if weighted else None

    def forward(self, x: Tensor) -> Tensor:
        return self.body(x) + (x if self.gain is None else self.gain * x)


class Chain(Block):
    """A branch of a `Fork` that gives the result of each of its steps."""

    def __init__(self, steps: Sequence[nn.Module]) -> None:
        super().__init__()
        self.steps = nn.ModuleList(steps)

    def forward(self, x: Tensor) -> list[Tensor]:
        return [x := step(x) for step in self.steps]


class Fork(Block):
    """Branches that read one input, with their results side by side."""

    def __init__(self, branches: Sequence[nn.Module]) -> None:
        super().__init__()
        self.branches = nn.ModuleList(branches)

    def forward(self, x: Tensor) -> Tensor:
        parts: list[Tensor] = []
        for branch in self.branches:
            parts += branch(x) if isinstance(branch, Chain) else [branch(x)]
        return torch.cat(parts, 1)


class Route(Block, Link):
    """Earlier layers side by side, or one of `groups` equal parts of each; and `then` a module on that.

    A negative place counts back from this layer.
    """

    def __init__(
        self, places: Sequence[int], then: nn.Module | None = None, groups: int = 1, group: int = 0
    ) -> None:
        super().__init__()
        self.places, self.groups, self.group = places, groups, group
        self.then = then or nn.Identity()

    def forward(self, _x: Tensor, outputs: list[Tensor]) -> Tensor:
        parts = [outputs[place] for place in self.places]
        if self.groups > 1:
            parts = [part.chunk(self.groups, 1)[self.group] for part in parts]
        return self.then(torch.cat(parts, 1) if parts[1:] else parts[0])


class Shortcut(Block, Link):
    """The sum of earlier layers."""

    def __init__(self, places: Sequence[int], leaky: bool = False) -> None:
        super().__init__()
        self.places, self.leaky = places, leaky

    def forward(self, _x: Tensor, outputs: list[Tensor]) -> Tensor:
        first, *rest = (outputs[place] for place in self.places)
        total = sum(rest, first)
        return nn.functional.leaky_relu(total, 0.1) if self.leaky else total


def series(*steps: nn.Module) -> nn.Sequential:
    return nn.Sequential(*steps)


def cross_stage(first: nn.Module, second: nn.Module, *after: nn.Module) -> nn.Sequential:
    """CSPNet (Wang et al., 2020): two branches, and what merges them."""
    return series(Fork([first, second]), *after)


def pyramid(first: nn.Module, kernel: int = 5) -> Fork:
    """The result of `first`, beside its max-pools of k, 2k - 1 and 3k - 2 cells."""
    return Fork([Chain([first, *(nn.MaxPool2d(kernel, 1, kernel // 2) for _ in range(3))])])
