"""Where a step of a path meets a line of one or more segments."""

import math

import numpy as np

from models.kernel import kernel


@kernel
def crossings(line: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each step from a start to an end: +1 if it crosses forward, -1 if backward, else 0; and how far
    along the step it last met the line. Forward is from the left of the line to its right, on the screen.

    A point exactly on a line counts as on its right, so that no crossing is missed or found twice.
    """
    directions, shares = np.zeros(len(starts), np.int64), np.zeros(len(starts))
    for row in range(len(starts)):
        start, end = starts[row], ends[row]
        for segment in range(len(line) - 1):
            a, b = line[segment], line[segment + 1]
            before, after = _side(a, b, start), _side(a, b, end)
            if (before >= 0) != (after >= 0) and (_side(start, end, a) >= 0) != (_side(start, end, b) >= 0):
                directions[row] += 1 if after >= 0 else -1
                shares[row] = max(shares[row], before / (before - after))
    return directions, shares


@kernel
def _side(a: np.ndarray, b: np.ndarray, point: np.ndarray) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


@kernel
def distance(line: np.ndarray, x: float, y: float) -> float:
    nearest = np.inf
    for segment in range(len(line) - 1):
        ax, ay = line[segment]
        dx, dy = line[segment + 1, 0] - ax, line[segment + 1, 1] - ay
        along = min(max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0.0), 1.0)
        nearest = min(nearest, math.hypot(x - ax - along * dx, y - ay - along * dy))
    return nearest
