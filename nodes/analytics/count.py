"""The `count` stage."""

import math

from nodes.analytics.at_lines import LineMeasure
from nodes.analytics.placing import Placer
from pipeline.packet import Event
from pipeline.sightings import Sightings


class Count(LineMeasure):
    """Emits a `crossing` when a track has gone over a line."""

    emits = ("crossing",)
    timed = False

    def start(self) -> None:
        super().start()
        self._placer = Placer(self.camera)

    def measure(self, seen: Sightings) -> list[Event]:
        untimed = self.context.feed.guessed_rate
        return [
            self.event("crossing", passage)
            | {
                "along": round(passage.along, 3),
                "headway": None if untimed or math.isnan(passage.headway) else round(passage.headway, 2),
            }
            for passage in self._gates.passages(self._placer.steps(seen), seen)
            if passage.line is not None
        ]
