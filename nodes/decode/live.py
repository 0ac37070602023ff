"""Reads a live camera. One thread receives, so that bursts wait compressed, and the caller's decodes."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import av
import av.container
import av.error

from nodes.decode import losses
from nodes.decode.decoder import PICTURES_ONLY, Decoder
from nodes.decode.hardware import Unfit
from nodes.decode.media import Unauthorised, cause_of, video_of
from nodes.decode.timeline import Timeline
from pipeline.errors import SourceError
from pipeline.picture import Picture
from pipeline.stage import Reading, Tally

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.1, 3.0
SAMPLE_EVERY_SECONDS = 0.15
LOST = "packets were lost"

log = logging.getLogger("pipeline")


class Arrival(NamedTuple):
    packet: av.Packet
    at: float
    spoilt: bool


class Receiver(threading.Thread):
    """Connects, and connects again, until it is stopped.

    For each attempt it queues a `Decoder` and its `Arrival`s, if it got that far, and then what ended it.
    """

    def __init__(
        self,
        connect: Callable[[], av.container.InputContainer],
        timeout: float,
        threads: int,
        decoder: str,
        lossy: bool,
    ) -> None:
        super().__init__(name="pipeline receiver", daemon=True)
        self._connect, self._timeout, self._threads = connect, timeout, 1 if lossy else threads
        self._decoder, self._lossy = decoder, lossy
        self.items: queue.SimpleQueue[Decoder | Arrival | Exception] = queue.SimpleQueue()
        self.wants = PICTURES_ONLY
        self.newest_key = 0.0  # when the latest key frame arrived
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()
        self.join(0.5)  # FFmpeg cannot be interrupted; if it is waiting, the thread ends at the time-out

    def run(self) -> None:
        pause = FIRST_RETRY_SECONDS
        while not self._stopped.is_set():
            began = time.monotonic()
            try:
                self._receive()
                self.items.put(SourceError("the stream ended"))
            except av.error.FFmpegError as error:
                self.items.put(SourceError(cause_of(error)))
            except Exception as error:
                self.items.put(error.with_traceback(None))
            pause = (
                FIRST_RETRY_SECONDS if self.newest_key > began else min(pause * 1.3, LONGEST_RETRY_SECONDS)
            )
            self._stopped.wait(pause)

    def _receive(self) -> None:
        with self._connect() as container:
            stream = video_of(container)
            assert stream is not None
            if container.duration:  # reading it again at its end would count everything twice
                raise NotLive(
                    "it is a recording, but was taken for a camera as it did not answer at first: run again"
                )
            self.items.put(Decoder(stream, self._threads, self.wants, self._decoder))
            latest = time.monotonic()
            packets = container.demux()
            for packet, spoilt in losses.checked(packets) if self._lossy else ((p, False) for p in packets):
                now = time.monotonic()
                if self._stopped.is_set():
                    return
                # Audio goes on without video; or FFmpeg, at its own time-out, gives the frame that it held back.
                if now - latest >= self._timeout:
                    raise SourceError(cause_of(TimeoutError()))
                if packet.size and packet.stream_index == stream.index:
                    latest = now
                    self.items.put(Arrival(packet, now, spoilt))
                    self.newest_key = now if packet.is_keyframe else self.newest_key


class NotLive(SourceError):
    pass


class Live:
    def __init__(self, name: str, receiver: Callable[[], Receiver], timeout: float, max_delay: float) -> None:
        self._name, self._receiver, self._timeout, self._max_delay = name, receiver, timeout, max_delay

    def read(self, timeline: Timeline, tally: Tally) -> Iterator[Reading | None]:
        began = time.monotonic()
        decoder: Decoder | None = None
        lost = False
        receiver = self._receiver()
        receiver.wants = timeline.wants
        receiver.start()
        try:
            while True:
                try:
                    item = receiver.items.get(timeout=0.05)
                except queue.Empty:
                    yield None
                    continue
                if isinstance(item, Decoder):
                    decoder = item
                elif isinstance(item, Exception):
                    # A password that once worked is refused only while the camera restarts.
                    hopeless = isinstance(item, NotLive | Unfit) or (
                        isinstance(item, Unauthorised) and not timeline.frame
                    )
                    if hopeless or not isinstance(item, SourceError):
                        raise item
                    for picture, stamp, spare in decoder.decode(None) if decoder else ():
                        yield from timeline.add(picture, stamp, timeline.arrived, spare=spare)
                    if not lost:
                        log.warning("camera '%s': %s; trying again", self._name, item)
                    decoder, lost, tally.outage = None, True, str(item)
                    yield from timeline.interrupt(str(item), since=began)
                elif decoder is not None and item.spoilt:
                    decoder.restart()
                    tally.outage = tally.outage or LOST
                    yield from timeline.interrupt(LOST, since=began)
                elif decoder is not None:
                    if time.monotonic() - item.at > self._max_delay and receiver.newest_key > item.at:
                        # Even decoding is too slow. Only what precedes a key frame can go undecoded.
                        decoder.awaiting_key = True
                    if (
                        decoder.awaiting_key
                        and not item.packet.is_keyframe
                        and timeline.frame
                        and not tally.outage
                    ):
                        tally.dropped += 1
                        timeline.frame += 1
                    for picture, stamp, spare in decoder.decode(item.packet):
                        if lost:
                            log.warning("camera '%s' is connected", self._name)
                            tally.reconnects += timeline.frame > 0
                        lost, tally.outage = False, ""
                        yield from timeline.add(
                            picture, stamp, item.at, coded=decoder.coded(stamp), spare=spare
                        )
                yield None
        finally:
            receiver.stop()
            if decoder:
                decoder.close()

    def sample(self, count: int) -> Iterator[Picture]:
        receiver = self._receiver()
        receiver.start()
        decoder, due, taken = None, 0.0, 0
        try:
            while taken < count:
                item = receiver.items.get()  # the receiver's time-outs see that something comes
                if isinstance(item, Exception):
                    if taken:
                        return
                    raise item
                if isinstance(item, Decoder):
                    decoder, deadline = (
                        item,
                        time.monotonic() + self._timeout + count * SAMPLE_EVERY_SECONDS * 2,
                    )
                    continue
                assert decoder is not None
                if item.at > deadline:
                    return
                for picture, _, _ in decoder.decode(item.packet):
                    if picture and item.at >= due:
                        due, taken = item.at + SAMPLE_EVERY_SECONDS, taken + 1
                        yield picture
        finally:
            receiver.stop()
