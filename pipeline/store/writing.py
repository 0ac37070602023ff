"""Adds to results.db. Each function but `conclude` belongs inside a transaction."""

import itertools
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from pipeline.context import Provenance
from pipeline.packet import Event
from pipeline.store.database import opened, transaction
from pipeline.store.setup import Setup
from pipeline.version import VERSION

# The fields that sort events into series, where they are stored once.
LABELS = {"line", "zone", "leg", "from", "to", "turn", "direction", "class", "inferred", "unit"}
LABEL_TYPES = {str, bool, type(None)}
_JSON = msgspec.json.Encoder(enc_hook=lambda array: array.tolist())


def as_json(value: object) -> str:
    return _JSON.encode(value).decode()


class AnalysisWriter:
    """Begins one camera's results in one run."""

    def __init__(
        self, database: sqlite3.Connection, run: Provenance, camera: str, setup: Setup, **columns: object
    ) -> None:
        self._database = database
        database.execute(
            "INSERT INTO runs VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
            (run.id, run.started, VERSION, as_json(run.config), as_json(run.engines)),
        )
        row = {"run": run.id, "camera": camera, "setup": as_json(setup)} | columns
        insert = f"INSERT INTO analyses ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        self.id = database.execute(insert, [*row.values()]).lastrowid
        self._series: dict[tuple[Any, ...], int | None] = {}
        self._numbers = itertools.count()

    def add_events(self, events: Iterable[Event]) -> None:
        self._database.executemany(
            "INSERT INTO records VALUES (?, ?, ?, ?)", [self._record(e) for e in events]
        )

    def update(self, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self._database.execute(f"UPDATE analyses SET {changes} WHERE id = ?", [*columns.values(), self.id])

    def put(self, table: str, *values: object) -> None:
        """A row of a table whose first column is the analysis, in place of any with the same key."""
        self._database.execute(f"REPLACE INTO {table} VALUES (?{', ?' * len(values)})", (self.id, *values))

    def _record(self, event: Event) -> tuple[object, ...]:
        details = dict(event)
        kind, seconds = str(details.pop("type")), details.pop("seconds")
        labels = [
            (key, details.pop(key)) for key in event if key in LABELS and type(event[key]) in LABEL_TYPES
        ]
        labels.sort()
        if (key := (kind, *labels)) not in self._series:
            insert = "INSERT INTO series (analysis, type, labels) VALUES (?, ?, ?)"
            self._series[key] = self._database.execute(
                insert, (self.id, kind, as_json(dict(labels)))
            ).lastrowid
        return self._series[key], float(seconds), next(self._numbers), as_json(details)


def conclude(folder: Path, run: str, problems: dict[str, str | None]) -> None:
    """A recording with no problem was analysed whole, and so supersedes its earlier analyses."""
    with opened(folder) as database, transaction(database):
        database.executemany(
            "UPDATE analyses SET problem = ?, whole = ? AND recording IS NOT NULL, written = NULL "
            "WHERE run = ? AND camera = ?",
            [(problem, problem is None, run, camera) for camera, problem in problems.items()],
        )


def expire(database: sqlite3.Connection, camera: str, before: float) -> None:
    """Delete what a live camera saw before the Unix time `before`, and recordings that were analysed before it."""
    database.execute(
        "DELETE FROM analyses WHERE camera = ? AND recording IS NOT NULL AND origin IS NULL "
        "AND run IN (SELECT id FROM runs WHERE 0 + strftime('%s', started) < ?)",
        (camera, before),
    )
    limits = database.execute(
        "SELECT id, max(min(until, :before - offset)) FROM analyses JOIN observed ON analysis = id "
        "WHERE camera = :camera AND recording IS NULL AND since + offset < :before GROUP BY id",
        {"camera": camera, "before": before},
    )
    for limit in limits.fetchall():
        for statement in (
            # A view that changed long ago may still be so.
            "DELETE FROM records WHERE series IN (SELECT id FROM series WHERE analysis = ? AND type != 'view') "
            "AND seconds < ?",
            "DELETE FROM trajectories WHERE analysis = ? AND until_ms < 1000 * ?",
            "DELETE FROM pictures WHERE analysis = ? AND line IS NOT NULL AND until < ?",
            "DELETE FROM observed WHERE analysis = ? AND until <= ?",
            "UPDATE observed SET since = max(since, ?2) WHERE analysis = ?1",
        ):
            database.execute(statement, limit)
