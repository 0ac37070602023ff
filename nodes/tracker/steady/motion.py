"""How a box moves: a Kalman filter that is stepped by true time and is aware of perspective.

The state is the centre and the logarithms of width and height, each with its rate per second. Noise is in
proportion to the box's own size, so one set of constants serves near and far.
"""

import math

import numpy as np

from models.kernel import kernel
from nodes.tracker import kalman
from nodes.tracker.kalman import COVAR, RATE, VALUE, VAR_VALUE

# A detector's error, as standard deviations: a share of the box's width or height, and some pixels.
CENTRE_ERROR = 0.033
WIDTH_ERROR = 0.05
HEIGHT_ERROR = 0.042
PIXEL_ERROR = 1.3
DOUBT_ERROR = 9.4  # how many times that is added at a score of 0
OUTLIER = 3.9  # standard deviations, past which a box's size is trusted less and less

# Standard deviations after one second: of the centre in box sizes, and of the logarithm of the size.
UNKNOWN_SPEED = 2.3  # of a new track
UNKNOWN_GROWTH = 0.57
WANDER = 0.032  # of the value itself
SIZE_WANDER = 0.06
DRIFT = 0.084  # of the rate, at a standstill
GROWTH_DRIFT = 0.026
DRIFT_WITH_SPEED = 0.25  # what each box size a second adds to that
GROWTH_DRIFT_WITH_SPEED = 0.15
DRIFT_WITH_SWERVE = 2.0  # what a run of errors to one side multiplies it by
SWERVE_MEMORY = 0.43  # the weight of the latest error
VERTICAL = 0.93  # movement down the picture, against that across it

REACH = 3.0  # standard deviations round where a box is expected
FURTHEST = 4.0  # box sizes

PERSPECTIVE = 0.95  # how far growth is taken for approach
COMMON_GROWTH = 2.0  # per second: width and height soon grow at one rate
UNSEEN_GROWTH_FADE = 2.3  # per second
CUT_GROWTH_FADE = 3.7
UNSEEN_SPEED_FADE = 0.1


