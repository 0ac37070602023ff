"""From a network's outputs to scored boxes, in float32. Only cells that pass the threshold are decoded."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models import masks, tables
from models.engines import Selector
from models.kernel import kernel
from models.letterbox import Region, input_size
from models.model import Model, Size

DISTRIBUTION, ANCHORED, ANCHOR_FREE, EXPONENTIAL, GRID = range(5)
CODINGS = {
    **dict.fromkeys(("traffic", "yolov6", "yolov8", "yolo11", "yolo26", "ppyoloe", "ppyoloe+"), DISTRIBUTION),
    **dict.fromkeys(("scaled-yolov4", "yolor", "yolov5", "yolov7"), ANCHORED),
    **dict.fromkeys(("yolov2", "yolo9000", "yolov3", "yolov4"), EXPONENTIAL),
    "yolox": ANCHOR_FREE,
    "yolov1": GRID,
}


class Candidates(NamedTuple):
    boxes: np.ndarray  # float32 corners, in the input's pixels
    scores: np.ndarray  # float32
    classes: np.ndarray  # int32 places in the list of wanted classes
    masks: np.ndarray | None = None  # see `models.masks`
    keypoints: np.ndarray | None = None  # objects x points x (x, y, score)


class HeadDecoder:
    """Gives each cell's best wanted class, where it scores at least `floor`; or with `every_class`, as
    scoring a model needs, each wanted class that does, without masks or keypoints."""

    def __init__(self, model: Model, classes: Sequence[int], floor: float, every_class: bool = False) -> None:
        self._every_class = every_class
        self._model, self.bgr = model, model.preprocessing.bgr
        self._classes = np.array(classes)
        self._floor = floor
        logit = math.log(floor / (1 - floor)) if 0 < floor < 1 else (floor - 0.5) * math.inf
        self.least_logit = float(np.float32(-math.inf if CODINGS.get(model.family) == GRID else logit))
        self._task = "detect" if every_class else model.task
        self._grid = functools.lru_cache(maxsize=64)(functools.partial(_grid, model))

    def __call__(
        self, outputs: Sequence[np.ndarray], shape: Size, window: Region | None = None
    ) -> Candidates:
        """`outputs` are those of one picture, whose input was `shape`. A mask covers its box's part of `window`."""
        model = self._model
        if model.export in (None, "heads"):
            grid, levels = self._grid(shape), []
            per_cell = len(model.anchors[0]) if model.anchors else 1
            for geometry, logits in zip(outputs[::2], outputs[1::2], strict=False):
                count = geometry.shape[1] * geometry.shape[2] * per_cell
                cells = geometry[0].reshape(count, -1), logits[0].reshape(count, -1), grid[:count]
                levels.append(self._decode(*cells)[:-1])
                grid = grid[count:]
            boxes, scores, classes, *extras = map(np.concatenate, zip(*levels, strict=True))
            prototypes = outputs[-1]
        else:
            read = tables.read(model, outputs, self._classes, self._floor, lambda: self._grid(shape))
            rows, scores, classes = _passing(read.scores, self._floor, self._every_class)
            boxes, extras = read.boxes[rows], [read.extras[rows]]
            prototypes = np.moveaxis(outputs[-1], 1, -1) if self._task == "segment" else outputs[-1]
        found = Candidates(boxes, scores, classes)
        if self._task == "detect":
            return found
        return self._detailed(found, extras[0], prototypes, np.zeros(len(scores), int), shape, window)

    def of_batch(
        self, engine: Selector, pictures: Sequence[np.ndarray], window: Region | None = None
    ) -> tuple[Candidates, np.ndarray]:
        """The candidates of all `pictures`, in order, and the place of each one's picture."""
        places, geometry, logits, prototypes = engine.select(pictures, self.least_logit)
        shape = input_size(pictures[0])
        grid = self._grid(shape)
        cells = geometry, logits, grid.take(places % len(grid), axis=0)
        boxes, scores, classes, *extras, rows = self._decode(*cells)
        found, owners = Candidates(boxes, scores, classes), places[rows] // len(grid)
        if self._task != "detect":
            found = self._detailed(found, extras[0], prototypes, owners, shape, window)
        return found, owners

    def _decode(self, geometry: np.ndarray, logits: np.ndarray, grid: np.ndarray) -> tuple[np.ndarray, ...]:
        """Boxes, scores, classes, any extras that the task needs, and the row that gave each."""
        model, coding = self._model, CODINGS[self._model.family]
        if coding == GRID:
            return _decode_grid(geometry, logits, grid, self._floor, self._every_class)
        room = np.count_nonzero(logits >= self.least_logit) if self._every_class else len(logits)
        boxes, scores = np.empty((room, 4), np.float32), np.empty(room, np.float32)
        classes, rows = np.empty((2, room), np.int32)
        how = coding, model.extras, self._floor, self.least_logit, self._every_class
        count = _decode_cells(geometry, logits, grid, *how, boxes, scores, classes, rows)
        found, rows = (boxes[:count], scores[:count], classes[:count]), rows[:count]
        if self._task == "detect":
            return (*found, rows)
        extras = geometry[rows, -model.extras :]
        if self._task == "pose":  # twice the offset, in cells, from the cell's corner; then any logit
            points = extras.reshape(len(rows), model.keypoints, model.extras // model.keypoints)
            points[..., :2] = (2 * points[..., :2] + grid[rows, None, :2]) * grid[rows, None, 2:3]
            points[..., 2:] = (1 + np.tanh(points[..., 2:] / 2)) / 2
        return (*found, extras, rows)

    def _detailed(
        self,
        found: Candidates,
        extras: np.ndarray,
        prototypes: np.ndarray | None,
        owners: np.ndarray,
        shape: Size,
        window: Region | None,
    ) -> Candidates:
        if self._task == "pose":
            count = self._model.keypoints
            points = np.ones((len(extras), count, 3), np.float32)
            points[..., : extras.shape[1] // count] = extras.reshape(-1, count, extras.shape[1] // count)
            return found._replace(keypoints=points)
        assert prototypes is not None
        window = window or (0, 0, *shape)
        boxes = found.boxes.clip(window[:2] * 2, window[2:] * 2) * prototypes.shape[2] / shape[0]
        maps, weights, boxes = (
            np.ascontiguousarray(array, np.float32) for array in (prototypes, extras, boxes)
        )
        return found._replace(masks=masks.sampled(maps, weights, boxes, owners))


def _passing(scores: np.ndarray, floor: float, every_class: bool) -> tuple[np.ndarray, ...]:
    """From boxes x classes: the row, score and class of each candidate."""
    passed = scores >= floor
    if not every_class:
        passed &= np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]
    rows, classes = passed.nonzero()
    return rows, scores[passed], classes.astype(np.int32)


def _decode_grid(
    cells: np.ndarray, classes: np.ndarray, grid: np.ndarray, floor: float, every_class: bool
) -> tuple[np.ndarray, ...]:
    """YOLOv1 squashes nothing: centre = cell + xy, size = the input's wh^2, score = objectness x class."""
    rows, scores, labels = _passing(np.minimum(classes * cells[:, 4:5], 1), floor, every_class)
    cells, grid = cells[rows], grid[rows]
    boxes = tables.corners((cells[:, :2] + grid[:, :2]) * grid[:, 2:3], cells[:, 2:4] ** 2 * grid[:, 3:5])
    return boxes, scores, labels, rows


def _grid(model: Model, shape: Size) -> np.ndarray:
    """Column, row, stride, the anchor's width and height, and the spread, of every cell, level by level."""
    cells = [
        (x, y, stride, *anchor, model.spreads[level] if model.spreads else 2)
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
def _place_of_largest(values: np.ndarray) -> int:
    best = 0
    for place in range(1, len(values)):
        if values[place] > values[best]:
            best = place
    return best


@kernel
def _expected_bin(logits: np.ndarray) -> float:
    top = logits[_place_of_largest(logits)]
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
    extras: int,
    floor: float,
    least_logit: float,
    every_class: bool,
    boxes: np.ndarray,
    scores: np.ndarray,
    classes: np.ndarray,
    rows: np.ndarray,
) -> int:
    """Fills the last four arrays from cells' raw geometry and logits and their `_grid`, and gives how many it found.

    DISTRIBUTION: geometry is four histograms of the distance, in cells, from the cell's centre to each side,
        or just the four distances; and then `extras` other values.
    ANCHORED: x, y, w, h, objectness; centre = cell + 0.5 + spread (sigmoid(xy) - 0.5),
        size = anchor (2 sigmoid(wh))^2.
    EXPONENTIAL: the same, but size = anchor exp(wh).
    ANCHOR_FREE: x, y, w, h, objectness; centre = cell + xy, size = exp(wh) cells.
    """
    found = 0
    for index in range(len(cells)):
        if coding != DISTRIBUTION and not cells[index, 4] >= least_logit:
            continue
        passing = 0  # counted without a branch, so that the scan of all classes is vectorised
        for label in range(cell_logits.shape[1]):
            passing += cell_logits[index, label] >= least_logit
        if not passing:
            continue
        raw, best = cells[index], _place_of_largest(cell_logits[index])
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
            bins = (len(raw) - extras) // 4
            for side in range(4):
                distance = _expected_bin(raw[side * bins : (side + 1) * bins]) if bins > 1 else raw[side]
                centre = grid[index, side % 2] + 0.5
                boxes[first, side] = (centre + (distance if side > 1 else -distance)) * stride
        else:
            for axis in range(2):
                cell = grid[index, axis]
                if coding == ANCHOR_FREE:
                    centre = (cell + raw[axis]) * stride
                    size = math.exp(raw[2 + axis]) * stride
                else:
                    centre = (cell + 0.5 + grid[index, 5] * (_sigmoid(raw[axis]) - 0.5)) * stride
                    gain = (
                        (2 * _sigmoid(raw[2 + axis])) ** 2 if coding == ANCHORED else math.exp(raw[2 + axis])
                    )
                    size = grid[index, 3 + axis] * gain
                boxes[first, axis] = centre - size / 2
                boxes[first, 2 + axis] = centre + size / 2
        for other in range(first + 1, found):
            for side in range(4):
                boxes[other, side] = boxes[first, side]
    return found
