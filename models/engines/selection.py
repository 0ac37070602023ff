"""Chooses and builds the engine for a model, checking reduced precision against float32 first."""

import functools
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from models import cache
from models.engines import Engine, Selector, devices
from models.engines.agreement import FEWEST_OBJECTS, FOUND, PASS_MARK, agreement, clear_objects
from models.errors import ModelError, require_torch
from models.heads import Candidates, HeadDecoder
from models.letterbox import Region
from models.model import Model

EngineName = Literal["auto", "openvino", "torch"]
Precision = Literal["auto", "fp32", "fp16", "bf16", "int8"]
GPU_THREADS = 2  # one batch is copied and decoded while another is computed

log = logging.getLogger("pipeline")


class Footage(NamedTuple):
    """The user's own pictures, as network inputs. They are only read when no earlier check is cached."""

    key: object
    read: Callable[[int], list[np.ndarray]]


class Built(NamedTuple):
    engine: Engine
    precision: str
    note: str = ""  # why the precision is not the one that was asked for
    name: str = "openvino"
    device: str = "cpu"
    selector: Selector | None = None  # the same engine, if it takes batches

    def candidates(
        self, decoder: HeadDecoder, pictures: Sequence[np.ndarray], window: Region | None = None
    ) -> tuple[Candidates, np.ndarray]:
        """As `HeadDecoder.of_batch`. Only a `selector` takes more than one picture."""
        if self.selector:
            return decoder.of_batch(self.selector, pictures, window)
        (pixels,) = pictures
        found = decoder(self.engine.infer(pixels), (pixels.shape[1], pixels.shape[0]), window)
        return found, np.zeros(len(found.scores), int)


def place(model: Model, name: EngineName, precision: Precision, device: str) -> str:
    """The device to run on: "cpu", or as "cuda:0". A GPU that is asked for and cannot be used is an error."""
    if device == "cpu" or (device == "auto" and not devices.gpu_count()):
        return "cpu"
    index = int(device.partition(":")[2] or 0)
    if name == "openvino" or precision == "int8":
        obstacle = "OpenVINO and INT8 run only on the CPU"
    elif model.export and not model.int8:
        obstacle = "an export runs only on the CPU, so give the checkpoint that it came from"
    elif not (obstacle := devices.obstacle(index)):
        return f"cuda:{index}"
    if device != "auto":
        raise ModelError(f"cannot run on {device}: {obstacle}")
    log.info("Not using the GPU: %s", obstacle)
    return "cpu"


def build(
    model: Model,
    classes: Sequence[int],
    name: EngineName,
    precision: Precision,
    threads: int,
    footage: Footage,
    device: str = "cpu",
    batch: int = 1,
) -> Built:
    """`device` is from `place`. The engine serves `threads` callers at once, with up to `batch` pictures each."""
    if name == "torch" or device != "cpu":
        return _torch(model, classes, precision, threads, footage, device, batch)
    model = model.int8 if model.int8 and precision in ("auto", "int8") else model
    return _OpenVinoBuilder(model, classes, threads, footage).build(precision)


def _torch(
    model: Model,
    classes: Sequence[int],
    precision: Precision,
    threads: int,
    footage: Footage,
    device: str,
    batch: int,
) -> Built:
    if model.int8:  # a shipped model, whose checkpoint lies beside its graph
        model = replace(model, path=str(Path(model.path).with_name("weights.safetensors")), export=None)
    if model.export or precision == "int8":
        raise ModelError("the torch engine runs only checkpoints, and not in INT8")
    require_torch("the torch engine")
    import torch

    from models.engines.torch import TorchEngine
    from models.weights import checkpoint

    torch.set_num_threads(1)  # the caller keeps the cores busy with whole pictures
    torch.backends.cudnn.allow_tf32 = False  # which has no more digits than fp16

    def built(precision: str) -> Built:
        network = checkpoint.load(Path(model.path)).network.to(device)
        engine = TorchEngine(network, classes, precision, batch, threads)
        return Built(engine, precision, "", "torch", device, engine)

    reduced = precision if precision != "auto" else "fp32" if device == "cpu" else "fp16"
    if reduced == "fp32":
        return built("fp32")
    chip = device == "cpu" or torch.cuda.get_device_name(device)
    key = model.digest, tuple(classes), chip, torch.__version__, batch
    return _Check(model, classes, footage, functools.cache(lambda: built("fp32"))).passed(built(reduced), key)


