"""Holds a soak's stored results against the vehicles that truly passed."""

import collections
import contextlib
import itertools
import sqlite3

from benchmarks.soak.site import CAMERAS
from tests.support import road

TOLERANCE = 1.0  # seconds; like vehicles are over two apart
MARGIN = (
    1.0  # before a fault and after recovery, in which a vehicle may be on the line as the gap begins or ends
)


def stored(folder):
    """Each event's camera, type, seconds and track, and then its Unix time, class and direction."""
    with contextlib.closing(sqlite3.connect(folder / "results.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return database.execute(
            "SELECT camera, type, seconds, track, utc, class, direction FROM events"
        ).fetchall()


def counts(events, began, since, until, faults):
    """How many true crossings were found and missed, on cameras touched by a fault and not; and how many were false."""
    found, tally = collections.defaultdict(list), collections.Counter()
    for camera, kind, _, _, utc, label, direction in events:
        if kind == "crossing":
            found[camera, label, 1 if direction == "forward" else -1].append(utc)
    loops = range(int((until - began) / road.SECONDS) + 5)
    for camera, loop, (label, _, at, direction) in itertools.product(CAMERAS, loops, road.TRAFFIC):
        moment, times = began + loop * road.SECONDS + at, found[camera, label, direction]
        match = next((utc for utc in times if abs(utc - moment) < TOLERANCE), None)
        if match:
            times.remove(match)
        if since < moment < until:
            touched = any(
                camera in f.cameras and f.began - MARGIN < moment < f.recovered + MARGIN for f in faults
            )
            tally["touched" if touched else "untouched", "found" if match else "missed"] += 1
    return tally, sum(map(len, found.values()))
