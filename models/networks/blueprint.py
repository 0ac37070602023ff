"""A network's structure as plain values, and back. Only the blocks listed here can be built from a file."""

from typing import Any

from torch import nn

from models.networks import backbones, blocks
from models.networks.network import Head, Network

BLOCKS = {
    block.__name__: block
    for block in (
        *(blocks.Conv, blocks.C3, blocks.C2f, blocks.PyramidPool),
        *(backbones.InvertedBottleneck, backbones.Residual),
    )
}
# torch's own modules, with the attributes that are also their arguments.
PLAIN = {
    "Conv2d": ("in_channels", "out_channels", "kernel_size"),
    "MaxPool2d": ("kernel_size", "stride", "padding"),
    "Upsample": ("scale_factor",),
    "Identity": (),
}


def blueprint(network: Network) -> dict[str, Any]:
    return {
        "family": network.family,
        "strides": network.strides,
        "anchors": network.anchors,
        "layers": [_plan(layer) for layer in network.layers],
        "heads": [
            {"tap": tap, "stem": _plan(head.stem), "box": _plan(head.box), "cls": _plan(head.cls)}
            for tap, head in zip(network.taps, network.levels, strict=True)
        ],
        # Activation, its slope and BatchNorm's epsilon, for every Conv in order.
        "convs": [
            [type(conv.act).__name__, getattr(conv.act, "negative_slope", 0), conv.bn.eps]
            for conv in _convs(network)
        ],
    }


def build(plan: dict[str, Any]) -> Network:
    heads = {
        head["tap"]: Head([*map(_module, head["box"])], [*map(_module, head["cls"])], _module(head["stem"]))
        for head in plan["heads"]
    }
    anchors = tuple(tuple((w, h) for w, h in level) for level in plan["anchors"])
    network = Network(plan["family"], [*map(_module, plan["layers"])], heads, tuple(plan["strides"]), anchors)
    for conv, (activation, slope, epsilon) in zip(_convs(network), plan["convs"], strict=True):
        conv.bn.eps = epsilon
        blocks.set_activation(conv, activation, slope)
    return network


def _convs(network: Network) -> list[blocks.Conv]:
    return [module for module in network.modules() if isinstance(module, blocks.Conv)]


def _plan(module: nn.Module) -> Any:
    kind = type(module).__name__
    if isinstance(module, nn.Sequential):
        return [_plan(part) for part in module]
    if isinstance(module, blocks.Concat):
        return {"block": kind, "earlier": module.earlier}
    if isinstance(module, blocks.Block):
        return {"block": kind} | module.arguments
    return {"block": kind} | {name: getattr(module, name) for name in PLAIN[kind]}


def _module(plan: Any) -> nn.Module:
    if isinstance(plan, list):
        return nn.Sequential(*map(_module, plan))
    arguments = dict(plan)
    kind = arguments.pop("block")
    if kind == "Concat":
        return blocks.Concat(*arguments["earlier"])
    return (getattr(nn, kind) if kind in PLAIN else BLOCKS[kind])(**arguments)
