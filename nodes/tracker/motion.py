"""A Kalman filter for one box, stepped by true time and aware of perspective.

The state is the centre and the logarithms of width and height, each with its rate per second. Noise is in
units of the box's own size, so one set of constants serves near and far, and both axes share a covariance.
"""

import math

import numpy as np

from models.kernel import kernel

# A track's motion: rows are x, y, log width, log height.
VALUE, RATE, VAR_VALUE, COVAR, VAR_RATE = range(5)

# Standard deviations, for the centre (in box sizes) and for the logarithm of the size.
MEASURED = (0.05, 0.07)
UNKNOWN_RATE = (3.5, 0.6)  # per second, of a new track
DRIFT = (0.2, 0.1)  # of the rate in one second, at a standstill
DRIFT_WITH_SPEED = (0.3, 0.1)  # what each box size a second adds to that


@kernel
def _coordinates(box: np.ndarray) -> tuple[float, float, float, float]:
    width, height = np.float64(box[2] - box[0]), np.float64(box[3] - box[1])
    return box[0] + width / 2, box[1] + height / 2, math.log(width), math.log(height)


@kernel
def size(motion: np.ndarray) -> float:
    return math.exp((motion[2, VALUE] + motion[3, VALUE]) / 2)


@kernel
def speed(motion: np.ndarray) -> float:
    """In box sizes a second."""
    return math.hypot(motion[0, RATE], motion[1, RATE]) / size(motion)


@kernel
def begin(motion: np.ndarray, box: np.ndarray) -> None:
    motion[:] = 0
    for axis, value in enumerate(_coordinates(box)):
        motion[axis, VALUE] = value
        motion[axis, VAR_VALUE] = MEASURED[axis // 2] ** 2
        motion[axis, VAR_RATE] = UNKNOWN_RATE[axis // 2] ** 2


@kernel
def predict(motion: np.ndarray, seconds: float) -> None:
    """At a steady speed on the ground, a box that grows by a factor k moves k squared times as fast."""
    growth = (motion[2, RATE] + motion[3, RATE]) / 2
    nearer = 1 / (1 - min(max(growth * seconds, -0.4), 0.3)) if growth < 1.5 else 1.0
    pace = speed(motion)
    for axis in range(4):
        state, drift = motion[axis], (DRIFT[axis // 2] + DRIFT_WITH_SPEED[axis // 2] * pace) ** 2 * seconds
        if axis < 2:
            state[VALUE] += state[RATE] * seconds * nearer
            state[RATE] *= nearer**2
        else:
            state[VALUE] += min(max(state[RATE] * seconds, -0.5), 0.5)
        state[VAR_VALUE] += seconds * (2 * state[COVAR] + seconds * (state[VAR_RATE] + drift / 3))
        state[COVAR] += seconds * (state[VAR_RATE] + drift / 2)
        state[VAR_RATE] += drift


@kernel
def correct(motion: np.ndarray, box: np.ndarray) -> None:
    for axis, value in enumerate(_coordinates(box)):
        state = motion[axis]
        spread = state[VAR_VALUE] + MEASURED[axis // 2] ** 2
        value_gain, rate_gain, error = state[VAR_VALUE] / spread, state[COVAR] / spread, value - state[VALUE]
        state[VALUE] += value_gain * error
        state[RATE] += rate_gain * error
        state[VAR_RATE] -= rate_gain * state[COVAR]
        state[COVAR] *= 1 - value_gain
        state[VAR_VALUE] *= 1 - value_gain


@kernel
def expected_box(motion: np.ndarray, box: np.ndarray) -> None:
    for axis in range(2):
        half = math.exp(motion[2 + axis, VALUE]) / 2
        box[axis], box[2 + axis] = motion[axis, VALUE] - half, motion[axis, VALUE] + half


@kernel
def surprise(motion: np.ndarray, box: np.ndarray) -> float:
    """The squared Mahalanobis distance of `box`, with slack for boxes that are drawn differently."""
    total = 0.0
    for axis, value in enumerate(_coordinates(box)):
        error = (value - motion[axis, VALUE]) / (size(motion) if axis < 2 else 1.0)
        total += error**2 / (motion[axis, VAR_VALUE] + (2.5 * MEASURED[axis // 2]) ** 2)
    return total


@kernel
def alike(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether two motions describe one object: the same place, size and velocity, within a detector's jitter."""
    unit = size(one)
    return (
        math.hypot(one[0, VALUE] - other[0, VALUE], one[1, VALUE] - other[1, VALUE]) < 0.25 * unit
        and abs(math.log(size(other) / unit)) < 0.3
        and math.hypot(one[0, RATE] - other[0, RATE], one[1, RATE] - other[1, RATE])
        < 0.3 * unit * max(speed(one), 0.5)
    )
