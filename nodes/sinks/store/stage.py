"""The `store` stage."""

import dataclasses
import threading
import time
from collections.abc import Iterable
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from nodes.sinks.store.spans import Spans
from pipeline.context import Facts
from pipeline.errors import ConfigError
from pipeline.packet import Event, Packet
from pipeline.secrets import redact
from pipeline.sightings import NO_ROWS, Sighter, Sightings
from pipeline.stage import Sink
from pipeline.store import database, packing, writing
from pipeline.store.setup import Setup
from pipeline.store.slices import Slicer, Strip

COMMIT_SECONDS = 0.5
# Seconds for the sinks that send events to spool them, so that a kill leaves none only here.
HEAD_START = 0.25
# A block of sightings is written again at each commit, until it has these.
BLOCK_MS, BLOCK_ROWS = 20_000, 10_000
MOST_WAITING = 20_000  # frames; beyond that, the disk holds up the analysis rather than fill the memory
EXPIRY_SECONDS = 3600


class Store(Sink):
    """Adds events, trajectories, the observed time and audit pictures to results.db. A thread of its own commits."""

    needs = ("events",)
    skips = False

    # Pictures to keep: `all`, a `sample` of one minute in fifteen, or `none`, which leaves out the scene too.
    # `auto` is all of a recording and a sample of a live camera
    audit: Literal["auto", "all", "sample", "none"] = "auto"
    # Delete what this camera saw live, and its recordings that were analysed, longer ago. Default: for ever
    keep_days: Annotated[float, Field(ge=1, allow_inf_nan=False)] | None = None

    def shows_pictures(self) -> bool:
        return self.audit != "none"

    def tell(self) -> Facts:
        if self.context.stem != self.camera.name:
            raise ConfigError(f"camera '{self.camera.name}' would be stored twice: keep one 'store'")
        return self.context.facts

    def warm_up(self) -> None:
        packing.pack(NO_ROWS)

    def start(self) -> None:
        context = self.context
        self._database = database.connect(context.out, create=True)
        with database.explaining(context.out), database.transaction(self._database):
            recording = None if context.feed.live else context.feed.identity or redact(self.camera.source)
            self._writer = writing.AnalysisWriter(
                self._database, context.run, self.camera.name, Setup.of(context), recording=recording
            )
            for file in context.feed.members or ([(recording, context.feed.file, 0)] if recording else []):
                self._writer.put("files", *file)
        self._sighter = Sighter(tuple(context.facts.confidence))
        self._spans = Spans(context.feed, 1 / (self.camera.fps or 25))
        usual = "sample" if context.feed.live else "all"
        self._slicer = Slicer(self.camera, usual if self.audit == "auto" else self.audit)
        self._block: list[np.ndarray] = []
        self._block_number = self._block_began = 0
        self._expired = -np.inf

        self._lock = threading.Condition()  # over the spans, and what waits to be committed
        self._events: list[Event] = []
        self._sightings: list[Sightings] = []
        self._pictures: list[Strip] = []
        self._failure: BaseException | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_committing, name="pipeline store", daemon=True)
        self._thread.start()

    def process(self, packet: Packet) -> None:
        pictures = self._slicer.add(packet)
        with self._lock:
            self._lock.wait_for(lambda: len(self._sightings) < MOST_WAITING or self._failure)
            self._events += packet.events
            self._pictures += pictures
            if not packet.closing:
                self._events += self._spans.add(packet)
                self._sightings.append(self._sighter.of(packet))
        if self._failure:
            raise self._failure

    def finish(self) -> Iterable[Event]:
        strips = self._slicer.cut()
        with self._lock:
            self._pictures += strips
            self._spans.close()
            self._sightings.append(self._sighter.closing())
        return ()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._database.close()
        if self._failure:
            raise self._failure

    def _keep_committing(self) -> None:
        try:
            last = False
            while not last:
                last = self._closing.wait(COMMIT_SECONDS - HEAD_START)
                with database.explaining(self.context.out):
                    self._commit()
        except BaseException as error:
            with self._lock:
                self._failure = error
                self._lock.notify()

    def _commit(self) -> None:
        with self._lock:
            events, sightings, pictures = self._events, self._sightings, self._pictures
            spans, shift = [dataclasses.astuple(span) for span in self._spans.changed], self._spans.shift
            self._events, self._sightings, self._pictures = [], [], []
            self._spans.changed, self._spans.shift = [], 0
            self._lock.notify()
        self._closing.wait(HEAD_START)
        if not (events or sightings):
            return
        writer = self._writer
        with database.transaction(self._database):
            writer.add_events(events)
            if shift:
                self._database.execute(
                    "UPDATE observed SET offset = offset + ? WHERE analysis = ?", (shift, writer.id)
                )
            for span in spans:
                writer.put("observed", *span)
            for picture in pictures:
                writer.put("pictures", *picture)
            self._add_sightings(sightings)
            writer.update(classes=writing.as_json(self._sighter.names), written=time.time())
            if self.keep_days and time.monotonic() > self._expired + EXPIRY_SECONDS:
                self._expired = time.monotonic()
                writing.expire(self._database, self.camera.name, time.time() - self.keep_days * 86400)

    def _add_sightings(self, sightings: list[Sightings]) -> None:
        count = sum(map(len, self._block))
        for seen in sightings:
            if not self._block:
                self._block_began = seen.until
            self._block.append(seen.rows)
            count += len(seen.rows)
            full = seen.closes or seen.until >= self._block_began + BLOCK_MS or count >= BLOCK_ROWS
            if full or seen is sightings[-1]:
                self._block = [np.concatenate(self._block)]
                packed = packing.pack(self._block[0])
                self._writer.put(
                    "trajectories", self._block_number, seen.since, seen.until, seen.closes, packed
                )
            if full:
                self._block, self._block_number, count = [], self._block_number + 1, 0
