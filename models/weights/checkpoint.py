"""Tells checkpoints apart, and loads each into our own network."""

from pathlib import Path
from typing import Any

from models.errors import ModelError
from models.weights import megvii, own, pickled_module
from models.weights.names import class_names
from models.weights.own import Checkpoint
from models.weights.unpickle import Record, read_checkpoint


def load(path: Path) -> Checkpoint:
    if path.suffix.lower() == ".safetensors":
        return own.load(path)
    contents = read_checkpoint(path)
    try:
        return _recognise(contents)
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from error
    except (KeyError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise ModelError(f"{path} is not a YOLOX, YOLOv5 or YOLOv8 detection checkpoint") from error


def _recognise(contents: Any) -> Checkpoint:
    held = contents.get("ema") or contents.get("model") or contents
    if isinstance(held, Record):
        network = pickled_module.network_from(held)
        *_, detect = held["_modules"]["model"]["_modules"].values()
        size = (contents.get("train_args") or contents.get("opt") or {}).get("imgsz") or 640
        names = class_names(held.get("names"), detect["nc"])
        return Checkpoint(network, names, size if isinstance(size, int) else max(size))
    state = {name.removeprefix("module."): array for name, array in held.items()}
    names = class_names(None, len(state["head.cls_preds.0.bias"]))
    return Checkpoint(megvii.network_from(state), names, megvii.own_size(state))
