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
            for x in range(
                max(0, int(min(a[0], b[0], c[0]))), min(rgb.shape[1], int(max(a[0], b[0], c[0])) + 1)
            ):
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
