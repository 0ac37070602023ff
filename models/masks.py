"""Objects' masks. Each is a small square of bytes that is stretched over its box, whatever that box's size.

A byte is INSIDE plus the logit, scaled to the mask's greatest, which keeps the edge's place between samples.
"""

import math

import cv2
import numpy as np

from models.kernel import kernel

SIDE = 80
INSIDE = 128


@kernel
def sampled(
    prototypes: np.ndarray, coefficients: np.ndarray, boxes: np.ndarray, owners: np.ndarray
) -> np.ndarray:
    """Each object's mix of its owner's prototypes (channels last), interpolated over its box, given in their cells."""
    masks = np.zeros((len(boxes), SIDE, SIDE), np.uint8)
    _, height, width, count = prototypes.shape
    logits, across = np.empty((height, width), np.float32), np.empty((height, SIDE), np.float32)
    before, after, shares = np.empty((2, SIDE), np.int64), np.empty((2, SIDE), np.int64), np.empty((2, SIDE))
    for row in range(len(boxes)):
        for axis in range(2):
            last, step = (height if axis else width) - 1, (boxes[row, 2 + axis] - boxes[row, axis]) / SIDE
            for sample in range(SIDE):
                place = boxes[row, axis] + (sample + 0.5) * abs(step) - 0.5
                place = min(place, last) if place > 0 else 0.0
                before[axis, sample], after[axis, sample] = int(place), min(int(place) + 1, last)
                shares[axis, sample] = place - int(place)
        peak = np.float32(1e-9)
        for y in range(before[1, 0], after[1, -1] + 1):
            for x in range(before[0, 0], after[0, -1] + 1):
                total = np.float32(0)
                for channel in range(count):
                    total += prototypes[owners[row], y, x, channel] * coefficients[row, channel]
                logits[y, x], peak = total, max(peak, abs(total))
            for x in range(SIDE):
                left = logits[y, before[0, x]]
                across[y, x] = left + (logits[y, after[0, x]] - left) * shares[0, x]
        gain = np.float32(INSIDE - 1) / peak
        for y in range(SIDE):
            upper, lower, share = across[before[1, y]], across[after[1, y]], np.float32(shares[1, y])
            for x in range(SIDE):
                logit = upper[x] + (lower[x] - upper[x]) * share
                masks[row, y, x] = np.int32(INSIDE + gain * logit)
    return masks


def placed(mask: np.ndarray, box: np.ndarray) -> tuple[np.ndarray, int, int]:
    """Which of the pixels that `box` touches are the object's, and the left and top of the first."""
    left, top, right, bottom = box.tolist()
    x, y = math.floor(left), math.floor(top)
    size = max(1, math.ceil(right) - x), max(1, math.ceil(bottom) - y)
    across, down = SIDE / max(right - left, 1e-3), SIDE / max(bottom - top, 1e-3)
    to_mask = np.array(
        [[across, 0, (x + 0.5 - left) * across - 0.5], [0, down, (y + 0.5 - top) * down - 0.5]]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(mask, to_mask, size, flags=flags, borderMode=cv2.BORDER_REPLICATE) >= INSIDE, x, y


def outlines(mask: np.ndarray, box: np.ndarray) -> list[np.ndarray]:
    """A polygon of the picture's pixels round each piece of the object, to within a pixel."""
    inside, left, top = placed(mask, box)
    pieces, _ = cv2.findContours(
        inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top)
    )
    polygons = (cv2.approxPolyDP(piece, 0.75, True)[:, 0] for piece in pieces)
    return [polygon for polygon in polygons if len(polygon) > 2]
