"""The `detector` stage."""

import functools
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec.structs import replace
from pydantic import Field

from models.engines import selection
from models.errors import ModelError
from models.heads import HeadDecoder
from models.letterbox import Letterbox
from models.model import ExportLayout, InputSpec, Model, Size
from models.weights.lookup import open_model
from nodes import confidence as confidences
from nodes.tracker.riders import MOUNTS, RIDERS
from pipeline.config.camera import Names, Positive
from pipeline.context import NEVER, Asks, Facts
from pipeline.detections import Detections
from pipeline.errors import ConfigError, SourceError
from pipeline.packet import Packet
from pipeline.secrets import redact
from pipeline.stage import Sampler, SharedStage

Side = Annotated[int, Field(ge=32, le=4096)]
LIKELY_SIZE = (1280, 720)  # of a live camera that has not yet given a frame
SAMPLED_CAMERAS = 12


class Detector(SharedStage):
    """Runs a model, and gives every box that might be an object. `nms` thins them out."""

    needs = ("input",)
    gives = ("candidates",)

    model: str = "traffic-nano"  # a known name, or a path
    classes: Names | None = None
    confidence: confidences.Confidence = confidences.DEFAULT
    size: Side | tuple[Side, Side] | None = None  # the long side, or width and height
    precision: selection.Precision = "auto"
    engine: Literal["auto", "openvino", "torch"] = "auto"
    device: Literal["auto", "cpu"] = "auto"
    rate: Literal["all"] | Positive = "all"  # detections a second
    names: Names | None = None  # of all the model's classes, where its file has none
    layout: ExportLayout | None = None  # of an export that is not recognised

    def ask(self) -> Asks:
        return Asks(self._spec(), None if self.rate == "all" else self.rate)

    def identity(self) -> object:
        return self._model().digest, super().identity()

    def tell(self) -> Facts:
        return replace(self.context.facts, confidence=self._confidence())

    def prepare(self, sample: Sampler) -> dict[str, str]:
        confidence = self._confidence()
        self._names = tuple(confidence)
        self._floors = np.array(confidences.floors(confidence, self.context), np.float32)
        self._letterbox = functools.cache(functools.partial(Letterbox, self._spec()))
        model = self._model()
        classes = [model.names.index(name) for name in confidence]
        self._decoder = HeadDecoder(model, classes, float(self._floors.min()))

        name: selection.EngineName = "openvino" if self.engine == "auto" else self.engine
        footage = selection.Footage((self._spec(), self._sources()), functools.partial(self._footage, sample))
        self._engine, precision, note = selection.build(
            model, classes, name, self.precision, self.context.cpus, footage
        )
        # Compile now, for the sizes that are known or likely, so that no frame waits for it.
        for size in {
            context.feed.size or context.camera.size or LIKELY_SIZE for context in self.contexts.values()
        }:
            self._detect(np.zeros((*self._letterbox(size).shape[::-1], 3), np.uint8), size)
        return {"engine": name, "precision": precision, "note": note}

    def process(self, packet: Packet) -> Packet:
        found = (
            Detections.empty(self._names)
            if packet.input is None
            else self._detect(packet.input.arrays[0], packet.size)
        )
        return packet.replace(input=None, detections=found, detected=packet.input is not None)

    def _detect(self, pixels: np.ndarray, size: Size) -> Detections:
        letterbox = self._letterbox(size)
        boxes, scores, classes = self._decoder(self._engine.infer(pixels), letterbox.shape)
        found = Detections(letterbox.restore(boxes), scores, classes, self._names)
        return found[(scores >= self._floors[classes]) & (found.widths > 0) & (found.heights > 0)]

    def _model(self) -> Model:
        path = self.context.folder / Path(self.model).expanduser()
        try:
            model = _opened(
                self.model, self.context.folder, self.layout, path.exists() and path.stat().st_mtime_ns
            )
        except ModelError as error:
            raise ConfigError(str(error), ("model",)) from None
        if self.names and len(self.names) != len(model.names):
            raise ConfigError(
                f"'names' lists {len(self.names)} classes, and the model has {len(model.names)}", ("names",)
            )
        names = tuple(self.names or model.names)
        # Two classes of one name could not be told apart further on.
        return replace(
            model, names=tuple(n if names.index(n) == i else f"{n} ({i})" for i, n in enumerate(names))
        )

    def _spec(self) -> InputSpec:
        return self._model().input_spec(self.size)

    def _confidence(self) -> dict[str, float]:
        """The classes to detect, each with the score that makes an object of it."""
        names = self._model().names
        known = Facts(dict.fromkeys(names, 0))
        wanted = {known.find(name, ("classes", place)) for place, name in enumerate(self.classes or ())}
        confidence = confidences.per_class(
            self.confidence, [name for name in names if not wanted or name in wanted]
        )
        if self.context.asks.tracking and RIDERS & {name.lower() for name in confidence}:
            # The tracker tells a rider from a pedestrian by the cycle underneath.
            confidence |= {name: NEVER for name in names if name.lower() in MOUNTS and name not in confidence}
        return confidence

    def _sources(self) -> list[tuple[str, int]]:
        paths = {c.camera.source: c.folder / c.camera.source for c in self.contexts.values()}
        return sorted(
            (str(p.resolve()), p.stat().st_size) if "://" not in s and p.is_file() else (redact(s), 0)
            for s, p in paths.items()
        )

    def _footage(self, sample: Sampler, count: int) -> list[np.ndarray]:
        cameras = list(self.contexts)[:: math.ceil(len(self.contexts) / SAMPLED_CAMERAS)]

        def inputs(camera: str) -> list[np.ndarray]:
            try:
                pictures = sample(camera, math.ceil(count / len(cameras)))
                return [
                    self._letterbox(p.size).fill(p.planes.arrays, p.matrix, p.full_range) for p in pictures
                ]
            except SourceError:  # the run itself waits for this camera, or reports it
                return []

        with ThreadPoolExecutor(len(cameras)) as threads:
            return [pixels for taken in threads.map(inputs, cameras) for pixels in taken]


@functools.lru_cache(maxsize=16)
def _opened(name: str, folder: Path, layout: ExportLayout | None, _modified: int) -> Model:
    return open_model(name, folder, layout)
