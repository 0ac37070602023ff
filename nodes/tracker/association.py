"""Which box continues which track."""

import math

import numpy as np

from models.boxes import iou
from models.kernel import kernel
from nodes.tracker import motion
from nodes.tracker.assignment import best_pairs

LEAST_IOU, LEAST_WEAK_IOU = 0.25, 0.45
MOST_SURPRISE = 13.3  # 99% of true pairs, by chi-squared with four degrees of freedom
FURTHEST = 3.5  # box sizes from where a track was expected
RECENT_SECONDS = 0.6
OVERLAP, WEAK, DISTANCE = range(3)


@kernel
def associate(
    motions: np.ndarray,
    expected: np.ndarray,
    track_groups: np.ndarray,
    confirmed: np.ndarray,
    unseen: np.ndarray,
    boxes: np.ndarray,
    groups: np.ndarray,
    strong: np.ndarray,
) -> np.ndarray:
    """For each track its box, or -1. `unseen` is the seconds for which each track has been missed.

    Three rounds pair what is left, always within a group of classes: strong boxes by overlap with where the
    tracks are expected; weak boxes likewise, more strictly; and strong boxes by the filter's own distance,
    which holds tracks whose boxes do not overlap from one frame to the next. Only the first round can find
    a track that has been lost for a while.
    """
    box_of = np.full(len(motions), -1)
    free = np.ones(len(boxes), np.bool_)
    for round_ in (OVERLAP, WEAK, DISTANCE):
        tracks = np.flatnonzero((box_of < 0) & ((unseen <= RECENT_SECONDS) | (round_ == OVERLAP)))
        offered = np.flatnonzero(free & (strong != (round_ == WEAK)))
        gains = np.zeros((len(tracks), len(offered)))
        for row, track in enumerate(tracks):
            # Of two tracks that fit a box alike, the one that is established and in view takes it.
            standing = (1.0 if confirmed[track] else 0.7) / (1 + min(unseen[track], 1.0))
            for column, box in enumerate(offered):
                if groups[box] != track_groups[track]:
                    continue
                if round_ != DISTANCE:
                    overlap = iou(expected[track], boxes[box])
                    if overlap > (LEAST_WEAK_IOU if round_ == WEAK else LEAST_IOU):
                        gains[row, column] = overlap * standing
                elif _apart(expected[track], boxes[box]) < FURTHEST * motion.size(motions[track]):
                    gains[row, column] = (
                        MOST_SURPRISE - motion.surprise(motions[track], boxes[box])
                    ) * standing
        for row, column in enumerate(best_pairs(gains)):
            if column >= 0:
                box_of[tracks[row]] = offered[column]
                free[offered[column]] = False
    return box_of


@kernel
def _apart(a: np.ndarray, b: np.ndarray) -> float:
    return math.hypot(a[0] + a[2] - b[0] - b[2], a[1] + a[3] - b[1] - b[3]) / 2
