"""Draws what was found on a camera's frames, for the annotated video and the live view."""

from collections.abc import Mapping

import numpy as np
import supervision as sv

from pipeline.context import Context
from pipeline.drawing import draw_geometry, pen
from pipeline.packet import Packet

TRAIL_FRAMES = 30


class Annotator:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._shown = sv.Detections.empty()
        self._epoch = -1

    def scene(self, packet: Packet, totals: Mapping[tuple[str, str], int]) -> np.ndarray:
        """The frame in BGR, with its objects and lines. `totals` are counts by line and direction."""
        assert packet.picture is not None
        return draw_geometry(self._draw_objects(packet.picture.bgr(), packet), self._context.camera, totals)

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
        if packet.detected:  # otherwise the last boxes stay, so that they do not flicker
            self._shown = self._context.facts.reportable(packet.detections).to_supervision()
        shown = self._shown
        labels = [str(name) for name in shown.data.get("class_name", ())]
        if shown.tracker_id is not None:
            labels = [f"{label} {track}" for label, track in zip(labels, shown.tracker_id, strict=True)]
            scene = self._trails.annotate(scene, shown)
        return self._labels.annotate(self._boxes.annotate(scene, shown), shown, labels)
