"""Reads the results that no later analysis has superseded."""

import functools
import itertools
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
import numpy as np

from pipeline.config.camera import Camera
from pipeline.packet import Event
from pipeline.sightings import Sightings
from pipeline.store.packing import unpack
from pipeline.store.setup import Setup

ROWS_AT_ONCE, MS_AT_ONCE = 20_000, 300_000  # of sightings


class Series(NamedTuple):
    id: int
    type: str
    labels: dict[str, Any]


class StoredRun(NamedTuple):
    id: str
    started: str
    version: str
    config: dict[str, Any]
    engines: dict[str, dict[str, str]]


@dataclass
class Analysis:
    """One camera's results from one run."""

    database: sqlite3.Connection
    id: int
    origin: int  # the analysis that holds its trajectories and pictures: itself, unless it is a recount
    name: str
    recording: str | None  # None for a live camera
    whole: bool
    problem: str | None
    written: float | None  # the Unix time of its latest commit, unless its run has ended
    setup: Setup
    classes: tuple[str, ...]
    run: StoredRun
    first_run: StoredRun  # its origin's

    @functools.cached_property
    def camera(self) -> Camera:
        return self.setup.geometry()

    @functools.cached_property
    def observed(self) -> np.ndarray:
        """Rows of since, until and the offset to Unix time, which is not a number where there is no clock."""
        query = "SELECT since, until, offset FROM observed WHERE analysis = ? ORDER BY since"
        return np.array(self.database.execute(query, [self.id]).fetchall(), float).reshape(-1, 3)

    @functools.cached_property
    def series(self) -> list[Series]:
        rows = self.database.execute("SELECT id, type, labels FROM series WHERE analysis = ?", [self.id])
        return [Series(number, kind, msgspec.json.decode(labels)) for number, kind, labels in rows]

    def numbers(self, series: Series, *fields: str) -> np.ndarray:
        """A row for each event, in order: its seconds and then its `fields`, which it must have as numbers."""
        columns = "".join(f", json_extract(details, '$.{field}')" for field in fields)
        rows = self.database.execute(f"SELECT seconds{columns} FROM records WHERE series = ?", [series.id])
        return np.fromiter(itertools.chain.from_iterable(rows), float).reshape(-1, 1 + len(fields))

    def count(self, series: Series) -> int:
        query = "SELECT count(*) FROM records WHERE series = ?"
        return self.database.execute(query, [series.id]).fetchone()[0]

    def events(self, series: Series, since: float = -np.inf, until: float = np.inf) -> Iterator[Event]:
        query = "SELECT seconds, details FROM records WHERE series = ? AND seconds >= ? AND seconds < ?"
        for seconds, details in self.database.execute(query, (series.id, since, until)):
            yield {"type": series.type, "seconds": seconds} | series.labels | msgspec.json.decode(details)

    def events_of(self, *kinds: str) -> list[Event]:
        return [event for series in self.series if series.type in kinds for event in self.events(series)]

    def sightings(self) -> Iterator[Sightings]:
        """Minutes at a time. The last closes, even if the run was killed."""
        query = "SELECT since_ms, until_ms, closes, sightings FROM trajectories WHERE analysis = ? ORDER BY number"
        blocks, count, began = [], 0, 0
        stored = self.database.execute(query, [self.origin])
        following = stored.fetchone()
        while following:
            (since, until, closes, packed), following = following, stored.fetchone()
            blocks.append(unpack(packed))
            count += len(blocks[-1])
            if closes or not following or count > ROWS_AT_ONCE or until > began + MS_AT_ONCE:
                yield Sightings(
                    np.concatenate(blocks), self.classes, since, until, bool(closes) or not following
                )
                blocks, count, began = [], 0, until

    def scene(self) -> bytes | None:
        query = "SELECT jpeg FROM pictures WHERE analysis = ? AND line IS NULL"
        return next((jpeg for (jpeg,) in self.database.execute(query, [self.origin])), None)

    def strip_times(self, line: str) -> list[float]:
        query = "SELECT since FROM pictures WHERE analysis = ? AND line = ?"
        return [since for (since,) in self.database.execute(query, (self.origin, line))]

    def strips(self, line: str, since: float, until: float) -> list[tuple[float, float, bytes]]:
        """The since, until and JPEG of the line's time slices that begin between two times."""
        query = """SELECT since, until, jpeg FROM pictures
            WHERE analysis = ? AND line = ? AND since >= ? AND since < ? ORDER BY since"""
        return self.database.execute(query, (self.origin, line, since, until)).fetchall()

    def original_setup(self) -> Setup:
        """As it was when the video was watched."""
        (setup,) = self.database.execute("SELECT setup FROM analyses WHERE id = ?", [self.origin]).fetchone()
        return msgspec.json.decode(setup, type=Setup)


def current_analyses(database: sqlite3.Connection) -> list[Analysis]:
    return list(each_current(database))


def each_current(database: sqlite3.Connection, camera: str | None = None) -> Iterator[Analysis]:
    """Oldest first. Begin a transaction before this, to read one state of a database that is being written."""
    runs = {
        row[0]: StoredRun(*row[:3], *map(msgspec.json.decode, row[3:]))
        for row in database.execute("SELECT * FROM runs")
    }
    query = """SELECT id, coalesce(origin, id), camera, recording, whole, problem, written, setup, classes, run,
        (SELECT run FROM analyses WHERE id = coalesce(current.origin, current.id))
        FROM current_analyses AS current WHERE camera = coalesce(?, camera) ORDER BY id"""
    for *plain, setup, classes, run, first_run in database.execute(query, [camera]):
        decoded = msgspec.json.decode(setup, type=Setup), tuple(msgspec.json.decode(classes))
        fields: list[Any] = [database, *plain, *decoded, runs[run], runs[first_run]]
        yield Analysis(*fields)
