"""A batch's summary.json: a run's, with what became of every file."""

import sqlite3
from collections.abc import Collection
from datetime import datetime

import msgspec
import numpy as np

from pipeline import clock
from pipeline.batches.files import File, Status
from pipeline.graph import Graph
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
    zone, read = (
        clock.zone(graph.config.timezone),
        [file for file in files if file.status in ("analysed", "damaged")],
    )
    camera = summary.cameras[name] = CameraSummary(
        frames=sum(file.frames for file in read), lines=graph.counted_lines(name)
    )
    tallies, seconds = Tallies(), 0.0
    for analysis in each_current(opened, name):
        if analysis.recording in recordings:
            seconds, camera.size = (
                seconds + float(np.diff(analysis.observed[:, :2]).sum()),
                analysis.camera.size,
            )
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
        summary.errors += [f"camera '{name}', {file.name}: {file.detail}"] * (
            file.status in ("failed", "damaged")
        )
    if all(file.status == "skipped" for file in files):
        summary.errors.append(f"camera '{name}' has no video among its {len(files)} file(s)")
    for stage, report in reversed(engines.items()):
        summary.engine, summary.precision, summary.device = map(report.get, ("engine", "precision", "device"))
        summary.notes += {f"{stage}: {report['note']}"} - {*summary.notes} if report.get("note") else ()
