"""Chooses and builds the engine for a model, checking reduced precision against float32 first."""

import functools
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from models import cache
from models.engines import Engine
from models.engines.agreement import FEWEST_OBJECTS, FOUND, PASS_MARK, agreement, clear_objects
from models.errors import ModelError, require_torch
from models.heads import Candidates, HeadDecoder
from models.model import Model

EngineName = Literal["openvino", "torch"]
Precision = Literal["auto", "fp32", "bf16", "int8"]

log = logging.getLogger("pipeline")


class Footage(NamedTuple):
    """The user's own pictures, as network inputs. They are only read when no earlier check is cached."""

    key: object
    read: Callable[[int], list[np.ndarray]]


class Built(NamedTuple):
    engine: Engine
    precision: str
    note: str = ""  # why the precision is not the one that was asked for


def build(
    model: Model,
    classes: Sequence[int],
    name: EngineName,
    precision: Precision,
    threads: int,
    footage: Footage,
) -> Built:
    if name == "openvino":
        model = model.int8 if model.int8 and precision in ("auto", "int8") else model
        return _OpenVinoBuilder(model, classes, threads, footage).build(precision)
    if model.int8:  # a shipped model, whose checkpoint lies beside its graph
        model = replace(model, path=str(Path(model.path).with_name("weights.safetensors")), export=None)
    if model.export or precision not in ("auto", "fp32"):
        raise ModelError("the torch engine is the reference: it runs only checkpoints, and only in fp32")
    require_torch("the torch engine")
    import torch

    from models.engines.torch import TorchEngine
    from models.weights import checkpoint

    torch.set_num_threads(1)  # the caller keeps one picture in flight per core
    return Built(TorchEngine(checkpoint.load(Path(model.path)).network, classes), "fp32")


class _OpenVinoBuilder:
    def __init__(self, model: Model, classes: Sequence[int], threads: int, footage: Footage) -> None:
        from models.engines import openvino

        self._openvino = openvino
        self._model, self._threads, self._footage = model, threads, footage
        self._key = model.digest, model.export, tuple(classes)
        self._graph = functools.partial(openvino.graph_of, model, classes)
        self._decoder = HeadDecoder(model, classes, FOUND)
        self._fp32 = openvino.OpenVinoEngine(self._graph, threads, key=self._key)

    def build(self, precision: Precision) -> Built:
        if self._model.quantised:
            if precision not in ("auto", "int8"):
                raise ModelError(f"this model is stored in INT8, so it cannot run in {precision}")
            return Built(self._fp32, "int8")
        has_bf16 = "BF16" in self._openvino.capabilities()
        if precision == "bf16" and not has_bf16:
            raise ModelError("this CPU has no bf16 instructions: use precision auto, fp32 or int8")
        if precision == "int8":
            return self._int8()
        if precision == "fp32" or not has_bf16:
            return Built(self._fp32, "fp32")
        built = self._bf16()
        return built if precision == "bf16" else built._replace(note="")

    def _bf16(self) -> Built:
        engine = self._openvino.OpenVinoEngine(self._graph, self._threads, bf16=True, key=self._key)
        verdict = cache.entry(".bf16", self._key, self._openvino.machine())
        if not verdict.exists():
            pictures = self._footage.read(24)
            reference = self._detect(self._fp32, pictures)
            if lack := self._too_few(reference, "bf16"):
                return lack
            with cache.writing(verdict) as draft:
                draft.write_text(str(agreement(reference, self._detect(engine, pictures))))
        score = float(verdict.read_text())
        return Built(engine, "bf16") if score >= PASS_MARK else self._disagrees("bf16", score)

    def _int8(self) -> Built:
        openvino = self._openvino
        folder = cache.entry(".int8", self._key, self._footage.key, openvino.machine())
        if not folder.exists():
            from models.engines.int8 import quantised

            pictures = self._footage.read(96)
            calibration, held_out = pictures[::2], pictures[1::2]
            reference = self._detect(self._fp32, held_out)
            if lack := self._too_few(reference, "INT8"):
                return lack
            log.info("Calibrating INT8 on %d frames; later runs reuse the result", len(calibration))
            for graph in quantised(self._graph(), calibration):
                trial = openvino.OpenVinoEngine(graph.clone, self._threads)
                if (score := agreement(reference, self._detect(trial, held_out))) >= PASS_MARK:
                    break
            else:
                return self._disagrees("INT8", score)
            with cache.writing(folder) as draft:
                draft.mkdir()
                openvino.ov.save_model(graph, draft / "graph.xml", compress_to_fp16=False)
        read = functools.partial(openvino.read_graph, folder / "graph.xml")
        return Built(openvino.OpenVinoEngine(read, self._threads, key=folder.name), "int8")

    def _detect(self, engine: Engine, pictures: Sequence[np.ndarray]) -> list[Candidates]:
        return [
            self._decoder(engine.infer(pixels), (pixels.shape[1], pixels.shape[0])) for pixels in pictures
        ]

    def _too_few(self, reference: Sequence[Candidates], precision: str) -> Built | None:
        count = sum(len(clear_objects(found)) for found in reference)
        if count >= FEWEST_OBJECTS:
            return None
        reason = (
            f"the footage holds too few objects to check {precision} ({count}, of {FEWEST_OBJECTS} needed)"
        )
        return Built(self._fp32, "fp32", f"staying in fp32: {reason}")

    def _disagrees(self, precision: str, score: float) -> Built:
        reason = f"{precision} agrees with it on {score:.0%} of objects, and {PASS_MARK:.0%} is needed"
        return Built(self._fp32, "fp32", f"staying in fp32: {reason}")
