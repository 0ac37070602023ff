"""The `count` stage."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from models.errors import suggest
from nodes.analytics.crossing import crossings, distance
from pipeline.config.camera import Names
from pipeline.context import Facts
from pipeline.detections import UNTRACKED
from pipeline.errors import ConfigError
from pipeline.packet import Event, Packet
from pipeline.stage import Stage

CLEARANCE = 0.25  # how far past the line an object must get, as a share of its box's shorter side
SETTLING_SECONDS = 0.5  # and for how long it must stay there, while its class is still being voted


class Pending(NamedTuple):
    direction: int
    seconds: float


@dataclass(slots=True)
class Path:
    origin: list[float]
    point: list[float]
    seconds: float
    margin: float = 0.0  # pixels
    label: str = ""
    pending: dict[str, Pending] = field(default_factory=dict)  # by line


class Count(Stage):
    """Emits a `crossing` event when a track's anchor has gone over a line.

    A crossing is held until the object is clear of the line, and going back before then cancels it.
    """

    needs = ("tracks", "lines")

    lines: Names | None = None  # default: all of the camera's

    def measured_lines(self) -> Collection[str]:
        return [name for name in self.camera.lines if not self.lines or name in self.lines]

    def tell(self) -> Facts:
        for name in self.lines or ():
            if name not in self.camera.lines:
                advice = suggest(name, self.camera.lines)
                raise ConfigError(f"camera '{self.camera.name}' has no line '{name}'; {advice}", ("lines",))
        self._wanted()
        return self.context.facts

    def warm_up(self) -> None:
        line = np.eye(2)
        crossings(line, line, line)
        distance(line, 0.0, 0.0)

    def start(self) -> None:
        self._lines = {
            name: np.array(self.camera.lines[name].points, float) for name in self.measured_lines()
        }
        self._classes = self._wanted()
        self._paths: dict[int, Path] = {}

    def process(self, packet: Packet) -> Packet:
        for sighting in packet.earlier:
            self._move([sighting.track], np.array([sighting.box]), sighting.seconds)
        events: list[Event] = []
        found = packet.detections
        if found.tracks is not None and len(found):
            if UNTRACKED in found.tracks:
                found = found[found.tracks != UNTRACKED]
            assert found.tracks is not None
            tracks = found.tracks.tolist()
            paths = self._move(tracks, found.boxes, packet.seconds)
            sides = np.minimum(found.widths, found.heights).tolist()
            for track, path, label, side in zip(tracks, paths, found.labels, sides, strict=True):
                path.label, path.margin = label, CLEARANCE * side
                for name, pending in list(path.pending.items()):
                    settled = packet.seconds >= pending.seconds + SETTLING_SECONDS
                    if settled and distance(self._lines[name], *path.point) > path.margin:
                        events += self._commit(track, path, name)
        return packet.with_events(*events, *self._end(packet.ended))

    def finish(self) -> Iterable[Event]:
        return self._end(list(self._paths))

    def _wanted(self) -> dict[str, set[str]]:
        """The classes of each line that counts only some."""
        facts, lines = self.context.facts, self.camera.lines
        return {
            name: {
                facts.find(label, ("cameras", self.camera.name, "lines", name, "classes"))
                for label in classes
            }
            for name in self.measured_lines()
            if (classes := lines[name].classes)
        }

    def _move(self, tracks: list[int], boxes: np.ndarray, seconds: float) -> list[Path]:
        ends = self.camera.anchors(boxes).astype(float)
        points = ends.tolist()
        paths = [
            self._paths.get(track) or self._paths.setdefault(track, Path(point, point, seconds))
            for track, point in zip(tracks, points, strict=True)
        ]
        starts = np.array([path.point for path in paths]).reshape(-1, 2)
        for name, line in self._lines.items():
            directions, shares = crossings(line, starts, ends)
            for row in directions.nonzero()[0]:
                path, direction = paths[row], int(directions[row])
                undone = path.pending.pop(name, None)
                if undone is None or undone.direction == direction:
                    path.pending[name] = Pending(
                        direction, path.seconds + float(shares[row]) * (seconds - path.seconds)
                    )
        for path, point in zip(paths, points, strict=True):
            path.point, path.seconds = point, seconds
        return paths

    def _end(self, tracks: Iterable[int]) -> list[Event]:
        """A track that ends just past a line has crossed it, unless it only ever stood there."""
        events: list[Event] = []
        for track in tracks:
            path = self._paths.pop(track, None)
            if path and path.label and math.dist(path.origin, path.point) > path.margin:
                for name in list(path.pending):
                    events += self._commit(track, path, name)
        return sorted(events, key=lambda event: event["seconds"])

    def _commit(self, track: int, path: Path, name: str) -> list[Event]:
        line, (direction, seconds) = self.camera.lines[name], path.pending.pop(name)
        if name in self._classes and path.label not in self._classes[name]:
            return []
        return [
            {
                "type": "crossing",
                "seconds": round(seconds, 3),
                "line": name,
                "direction": line.forward if direction > 0 else line.backward,
                "class": path.label,
                "track": track,
            }
        ]
