"""ONNX Runtime: on a GPU with TensorRT or CUDA, and on the CPU to show what those compute."""

import functools
import logging
import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnx

from models.engines import Cells, onnx_edits, providers
from models.engines.devices import CUDA, TENSORRT
from models.engines.onnx_edits import BEST, LEAST, PLANES, SUMS, TABLE, TRANSFORMS
from models.engines.providers import CPU, Session
from models.letterbox import input_size, taken_apart
from models.model import Model, Size

log = logging.getLogger("pipeline")


class OnnxRuntimeEngine:
    """Builds a session for each input shape that it meets. It takes inputs of either form.

    The whole batch is always computed, so that a frame's result does not depend on which others were waiting.
    """

    def __init__(
        self,
        graph: Callable[[], onnx.ModelProto],
        model: Model,
        classes: int,
        engine: str = CPU,
        index: int = 0,
        batch: int = 1,
        key: object = None,
    ) -> None:
        """`graph` gives a new `onnx_edits.plain` one, in the precision to run in, which `key` identifies."""
        self._graph, self._model, self._classes, self._key = graph, model, classes, key
        self._engine, self._index, self._batch = engine, index, batch
        self.selects = onnx_edits.has_heads(model) and not model.fixed
        self._sessions = functools.cache(self._build)
        self._building = threading.Lock()
        self._thread = threading.local()

    def infer(self, pixels: np.ndarray) -> list[np.ndarray]:
        with self._building:
            network, *_ = self._sessions(input_size(pixels), False)
        return list(network.run(self._staged([pixels], input_size(pixels), 1)).values())

    def select(self, pictures: Sequence[np.ndarray], least_logit: float) -> Cells:
        shape, count = input_size(pictures[0]), len(pictures)
        with self._building:
            network, selector = self._sessions(shape, True)
        tables, prototypes = self._tabulate(network, self._staged(pictures, shape, self._batch))
        tables[LEAST][:count] = least_logit
        found = selector.run(tables)
        filled = found["places"] < count * tables[BEST].shape()[1]
        own = (maps[:count] for maps in prototypes)
        return Cells.of_rows(found["places"][filled], found["rows"][filled], self._classes, *own)

    def _tabulate(self, network: Session, inputs: dict[str, np.ndarray]) -> tuple[dict[str, Any], list[Any]]:
        """The inputs of a selection that nothing passes, and any prototypes."""
        outputs = network.run(inputs, staying=(TABLE, BEST, SUMS))
        tables = {name: outputs.pop(name) for name in (TABLE, BEST, SUMS)}
        return tables | {LEAST: np.full((self._batch, 1, 1), np.inf, np.float32)}, list(outputs.values())

    def _staged(self, pictures: Sequence[np.ndarray], shape: Size, batch: int) -> dict[str, np.ndarray]:
        own, name = vars(self._thread), str((shape, batch))
        if name not in own:
            own[name] = np.zeros((batch, 3, *shape[::-1]), np.uint8), np.zeros((batch, 3, 4), np.float32)
        planes, transforms = own[name]
        for place, given in enumerate(pictures):
            planes[place], transforms[place] = taken_apart(given, self._model.preprocessing.bgr)
        return {PLANES: planes, TRANSFORMS: transforms}

    def _build(self, shape: Size, selecting: bool) -> list[Session]:
        graph, batch = self._graph(), self._batch if selecting else 1
        onnx_edits.converting(graph, batch, shape)
        if selecting:
            onnx_edits.tabulating(graph, self._model, batch, shape)
        if self._engine == TENSORRT:
            log.info("Preparing TensorRT for %dx%d; the first time, this can take many minutes", *shape)
        # Where TensorRT leaves a layer to CUDA, it needs the shapes on either side.
        graph = onnx.shape_inference.infer_shapes(graph, data_prop=True)
        example, key = self._staged([], shape, batch), (self._key, shape, batch, selecting)
        network = providers.Session(graph, example, self._engine, self._index, key)
        if not selecting:
            return [network]
        tables, _ = self._tabulate(network, example)
        engine = CPU if self._engine == CPU else CUDA
        return [network, providers.Session(onnx_edits.selecting(), tables, engine, self._index)]
