"""What happens when a stage fails on a live camera: it is tried again, ever less often, and the time is a gap."""

import math
import time
from typing import NamedTuple

from pipeline.packet import Event, Packet, gap

SHORTEST_PAUSE, LONGEST_PAUSE = 0.25, 4.0


def pause(failures: int) -> float:
    """Seconds before the next try. The first is at once."""
    return min(SHORTEST_PAUSE * 2 ** min(failures - 2, 10), LONGEST_PAUSE) if failures > 1 else 0.0


class Setback(NamedTuple):
    cause: str = ""  # of the first failure
    since: float = math.inf  # the camera's seconds
    failures: int = 0
    retry_at: float = 0.0  # on the monotonic clock

    def again(self, cause: str, packet: Packet, longest_pause: float) -> "Setback":
        retry_at = time.monotonic() + min(pause(self.failures + 1), longest_pause)
        return Setback(self.cause or cause, min(self.since, packet.seconds), self.failures + 1, retry_at)

    def gap(self, packet: Packet) -> Event:
        return gap(self.since, max(self.since, packet.seconds), self.cause)
