"""YOLOv5 and YOLOv8 checkpoints, which are whole pickled modules. Their layers give the architecture."""

from collections.abc import Iterator

import numpy as np
from torch import nn

from models.errors import ModelError
from models.networks import blocks, yolov5, yolov8
from models.networks.network import Head, Network
from models.weights.state import fill, unfold_focus
from models.weights.unpickle import Record

Arrays = dict[str, np.ndarray]


def network_from(module: Record) -> Network:
    *body, detect = _children(_part(module, "model"))
    layers = [_layer(record, place) for place, record in enumerate(body)]
    arrays: Arrays = {}
    for place, record in enumerate(body):
        arrays |= _arrays(record, f"layers.{place}")
    if detect.kind != "Detect":
        raise ModelError(f"its head is {detect.kind}; only detection models (Detect) are supported")

    strides = tuple(int(stride) for stride in detect["stride"])
    if "m" in detect["_modules"]:
        in_pixels = detect["_buffers"]["anchors"].astype(float) * np.reshape(strides, (-1, 1, 1))
        anchors = tuple(tuple((w, h) for w, h in level) for level in in_pixels.tolist())
        network = Network("yolov5", layers, _anchor_heads(detect, arrays), strides, anchors)
    else:
        network = Network("yolov8", layers, _distribution_heads(detect, arrays), strides)
    fill(network, arrays)
    _copy_settings(network, module)
    return network


def _part(record: Record, path: str) -> Record:
    for name in path.split("."):
        record = record["_modules"][name]
    return record


def _children(record: Record) -> list[Record]:
    return [child for child in record["_modules"].values() if child is not None]


def _walk(record: Record) -> Iterator[Record]:
    yield record
    for child in _children(record):
        yield from _walk(child)


def _shape(record: Record, path: str) -> tuple[int, ...]:
    return _part(record, path)["_parameters"]["weight"].shape


def _arrays(record: Record, prefix: str) -> Arrays:
    """The arrays of a module and its parts, named and shaped as our blocks have them."""
    if record.kind == "Focus":
        stem = _arrays(_part(record, "conv"), prefix)
        return {name: unfold_focus(array) if array.ndim == 4 else array for name, array in stem.items()}
    own = record["_parameters"] | record["_buffers"]
    arrays = {f"{prefix}.{name}": array for name, array in own.items() if array is not None and array.ndim}
    for name, child in record["_modules"].items():
        if child is not None:
            arrays |= _arrays(child, f"{prefix}.{name}")
    if record.kind == "Conv" and f"{prefix}.conv.bias" in arrays:
        # Saved after fusing: the bias goes into a BatchNorm that otherwise changes nothing.
        bias = arrays.pop(f"{prefix}.conv.bias").astype(np.float32)
        same = {"weight": 1, "bias": bias, "running_mean": 0, "running_var": 1 - 1e-3}
        arrays |= {f"{prefix}.bn.{name}": np.zeros_like(bias) + value for name, value in same.items()}
    if record.kind == "C2f":
        for name in [name for name in arrays if name.startswith(f"{prefix}.cv1.")]:
            for half, array in enumerate(np.split(arrays.pop(name), 2)):
                arrays[name.replace(f"{prefix}.cv1.", f"{prefix}.cv1.{half}.")] = array
    return arrays


def _layer(record: Record, place: int) -> nn.Module:
    kind = record.kind
    if kind == "Concat" and record["f"][0] == -1:
        return blocks.Concat(*record["f"][1:])
    if record["f"] == -1:
        if kind == "Conv":
            conv = _part(record, "conv")
            outputs, inputs, kernel, _ = _shape(record, "conv")
            return blocks.Conv(inputs * conv["groups"], outputs, kernel, conv["stride"][0], conv["groups"])
        if kind == "Focus":
            outputs, inputs, kernel, _ = _shape(record, "conv.conv")
            return blocks.Conv(inputs // 4, outputs, 2 * kernel, 2)
        if kind in ("C3", "C2f"):
            bottlenecks = _children(_part(record, "m"))
            block, last = (blocks.C3, "cv3.conv") if kind == "C3" else (blocks.C2f, "cv2.conv")
            inputs, outputs = _shape(record, "cv1.conv")[1], _shape(record, last)[0]
            return block(inputs, outputs, len(bottlenecks), bottlenecks[0]["add"])
        if kind in ("SPP", "SPPF") and not record.get("add"):
            k, *larger = (pool["kernel_size"] for pool in _walk(record) if pool.kind == "MaxPool2d")
            if larger in ([], [2 * k - 1, 3 * k - 2]):
                return blocks.PyramidPool(_shape(record, "cv1.conv")[1], _shape(record, "cv2.conv")[0], k)
        if kind == "Upsample" and (record["scale_factor"], record["mode"]) == (2, "nearest"):
            return blocks.upsample()
    raise ModelError(
        f"layer {place} ({kind}) is not one of YOLOv5's or YOLOv8's; try the model's ONNX export"
    )


def _anchor_heads(detect: Record, arrays: Arrays) -> dict[int, Head]:
    """The makers' one convolution per level becomes two: boxes with objectness, and classes."""
    heads = {}
    for level, tap in enumerate(detect["f"]):
        heads[tap] = yolov5.head(_shape(detect, f"m.{level}")[1], detect["nc"], detect["na"])
        for name, array in _part(detect, f"m.{level}")["_parameters"].items():
            by_anchor = array.reshape(detect["na"], -1, *array.shape[1:])
            arrays[f"heads.{level}.box.0.{name}"] = np.concatenate(by_anchor[:, :5])
            arrays[f"heads.{level}.cls.0.{name}"] = np.concatenate(by_anchor[:, 5:])
    return heads


def _distribution_heads(detect: Record, arrays: Arrays) -> dict[int, Head]:
    heads = {}
    for level, tap in enumerate(detect["f"]):
        box_channels, inputs, *_ = _shape(detect, f"cv2.{level}.0.conv")
        classes, class_channels, *_ = _shape(detect, f"cv3.{level}.2")
        heads[tap] = yolov8.head(inputs, box_channels, class_channels, classes, detect["reg_max"])
        arrays |= _arrays(_part(detect, f"cv2.{level}"), f"heads.{level}.box")
        arrays |= _arrays(_part(detect, f"cv3.{level}"), f"heads.{level}.cls")
    return heads


def _copy_settings(network: Network, module: Record) -> None:
    """Take over the activation and BatchNorm's epsilon, which users can change and no array shows."""
    convs = [record for record in _walk(module) if record.kind == "Conv"]
    activations = {(act.kind, act.get("negative_slope", 0)) for act in (_part(conv, "act") for conv in convs)}
    epsilons = {record["eps"] for record in _walk(module) if record.kind == "BatchNorm2d"} or {1e-3}
    (kind, slope), *others = activations
    if others or kind not in blocks.ACTIVATIONS:
        kinds = ", ".join(sorted(kind for kind, _ in activations))
        raise ModelError(f"its activations ({kinds}) are not supported; try the model's ONNX export")
    if len(epsilons) > 1:
        raise ModelError("its BatchNorm layers differ in epsilon; try the model's ONNX export")
    blocks.set_activation(network, kind, slope)
    for block in network.modules():
        if isinstance(block, blocks.Conv):
            block.bn.eps = min(epsilons)
