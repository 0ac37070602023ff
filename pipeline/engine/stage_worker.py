"""The workers of ordinary stages and of shared ones."""

import collections
import contextlib
import queue
import threading
from collections.abc import Callable, Iterator

from pipeline import registry
from pipeline.engine.assignment import RUN, Assignment
from pipeline.engine.host import Backlog, Host, call
from pipeline.engine.join import Join
from pipeline.engine.messages import Notice, Parcel
from pipeline.engine.transport import Site
from pipeline.engine.worker import Worker, log
from pipeline.errors import ConfigError
from pipeline.packet import Event, Packet, gap
from pipeline.stage import SharedStage, Sink, Stage

MOST_FAILURES_IN_A_ROW = 10  # on a live camera; after that, restarting is plainly no cure


class ReadingWorker(Worker):
    """A worker that is fed by other stages."""

    def __init__(self, site: Site, assignment: Assignment, stage: type[Stage]) -> None:
        super().__init__(site, assignment, stage)
        self._failures: collections.Counter[str] = collections.Counter()

    def parcels(self) -> Iterator[Parcel]:
        """Whole frames, until every camera has ended or the run is aborted."""
        joins = {
            c: Join(route.parents, tuple(route.context.facts.confidence)) for c, route in self.routes.items()
        }
        while joins and not self.site.aborted.is_set():
            batch = self.inbox.take()
            self.outbox.begin_batch()
            for message in batch:
                assert isinstance(message, Parcel)
                self.camera = message.packet.camera
                if (parcel := joins[self.camera].add(message)) and not self.site.aborted.is_set():
                    yield parcel
                    self.outbox.flush_if_due()
                    if parcel.last:
                        del joins[self.camera]
            self.outbox.flush()

    def guarded(
        self, handle: Callable[[Packet], Packet], packet: Packet, restart: Callable[[], list[Event]]
    ) -> Packet:
        """On a live camera, a frame that the stage raises on becomes a gap, and the stage starts afresh."""
        camera = packet.camera
        try:
            result = handle(packet)
        except Exception as error:
            self._failures[camera] += 1
            hopeless = isinstance(error, ConfigError) or self._failures[camera] >= MOST_FAILURES_IN_A_ROW
            if hopeless or not self.routes[camera].context.feed.live:
                raise
            cause = self.describe(error, camera)
            self.outbox.send(RUN, Notice("restarted", self.assignment.node, camera, cause))
            return packet.as_closing().with_events(*restart(), gap(packet.seconds, packet.seconds, cause))
        if not packet.closing:
            self._failures[camera] = 0
        return result


class StageWorker(ReadingWorker):
    def __init__(self, site: Site, assignment: Assignment, stage: type[Stage]) -> None:
        super().__init__(site, assignment, stage)
        self._hosts = {camera: Host(self.make, route.context) for camera, route in self.routes.items()}
        self._backlogs: dict[str, Backlog] = {}

    def work(self) -> None:
        for camera, route in self.routes.items():
            if route.context.feed.live and issubclass(self.stage, Sink) and self.stage.skips:
                self._backlogs[camera] = Backlog(
                    self._handle, "picture" in self.stage.needs, self.site.aborted
                )
        for parcel in self.parcels():
            packet = parcel.packet
            if backlog := self._backlogs.get(packet.camera):
                backlog.put(packet)
            else:
                packet = self._handle(packet)
            if parcel.last:
                self._close(packet.camera)
            self.forward(parcel, packet)

    def tidy(self) -> None:
        for camera in self.routes:
            with contextlib.suppress(Exception):
                self._close(camera)

    def _handle(self, packet: Packet) -> Packet:
        host = self._hosts[packet.camera]
        return self.guarded(host.handle, packet, host.restart)

    def _close(self, camera: str) -> None:
        try:
            if backlog := self._backlogs.pop(camera, None):
                backlog.drain()
                self.outbox.put(RUN, Notice("skipped", self.assignment.node, camera, number=backlog.skipped))
        finally:
            self._hosts[camera].close()


class SharedWorker(ReadingWorker):
    """Keeps the stage as busy as its concurrency allows, with any camera's packets, and restores each one's order."""

    def __init__(
        self, site: Site, assignment: Assignment, stage: type[Stage], prepared: SharedStage | None
    ) -> None:
        super().__init__(site, assignment, stage)
        self._prepared = prepared
        self._jobs: queue.SimpleQueue[Parcel | None] = queue.SimpleQueue()
        self._order = {camera: collections.deque[Parcel]() for camera in self.routes}
        self._results: dict[tuple[str, int], Packet] = {}
        self._sending = threading.Lock()
        self._threads: list[threading.Thread] = []

    def warm_up(self) -> None:
        if self._prepared is None:  # in a process of its own, where it finds in the cache what the run built
            stage = self.make()
            assert isinstance(stage, SharedStage)
            stage.contexts = {camera: route.context for camera, route in self.routes.items()}
            stage.prepare(lambda _camera, _count: iter(()))
            self._prepared = stage
        self._prepared.warm_up()
        self._prepared.start()

    def work(self) -> None:
        assert self._prepared is not None
        for _ in range(self._prepared.concurrency().threads):
            self._threads.append(
                threading.Thread(target=self._serve, args=[self._prepared], name=self.name, daemon=True)
            )
            self._threads[-1].start()
        for parcel in self.parcels():
            self._order[parcel.packet.camera].append(parcel)
            self._jobs.put(parcel)

    def tidy(self) -> None:
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            thread.join()
        if self._prepared is not None:
            self._prepared.close()

    def _serve(self, stage: SharedStage) -> None:
        largest = stage.concurrency().batch
        while (parcels := self._waiting(largest)) and not self.site.aborted.is_set():
            camera = ""
            try:
                results = _together(stage, parcels)
                for place, parcel in enumerate(parcels):
                    packet, camera = parcel.packet, parcel.packet.camera
                    if place not in results:
                        results[place] = (
                            packet if packet.closing else self.guarded(lambda p: call(stage, p), packet, list)
                        )
                    else:
                        self._failures[camera] = 0
                    self._release(parcel, results[place])
                self.outbox.flush()
            except BaseException as error:
                self.report(error, camera)
                return

    def _waiting(self, most: int) -> list[Parcel]:
        """Waits for one parcel, but never for a batch to fill. Nothing, when this thread is to end."""
        parcels = [self._jobs.get()]
        with contextlib.suppress(queue.Empty):
            while parcels[-1] and len(parcels) < most:
                parcels.append(self._jobs.get_nowait())
        if parcels[0] and not parcels[-1]:
            self._jobs.put(None)  # to end after this batch
        return [parcel for parcel in parcels if parcel]

    def _release(self, parcel: Parcel, result: Packet) -> None:
        camera = parcel.packet.camera
        with self._sending:
            order = self._order[camera]
            self._results[camera, parcel.sequence] = result
            while order and (camera, order[0].sequence) in self._results:
                ready = order.popleft()
                self.forward(ready, self._results.pop((camera, ready.sequence)))


def _together(stage: SharedStage, parcels: list[Parcel]) -> dict[int, Packet]:
    """The frames' results by their places. None if the batch fails: tried singly, the right frame is blamed."""
    frames = {place: parcel.packet for place, parcel in enumerate(parcels) if not parcel.packet.closing}
    if len(frames) > 1:
        try:
            return dict(zip(frames, stage.process_batch(list(frames.values())), strict=True))
        except Exception as error:
            log.warning("A batch failed, so its frames are tried singly: %s", registry.explain(error))
    return {}
