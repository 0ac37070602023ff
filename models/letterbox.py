"""From YUV planes to a network's input, and from its boxes back to the picture."""

import functools
from collections.abc import Sequence

import cv2
import numpy as np

from models.model import InputSpec, Size

# The weights of red and blue in luma.
MATRICES = {"bt601": (0.299, 0.114), "bt709": (0.2126, 0.0722), "bt2020": (0.2627, 0.0593)}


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
    planes: Sequence[np.ndarray], transform: np.ndarray, size: Size, out: np.ndarray | None = None
) -> np.ndarray:
    """Scale each plane to `size`, then convert, so that no colour is computed only to be thrown away."""
    scaled = [plane if plane.shape == size[::-1] else cv2.resize(plane, size) for plane in planes]
    return cv2.transform(cv2.merge(scaled), transform, dst=out)


class Letterbox:
    """Where a picture of one size lies inside a network's input."""

    def __init__(self, spec: InputSpec, picture: Size) -> None:
        self.preprocessing = spec.preprocessing
        self.shape = spec.shape(picture)
        self._scaled = width, height = spec.scaled(picture)
        centred = spec.preprocessing.centred
        left, top = ((self.shape[0] - width) // 2, (self.shape[1] - height) // 2) if centred else (0, 0)
        self._window = np.s_[top : top + height, left : left + width]
        self._offset = np.array([left, top] * 2, np.float32)
        self._gain = np.array([picture[0] / width, picture[1] / height] * 2, np.float32)
        self._limit = np.array(picture * 2, np.float32)

    def fill(self, planes: Sequence[np.ndarray], matrix: str, full_range: bool) -> np.ndarray:
        """The network's input: uint8, height x width x 3."""
        pixels = np.full((self.shape[1], self.shape[0], 3), self.preprocessing.pad, np.uint8)
        transform = colour_transform(matrix, full_range, self.preprocessing.bgr)
        to_colour(planes, transform, self._scaled, out=pixels[self._window])
        return pixels

    def restore(self, boxes: np.ndarray) -> np.ndarray:
        """Corner boxes in the input's pixels, as boxes in the picture's, cut at its edges."""
        return np.minimum(np.maximum((boxes - self._offset) * self._gain, 0), self._limit)
