"""Notices that a live camera was bumped or blinded, from one look a second."""

import collections
import logging
import math
import zlib
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from models.model import Size
from nodes.decode.looks import FEWEST, HEIGHT, Look, Match, compare, shrunk
from nodes.decode.view_memory import LEAST_LOOKS, UNDRAWN, Memory, drawing_of
from pipeline.config.camera import Camera
from pipeline.packet import Event, Packet

LOOK_SECONDS = 1.0
TOLERANCE = 0.015  # the shift that makes a camera moved, as a share of the picture's long side
# The looks in a row that make a state. What a lorry in front of the lens might also cause takes longer.
TO_CLEAR, TO_FLAG, TO_DOUBT = 4, 10, 30
FROZEN_SECONDS = 120.0  # longer than any camera goes without a key frame
FIRST_LOOKS, RECENT_LOOKS = 30, 120  # that are averaged into the first look, and the recent one
TRUSTED_LOOKS = 15  # before which another scene replaces the known one
DETAIL = 0.012  # more contrast than a covered lens's noise has
MOST_KEPT, RICH = 6, 14  # looks that are kept, and the landmarks that one needs: more than captions make
SAVE_LOOKS = 300

log = logging.getLogger("pipeline")


class Verdict(NamedTuple):
    state: str = "clear"
    cause: str = ""
    patience: int = TO_CLEAR
    shifts: np.ndarray | None = None


CLEAR = Verdict()
COVERED = Verdict("blocked", "covered or dark", TO_FLAG)
BLURRED = Verdict("blocked", "out of focus", TO_FLAG)
FROZEN = Verdict("blocked", "frozen")
EMPTY = Verdict("blocked", "no detail", TO_DOUBT)
UNKNOWN = Verdict("moved", "another scene", TO_DOUBT)


