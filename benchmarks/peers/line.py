"""Runs in the peers' environment: supervision counts Ultralytics' tracks at a line."""

import json

import supervision as sv

VEHICLES = [2, 3, 5, 7]


def crossings(tracked, clip, points):
    """`tracked` holds each frame's sv.Detections, and `points` is JSON."""
    line = sv.LineZone(
        *(sv.Point(*point) for point in json.loads(points)), triggering_anchors=[sv.Position.BOTTOM_CENTER]
    )
    rate, events = sv.VideoInfo.from_video_path(clip).fps, []
    for number, found in enumerate(tracked):
        if found.tracker_id is not None:
            for direction, crossed in zip(("backward", "forward"), line.trigger(found), strict=True):
                events += [
                    {"seconds": number / rate, "direction": direction, "class": str(name)}
                    for name in found.data["class_name"][crossed]
                ]
    return events