class _Check:
    """Compares engines with the one in float32, on the user's footage."""

    def __init__(
        self, model: Model, classes: Sequence[int], footage: Footage, fp32: Callable[[], Built]
    ) -> None:
        self._decoder, self._footage, self._fp32 = HeadDecoder(model, classes, FOUND), footage, fp32

    def passed(self, reduced: Built, key: object) -> Built:
        """`reduced`, or else float32 with the reason. A verdict is kept under `key`."""
        verdict = cache.entry(f".{reduced.precision}", key)
        if not verdict.exists():
            pictures = self._footage.read(24)
            reference = self.detect(self._fp32(), pictures)
            if lack := self.too_few(reference, reduced.precision):
                return lack
            try:
                score = agreement(reference, self.detect(reduced, pictures))
            except OverflowError:
                score = 0.0
            with cache.writing(verdict) as draft:
                draft.write_text(str(score))
        score = float(verdict.read_text())
        return reduced if score >= PASS_MARK else self.disagrees(reduced.precision, score)

    def detect(self, built: Built, pictures: Sequence[np.ndarray]) -> list[Candidates]:
        return [built.candidates(self._decoder, [pixels])[0] for pixels in pictures]

    def too_few(self, reference: Sequence[Candidates], precision: str) -> Built | None:
        count = sum(len(clear_objects(found)) for found in reference)
        if count >= FEWEST_OBJECTS:
            return None
        return self._staying(
            f"the footage holds too few objects to check {precision} ({count}, of {FEWEST_OBJECTS} needed)"
        )

    def disagrees(self, precision: str, score: float) -> Built:
        return self._staying(
            f"{precision} agrees with it on {score:.0%} of objects, and {PASS_MARK:.0%} is needed"
        )

    def _staying(self, reason: str) -> Built:
        return self._fp32()._replace(note=f"staying in fp32: {reason}")


class _OpenVinoBuilder:
    def __init__(self, model: Model, classes: Sequence[int], threads: int, footage: Footage) -> None:
        from models.engines import openvino

        self._openvino = openvino
        self._model, self._threads, self._footage = model, threads, footage
        self._key = model.digest, model.export, tuple(classes)
        self._graph = functools.partial(openvino.graph_of, model, classes)
        self._fp32 = Built(openvino.OpenVinoEngine(self._graph, threads, key=self._key), "fp32")
        self._check = _Check(model, classes, footage, lambda: self._fp32)

    def build(self, precision: Precision) -> Built:
        if self._model.quantised:
            if precision not in ("auto", "int8"):
                raise ModelError(f"this model is stored in INT8, so it cannot run in {precision}")
            return self._fp32._replace(precision="int8")
        if precision == "fp16":
            raise ModelError("fp16 is for GPUs: on a CPU use precision auto, fp32, bf16 or int8")
        has_bf16 = "BF16" in self._openvino.capabilities()
        if precision == "bf16" and not has_bf16:
            raise ModelError("this CPU has no bf16 instructions: use precision auto, fp32 or int8")
        if precision == "int8":
            return self._int8()
        if precision == "fp32" or not has_bf16:
            return self._fp32
        engine = self._openvino.OpenVinoEngine(self._graph, self._threads, bf16=True, key=self._key)
        built = self._check.passed(Built(engine, "bf16"), (self._key, self._openvino.machine()))
        return built if precision == "bf16" else built._replace(note="")

    def _int8(self) -> Built:
        openvino = self._openvino
        folder = cache.entry(".int8", self._key, self._footage.key, openvino.machine())
        if not folder.exists():
            from models.engines.int8 import quantised

            pictures = self._footage.read(96)
            calibration, held_out = pictures[::2], pictures[1::2]
            reference = self._check.detect(self._fp32, held_out)
            if lack := self._check.too_few(reference, "INT8"):
                return lack
            log.info("Calibrating INT8 on %d frames; later runs reuse the result", len(calibration))
            for graph in quantised(self._graph(), calibration):
                trial = Built(openvino.OpenVinoEngine(graph.clone, self._threads), "int8")
                if (score := agreement(reference, self._check.detect(trial, held_out))) >= PASS_MARK:
                    break
            else:
                return self._check.disagrees("INT8", score)
            with cache.writing(folder) as draft:
                draft.mkdir()
                openvino.ov.save_model(graph, draft / "graph.xml", compress_to_fp16=False)
        read = functools.partial(openvino.read_graph, folder / "graph.xml")
        return Built(openvino.OpenVinoEngine(read, self._threads, key=folder.name), "int8")
