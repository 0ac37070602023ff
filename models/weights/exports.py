"""Recognises ONNX exports and OpenVINO folders from their graphs."""

import ast
from pathlib import Path
from typing import Any, cast, get_args

import msgspec
import yaml

from models.engines.openvino import ov, read_graph
from models.errors import ModelError
from models.model import ExportLayout, Family, Model, Size
from models.weights.names import class_names

DESCRIPTION = "pipeline_model"  # the metadata key under which our own exports hold their `Model`
PYRAMIDS = [(8, 16, 32), (8, 16, 32, 64), (4, 8, 16, 32)]


def describe(path: Path, digest: str, layout: ExportLayout | None) -> Model:
    graph = read_graph(path)
    quantised = any(op.get_type_name() == "FakeQuantize" for op in graph.get_ops())
    if graph.has_rt_info(["framework", DESCRIPTION]):
        try:
            own = msgspec.json.decode(graph.get_rt_info(["framework", DESCRIPTION]).astype(str), type=Model)
        except msgspec.DecodeError as error:
            raise ModelError(
                f"the description in {path} is damaged, or from a later release ({error})"
            ) from error
        return msgspec.structs.replace(own, path=str(path), digest=digest, quantised=quantised)
    metadata = _metadata(path, graph)
    if metadata.get("task", "detect") != "detect":
        raise ModelError(f"{path} is a {metadata['task']} model; only detection models are supported")
    given = graph.inputs[0].partial_shape
    if len(graph.inputs) != 1 or len(given) != 4 or not given[1].compatible(ov.Dimension(3)):
        raise ModelError(f"{path} does not take one batch x 3 x height x width picture, as YOLO exports do")
    if not given[0].compatible(ov.Dimension(1)):
        raise ModelError(f"{path} was exported for batches of {given[0]}: export it with a batch of 1")
    fixed = given[2].is_static and given[3].is_static
    height, width = (
        (given[2].get_length(), given[3].get_length()) if fixed else metadata.get("imgsz", (640, 640))
    )
    graph.reshape([1, 3, height, width])

    first, *rest = (output.partial_shape for output in graph.outputs)
    # Older YOLOv5 exports also give the three raw maps; any other extra output holds masks or the like.
    if len(first) != 3 or not first.is_static or any(len(shape) != 5 for shape in rest):
        shapes = ", ".join(map(str, [first, *rest]))
        raise ModelError(f"{path} gives {shapes}, not one table of boxes: export a detector without NMS")
    _, rows, columns = first.to_shape()
    readings = _readings(rows, columns, (width, height))
    layout = layout or _choose(graph, readings)
    if layout not in readings:
        hint = f"if it is one of theirs, set the detector's 'layout' to {' or '.join(readings)}"
        raise ModelError(
            f"{path} gives {first}, which is not recognised as a YOLOX, YOLOv5 or YOLOv8 export; "
            + (hint if readings else "export a detector without NMS")
        )
    classes = rows - 4 if layout == "yolov8" else columns - 5
    if "names" in metadata and len(metadata["names"]) != classes:
        raise ModelError(f"{path} names {len(metadata['names'])} classes, but its output holds {classes}")
    return Model(
        path=str(path),
        digest=digest,
        family=cast(Family, layout.removesuffix("-decoded")),
        names=class_names(metadata.get("names"), classes),
        size=(width, height),
        strides=readings[layout],
        export=layout,
        fixed=fixed,
        quantised=quantised,
    )


def _metadata(path: Path, graph: Any) -> dict[str, Any]:
    try:
        if path.suffix == ".xml":
            beside = path.with_name("metadata.yaml")
            return dict(yaml.safe_load(beside.read_bytes())) if beside.exists() else {}
        keys = [key for key in ("names", "imgsz", "task") if graph.has_rt_info(["framework", key])]
        texts = {key: graph.get_rt_info(["framework", key]).astype(str) for key in keys}
        return {key: text if key == "task" else ast.literal_eval(text) for key, text in texts.items()}
    except (yaml.YAMLError, SyntaxError, TypeError, ValueError) as error:
        raise ModelError(f"the metadata of {path}, which names its classes, is damaged") from error


def _readings(rows: int, columns: int, size: Size) -> dict[ExportLayout, tuple[int, ...]]:
    """The layouts that an output of this shape could have, each with the strides that it implies."""
    readings: dict[ExportLayout, tuple[int, ...]] = {}
    for strides in PYRAMIDS:
        cells = sum((size[0] // stride) * (size[1] // stride) for stride in strides)
        fits = {
            "yolov8": columns == cells and rows > 4,
            "yolov5": rows == 3 * cells and columns > 5,
            "yolox": rows == cells and columns > 5,
        }
        readings |= {name: strides for name in get_args(ExportLayout) if fits[name.removesuffix("-decoded")]}
    return readings


def _choose(graph: Any, readings: dict[ExportLayout, tuple[int, ...]]) -> ExportLayout | None:
    if len(readings) == 1:
        return next(iter(readings))
    # YOLOv6 gives YOLOX's shape, but wants other pixels. Only YOLOX begins by slicing the picture.
    entries = {target.get_node().get_type_name() for target in graph.inputs[0].get_target_inputs()}
    if not entries & {"Slice", "StridedSlice"}:
        return None
    return "yolox-decoded" if any(op.get_type_name() == "Exp" for op in graph.get_ops()) else "yolox"
