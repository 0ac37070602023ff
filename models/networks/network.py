"""A detector as a list of layers, with a head on some of them."""

from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor, nn

from models.model import PREPROCESSING, Family
from models.networks.blocks import Concat

Anchors = tuple[tuple[tuple[float, float], ...], ...]


class Backbone(NamedTuple):
    """Ten layers, of which 4, 6 and 9 end strides 8, 16 and 32 with these `channels`. Any neck fits on it."""

    layers: list[nn.Module]
    channels: tuple[int, int, int]


class Head(nn.Module):
    """One level's two branches. Each ends in a plain convolution; `models.heads` reads their maps."""

    def __init__(
        self, box: Sequence[nn.Module], cls: Sequence[nn.Module], stem: nn.Module | None = None
    ) -> None:
        super().__init__()
        self.stem = stem or nn.Identity()
        self.box = nn.Sequential(*box)
        self.cls = nn.Sequential(*cls)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        x = self.stem(x)
        return self.box(x), self.cls(x)

    @property
    def ends(self) -> tuple[nn.Conv2d, nn.Conv2d]:
        box, cls = self.box[-1], self.cls[-1]
        assert isinstance(box, nn.Conv2d) and isinstance(cls, nn.Conv2d)
        return box, cls


class Network(nn.Module):
    def __init__(
        self,
        family: Family,
        layers: Sequence[nn.Module],
        heads: dict[int, Head],
        strides: tuple[int, ...] = (8, 16, 32),
        anchors: Anchors = (),
    ) -> None:
        """`heads` are keyed by the place of the layer that each reads, finest first."""
        super().__init__()
        self.family = family
        self.layers = nn.ModuleList(layers)
        self.heads = nn.ModuleList(heads.values())
        self.taps = tuple(heads)
        self.strides = strides
        self.anchors = anchors

    @property
    def levels(self) -> list[Head]:
        return [head for head in self.heads if isinstance(head, Head)]

    @property
    def per_cell(self) -> int:
        return len(self.anchors[0]) if self.anchors else 1

    def forward(self, x: Tensor) -> list[Tensor]:
        """The box map and the class map of each level in turn."""
        outputs: list[Tensor] = []
        for layer in self.layers:
            x = layer(x, outputs) if isinstance(layer, Concat) else layer(x)
            outputs.append(x)
        return [raw for tap, head in zip(self.taps, self.heads, strict=True) for raw in head(outputs[tap])]


class Deployed(nn.Module):
    """A network as engines run it: uint8 pictures in, maps of the wanted classes out, all channels last.

    It takes `network` over and alters it.
    """

    def __init__(self, network: Network, classes: Sequence[int]) -> None:
        super().__init__()
        self.network = network.eval().requires_grad_(False)
        first = next(module for module in network.modules() if isinstance(module, nn.Conv2d))
        first.weight *= PREPROCESSING[network.family].scale
        for head in network.levels:
            _, last = head.ends
            for name, values in list(last.named_parameters()):
                wanted = values.unflatten(0, (network.per_cell, -1))[:, list(classes)].flatten(0, 1)
                last.register_parameter(name, nn.Parameter(wanted, requires_grad=False))
        self.eval()

    def forward(self, pictures: Tensor) -> list[Tensor]:
        maps = self.network(pictures.permute(0, 3, 1, 2).to(next(self.parameters()).dtype))
        return [raw.permute(0, 2, 3, 1) for raw in maps]
