"""A batch's summary.json: a run's, with what became of every file."""

import sqlite3
from collections.abc import Collection
from datetime import datetime

import msgspec
import numpy as np

from pipeline import clock
from pipeline.batches.files import File, Status
from pipeline.batches.recordings import Recording
from pipeline.errors import ConfigError
from pipeline.graph import Graph
from pipeline.store import database
from pipeline.store.reading import each_current
from pipeline.summary import CameraSummary, Summary, Tallies


class FileAccount(msgspec.Struct):
    camera: str
    name: str
    status: Status
    detail: str
    start: str | None
    seconds: float | None
    frames: int


class BatchSummary(Summary, kw_only=True):
    files: list[FileAccount] = []


def account_for(
    summary: BatchSummary,
    graph: Graph,
    name: str,
    files: list[File],
    recordings: Collection[str],
    engines: dict[str, dict[str, str]],
    opened: sqlite3.Connection,
) -> None:
    """Add a camera. Its totals are read from the store, so they are the same however often the batch was resumed."""
    zone = clock.zone(graph.config.timezone)
    read = [file for file in files if file.status in ("analysed", "damaged")]
    camera = summary.cameras[name] = CameraSummary(
        frames=sum(file.frames for file in read), lines=graph.counted_lines(name)
    )
    tallies, seconds = Tallies(), 0.0
    for analysis in each_current(opened, name):
        if analysis.recording in recordings:
            seconds += float(np.diff(analysis.observed[:, :2]).sum())
            camera.size = analysis.camera.size
            for series in analysis.series:
                if series.type == "gap":
                    tallies.enter(analysis.events(series), camera)
                else:
                    tallies.enter(
                        [{"type": series.type} | series.labels], camera, times=analysis.count(series)
                    )
    camera.seconds = None if any(file.feed.guessed_rate for file in read) else round(seconds, 3)
    for file in files:
        start = (
            None
            if file.start is None
            else datetime.fromtimestamp(file.start, zone).isoformat(timespec="seconds")
        )
        length = None if file.seconds is None or file.feed.guessed_rate else round(file.seconds, 3)
        summary.files.append(
            FileAccount(name, file.name, file.status, file.detail, start, length, file.frames)
        )
        if file.status in ("failed", "damaged"):
            summary.errors.append(f"camera '{name}', {file.name}: {file.detail}")
    if all(file.status == "skipped" for file in files):
        summary.errors.append(f"camera '{name}' has no video among its {len(files)} file(s)")
    for stage, report in reversed(engines.items()):
        summary.engine, summary.precision, summary.device = map(report.get, ("engine", "precision", "device"))
        if report.get("note") and (note := f"{stage}: {report['note']}") not in summary.notes:
            summary.notes.append(note)


def _stored_files(opened: sqlite3.Connection, camera: str) -> list[tuple[int, str, str]]:
    """The analysis, fingerprint and name of each of the camera's files that a report would hold."""
    query = """SELECT id, fingerprint, name FROM current_analyses JOIN files ON analysis = coalesce(origin, id)
        WHERE camera = ? ORDER BY id, since"""
    return opened.execute(query, [camera]).fetchall()


def refuse_to_lose(opened: sqlite3.Connection, camera: str, files: list[File]) -> None:
    """A recording that is tracked anew replaces its old results, with those of any files that it no longer has."""
    stored, names = _stored_files(opened, camera), {file.name for file in files}
    present = {file.feed.identity for file in files if file.parts}
    redone = {analysis for analysis, identity, _ in stored if identity in present}
    lost = [
        n
        for analysis, identity, n in stored
        if analysis in redone and identity not in present and n not in names
    ]
    if lost:
        raise ConfigError(
            f"camera '{camera}' no longer has {_some(lost)}, whose counts would leave the report with the rest of that "
            f"recording tracked anew: put the video back; or, for a study of the present files alone, move "
            f"{database.FILE} out of the output folder, and nothing will be detected again"
        )


def notes_on(opened: sqlite3.Connection, camera: str, recordings: list[Recording]) -> list[str]:
    files = [file for recording in recordings for file, _ in recording.files]
    notes = [file.joint for file in files if file.joint]
    if (alone := sum(file.start is None for file in files)) > 1:
        notes.append(
            f"{alone} files have no clock time, so each is analysed by itself; see the camera's 'start'"
        )
    present = {file.feed.identity for file in files}
    if kept := [name for _, identity, name in _stored_files(opened, camera) if identity not in present]:
        notes.append(
            f"the report will also hold {_some(kept)}, from an earlier run, which these totals do not. For a "
            f"study of the present files alone, move {database.FILE} away and run the batch again"
        )
    return notes


def _some(names: list[str]) -> str:
    return names[0] + f" and {len(names) - 1} more" * (len(names) > 1)
