"""Average precision, by faster-coco-eval."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from faster_coco_eval import COCO, COCOeval_faster

from models.heads import Candidates
from models.trainer.data.mixture import Item

IOUS = {"ap50": 0, "ap75": 5, "ap85": 7, "ap95": 9}  # places among COCO's ten thresholds


class Precision(NamedTuple):
    """Interpolated precision: 10 IoUs x 101 recalls x classes x (all, small, medium, large); NaN without objects."""

    table: np.ndarray

    @property
    def ap(self) -> float:
        return mean(self.table[..., 0]) or 0.0

    @property
    def ap50(self) -> float:
        return mean(self.table[0, ..., 0]) or 0.0

    def figures(self, classes: int | slice = slice(None)) -> dict[str, float | None]:
        table = self.table[:, :, classes]
        return {
            "ap": mean(table[..., 0]),
            **{name: mean(table[place, ..., 0]) for name, place in IOUS.items()},
            **{
                f"ap_{size}": mean(table[..., place])
                for place, size in enumerate(("small", "medium", "large"), 1)
            },
            "voc_ap": mean(table[0, ::10, ..., 0]),  # the 11 points 0, 0.1, ... 1
        }


def mean(values: np.ndarray) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if known.size else None


def as_coco(
    items: Sequence[Item], found: Sequence[Candidates], names: Sequence[str]
) -> tuple[dict[str, Any], list[Any]]:
    """Labels and detections in COCO's formats, with images and classes numbered from 1.

    An object whose class is left open counts as a crowd of each class that it may be. Detections of a class
    that an image's data set leaves unlabelled are not judged, unless the image has labels of it all the same.
    """
    images, detections = [], []
    labels: list[dict[str, Any]] = []
    for number, (item, (boxes, scores, classes, *_)) in enumerate(zip(items, found, strict=True), 1):
        example, kinds = item.example, item.kinds
        images.append(
            {
                "id": number,
                "file_name": example.image.name,
                "width": example.size[0],
                "height": example.size[1],
            }
        )
        for row, label in zip(*kinds.nonzero(), strict=True):
            crowd = int(example.crowd[row] or kinds[row].sum() > 1)
            entry = _entry(number, label, example.boxes[row].tolist())
            labels.append(
                entry | {"id": len(labels) + 1, "area": float(example.areas[row]), "iscrowd": crowd}
            )
        judged = (~item.unlabelled | kinds.any(axis=0))[classes]
        rows = zip(classes[judged].tolist(), boxes[judged].tolist(), scores[judged].tolist(), strict=True)
        detections += [_entry(number, label, box) | {"score": score} for label, box, score in rows]
    categories = [{"id": number, "name": name} for number, name in enumerate(names, 1)]
    return {"images": images, "annotations": labels, "categories": categories}, detections


def _entry(image: int, label: int, box: list[float]) -> dict[str, Any]:
    return {
        "image_id": image,
        "category_id": int(label) + 1,
        "bbox": [*box[:2], box[2] - box[0], box[3] - box[1]],
    }


def average_precision(items: Sequence[Item], found: Sequence[Candidates], names: Sequence[str]) -> Precision:
    labels, detections = as_coco(items, found, names)
    truth = COCO(labels)
    evaluation = COCOeval_faster(truth, truth.loadRes(detections), "bbox", print_function=lambda *_: None)
    evaluation.params.maxDets = [100]
    evaluation.evaluate()
    evaluation.accumulate()
    table = np.array(evaluation.eval["precision"])[..., -1]
    return Precision(np.where(table < 0, np.nan, table))
