"""From YUV planes to a network's input, and from its boxes back to the picture."""

import functools
import math
from collections.abc import Sequence

import cv2
import numpy as np

from models.model import TILE_OVERLAP, InputSpec, Size

# The weights of red and blue in luma.
MATRICES = {"bt601": (0.299, 0.114), "bt709": (0.2126, 0.0722), "bt2020": (0.2627, 0.0593)}
FILTERS = {"linear": cv2.INTER_LINEAR, "cubic": cv2.INTER_CUBIC, "area": cv2.INTER_AREA}
SEAM = 0.01  # a box within this share of a tile's side from its edge is cut by it

Region = tuple[int, int, int, int]  # left, top, right, bottom


@functools.cache
def colour_transform(matrix: str, full_range: bool, bgr: bool) -> np.ndarray:
    """The 3x4 affine map from 8-bit Y, U and V to 8-bit colour."""
    red, blue = MATRICES[matrix]
    green = 1 - red - blue
    linear = np.array(
        [
            [1, 0, 2 * (1 - red)],
            [1, -2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green],
            [1, 2 * (1 - blue), 0],
        ]
    )
    if not full_range:
        linear *= [255 / 219, 255 / 224, 255 / 224]
    affine = np.column_stack([linear, -linear @ [0 if full_range else 16, 128, 128]])
    return np.ascontiguousarray(affine[::-1] if bgr else affine, dtype=np.float32)


def planes_of(rgb: np.ndarray) -> list[np.ndarray]:
    """Y, U and V, in full-range BT.601."""
    luma, red, blue = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb))
    return [luma, blue, red]


def to_colour(
    planes: Sequence[np.ndarray],
    transform: np.ndarray,
    size: Size,
    out: np.ndarray | None = None,
    interpolation: int = cv2.INTER_LINEAR,
) -> np.ndarray:
    """Scale each plane to `size`, then convert, so that no colour is computed only to be thrown away."""

    def scaled(plane: np.ndarray) -> np.ndarray:
        if plane.shape == size[::-1]:
            return plane
        blocky = interpolation == cv2.INTER_AREA and plane.shape[1] < size[0]
        return cv2.resize(plane, size, interpolation=cv2.INTER_LINEAR if blocky else interpolation)

    return cv2.transform(cv2.merge([*map(scaled, planes)]), transform, dst=out)


class Letterbox:
    """Where a picture of one size, or a region of it, lies inside a network's input."""

    def __init__(self, spec: InputSpec, picture: Size, region: Region | None = None) -> None:
        self.preprocessing, self._picture = spec.preprocessing, picture
        region = region or (0, 0, *picture)
        self._region = _middle(region, spec.bounds) if spec.preprocessing.fit == "crop" else region
        seen = self._region[2] - self._region[0], self._region[3] - self._region[1]
        self.shape = spec.shape(seen)
        self._scaled = width, height = spec.scaled(seen)
        centred = spec.preprocessing.centred
        left, top = ((self.shape[0] - width) // 2, (self.shape[1] - height) // 2) if centred else (0, 0)
        self.window = left, top, left + width, top + height
        self._offset = np.array([left, top] * 2, np.float32)
        self._gain = np.array([seen[0] / width, seen[1] / height] * 2, np.float32)
        self._limit = np.array(seen * 2, np.float32)
        self._origin = np.array(self._region[:2] * 2, np.float32)

    def fill(self, planes: Sequence[np.ndarray], matrix: str, full_range: bool) -> np.ndarray:
        """The network's input: uint8, height x width x 3."""
        pixels = np.full((self.shape[1], self.shape[0], 3), self.preprocessing.pad, np.uint8)
        transform = colour_transform(matrix, full_range, self.preprocessing.bgr)
        if self._region != (0, 0, *self._picture):
            planes = [self._cut(plane) for plane in planes]
        left, top, right, bottom = self.window
        window = pixels[top:bottom, left:right]
        to_colour(planes, transform, self._scaled, window, FILTERS[self.preprocessing.filter])
        return pixels

    def restore(self, boxes: np.ndarray) -> np.ndarray:
        """Corner boxes in the input's pixels, as boxes in the picture's, cut at the region's edges."""
        return np.minimum(np.maximum((boxes - self._offset) * self._gain, 0), self._limit) + self._origin

    def restore_points(self, points: np.ndarray) -> np.ndarray:
        """As `restore`, for x, y and a score in the last axis. They may lie outside the picture."""
        moved = (points[..., :2] - self._offset[:2]) * self._gain[:2] + self._origin[:2]
        return np.concatenate([moved, points[..., 2:]], -1)

    def uncut(self, boxes: np.ndarray) -> np.ndarray:
        """Which restored boxes keep clear of the edges that the region has, and the picture has not."""
        inner = np.not_equal(self._region, (0, 0, *self._picture))
        return ~((np.abs(boxes - self._region) <= SEAM * self._limit) & inner).any(axis=1)

    def _cut(self, plane: np.ndarray) -> np.ndarray:
        left, top, right, bottom = np.multiply(self._region, plane.shape[::-1] * 2) / (self._picture * 2)
        return plane[int(top) : math.ceil(bottom), int(left) : math.ceil(right)]


def views(spec: InputSpec, picture: Size) -> list[Letterbox]:
    """The whole picture, and then any tiles, row by row."""
    if spec.tiles == (1, 1):
        return [Letterbox(spec, picture)]
    columns, rows = map(_spans, picture, spec.tiles)
    tiles = [(left, top, right, bottom) for top, bottom in rows for left, right in columns]
    return [Letterbox(spec, picture, region) for region in (None, *tiles)]


def _spans(side: int, count: int) -> list[tuple[int, int]]:
    """They begin at even pixels, where colour planes of half the size can be cut too."""
    length = min(side, 2 * math.ceil(side / (count - (count - 1) * TILE_OVERLAP) / 2))
    starts = np.linspace(0, side - length, count).round().astype(int) // 2 * 2
    return [(start, start + length + side % 2 * (count > 1)) for start in starts.tolist()]


def _middle(region: Region, shape: Size) -> Region:
    """The largest part of `region` that has the proportions of `shape`."""
    width, height = region[2] - region[0], region[3] - region[1]
    ratio = min(width / shape[0], height / shape[1])
    kept = max(1, round(shape[0] * ratio)), max(1, round(shape[1] * ratio))
    left, top = region[0] + (width - kept[0]) // 2, region[1] + (height - kept[1]) // 2
    return left, top, left + kept[0], top + kept[1]
