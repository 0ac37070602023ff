"""Which of a checkpoint's classes each new class is a kind of: the one that it takes that class's objects for."""

import collections
import copy
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from models.boxes import iou
from models.engines.torch import TorchEngine
from models.trainer.data.mixture import Item
from models.trainer.evaluation.detecting import Detector
from models.weights.own import Checkpoint

PICTURES = 32  # shared among the new classes
SURE, SAME_BOX = 0.25, 0.5
LEAST_SHARE = 1 / 3  # of a class's objects


def nearest_classes(start: Checkpoint, names: Sequence[str], items: Sequence[Item]) -> list[int | None]:
    """For each of `names`, its place among those of `start`: by name, or else by what is found on its objects."""
    known = {name.lower(): place for place, name in enumerate(start.names)}
    nearest = [known.get(name.lower()) for name in names]
    new = [label for label, place in enumerate(nearest) if place is None]
    if start.network.task != "detect" or not (shown := _showing(new, items)):
        return nearest
    model, classes = start.describe(Path(), ""), range(len(start.names))
    engine = TorchEngine(copy.deepcopy(start.network), classes)
    found = Detector(model, classes, model.input_spec()).detect(engine, shown, threads=1).found
    for label in new:
        votes = collections.Counter[int | None]()
        for item, (boxes, scores, theirs, *_) in zip(shown, found, strict=True):
            sure = np.argsort(-scores)[: np.count_nonzero(scores >= SURE)]
            for box in item.example.boxes[item.kinds[:, label]].astype(np.float32):
                votes[next((int(theirs[row]) for row in sure if iou(box, boxes[row]) >= SAME_BOX), None)] += 1
        often = (place for place, count in votes.most_common() if count >= LEAST_SHARE * votes.total())
        nearest[label] = next((place for place in often if place is not None), None)
    return nearest


def _showing(labels: Sequence[int], items: Sequence[Item]) -> list[Item]:
    """Some pictures of each class, from all through the data."""
    held = np.array([item.kinds.any(axis=0) for item in items])
    chosen: set[int] = set()
    for label in labels if items else ():
        own = np.flatnonzero(held[:, label]).tolist()
        chosen.update(own[:: math.ceil(len(own) / math.ceil(PICTURES / len(labels))) or 1])
    return [items[place] for place in sorted(chosen)]
