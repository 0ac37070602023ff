"""The junction as a camera on a pole sees it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from samples import raster, scenery
from samples.junction import Junction
from samples.shapes import turned

FINER = 2  # it is drawn this much larger, then reduced, which smooths the edges


class Seen(NamedTuple):
    box: list[float]  # of the whole object, hidden parts too, cut at the picture's edges
    visible: float  # the share of its outline in the picture that nothing hides


class View:
    def __init__(
        self,
        junction: Junction,
        plan: np.ndarray,
        random: Generator,
        size: tuple[int, int],
        along_road: bool = False,
    ) -> None:
        """`plan` is the junction's `scenery.ground`. The camera is at a corner, or else over one of the legs."""
        self._junction, self.size = junction, size
        reach, bearing = (
            junction.mouth * random.uniform(1.5, 1.8) + 12,
            random.uniform(0.3, 0.6) * random.choice([-1, 1]),
        )
        height, target = reach * random.uniform(0.5, 0.66), np.zeros(3)
        if along_road:
            bearing, height = random.uniform(-0.2, 0.2), random.uniform(7, 14)
            target[1] = random.uniform(-10, 45)
            reach = height * random.uniform(1.8, 2.6)
        self._eye = target + np.array([*turned((0, -reach), bearing), height])
        ahead = (target - self._eye) / np.linalg.norm(target - self._eye)
        right = np.cross(ahead, (0, 0, 1)) / np.hypot(*ahead[:2])
        focal = size[0] * random.uniform(0.7, 0.9)
        lens = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] * 0.46], [0, 0, 1]])
        self._matrix = lens @ np.array([right, np.cross(ahead, right), ahead])
        self._sun = np.array([*turned((random.uniform(0.45, 1), 0), random.uniform(0, 2 * np.pi)), 1])

        step = 1 / scenery.PIXELS_A_METRE
        to_metres = np.column_stack(
            [(step, 0, 0), (0, step, 0), np.array([step / 2 - scenery.EXTENT] * 2 + [0]) - self._eye]
        )
        to_pixels = np.array([[FINER, 0, -0.5], [0, FINER, -0.5], [0, 0, 1]]) @ self._matrix @ to_metres
        rgb = cv2.warpPerspective(
            plan, to_pixels, np.multiply(size, FINER).tolist(), borderMode=cv2.BORDER_REPLICATE
        )
        self._backdrop = [rgb, *(np.zeros(rgb.shape[:2], kind) for kind in (np.float32, np.int16, np.int16))]
        self._draw({raster.PROP: scenery.props(junction, random, self._eye)}, self._backdrop)

    def project(self, points: np.ndarray) -> np.ndarray:
        """Pixel x, y and 1 / depth, of points in metres; those without a height are on the ground."""
        if points.shape[-1] == 2:
            points = np.concatenate([points, np.zeros_like(points[..., :1])], axis=-1)
        seen = (points - self._eye) @ self._matrix.T
        nearness = np.where(seen[..., 2:] > 1, 1 / np.maximum(seen[..., 2:], 1), 0)
        return np.concatenate([seen[..., :2] * nearness, nearness], axis=-1)

    def picture(
        self, solids: Mapping[int, np.ndarray], signals: Sequence[str]
    ) -> tuple[np.ndarray, dict[int, Seen]]:
        """RGB, and how each of `solids` that is in the picture appears. Their ids are from 1."""
        boxes = {}
        for number, solid in solids.items():
            corners = self.project(solid[..., :3]).reshape(-1, 3)
            box = np.clip([corners[:, :2].min(axis=0), corners[:, :2].max(axis=0)], 0, self.size)
            if corners[:, 2].all() and (box[1] - box[0]).min() >= 1:
                boxes[number] = box.ravel()
        lamps = np.concatenate(
            [scenery.signal_lamp(self._junction, leg, state) for leg, state in enumerate(signals)]
        )
        rgb, _, owners, _ = layers = [layer.copy() for layer in self._backdrop]
        outlines = self._draw({raster.PROP: lamps} | dict(solids), layers)
        seen = {}
        for number, box in boxes.items():
            left, top, right, bottom = (box * FINER).astype(int)
            shown = np.count_nonzero(owners[top : bottom + 1, left : right + 1] == number)
            seen[number] = Seen(box.round(2).tolist(), round(shown / max(outlines[number], 1), 2))
        return cv2.resize(rgb, self.size, interpolation=cv2.INTER_AREA), seen

    def _draw(self, solids: Mapping[int, np.ndarray], layers: list[np.ndarray]) -> dict[int, int]:
        def fill(points: np.ndarray, colours: np.ndarray, owner: int) -> int:
            return raster.fill(
                np.concatenate([self.project(points) * (FINER, FINER, 1), colours], axis=2), owner, *layers
            )

        for solid in solids.values():
            fill(solid[..., :3] - solid[..., 2:3] * self._sun, solid[..., 3:], raster.SHADOW)
        return {owner: fill(solid[..., :3], self._lit(solid), owner) for owner, solid in solids.items()}

    def _lit(self, solid: np.ndarray) -> np.ndarray:
        points = solid[..., :3]
        normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        normals *= np.sign((normals * (self._eye - points[:, 0])).sum(axis=1, keepdims=True))
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        sky = normals[:, 2].clip(0)
        light = 0.6 + 0.12 * sky + 0.4 * (normals @ self._sun / np.linalg.norm(self._sun)).clip(0)
        near_ground = 0.72 + 0.28 * points[..., 2:].clip(0, 1)  # less of the sky reaches there
        return solid[..., 3:] * light[:, None, None] * near_ground + sky[:, None, None] * np.array(
            [8, 11, 16]
        )
