"""Precision and recall at one confidence, and what the false detections were (after Hoiem et al., 2012)."""

import collections
from collections.abc import Sequence

import numpy as np

from models.boxes import area, intersection, iou
from models.heads import Candidates
from models.trainer.data.mixture import Item

RIGHT, TOUCHING = 0.5, 0.1  # IoU
ERRORS = ("localisation", "similar_class", "other_class", "background")
SIMILAR = [
    {"car", "van", "bus", "truck", "lorry", "train", "tram"},
    {"bicycle", "motorcycle", "motorbike", "scooter"},
    {"person", "pedestrian", "rider", "cyclist"},
    {"traffic light", "stop sign", "parking meter", "fire hydrant"},
    {"bird", "cat", "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe"},
    {"chair", "couch", "sofa", "bench", "bed", "dining table", "diningtable"},
]


def tally(
    items: Sequence[Item], found: Sequence[Candidates], names: Sequence[str], confidence: float
) -> list[collections.Counter[str]]:
    """For each class: its "objects", how many detections were "right", and how many were each of the ERRORS.

    A second box on an object that is already found is an error of localisation.
    """
    lower = [name.lower() for name in names]
    similar = np.array([[any({a, b} <= group for group in SIMILAR) for b in lower] for a in lower])
    tallies = [collections.Counter[str]() for _ in names]
    for item, (boxes, scores, classes, *_) in zip(items, found, strict=True):
        kinds, truth = item.kinds, item.example.boxes.astype(np.float32)
        crowd = item.example.crowd | (kinds.sum(axis=1) > 1)
        for label in kinds[~crowd].nonzero()[1]:
            tallies[label]["objects"] += 1
        unfound = ~crowd
        for row in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= confidence)]:
            box, label = boxes[row], classes[row]
            overlaps, same = np.array([iou(box, other) for other in truth]), kinds[:, label]
            fits, touched = overlaps * (same & unfound), overlaps >= TOUCHING
            if fits.max(initial=0) >= RIGHT:
                unfound[fits.argmax()] = False
                tallies[label]["right"] += 1
            elif not (item.unlabelled[label] and not same.any()) and not any(
                intersection(box, other) >= RIGHT * area(box) for other in truth[same & crowd]
            ):
                causes = (touched & same, touched & (kinds & similar[label]).any(axis=1), touched)
                tallies[label][ERRORS[next((place for place, hit in enumerate(causes) if hit.any()), 3)]] += 1
    return tallies


def figures(counts: collections.Counter[str]) -> dict[str, object]:
    right, errors = counts["right"], {name: counts[name] for name in ERRORS}
    detections = right + sum(errors.values())
    return {
        "objects": counts["objects"],
        "precision": right / detections if detections else None,
        "recall": right / counts["objects"] if counts["objects"] else None,
        "f1": 2 * right / (detections + counts["objects"]) if counts["objects"] else None,
        "errors": errors | {"missed": counts["objects"] - right},
    }
