"""The `tracker` stage."""

import collections
from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from nodes.tracker import riders
from nodes.tracker import tracks as table
from nodes.tracker.voting import elect
from pipeline.config.camera import Positive
from pipeline.context import Asks
from pipeline.detections import Detections
from pipeline.packet import Event, Packet, Sighting
from pipeline.stage import Stage

MOST_OBJECTS = 2000  # in one frame; the time taken grows with their square
REMEMBERED_SIGHTINGS = 50  # of a track that is not yet confirmed
IDS_PER_RESTART = 10**9


class Tracker(Stage):
    """Gives each object an id and a class voted over its life. Only confirmed tracks in view are passed on."""

    needs = ("detections",)
    gives = ("tracks",)

    lost_seconds: Positive = 1.5  # how long a moving object may go unseen
    parked_seconds: Positive = 30  # and one that stood still

    def ask(self) -> Asks:
        return replace(self.context.asks, tracking=True)

    def warm_up(self) -> None:
        self.start()
        table.shown(self._track(Detections.empty(), 0.0))

    def start(self) -> None:
        self._counters = np.array([0, self.context.restarts * IDS_PER_RESTART])
        self.finish()

    def process(self, packet: Packet) -> Packet:
        if not packet.detected:
            return packet
        found = packet.detections
        if len(found) > MOST_OBJECTS:
            raise ValueError(f"a frame has {len(found):,} objects, and the limit is {MOST_OBJECTS:,}")
        if len(found) and not min(found.widths.min(), found.heights.min()) > 0:
            found = found[(found.widths > 0) & (found.heights > 0)]
        tracks = self._track(found, packet.seconds)
        ids, rows = tracks["id"], tracks["box"]
        shown = table.shown(tracks)
        classes = elect(self._votes[shown], found.names)
        return packet.replace(
            detections=Detections(
                found.boxes[rows[shown]], found.scores[rows[shown]], classes, found.names, ids[shown]
            ),
            earlier=self._newly_confirmed(tracks, found, packet.seconds),
            ended=tuple(ids[tracks["ended"] & (ids > 0)].tolist()),
        )

    def finish(self) -> Iterable[Event]:
        self._names: tuple[str, ...] | None = None
        self._count = 0
        self._unconfirmed: dict[int, collections.deque[tuple[float, list[float]]]] = {}
        return ()

    def _track(self, found: Detections, now: float) -> np.ndarray:
        if not self._count and found.names != self._names:
            facts, self._names = self.context.facts, found.names
            groups = facts.groups(found.names)
            roles = riders.roles(found.names)
            merging = (groups >= len(found.names)) & (
                roles != riders.MOUNT
            )  # cycles really do ride that close
            self._classes = groups, facts.thresholds(found.names), roles, merging
            self._tracks, self._motions = np.zeros(0, table.TRACK), np.zeros((0, 4, 5))
            self._votes = np.zeros((0, len(found.names)))
            self._before = now
        if len(found) and found.names != self._names:
            raise ValueError("the detections' class names changed from one frame to the next")
        if (needed := self._count + len(found)) > len(self._tracks):
            self._tracks, self._motions, self._votes = (
                np.resize(table, (2 * needed, *table.shape[1:]))
                for table in (self._tracks, self._motions, self._votes)
            )
        self._count = table.step(
            *(self._tracks, self._motions, self._votes, self._count, self._counters),
            *(found.boxes, found.scores, found.classes, *self._classes),
            *(now, self._before, float(self.lost_seconds), float(self.parked_seconds)),
        )
        self._before = now
        return self._tracks[: self._count]

    def _newly_confirmed(self, tracks: np.ndarray, found: Detections, now: float) -> tuple[Sighting, ...]:
        """Remembers where unconfirmed tracks are, and gives that up when they are confirmed."""
        earlier: list[Sighting] = []
        waiting = {}
        for key, track, row in zip(*(tracks[name].tolist() for name in ("key", "id", "box")), strict=True):
            if not track:
                waiting[key] = self._unconfirmed.get(key) or collections.deque(maxlen=REMEMBERED_SIGHTINGS)
                if row >= 0:
                    waiting[key].append((now, found.boxes[row].tolist()))
            elif key in self._unconfirmed:
                earlier += [
                    Sighting(track, seconds, (a, b, c, d)) for seconds, (a, b, c, d) in self._unconfirmed[key]
                ]
        self._unconfirmed = waiting
        return tuple(earlier)
