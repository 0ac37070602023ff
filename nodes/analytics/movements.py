"""The `movements` stage."""

import math
from collections.abc import Collection

import numpy as np

from nodes.analytics import pieces
from nodes.analytics.gates import Gates, Passage, line_classes
from nodes.analytics.pieces import Piece, Precedents
from nodes.analytics.placing import Placer
from nodes.analytics.trails import Trails
from pipeline.detections import WALKERS
from pipeline.measure import Measure
from pipeline.packet import Event
from pipeline.sightings import Sightings
from pipeline.turns import turns

ON_CROSSWALKS = WALKERS | {"bicycle"}
PATIENCE = 30.0  # seconds for which half a movement waits for its other half
OPENING_SECONDS = 1.0  # a track that is there this soon came in before the camera was watching
QUICKEST_U_TURN = 3.0  # seconds; in and out sooner is a box that wavered


class Movements(Measure):
    """Emits a `movement` for each vehicle that enters the junction, and `crosswalk` for those who cross a leg."""

    needs = ("tracks", "lines")
    emits = ("movement", "crosswalk")
    timed = False

    def measured_lines(self) -> Collection[str]:
        legs = self.camera.legs.values()
        return [name for leg in legs for name in (leg.line, leg.crosswalk) if name is not None]

    def places(self) -> Collection[str]:
        return list(self.camera.legs)

    def check(self) -> None:
        self.require("two or more 'legs'", len(self.camera.legs) > 1)
        line_classes(self.camera, self.context.facts, self.measured_lines())

    def start(self) -> None:
        legs = self.camera.legs
        self._gates = Gates(self.camera, line_classes(self.camera, self.context.facts, self.measured_lines()))
        self._legs = {
            leg.line: (name, self.camera.lines[leg.line].sign(leg.inbound)) for name, leg in legs.items()
        }
        self._crosswalks = {leg.crosswalk: name for name, leg in legs.items()}
        self._turns, self._placer = turns(self.camera), Placer(self.camera)
        self._precedents = Precedents(
            {name: np.array(self.camera.lines[leg.line].points) for name, leg in legs.items()}
        )
        self._events: list[Event] = []
        self._forget()

    def measure(self, seen: Sightings) -> list[Event]:
        steps = self._placer.steps(seen)
        self._trails.add(steps)
        for passage in self._gates.passages(steps, seen):
            self._give_up(passage.told - PATIENCE)
            self._pass(passage, seen.since / 1000)
        self._give_up(math.inf if seen.closes else seen.until / 1000 - PATIENCE)
        events, self._events = self._events, []
        if seen.closes:
            self._forget()
        return events

    def _forget(self) -> None:
        self._trails = Trails()
        self._inside: dict[int, Passage] = {}  # by track: its entry
        self._done: set[int] = set()  # tracks that have left, or are on a crosswalk
        self._halves: list[tuple[Piece, bool]] = []  # each with whether it is an entry

    def _pass(self, passage: Passage, opened: float) -> None:
        track, label = passage.track, passage.label
        if passage.line is None:
            self._done.discard(track)
            if entry := self._inside.pop(track, None):
                self._half(self._piece(entry, passage), came_in=True)
        elif passage.line in self._crosswalks:
            if label.lower() in ON_CROSSWALKS:
                self._cross(passage, passage.line)
        elif label.lower() not in WALKERS:
            leg, inbound = self._legs[passage.line]
            if passage.sign == inbound:
                self._inside.setdefault(track, passage)
            elif entry := self._inside.pop(track, None):
                self._done.add(track)
                piece = self._piece(entry, passage)
                if leg != piece.leg or passage.seconds - entry.seconds > QUICKEST_U_TURN:
                    self._precedents.add((piece.leg, leg), piece.path)
                    self._emit(piece, piece.leg, leg, inferred=False)
            elif track not in self._done:
                self._done.add(track)
                piece = self._piece(passage, passage)
                if piece.path[0, pieces.SECONDS] > opened + OPENING_SECONDS:
                    self._half(piece, came_in=False)

    def _cross(self, passage: Passage, line: str) -> None:
        self._inside.pop(passage.track, None)
        self._done.add(passage.track)
        self._events.append(
            {
                "type": "crosswalk",
                "seconds": round(passage.seconds, 3),
                "leg": self._crosswalks[line],
                "direction": self.camera.lines[line].direction(passage.sign),
                "class": passage.label,
                "track": passage.track,
            }
        )

    def _piece(self, crossing: Passage, now: Passage) -> Piece:
        assert crossing.line is not None
        path = self._trails.of(now.track, now.told)
        if not len(path):  # too brief to have left a trail
            path = np.array([[crossing.seconds, *self.camera.lines[crossing.line].points[0], 1]])
        return Piece(self._legs[crossing.line][0], crossing.seconds, now.track, now.label, path, now.told)

    def _half(self, piece: Piece, came_in: bool) -> None:
        """Join it to the waiting half that fits it best, or let it wait."""
        pairs = {
            place: (piece, other) if came_in else (other, piece)
            for place, (other, entered) in enumerate(self._halves)
            if entered != came_in and other.leg != piece.leg and self._alike(piece.label, other.label)
        }
        misfit, best = min(
            ((pieces.misfit(*pair), place) for place, pair in pairs.items()), default=(math.inf, 0)
        )
        if misfit < 1:
            del self._halves[best]
            entry, leaving = pairs[best]
            self._emit(entry, entry.leg, leaving.leg, inferred=True)
        else:
            self._halves.append((piece, came_in))

    def _give_up(self, before: float) -> None:
        """Settle the halves that have waited since `before`."""
        while self._halves and self._halves[0][0].told < before:
            piece, came_in = self._halves.pop(0)
            other = self._precedents.likeliest(piece, came_in)
            # A half that could be this one's other half must not become a second vehicle.
            for place, (half, entered) in enumerate(self._halves):
                entry, leaving = (piece, half) if came_in else (half, piece)
                fits = entered != came_in and half.leg != piece.leg and other in (None, half.leg)
                if fits and self._alike(piece.label, half.label) and pieces.misfit(entry, leaving) < 3:
                    del self._halves[place]
                    self._emit(entry, entry.leg, leaving.leg, inferred=True)
                    break
            else:
                start, end = (piece.leg, other) if came_in else (other, piece.leg)
                if not came_in:  # the nearest that is known to when it entered
                    piece = piece._replace(seconds=float(piece.path[0, pieces.SECONDS]))
                self._emit(piece, start, end, inferred=other is not None)

    def _alike(self, one: str, other: str) -> bool:
        groups = self.context.facts.groups((one, other))
        return one == other or groups[0] == groups[1]

    def _emit(self, piece: Piece, start: str | None, end: str | None, inferred: bool) -> None:
        self._events.append(
            {
                "type": "movement",
                "seconds": round(piece.seconds, 3),
                "from": start,
                "to": end,
                "turn": None if start is None or end is None else self._turns[start, end],
                "class": piece.label,
                "track": piece.track,
                "inferred": inferred,
            }
        )
