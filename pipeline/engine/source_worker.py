"""The worker of a camera's source. It alone waits for credits (files) or drops frames (live)."""

import contextlib
import time
from collections.abc import Generator

from msgspec.structs import replace

from pipeline.engine.assignment import RUN, Assignment
from pipeline.engine.credits import Credits
from pipeline.engine.host import NO_PICTURE
from pipeline.engine.messages import Notice, Parcel, Signal
from pipeline.engine.transport import Site
from pipeline.engine.worker import Worker
from pipeline.errors import ConfigError, SourceError
from pipeline.packet import Event, Packet, gap
from pipeline.stage import Reading, Source, Stage


class SourceWorker(Worker):
    def __init__(
        self, site: Site, assignment: Assignment, stage: type[Stage], duration: float | None
    ) -> None:
        super().__init__(site, assignment, stage)
        (self.camera,) = self.routes
        source = self.make()
        assert isinstance(source, Source)
        self._source, self._feed = source, source.context.feed
        self._duration = float("inf") if duration is None else duration
        self._credits = Credits(site.slots)
        self._latest = Packet(camera=self.camera, frame=0, seconds=0.0, size=NO_PICTURE)
        self._owed: list[Event] = []  # of dropped frames
        self._epoch = 0
        self._going = self._stopping = False
        self._broken: tuple[float, str] | None = None

    def work(self) -> None:
        while not self._going and not self.site.aborted.is_set():
            self._listen(wait=True)
        if self.site.aborted.is_set():
            return
        try:
            self._source.start()
            self._pump()
        except (SourceError, ConfigError) as error:
            at = error.at if isinstance(error, ConfigError) else ()
            notice = Notice(
                "camera failed", self.assignment.node, self.camera, str(error), error.exit_status, at
            )
            self.outbox.put(RUN, notice)
        self._owed += self._source.finish()
        self._send(self._latest.as_closing(), time.monotonic(), last=True)
        self.outbox.flush()

    def tidy(self) -> None:
        self._source.close()

    def _pump(self) -> None:
        deadline = time.monotonic() + self._duration
        readings = self._source.read()
        with contextlib.closing(readings) if isinstance(readings, Generator) else contextlib.nullcontext():
            for reading in readings:
                if self._feed.live:
                    self._listen(wait=False)
                    over = time.monotonic() > deadline
                else:
                    over = reading is not None and reading.packet.seconds >= self._duration - 1e-6
                if over or self._stopping or self.site.aborted.is_set():
                    return
                if reading is not None:
                    self._offer(reading)
                if self._feed.live or reading is None:
                    self.outbox.flush()
                else:
                    self.outbox.flush_if_due()

    def _offer(self, reading: Reading) -> None:
        packet, arrived = reading.packet, reading.arrived or time.monotonic()
        if self._latest.size == NO_PICTURE and not packet.closing:
            self._source.camera.on(packet.size)  # refuses lines that are off the picture
        if packet.closing or self._admit(arrived):
            self._send(packet, arrived)
        else:
            self._source.tally.dropped += 1
            self._owed += packet.events

    def _admit(self, arrived: float) -> bool:
        credits, live = self._credits, self._feed.live
        while not self.site.aborted.is_set():
            if live and credits.would_be_late(time.monotonic() - arrived, self._feed.max_delay):
                break
            # Until it is known how long a live frame takes, only one is risked.
            if credits.available and not (live and credits.in_flight and not credits.measured):
                return True
            self.outbox.flush()
            self._listen(wait=True)
            self.outbox.begin_batch()
        return False

    def _listen(self, wait: bool) -> None:
        while batch := self.inbox.take(wait):
            wait = False
            for signal in batch:
                assert isinstance(signal, Signal)
                if signal.kind == "credit":
                    self._credits.refund(signal.sequence, time.monotonic())
                elif signal.kind == "break":
                    # The closing packet's credit frees the slots of the frames that died with the worker.
                    self._send(self._latest.as_closing(), time.monotonic())
                    self._broken = self._broken or (signal.seconds, signal.cause)
                self._going |= signal.kind == "go"
                self._stopping |= signal.kind == "stop"

    def _send(self, packet: Packet, arrived: float, last: bool = False) -> None:
        if self._broken and (last or not packet.closing):
            self._owed.append(gap(self._broken[0], packet.seconds, self._broken[1]))
            self._broken = None
        self._latest = packet.replace(events=()) if packet.events else packet
        if self._owed or self._epoch:
            packet = packet.replace(epoch=self._epoch, events=(*self._owed, *packet.events))
            self._owed = []
        self._epoch += packet.closing
        sequence = self._credits.spend(time.monotonic(), frame=not packet.closing)
        self.forward(Parcel(packet, sequence, arrived, replace(self._source.tally), last), packet)
