"""Fills triangles, with a depth buffer."""

import numpy as np

from models.kernel import kernel

GROUND, SHADOW, PROP = 0, -1, -2  # what a pixel shows, where it is not the road user of that id
SHADE = (0.6, 0.63, 0.72)  # what is left of red, green and blue in a shadow


@kernel
def fill(
    triangles: np.ndarray,
    owner: int,
    rgb: np.ndarray,
    nearness: np.ndarray,
    owners: np.ndarray,
    outlines: np.ndarray,
) -> int:
    """Corners are x, y, 1 / depth and a colour. Returns how many pixels they cover, hidden or not.

    With SHADOW as `owner`, they darken bare ground instead. `outlines` marks pixels that are already counted.
    """
    covered = 0
    for a, b, c in triangles:
        twice_area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        if abs(twice_area) < 1e-9 or min(a[2], b[2], c[2]) <= 0:
            continue
        for y in range(max(0, int(min(a[1], b[1], c[1]))), min(rgb.shape[0], int(max(a[1], b[1], c[1])) + 1)):
            left, right = _span(a, b, c, y + 0.5)
            for x in range(max(0, int(left) - 1), min(rgb.shape[1], int(right) + 2)):
                of_b = ((x + 0.5 - a[0]) * (c[1] - a[1]) - (y + 0.5 - a[1]) * (c[0] - a[0])) / twice_area
                of_c = ((b[0] - a[0]) * (y + 0.5 - a[1]) - (b[1] - a[1]) * (x + 0.5 - a[0])) / twice_area
                of_a = 1 - of_b - of_c
                if min(of_a, of_b, of_c) < -1e-9:
                    continue
                if owner == SHADOW:
                    if owners[y, x] == GROUND:
                        owners[y, x] = SHADOW
                        for channel in range(3):
                            rgb[y, x, channel] = rgb[y, x, channel] * SHADE[channel]
                    continue
                covered += outlines[y, x] != owner
                outlines[y, x] = owner
                near = of_a * a[2] + of_b * b[2] + of_c * c[2]
                if near > nearness[y, x]:
                    nearness[y, x], owners[y, x] = near, owner
                    for channel in range(3, 6):
                        rgb[y, x, channel - 3] = min(
                            255, of_a * a[channel] + of_b * b[channel] + of_c * c[channel]
                        )
    return covered


@kernel
def _span(a: np.ndarray, b: np.ndarray, c: np.ndarray, y: float) -> tuple[float, float]:
    """The least and the greatest x at which the row `y` meets the triangle's edges."""
    left, right = 1e9, -1e9
    for x0, y0, x1, y1 in ((a[0], a[1], b[0], b[1]), (b[0], b[1], c[0], c[1]), (c[0], c[1], a[0], a[1])):
        if y0 != y1 and min(y0, y1) <= y <= max(y0, y1):
            x = x0 + (y - y0) / (y1 - y0) * (x1 - x0)
            left, right = min(left, x), max(right, x)
    return left, right
