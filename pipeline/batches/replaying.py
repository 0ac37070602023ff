"""Tracks, measures and stores one recording from its units."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from pipeline.batches.halves import Halves, digest
from pipeline.batches.recordings import Recording
from pipeline.batches.shelf import Shelf
from pipeline.context import Feed, Provenance
from pipeline.engine.inline import Inline
from pipeline.packet import Event, Packet, gap
from pipeline.store import database

GAP_SECONDS = 2.0


def identity(recording: Recording, halves: Halves) -> str:
    """The same for as long as its results would be."""
    files = [(file.feed.identity, round(offset, 3), file.frames) for file, offset in recording.files]
    return digest(files, recording.start.utc, halves.analysis)


def replay(
    recording: Recording, halves: Halves, shelf: Shelf, run: Provenance, opened: sqlite3.Connection
) -> Iterator[float]:
    """Yields the seconds that it has reached. The results count once it has run to its end."""
    first, camera = recording.files[0][0], recording.files[0][0].camera
    feed = replace(
        first.feed,
        seconds=recording.end,
        start=recording.start,
        file=first.name + f" and {len(recording.files) - 1} more" * (len(recording.files) > 1),
        identity=identity(recording, halves),
        members=tuple((file.feed.identity, file.name, offset) for file, offset in recording.files),
    )
    contexts = {node: replace(node.contexts[camera], feed=feed, run=run) for node in halves.tail}
    for node, context in contexts.items():
        if node.users_own or getattr(node.stage, "suffix", None):  # a file for each recording
            contexts[node] = replace(
                context, stem=f"{context.stem}.{Path(first.name).stem[:60]}.{first.feed.identity[:6]}"
            )
    with Inline(contexts, halves.cut, halves.tail[-1:], {}) as inline:
        for packets in _packets(recording, shelf):
            inline.take(packets)
            yield packets[-1].seconds
    _finish(recording, shelf, run, feed, opened)


def _packets(recording: Recording, shelf: Shelf) -> Iterator[list[Packet]]:
    """As one video would have given them."""
    latest: Packet | None = None
    frame, epoch, reached = 0, 0, 0.0
    for file, offset in recording.files:
        for part in file.parts:
            detected, shift, packets = shelf.detected(file, part), offset + part.offset, []
            owed: list[Event] = []
            if latest and shift > reached + GAP_SECONDS:
                packets, epoch = [latest.as_closing()], epoch + 1
                owed = [gap(reached, shift, "the video has no frames here")]
            for chunk in detected.packets():
                for packet in chunk:
                    if packet.seconds + shift >= reached - 1e-3:
                        frame += bool(latest) and not packet.closing
                        latest = packet.replace(
                            frame=frame, seconds=packet.seconds + shift, epoch=epoch, events=()
                        )
                        events, owed = [*owed, *(_shifted(event, shift) for event in packet.events)], []
                        packets.append(latest.with_events(*events))
                        epoch += packet.closing
                if packets:
                    yield packets
                packets = []
            reached = max(reached, shift + detected.end)
    if latest:
        yield [latest.as_closing()]


def _shifted(event: Event, shift: float) -> Event:
    return event | {key: round(event[key] + shift, 3) for key in ("seconds", "until") if key in event}


def _finish(
    recording: Recording, shelf: Shelf, run: Provenance, feed: Feed, opened: sqlite3.Connection
) -> None:
    camera, reached, has_scene = recording.files[0][0].camera, 0.0, False
    query = "SELECT max(id) FROM analyses WHERE run = ? AND camera = ? AND recording = ?"
    (analysis,) = opened.execute(query, (run.id, camera, feed.identity)).fetchone()
    for file, offset in recording.files:
        with database.transaction(opened):
            for part in file.parts:
                for line, since, until, jpeg in shelf.strips(file, part):
                    shift = offset + part.offset
                    if since + shift >= reached - 0.05 and (line is not None or not has_scene):
                        has_scene |= line is None
                        row = analysis, line, round(since + shift, 3), round(until + shift, 3), jpeg
                        opened.execute("INSERT INTO pictures VALUES (?, ?, ?, ?, ?)", row)
        reached = offset + (file.seconds or 0)
    problem = "; ".join(f"{file.name}: {file.detail}" for file, _ in recording.files if file.detail) or None
    opened.execute(
        "UPDATE analyses SET whole = 1, written = NULL, problem = ? WHERE id = ?", (problem, analysis)
    )
