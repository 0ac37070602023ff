"""Draws what was found on a camera's frames, for the annotated video and the live view."""

from collections.abc import Mapping
from itertools import pairwise

import cv2
import numpy as np
import supervision as sv

from pipeline.carrying import Carrier
from pipeline.context import Context
from pipeline.detections import Detections
from pipeline.drawing import draw_geometry, pen
from pipeline.packet import Packet

TRAIL_FRAMES = 30
SHOWN_IDS = 10**9  # a tracker that restarts goes on from a multiple of this
MASK_OPACITY = 0.4
SEEN = 0.5  # the score of a keypoint that is drawn
COCO_POINTS = 17
# Runs of COCO's keypoints that are joined: face, arms, legs, and the sides of the body.
BONES = [(3, 1, 0, 2, 4), (9, 7, 5, 6, 8, 10), (15, 13, 11, 12, 14, 16), (5, 11), (6, 12)]


class Annotator:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._carrier = Carrier()
        self._epoch = -1

    def scene(self, packet: Packet, totals: Mapping[tuple[str, str], int]) -> np.ndarray:
        """The frame in BGR, with its objects and lines. `totals` are counts by line and direction."""
        assert packet.picture is not None
        scene = self._draw_objects(packet.picture.bgr(), packet)
        return draw_geometry(scene, self._context.camera, totals, self._context.region)

    def _draw_objects(self, scene: np.ndarray, packet: Packet) -> np.ndarray:
        thickness, scale = pen(scene)
        if packet.epoch != self._epoch:
            self._epoch = packet.epoch
            anchor = (
                sv.Position.BOTTOM_CENTER if self._context.camera.anchor == "bottom" else sv.Position.CENTER
            )
            self._trails = sv.TraceAnnotator(position=anchor, trace_length=TRAIL_FRAMES, thickness=thickness)
            self._boxes = sv.BoxAnnotator(thickness=thickness)
            self._labels = sv.LabelAnnotator(text_scale=scale * 0.8, text_padding=thickness + 1)
        self._carrier.add(packet)
        found = self._context.facts.reportable(self._carrier.at(packet.seconds, self._context.blurred))
        _draw_details(scene, found, thickness)
        shown = found.to_supervision()
        labels = [str(name) for name in shown.data.get("class_name", ())]
        if shown.tracker_id is not None:
            labels = [
                f"{label} {track % SHOWN_IDS}" for label, track in zip(labels, shown.tracker_id, strict=True)
            ]
            scene = self._trails.annotate(scene, shown)
        return self._labels.annotate(self._boxes.annotate(scene, shown), shown, labels)


def _draw_details(scene: np.ndarray, found: Detections, thickness: int) -> None:
    """Masks and keypoints, in the colours that supervision gives the boxes."""
    if found.masks is None and found.keypoints is None:
        return
    colours = [sv.ColorPalette.DEFAULT.by_idx(label).as_bgr() for label in found.classes.tolist()]
    if found.masks is not None:
        painted = scene.copy()
        for polygons, colour in zip(found.outlines(), colours, strict=True):
            cv2.fillPoly(painted, polygons, colour)
        cv2.addWeighted(painted, MASK_OPACITY, scene, 1 - MASK_OPACITY, 0, dst=scene)
    for points, colour in zip(() if found.keypoints is None else found.keypoints, colours, strict=False):
        seen = {
            place: (round(x), round(y))
            for place, (x, y, score) in enumerate(points.tolist())
            if score >= SEEN
        }
        for run in BONES if len(points) == COCO_POINTS else ():
            for one, other in pairwise(run):
                if one in seen and other in seen:
                    cv2.line(scene, seen[one], seen[other], colour, thickness, cv2.LINE_AA)
        for point in seen.values():
            cv2.circle(scene, point, thickness + 1, (255, 255, 255), cv2.FILLED, cv2.LINE_AA)
