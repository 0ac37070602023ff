"""Which box continues which track: every likely pair gets a gain, and one assignment makes the most of them."""

import math

import numpy as np

from models.boxes import iou
from models.kernel import kernel
from nodes.tracker.assignment import best_pairs
from nodes.tracker.kalman import VALUE, VAR_VALUE
from nodes.tracker.neighbours import touching
from nodes.tracker.steady import camera, motion
from nodes.tracker.tracks import copy

# The terms of a gain, which is like the log of the odds that the box is the track's rather than a new object's.
PERFECT = 6.5
OVERLAP = 3.6  # times IoU
CENTRE_MISFIT = 1.4  # times the log of 1 + squared standard deviations / TAILS
WIDTH_MISFIT = 0.74
HEIGHT_MISFIT = 4.1
TAILS = 5.2
VAGUENESS = 0.66  # times the log of the area in which it could be
WEAKNESS = 2.2  # for a box under its class's confidence
FAINTNESS = 2.2  # times what the score lacks of 1
SCORE_CHANGE = 1.1
UNPROVEN = 4.1  # for a track that is not yet believed
MISSED = 1.5  # for one that was missed in the last frame
MISSED_WEAKNESS = 1.8  # and more if the box is weak too
EXPOSURE = 0.59  # for each second, up to one, that it has been missed in plain view
CUT = 1.2  # for a box that the picture's edge cuts, and whose size therefore says less
CLASS_CHANGE = 0.5
SECOND_OUTLINE = 3.1


@kernel
def associate(
    tracks: np.ndarray,
    scene: np.record,
    boxes: np.ndarray,
    sightings: np.ndarray,
    measured: np.ndarray,
    seconds: float,
) -> np.ndarray:
    """For each track its box, or -1. If the first pairing shows that the picture has moved, the tracks are moved
    with it and paired again."""
    shake = camera.shake(scene)
    expected = np.empty((len(tracks), 4), np.float32)
    for place in range(len(tracks)):
        motion.reach(tracks[place].motion, shake, expected[place])
    pairs = touching(expected, boxes)
    row_of = _pair(tracks, pairs, expected, boxes, sightings, measured, shake)
    if camera.follow(tracks, scene, row_of, sightings, measured, seconds):
        row_of = _pair(tracks, pairs, expected, boxes, sightings, measured, (0.0, 0.0))
    return row_of


@kernel
def _pair(
    tracks: np.ndarray,
    pairs: np.ndarray,
    expected: np.ndarray,
    boxes: np.ndarray,
    sightings: np.ndarray,
    measured: np.ndarray,
    shake: tuple[float, float],
) -> np.ndarray:
    for place in range(len(tracks)):
        motion.outline(tracks[place].motion, expected[place])
    gains, whole = np.full(len(pairs), 0.0), np.empty(8, np.float64)
    box = np.empty(4, np.float32)
    for pair in range(len(pairs)):
        place, row = pairs[pair, 0], pairs[pair, 1]
        track, sighting = tracks[place], sightings[row]
        if track.group == sighting.group:
            copy(measured[row], whole)
            copy(boxes[row], box)
            motion.complete(track.motion, sighting.cut, whole, box)
            gains[pair] = PERFECT + OVERLAP * iou(expected[place], box)
            gains[pair] -= _misfit(track.motion, whole, shake) + _doubt(track, sighting)
    return best_pairs(pairs, gains, len(tracks), len(boxes))


@kernel
def _misfit(state: np.ndarray, measured: np.ndarray, shake: tuple[float, float]) -> float:
    """Like a negative log likelihood, with the long tails that detectors' errors have."""
    across = state[0, VAR_VALUE] + measured[4] + shake[0]
    down = state[1, VAR_VALUE] + measured[5] + shake[1]
    centre = (measured[0] - state[0, VALUE]) ** 2 / across + (measured[1] - state[1, VALUE]) ** 2 / down
    width = (measured[2] - state[2, VALUE]) ** 2 / (state[2, VAR_VALUE] + measured[6])
    height = (measured[3] - state[3, VALUE]) ** 2 / (state[3, VAR_VALUE] + measured[7])
    return (
        CENTRE_MISFIT * math.log(1 + centre / TAILS)
        + WIDTH_MISFIT * math.log(1 + width / TAILS)
        + HEIGHT_MISFIT * math.log(1 + height / TAILS)
        + VAGUENESS * (math.log(across * down / 0.05**4) / 2 - measured[2] - measured[3])
    )


@kernel
def _doubt(track: np.record, sighting: np.record) -> float:
    weak, missed = sighting.clarity < 0, track.row < 0
    return (
        WEAKNESS * weak
        + FAINTNESS * (1 - sighting.score)
        + SCORE_CHANGE * abs(sighting.score - track.score)
        + CUT * (sighting.cut[0] != 0 or sighting.cut[1] != 0)
        + CLASS_CHANGE * (sighting.label != track.label)
        + UNPROVEN * (not (track.believed or track.id))
        + missed * (MISSED + MISSED_WEAKNESS * weak + EXPOSURE * min(track.exposed, 1.0))
        + SECOND_OUTLINE * (sighting.whole >= 0)
    )
