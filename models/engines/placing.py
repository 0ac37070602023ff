"""Which engine runs a model, and on which devices."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from models.engines import devices
from models.engines.devices import CUDA, GPU_ENGINES, TENSORRT
from models.errors import ModelError
from models.model import Model

EngineName = Literal["auto", "openvino", "torch", "onnxruntime", "onnxruntime-tensorrt", "onnxruntime-cuda"]
Precision = Literal["auto", "fp32", "fp16", "bf16", "int8"]
Result = TypeVar("Result")

log = logging.getLogger("pipeline")


class Place(NamedTuple):
    engine: str
    devices: tuple[str, ...] = ("cpu",)  # or as "cuda:0"


def converts_colour(name: EngineName, device: str | Sequence[str]) -> bool:
    """Whether the engine is likely to, told without loading one. A wrong guess costs only time."""
    if name != "auto":
        return name != "openvino"
    if device == "auto":
        return bool(devices.gpu_count()) and any(map(devices.installed, GPU_ENGINES))
    return device != "cpu"


def refusal(model: Model, engine: str, precision: Precision) -> str:
    """Why that engine cannot run the model on any machine, if it cannot."""
    what = _named(model)
    if engine == "torch":
        if model.export and not model.int8:
            return f"it runs only checkpoints, and not {what}"
        return "it does not run INT8" * (precision == "int8")
    if engine == "openvino":
        return ""
    if model.path.lower().endswith(".xml"):
        return f"only OpenVINO, on the CPU, runs {what}"
    if engine == CUDA and (precision == "int8" or model.quantised):
        return "on a GPU, INT8 needs TensorRT"
    return "it does not run bf16" * (precision == "bf16")


def on_the_best(
    model: Model,
    name: EngineName,
    precision: Precision,
    device: str | Sequence[str],
    start: Callable[[Place], Result],
) -> Result:
    """What `start` gives in the first place where it can. A GPU that is asked for and not used is an error."""
    gpu_only = name in (TENSORRT, CUDA)
    on_cpu = Place("openvino" if name == "auto" else name)
    if device == "cpu" and gpu_only:
        raise ModelError(f"{name} runs only on a GPU: for the CPU, the engine is onnxruntime")
    if device == "cpu" or (device == "auto" and not gpu_only and not devices.gpu_count()):
        return start(on_cpu)
    asked = [device] if isinstance(device, str) else device
    indices = [devices.index_of(one) for one in asked]
    gpus = tuple(f"cuda:{index}" for index in indices)
    reasons: dict[str, list[str]] = {}
    for engine in (engine for engine in GPU_ENGINES if name == "auto" or engine.startswith(name)):
        obstacles = (devices.obstacle(engine, index) for index in indices)
        if not (reason := refusal(model, engine, precision) or next(filter(None, obstacles), "")):
            try:
                started = start(Place(engine, gpus))
            except (ModelError, RuntimeError) as error:  # torch and onnx raise the second
                cause = str(error).partition("\n")[0]
                reason = f"{_named(model)} did not start: {cause}"
            else:
                passed_over = f". Passed over: {_told(reasons)}" if reasons else ""
                log.info("Running %s on %s%s", engine, ", ".join(gpus), passed_over)
                return started
        reasons.setdefault(reason, []).append(engine)
    why = _told(reasons) or "OpenVINO runs only on the CPU"
    if device != "auto" or gpu_only:
        raise ModelError(f"cannot run on {', '.join(asked).replace('auto', 'a GPU')}: {why}")
    log.info("Not using the GPU: %s", why)
    return start(on_cpu)


def _named(model: Model) -> str:
    kind = f"{model.task} " * (model.task != "detect") + ("export" if model.export else "checkpoint")
    return f"the {model.family} {kind} {Path(model.path).name}"


def _told(reasons: dict[str, list[str]]) -> str:
    return "; ".join(f"{reason} ({', '.join(engines)})" for reason, engines in reasons.items())
