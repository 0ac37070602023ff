"""The objects found in one frame."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

if TYPE_CHECKING:
    import supervision

UNTRACKED = -1
WALKERS = frozenset({"person", "pedestrian"})  # classes that are no vehicle


class Detections(msgspec.Struct, frozen=True, eq=False, array_like=True):
    """Parallel arrays, one row an object. Index it with a mask or a list of rows."""

    boxes: np.ndarray  # left, top, right, bottom, in pixels of the picture as displayed
    scores: np.ndarray
    classes: np.ndarray  # places in `names`
    names: tuple[str, ...]
    tracks: np.ndarray | None = None  # ids, after a tracker

    def __post_init__(self) -> None:
        # One type for each array, so that the kernels are compiled once.
        settle = msgspec.structs.force_setattr
        settle(self, "boxes", np.ascontiguousarray(self.boxes, np.float32).reshape(-1, 4))
        settle(self, "scores", np.ascontiguousarray(self.scores, np.float32))
        settle(self, "classes", np.ascontiguousarray(self.classes, np.int32))
        lengths = {len(self.boxes), len(self.scores), len(self.classes)}
        if self.tracks is not None:
            settle(self, "tracks", np.ascontiguousarray(self.tracks, np.int64))
            lengths.add(len(self.tracks))
        if len(lengths) > 1:
            raise ValueError("boxes, scores, classes and tracks must have one row for each object")

    @classmethod
    def empty(cls, names: tuple[str, ...] = ()) -> "Detections":
        return cls(np.empty((0, 4)), np.empty(0), np.empty(0), names)

    @classmethod
    def union(cls, parts: Sequence["Detections"], names: tuple[str, ...]) -> "Detections":
        """The objects of all `parts` under one list of names; an object that several hold is given once."""
        names = tuple(dict.fromkeys(names + tuple(name for part in parts for name in part.names)))
        boxes = np.concatenate([part.boxes for part in parts])
        scores = np.concatenate([part.scores for part in parts])
        classes = np.array([names.index(label) for part in parts for label in part.labels])
        tracks = None
        if any(part.tracks is not None for part in parts):
            tracks = np.concatenate(
                [np.full(len(p), UNTRACKED) if p.tracks is None else p.tracks for p in parts]
            )
        _, first = np.unique(np.column_stack([boxes, classes]), axis=0, return_index=True)
        return cls(boxes, scores, classes, names, tracks)[np.sort(first)]

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: Any) -> "Detections":
        tracks = None if self.tracks is None else self.tracks[rows]
        return Detections(self.boxes[rows], self.scores[rows], self.classes[rows], self.names, tracks)

    def replace(self, **changes: Any) -> "Detections":
        return Detections(**(msgspec.structs.asdict(self) | changes))

    @property
    def widths(self) -> np.ndarray:
        return self.boxes[:, 2] - self.boxes[:, 0]

    @property
    def heights(self) -> np.ndarray:
        return self.boxes[:, 3] - self.boxes[:, 1]

    @property
    def labels(self) -> list[str]:
        """Each object's class name."""
        return [self.names[index] for index in self.classes.tolist()]

    def to_supervision(self) -> "supervision.Detections":
        import supervision

        return supervision.Detections(
            xyxy=self.boxes.copy(),
            confidence=self.scores.copy(),
            class_id=self.classes.astype(int),
            tracker_id=None if self.tracks is None else self.tracks.copy(),
            data={"class_name": np.array(self.labels, str)},
        )
