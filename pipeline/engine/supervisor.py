"""The hub of a run. It starts the workers, takes each frame from the last stages and returns its credit."""

import collections
import contextlib
import logging
import threading
import time
from collections.abc import Callable

from msgspec.structs import replace

from pipeline.engine.assignment import MAIN, RUN, assign, lay_out
from pipeline.engine.join import Join
from pipeline.engine.messages import Notice, Parcel, Signal
from pipeline.engine.processes import CLOSING_SECONDS, Job, WorkerProcess, start_workers
from pipeline.engine.run_folder import run_folder
from pipeline.engine.transport import POLL_SECONDS, Inbox, Outbox, Site
from pipeline.engine.worker import Worker
from pipeline.graph import Graph
from pipeline.packet import Packet
from pipeline.preparation import Prepared
from pipeline.stage import Source
from pipeline.summary import Ledger

log = logging.getLogger("pipeline")


class Supervisor:
    def __init__(
        self,
        graph: Graph,
        prepared: Prepared,
        duration: float | None,
        deliver: Callable[[Packet], None] | None,
    ) -> None:
        self._graph, self._prepared, self._duration, self._deliver = graph, prepared, duration, deliver
        self._live = {camera for camera, feed in prepared.feeds.items() if feed.live}
        self.ledger = Ledger(graph.config, self._live)
        self.stopping = threading.Event()  # read no more, and finish what is in flight
        self.aborting = threading.Event()  # end now
        self.exit_status = 0
        self.cut_short: set[str] = set()  # recordings that were stopped before their end

        self._layout = lay_out(graph, prepared)
        self._assignments = assign(graph, self._layout.crews)
        self._sources = {
            camera: assignment.address
            for assignment in self._assignments
            for camera, route in assignment.routes.items()
            if not route.parents
        }
        self._joins = {
            camera: Join([node.index for node in graph.of(camera) if not graph.children(node, camera)])
            for camera in graph.config.cameras
        }
        self._unready = collections.Counter(assignment.node for assignment in self._assignments)
        self._restarts: collections.Counter[int] = collections.Counter()
        self._breaks: dict[int, str] = {}  # restarted processes that are not yet ready, and what befell them
        self._processes: dict[int, WorkerProcess] = {}
        self._workers: list[Worker] = []
        self._started = self._stop_sent = False

    def run(self) -> None:
        """Returns when every camera has ended or the run has failed, leaving nothing behind."""
        places = {assignment.address.process for assignment in self._assignments} - {MAIN}
        with run_folder() if places else contextlib.nullcontext() as folder:
            site = Site(MAIN, self._layout.slots, folder)

            def job(process: int) -> Job:
                assignments = [a for a in self._assignments if a.address.process == process]
                return Job(process, site.slots, folder, self._duration, assignments)

            try:
                inbox = Inbox(site, RUN)
                self._outbox = Outbox(site, self._sources.values())
                for process in places:
                    self._processes[process] = WorkerProcess(job(process))
                self._workers = start_workers(job(MAIN), site, self._prepared.models)
                self._serve(inbox)
            finally:
                self._dismiss(site)

    def fail(self, message: str, status: int = 1) -> None:
        if message not in self.ledger.summary.errors:
            self.ledger.summary.errors.append(message)
        self.exit_status = max(self.exit_status, status)

    def _serve(self, inbox: Inbox) -> None:
        watched = 0.0
        while self._joins and not self.aborting.is_set():
            for message in inbox.take():
                if isinstance(message, Parcel):
                    self._collect(message)
                elif isinstance(message, Notice):
                    self._heed(message)
            if self.stopping.is_set() and not self._stop_sent:
                self._stop_sent = True
                self.cut_short = self._joins.keys() - self._live
                for source in self._sources.values():
                    self._outbox.put(source, Signal("stop"))
            self._outbox.flush()
            if self._processes and time.monotonic() > watched + POLL_SECONDS:
                watched = time.monotonic()
                self._watch_processes()

    def _collect(self, message: Parcel) -> None:
        camera = message.packet.camera
        if (parcel := self._joins[camera].add(message)) is None:
            return
        self.ledger.enter(parcel)
        if self._deliver and (parcel.packet.events or not parcel.packet.closing):
            self._deliver(parcel.packet)
        if not parcel.last:
            self._outbox.put(self._sources[camera], Signal("credit", parcel.sequence))
            return
        del self._joins[camera]
        if parcel.tally.damage:
            self.fail(f"camera '{camera}': {parcel.tally.damage}")

    def _heed(self, notice: Notice) -> None:
        summary = self.ledger.summary
        if notice.kind == "ready":
            self._ready(notice.node)
        elif notice.kind == "restarted":
            log.warning("%s; restarting it", notice.text)
            self._restarts[notice.node] += 1
            self.fail(notice.text)
        elif notice.kind == "skipped":
            if notice.number:
                summary.cameras[notice.camera].skipped[self._graph.nodes[notice.node].name] = notice.number
        else:
            text = self._graph.config.locate(notice.text, notice.at)
            self.fail(text, notice.number)
            if notice.kind == "failed":
                self.aborting.set()
            elif self._live & self._joins.keys() - {notice.camera} and not self._stop_sent:
                log.error("%s", text)  # the run may go on for weeks, so say it now

    def _ready(self, node: int) -> None:
        self._unready[node] -= 1
        if node in self._breaks and not self._unready[node]:
            cause = self._breaks.pop(node)
            for camera in self._graph.nodes[node].contexts:
                self._outbox.put(
                    self._sources[camera], Signal("break", 0, self.ledger.position[camera], cause)
                )
        if not self._started and not self._unready.total():
            self._started = True
            for source in self._sources.values():
                self._outbox.put(source, Signal("go"))

    def _watch_processes(self) -> None:
        for index, process in list(self._processes.items()):
            own = dict.fromkeys(
                camera for assignment in process.job.assignments for camera in assignment.routes
            )
            cameras = own.keys() & self._joins.keys()
            if not cameras or (death := process.death()) is None:
                continue
            if index >= len(self._graph.nodes):
                self.fail(f"the process of cameras {', '.join(own)} {death}")
                self.aborting.set()
                return
            node = self._graph.nodes[index]
            cause = f"the process of stage '{node.name}' {death}"
            self.fail(cause)
            # Once a camera may be sending its last packet, a new process could wait for it for ever.
            ending = self._stop_sent or cameras != node.contexts.keys()
            if ending or self._unready[index] or not cameras <= self._live or issubclass(node.stage, Source):
                self.aborting.set()
                return
            log.warning("%s; restarting it", cause)
            process.dismiss()
            self._restarts[index] += 1
            for assignment in process.job.assignments:
                for route in assignment.routes.values():
                    route.context = replace(route.context, restarts=self._restarts[index])
            self._unready[index] = len(process.job.assignments)
            self._breaks[index] = cause
            self._processes[index] = WorkerProcess(process.job)

    def _dismiss(self, site: Site) -> None:
        site.aborted.set()
        for process in self._processes.values():
            process.dismiss()
        deadline = time.monotonic() + CLOSING_SECONDS
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
        for process in self._processes.values():
            process.wait()
        if not any(worker.is_alive() for worker in self._workers):
            site.close()
