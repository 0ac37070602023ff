"""From a network's outputs to scored boxes, in float32. Only cells that pass the threshold are decoded."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.engines import Selector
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
        self._least_logit = np.float32(
            math.log(floor / (1 - floor)) if 0 < floor < 1 else (floor - 0.5) * math.inf
        )
        self._grid = functools.lru_cache(maxsize=64)(functools.partial(_grid, model))

    def __call__(self, outputs: Sequence[np.ndarray], shape: Size) -> Candidates:
        """`outputs` are those of one picture, whose input was `shape`."""
        if self._model.export not in (None, "heads"):
            return self._from_export(outputs[0][0], shape)
        grid, levels = self._grid(shape), []
        per_cell = len(self._model.anchors[0]) if self._model.anchors else 1
        for geometry, logits in zip(outputs[::2], outputs[1::2], strict=True):
            count = geometry.shape[1] * geometry.shape[2] * per_cell
            levels.append(
                self._decode(geometry[0].reshape(count, -1), logits[0].reshape(count, -1), grid[:count])[0]
            )
            grid = grid[count:]
        return Candidates(*map(np.concatenate, zip(*levels, strict=True)))

    def of_batch(self, engine: Selector, pictures: Sequence[np.ndarray]) -> tuple[Candidates, np.ndarray]:
        """The candidates of all `pictures`, in order, and the place of each one's picture."""
        places, geometry, logits = engine.select(pictures, float(self._least_logit))
        grid = self._grid((pictures[0].shape[1], pictures[0].shape[0]))
        found, rows = self._decode(geometry, logits, grid.take(places % len(grid), axis=0))
        return found, places[rows] // len(grid)

    def _decode(
        self, geometry: np.ndarray, logits: np.ndarray, grid: np.ndarray
    ) -> tuple[Candidates, np.ndarray]:
        coding = CODINGS[self._model.family]
        boxes, scores, classes, rows = _decode_cells(
            geometry, logits, grid, coding, self._floor, self._least_logit, self._every_class
        )
        return Candidates(boxes, scores, classes), rows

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
            grid = self._grid(shape)[cells]
            centres, sizes = (centres + grid[:, :2]) * grid[:, 2:3], np.exp(sizes) * grid[:, 2:3]
        passed = scores >= self._floor
        if not self._every_class:
            passed &= np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]
        rows, classes = passed.nonzero()
        boxes = np.hstack([centres - sizes / 2, centres + sizes / 2])
        return Candidates(boxes[rows], scores[passed], classes.astype(np.int32))


def _grid(model: Model, shape: Size) -> np.ndarray:
    """Column, row, stride, and the anchor's width and height, of every cell, level by level."""
    cells = [
        (x, y, stride, *anchor)
        for level, stride in enumerate(model.strides)
        for y in range(shape[1] // stride)
        for x in range(shape[0] // stride)
        for anchor in (model.anchors[level] if model.anchors else [(1, 1)])
    ]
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
def _decode_cells(
    cells: np.ndarray,
    cell_logits: np.ndarray,
    grid: np.ndarray,
    coding: int,
    floor: float,
    least_logit: np.float32,
    every_class: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Boxes, scores, classes and the row that gave each, from cells' raw geometry and logits and their `_grid`.

    DISTRIBUTION: geometry is four histograms of the distance, in cells, from the cell's centre to each side.
    ANCHORED: x, y, w, h, objectness; centre = cell + 2 sigmoid(xy) - 0.5, size = anchor (2 sigmoid(wh))^2.
    ANCHOR_FREE: x, y, w, h, objectness; centre = cell + xy, size = exp(wh) cells.
    """
    count = len(cells)
    room = np.count_nonzero(cell_logits >= least_logit) if every_class else count
    boxes, scores, classes = (
        np.empty((room, 4), np.float32),
        np.empty(room, np.float32),
        np.empty(room, np.int32),
    )
    rows = np.empty(room, np.int32)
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
                    scores[found], classes[found], rows[found] = score, label, index
                    found += 1
        if found == first:
            continue
        stride = grid[index, 2]
        if coding == DISTRIBUTION:
            bins = len(raw) // 4
            for side in range(4):
                distance = _expected_bin(raw[side * bins : (side + 1) * bins])
                centre = grid[index, side % 2] + 0.5
                boxes[first:found, side] = (centre + (distance if side > 1 else -distance)) * stride
        else:
            for axis in range(2):
                cell = grid[index, axis]
                if coding == ANCHORED:
                    centre = (cell + 2 * _sigmoid(raw[axis]) - 0.5) * stride
                    size = grid[index, 3 + axis] * (2 * _sigmoid(raw[2 + axis])) ** 2
                else:
                    centre = (cell + raw[axis]) * stride
                    size = math.exp(raw[2 + axis]) * stride
                boxes[first:found, axis] = centre - size / 2
                boxes[first:found, 2 + axis] = centre + size / 2
    return boxes[:found], scores[:found], classes[:found], rows[:found]
