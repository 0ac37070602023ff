"""From a network's outputs to scored boxes, in float32. Only cells that pass the threshold are decoded."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.kernel import kernel
from models.model import Model, Size

DISTRIBUTION, ANCHORED, ANCHOR_FREE = range(3)
CODINGS = {"yolov8": DISTRIBUTION, "yolov5": ANCHORED, "yolox": ANCHOR_FREE, "traffic": DISTRIBUTION}


class Candidates(NamedTuple):
    boxes: np.ndarray  # float32 corners, in the input's pixels
    scores: np.ndarray  # float32
    classes: np.ndarray  # int32 places in the list of wanted classes


class HeadDecoder:
    """Gives each cell's best wanted class, where it scores at least `floor`; or with `every_class`, as
    scoring a model needs, each wanted class that does."""

    def __init__(self, model: Model, classes: Sequence[int], floor: float, every_class: bool = False) -> None:
        self._every_class = every_class
        self._model = model
        self._classes = np.array(classes)
        self._floor = floor
        self._anchors = [np.array(level, np.float32) for level in model.anchors] or [
            np.ones((1, 2), np.float32) for _ in model.strides
        ]

    def __call__(self, outputs: Sequence[np.ndarray], shape: Size) -> Candidates:
        """`outputs` are those of one picture, whose input was `shape`."""
        if self._model.export not in (None, "heads"):
            return self._from_export(outputs[0][0], shape)
        coding = CODINGS[self._model.family]
        levels = [
            _decode_level(geometry[0], logits[0], coding, stride, anchors, self._floor, self._every_class)
            for geometry, logits, stride, anchors in zip(
                outputs[::2], outputs[1::2], self._model.strides, self._anchors, strict=True
            )
        ]
        return Candidates(*map(np.concatenate, zip(*levels, strict=True)))

    def _from_export(self, table: np.ndarray, shape: Size) -> Candidates:
        if self._model.export == "yolov8":
            scores = table[4 + self._classes]
            cells = np.flatnonzero(scores.max(axis=0) >= self._floor)
            scores, geometry = scores[:, cells].T, table[:4, cells].T
        else:
            cells = np.flatnonzero(table[:, 4] >= self._floor)
            rows = table[cells]
            scores, geometry = rows[:, 5 + self._classes] * rows[:, 4:5], rows[:, :4]
        centres, sizes = geometry[:, :2], geometry[:, 2:]
        if self._model.export == "yolox":
            grid = _grid(shape, self._model.strides)[cells]
            centres, sizes = (centres + grid[:, :2]) * grid[:, 2:], np.exp(sizes) * grid[:, 2:]
        passed = scores >= self._floor
        if not self._every_class:
            passed &= np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]
        rows, classes = passed.nonzero()
        boxes = np.hstack([centres - sizes / 2, centres + sizes / 2])
        return Candidates(boxes[rows], scores[passed], classes.astype(np.int32))


@functools.lru_cache(maxsize=64)
def _grid(shape: Size, strides: tuple[int, ...]) -> np.ndarray:
    """Column, row and stride of every cell, level by level."""
    cells = [(x, y, s) for s in strides for y in range(shape[1] // s) for x in range(shape[0] // s)]
    return np.array(cells, np.float32)


@kernel
def _sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@kernel
def _expected_bin(logits: np.ndarray) -> float:
    top = logits.max()
    total = weighted = 0.0
    for index in range(len(logits)):
        weight = math.exp(logits[index] - top)
        total += weight
        weighted += weight * index
    return weighted / total


@kernel
def _decode_level(
    geometry: np.ndarray,
    logits: np.ndarray,
    coding: int,
    stride: int,
    anchors: np.ndarray,
    floor: float,
    every_class: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Boxes, scores and classes from one level's raw maps, each rows x columns x (anchors x values).

    DISTRIBUTION: geometry is four histograms of the distance, in cells, from the cell's centre to each side.
    ANCHORED: x, y, w, h, objectness; centre = cell + 2 sigmoid(xy) - 0.5, size = anchor (2 sigmoid(wh))^2.
    ANCHOR_FREE: x, y, w, h, objectness; centre = cell + xy, size = exp(wh) cells.
    """
    columns = geometry.shape[1]
    count = geometry.shape[0] * columns * len(anchors)
    cells, cell_logits = geometry.reshape(count, -1), logits.reshape(count, -1)
    least_logit = np.float32(np.log(floor) - np.log(1 - floor))
    room = np.count_nonzero(cell_logits >= least_logit) if every_class else count
    boxes, scores, classes = (
        np.empty((room, 4), np.float32),
        np.empty(room, np.float32),
        np.empty(room, np.int32),
    )
    found = 0
    for index in range(count):
        if coding != DISTRIBUTION and not cells[index, 4] >= least_logit:
            continue
        passing = 0  # counted without a branch, so that the scan of all classes is vectorised
        for label in range(cell_logits.shape[1]):
            passing += cell_logits[index, label] >= least_logit
        if not passing:
            continue
        raw, best = cells[index], cell_logits[index].argmax()
        objectness = 1.0 if coding == DISTRIBUTION else _sigmoid(raw[4])
        first = found
        for label in range(cell_logits.shape[1]) if every_class else range(best, best + 1):
            if cell_logits[index, label] >= least_logit:
                score = _sigmoid(cell_logits[index, label]) * objectness
                if score >= floor:
                    scores[found], classes[found] = score, label
                    found += 1
        if found == first:
            continue
        row, column = divmod(index // len(anchors), columns)
        if coding == DISTRIBUTION:
            bins = len(raw) // 4
            for side in range(4):
                distance = _expected_bin(raw[side * bins : (side + 1) * bins])
                centre = (row if side % 2 else column) + 0.5
                boxes[first:found, side] = (centre + (distance if side > 1 else -distance)) * stride
        else:
            for axis in range(2):
                cell = row if axis else column
                if coding == ANCHORED:
                    centre = (cell + 2 * _sigmoid(raw[axis]) - 0.5) * stride
                    size = anchors[index % len(anchors), axis] * (2 * _sigmoid(raw[2 + axis])) ** 2
                else:
                    centre = (cell + raw[axis]) * stride
                    size = math.exp(raw[2 + axis]) * stride
                boxes[first:found, axis] = centre - size / 2
                boxes[first:found, 2 + axis] = centre + size / 2
    return boxes[:found], scores[:found], classes[:found]
