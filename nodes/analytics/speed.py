"""The `speed` stage."""

import math
from typing import Literal

from nodes.analytics.at_lines import LineMeasure
from nodes.analytics.following import Follower
from pipeline.packet import Event
from pipeline.sightings import Sightings
from pipeline.units import SPEED_UNITS


class Speed(LineMeasure):
    """Emits each object's spot `speed` as its middle passes over a line."""

    emits = ("speed",)

    unit: Literal["km/h", "mph"] = "km/h"  # Of the speeds

    def check(self) -> None:
        super().check()
        self.require("'ground'", self.camera.ground)
        self.require("a line", self.camera.lines)

    def start(self) -> None:
        super().start()
        self._follower = Follower(self.context)

    def measure(self, seen: Sightings) -> list[Event]:
        return [
            self.event("speed", passage)
            | {"speed": round(passage.value * SPEED_UNITS[self.unit], 1), "unit": self.unit}
            for passage in self._gates.passages(self._follower.follow(seen).steps, seen)
            if passage.line is not None and not math.isnan(passage.value)
        ]
