"""Draws a camera's lines, zones and counts on a BGR picture."""

from collections.abc import Mapping

import cv2
import numpy as np
import supervision as sv

from models.model import Region
from pipeline.config.camera import Camera, Line
from pipeline.config.outlines import Point, arrow

LINE, ZONE, IGNORED = sv.Color(255, 214, 10), sv.Color(64, 200, 255), sv.Color(170, 170, 170)
QUEUE = sv.Color(255, 140, 200)


def pen(scene: np.ndarray) -> tuple[int, float]:
    """A line thickness and a text scale that suit the picture's size."""
    side = max(scene.shape[:2])
    return max(1, round(side / 640)), max(0.35, side / 2400)


def draw_geometry(
    scene: np.ndarray,
    camera: Camera,
    totals: Mapping[tuple[str, str], int] | None = None,
    region: Region | None = None,
) -> np.ndarray:
    """`totals` are counts by line and direction. What is outside the detector's `region` is dimmed."""
    if region:
        left, top, right, bottom = region
        for outside in scene[:top], scene[bottom:], scene[top:bottom, :left], scene[top:bottom, right:]:
            outside -= outside >> 2
    outlines = [(name, zone, ZONE) for name, zone in camera.zones.items()]
    outlines += [(f"queue {name}", area, QUEUE) for name, area in camera.queues.items()]
    for name, outline, colour in outlines + [("ignored", area, IGNORED) for area in camera.ignore]:
        sv.draw_polygon(scene, np.round(outline).astype(np.int32), colour, pen(scene)[0])
        _label(scene, name, np.mean(outline, axis=0), colour)
    for name, line in camera.lines.items():
        _draw_line(scene, name, line, totals)
    return scene


def _draw_line(
    scene: np.ndarray, name: str, line: Line, totals: Mapping[tuple[str, str], int] | None
) -> None:
    thickness, scale = pen(scene)
    points = np.array(line.points)
    cv2.polylines(scene, [np.round(points).astype(np.int32)], False, LINE.as_bgr(), thickness, cv2.LINE_AA)
    middle, forward = arrow(line.points)
    for direction, sign in ((line.forward, 1), (line.backward, -1)):
        across = sign * forward
        tip = middle + across * 50 * scale
        cv2.arrowedLine(
            scene, _pixel(middle), _pixel(tip), LINE.as_bgr(), thickness, cv2.LINE_AA, tipLength=0.35
        )
        text = direction if totals is None else f"{direction} {totals.get((name, direction), 0)}"
        _label(scene, text, tip + across * _half_size(scene, text), LINE)
    _label(
        scene, name, 0.82 * points[0] + 0.18 * points[1], LINE
    )  # off the end, which another line may share


def _pixel(point: np.ndarray | Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _half_size(scene: np.ndarray, text: str) -> np.ndarray:
    return np.array(cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, pen(scene)[1], 1)[0]) / 2 + 5


def _label(scene: np.ndarray, text: str, centre: np.ndarray, colour: sv.Color) -> None:
    half = _half_size(scene, text)
    anchor = sv.Point(*_pixel(np.clip(centre, half, scene.shape[1::-1] - half)))
    sv.draw_text(scene, text, anchor, sv.Color.BLACK, pen(scene)[1], text_padding=4, background_color=colour)
