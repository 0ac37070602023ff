"""The life of one stage instance on one camera."""

import collections
import contextlib
import threading
from collections.abc import Callable

from msgspec.structs import replace

from pipeline.context import Context
from pipeline.packet import Event, Packet
from pipeline.stage import Sink, Stage

NO_PICTURE = (0, 0)  # the size in the closing packet of a camera that never gave a frame


class Host:
    """Starts the stage at its first packet, calls `finish` at each gap, and closes it."""

    def __init__(self, make: Callable[[], Stage], context: Context) -> None:
        self.context = context
        self._make = make
        self._stage: Stage | None = None

    def handle(self, packet: Packet) -> Packet:
        if self._stage is None:
            if packet.size == NO_PICTURE:
                return packet
            stage = self._make()
            stage.context = replace(self.context, camera=self.context.camera.on(packet.size))
            stage.start()
            self._stage = stage
        stage = self._stage
        if not packet.closing:
            return call(stage, packet)
        if packet.events and ("events" in stage.needs or "picture" not in stage.needs):
            packet = call(stage, packet)
        return packet.with_events(*(stage.finish() or ()))

    def close(self) -> None:
        stage, self._stage = self._stage, None
        if stage is not None:
            stage.close()

    def restart(self) -> list[Event]:
        """Drop an instance that has raised. Returns whatever pending events it can still give."""
        events: list[Event] = []
        with contextlib.suppress(Exception):
            events += self._stage.finish() if self._stage else ()
        with contextlib.suppress(Exception):
            self.close()
        self.context = replace(self.context, restarts=self.context.restarts + 1)
        return events


def call(stage: Stage, packet: Packet) -> Packet:
    result = stage.process(packet)
    if isinstance(stage, Sink):
        return packet
    if not isinstance(result, Packet):
        raise TypeError(
            f"process must return a packet, not {type(result).__name__}; a sink subclasses pipeline.Sink"
        )
    return result


class Backlog:
    """Lets a sink fall behind a live camera. It takes a copy of each packet, so that the credit goes back.

    When it is full, frames are skipped and counted, and their events go with the next packet.
    """

    def __init__(self, handle: Callable[[Packet], object], pictures: bool, aborted: threading.Event) -> None:
        self.skipped = 0
        self._handle, self._pictures, self._aborted = handle, pictures, aborted
        self._room = 25 if pictures else 2500
        self._packets: collections.deque[Packet | None] = collections.deque()
        self._filled = threading.Semaphore(0)
        self._owed: list[Event] = []
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._work, name="pipeline backlog", daemon=True)
        self._thread.start()

    def put(self, packet: Packet) -> None:
        self._raise_failure()
        self._owed += packet.events
        if len(self._packets) >= self._room and not packet.closing:
            self.skipped += 1
            return
        packet = packet if self._pictures else packet.replace(picture=None)
        self._packets.append(packet.kept().replace(events=tuple(self._owed)))
        self._owed = []
        self._filled.release()

    def drain(self) -> None:
        self._packets.append(None)
        self._filled.release()
        self._thread.join()
        self._raise_failure()

    def _raise_failure(self) -> None:
        if self._failure:
            raise self._failure

    def _work(self) -> None:
        try:
            while (
                self._filled.acquire() and (packet := self._packets.popleft()) and not self._aborted.is_set()
            ):
                self._handle(packet)
        except BaseException as error:
            self._failure = error