@kernel
def measure(boxes: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each box, its four coordinates and then their variances."""
    measured = np.empty((len(boxes), 8), np.float64)
    for row in range(len(boxes)):
        x, y, width, height = kalman.centred(boxes[row])
        measured[row, 0], measured[row, 1] = x, y
        measured[row, 2], measured[row, 3] = math.log(width), math.log(height)
        doubt = (1 + DOUBT_ERROR * min(max(1.0 - scores[row], 0.0), 1.0)) ** 2
        measured[row, 4] = doubt * (CENTRE_ERROR * width) ** 2 + PIXEL_ERROR**2
        measured[row, 5] = doubt * (CENTRE_ERROR * height * VERTICAL) ** 2 + PIXEL_ERROR**2
        measured[row, 6] = doubt * WIDTH_ERROR**2 + (2 * PIXEL_ERROR / width) ** 2
        measured[row, 7] = doubt * HEIGHT_ERROR**2 + (2 * PIXEL_ERROR / height) ** 2
    return measured


@kernel
def size(motion: np.ndarray) -> float:
    return math.exp((motion[2, VALUE] + motion[3, VALUE]) / 2)


@kernel
def speed(motion: np.ndarray) -> float:
    """In box sizes a second."""
    return math.sqrt(motion[0, RATE] ** 2 + motion[1, RATE] ** 2) / size(motion)


@kernel
def outline(motion: np.ndarray, box: np.ndarray) -> None:
    kalman.place(
        box, motion[0, VALUE], motion[1, VALUE], math.exp(motion[2, VALUE]), math.exp(motion[3, VALUE])
    )


@kernel
def reach(motion: np.ndarray, shake: tuple[float, float], box: np.ndarray) -> None:
    """The part of the picture that the object should touch, if the picture's own shift has the variances `shake`."""
    outline(motion, box)
    furthest = FURTHEST * size(motion)
    for axis in range(2):
        margin = min(REACH * math.sqrt(motion[axis, VAR_VALUE] + shake[axis]), furthest)
        box[axis] -= margin
        box[2 + axis] += margin


@kernel
def complete(motion: np.ndarray, cut: np.ndarray, measured: np.ndarray, box: np.ndarray) -> None:
    """Give a box, and its measures, the part that the track would have beyond the picture's edge."""
    for axis in range(2):
        if cut[axis] and motion[2 + axis, VALUE] > measured[2 + axis]:
            beyond = cut[axis] * (math.exp(motion[2 + axis, VALUE]) - math.exp(measured[2 + axis]))
            measured[axis], measured[2 + axis] = measured[axis] + beyond / 2, motion[2 + axis, VALUE]
            box[axis + 1 + cut[axis]] += beyond


@kernel
def begin(motion: np.ndarray, measured: np.ndarray) -> None:
    unit = math.exp((measured[2] + measured[3]) / 2)
    for axis in range(4):
        unknown = UNKNOWN_SPEED * unit if axis < 2 else UNKNOWN_GROWTH
        kalman.begin(motion, axis, measured[axis], measured[4 + axis], unknown**2)


@kernel
def predict(track: np.record, seconds: float) -> None:
    """At a steady speed on the ground, a box that grows by a factor k moves k squared times as fast."""
    motion = track.motion
    unit, pace = size(motion), speed(motion)
    growth = (motion[2, RATE] + motion[3, RATE]) / 2
    nearer = 1 / (1 - min(max(PERSPECTIVE * growth * seconds, -0.4), 0.3))
    unseen = track.row < 0
    for axis in range(4):
        if axis < 2:
            scale = unit * (VERTICAL if axis else 1.0)
            wander = WANDER * scale
            drift = (DRIFT * scale + DRIFT_WITH_SPEED * pace * unit) * (
                1 + DRIFT_WITH_SWERVE * track.swerve[axis] ** 2
            )
            motion[axis, RATE] *= nearer / (1 + unseen * UNSEEN_SPEED_FADE * seconds)
        else:
            wander, drift = SIZE_WANDER, GROWTH_DRIFT + GROWTH_DRIFT_WITH_SPEED * min(pace, 5.0)
            rate = growth + (motion[axis, RATE] - growth) / (1 + COMMON_GROWTH * seconds)
            rate /= 1 + (unseen * UNSEEN_GROWTH_FADE + track.cut * CUT_GROWTH_FADE) * seconds
            motion[axis, RATE] = rate / max(2 * abs(rate) * seconds, 1.0)
        added = drift**2 * seconds
        kalman.predict(motion, axis, seconds, wander**2 * seconds + added * seconds**2 / 3, added)
        motion[axis, COVAR] += added * seconds / 2
        if axis < 2:
            motion[axis, RATE] *= nearer


@kernel
def correct(track: np.record, measured: np.ndarray) -> None:
    """A box whose size has jumped is partly hidden or badly drawn, and its centre is as far out as its edge."""
    motion = track.motion
    for axis in range(2):
        side = axis + 2
        jump = (measured[side] - motion[side, VALUE]) ** 2
        excess = max(jump / OUTLIER**2 - motion[side, VAR_VALUE] - measured[4 + side], 0.0)
        variance = measured[4 + axis] + excess * math.exp(2 * motion[side, VALUE]) / 4
        error = (measured[axis] - motion[axis, VALUE]) / math.sqrt(motion[axis, VAR_VALUE] + variance)
        track.swerve[axis] += SWERVE_MEMORY * (min(max(error, -3.0), 3.0) - track.swerve[axis])
        kalman.correct(motion, axis, measured[axis], variance)
        kalman.correct(motion, side, measured[side], measured[4 + side] + excess)


@kernel
def halt(motion: np.ndarray) -> None:
    for axis in range(4):
        motion[axis, RATE] = motion[axis, COVAR] = 0