class Stillness:
    """Tells a frozen picture from an empty road: a sensor's noise makes every key frame a new one."""

    def __init__(self, frozen: bool) -> None:
        self.since = -math.inf if frozen else math.inf
        self._frozen, self._first = frozen, np.empty(0)
        self._seen: collections.deque[int] = collections.deque(maxlen=300)

    def is_frozen(self, small: np.ndarray, seconds: float) -> bool:
        middle = small[HEIGHT // 6 : -HEIGHT // 6]  # a caption's clock may go on
        if not self._first.size:
            self._first = middle
        if cv2.norm(middle, self._first, cv2.NORM_INF) > 12:
            self._first, self.since, self._frozen = middle, seconds, False
        # Encoding one picture over and over at one quality gives a few versions, which come round again.
        if (digest := zlib.crc32(middle.tobytes())) not in self._seen:
            self._seen.append(digest)
            self.since = seconds
        self._frozen |= seconds - self.since >= FROZEN_SECONDS and middle.std() > 4  # black has no noise
        return self._frozen


class ViewWatch:
    def __init__(self, file: Path) -> None:
        cv2.setNumThreads(1)  # a decoder's process would otherwise start a thread for each core
        self._file, self._memory = file, Memory.read(file)
        self._stillness = Stillness(self._memory.event.get("cause") == FROZEN.cause)
        self._verdicts: collections.deque[tuple[float, Verdict]] = collections.deque(maxlen=TO_DOUBT)
        self._camera: Camera | None = None
        self._due, self._looks = -math.inf, 0
        # A new run has yet to hear of a fault, and a killed process may have taken its last event with it.
        self._untold = self._state != "clear" or self._memory.news

    @property
    def _state(self) -> str:
        return self._memory.event["state"]

    def events(self, packet: Packet, camera: Camera) -> list[Event]:
        """A `view` event, if this frame settles a change."""
        if packet.picture is None or (packet.seconds < self._due and camera is self._camera):
            return []
        seconds, memory = packet.seconds, self._memory
        self._due, self._looks = seconds + LOOK_SECONDS - 1e-3, self._looks + 1
        if camera is not self._camera:
            self._camera = camera
            if memory.drawing != (drawing := drawing_of(camera)):
                memory.drawing = drawing
                self._forget()
        learnt = memory.count
        since = self._look(shrunk(packet.picture.planes.arrays[0]), packet.size, seconds)
        if since is None and self._untold:
            since = seconds
        self._untold = False
        grown = memory.count > learnt and memory.count in (LEAST_LOOKS, TRUSTED_LOOKS, FIRST_LOOKS)
        if since is not None or grown or self._looks % SAVE_LOOKS == 0:
            memory.news = since is not None
            memory.write(self._file)
        if since is None:
            return []
        log.warning(
            "camera '%s': its view is %s", camera.name, _in_words(memory.event), extra={"camera": camera.name}
        )
        event = {"type": "view", "seconds": round(since, 3)} | memory.event
        if self._state == "moved" and memory.drawing.startswith(UNDRAWN):  # no line can be out of place
            memory.looks, memory.count = [], 0
        return [event]

    def _forget(self) -> None:
        """The operator has drawn on the present view, so that is the right one."""
        self._memory.looks, self._memory.count = [], 0
        self._verdicts.clear()
        if self._state == "moved":
            self._memory.event, self._untold = {"state": "clear", "cause": "redrawn"}, True

    def _look(self, small: np.ndarray, size: Size, seconds: float) -> float | None:
        """If the state changes, since when."""
        look = Look.of(small)
        verdict = self._judge(look, size)
        # What has gone so soon may be a lorry that stood in the first looks, and not the scene.
        young = self._memory.count < TRUSTED_LOOKS and self._state == "clear"
        if young and (verdict is UNKNOWN or (verdict is COVERED and np.median(look.coarse) > DETAIL)):
            self._memory.count, verdict = min(self._memory.count, LEAST_LOOKS), CLEAR
        if verdict is CLEAR and self._state == "clear":
            self._learn(look, size)
        if self._stillness.is_frozen(small, seconds) and verdict is CLEAR:
            verdict = FROZEN
        self._verdicts.append((seconds, verdict))
        run = list(self._verdicts)[-verdict.patience :]
        if len(run) < verdict.patience or any(earlier.state == self._state for _, earlier in run):
            return None
        if sum(earlier.state == verdict.state for _, earlier in run) * 2 <= len(run):
            return None
        event: Event = {"state": verdict.state} | ({"cause": verdict.cause} if verdict.cause else {})
        if verdict.shifts is not None:
            shifts = np.mean([earlier.shifts for _, earlier in run if earlier.shifts is not None], axis=0)
            if _typical(shifts) < TOLERANCE * max(size):  # swaying comes to nothing
                return None
            event |= {"shift": shifts.mean(axis=0).round().tolist(), "pixels": round(_typical(shifts))}
        self._memory.event, since = event, run[0][0]
        self._verdicts.clear()
        return min(since, self._stillness.since) if verdict is FROZEN else since

    def _judge(self, look: Look, size: Size) -> Verdict:
        looks = self._memory.looks
        if not looks:
            return CLEAR if len(look.landmarks()) >= FEWEST else EMPTY
        recent, *kept = looks
        # The recent look would follow a bracket that sags, so the first one is asked too.
        if kept and (verdict := self._verdict(compare(kept[0], look, size), size)).shifts is not None:
            return verdict
        verdict = self._verdict(compare(recent, look, size), size)
        if verdict is CLEAR or verdict.shifts is not None:
            return verdict
        for other in kept:  # as when the lamps come on, or a run that stopped by day starts by night
            match = compare(other, look, size)
            if match.landmarks >= RICH and match.found > 0.5 and self._verdict(match, size) is CLEAR:
                looks[0] = other
                return CLEAR
        return verdict

    def _verdict(self, match: Match, size: Size) -> Verdict:
        ease = 1 if self._state == "clear" else 0.7  # so that a case on the edge does not come and go
        if match.landmarks < FEWEST:
            return CLEAR
        if match.shifts is not None and _typical(match.shifts) > ease * TOLERANCE * max(size):
            return Verdict("moved", "shifted", TO_FLAG, match.shifts)
        if match.blank > ease * 0.55:
            return COVERED
        if match.blurred > ease * 0.5:
            return BLURRED
        return UNKNOWN if match.found < 0.3 / ease and match.landmarks >= RICH else CLEAR

    def _learn(self, look: Look, size: Size) -> None:
        memory = self._memory
        memory.count += 1
        recent, *kept = memory.looks or [look]
        recent = recent.towards(look, 1 / min(memory.count, RECENT_LOOKS))
        due = memory.count % RECENT_LOOKS == FIRST_LOOKS and len(recent.landmarks()) >= RICH
        if due and all(compare(recent, other, size).found < 0.7 for other in kept):
            kept = [*kept[:1], *kept[1:][2 - MOST_KEPT :], recent]
        memory.looks = [recent, *kept]


def _typical(shifts: np.ndarray) -> float:
    return float(np.median(np.hypot(*shifts.T)))


def _in_words(event: Event) -> str:
    return event["state"] + (f" ({event['cause']})" if "cause" in event else "")
