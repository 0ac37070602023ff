"""What all workers share: their sockets, how they pass packets on, and how they report failure."""

import contextlib
import logging
import threading

from msgspec.structs import replace

from pipeline import registry
from pipeline.engine.assignment import RUN, Assignment
from pipeline.engine.join import edits_after
from pipeline.engine.messages import Notice, Parcel
from pipeline.engine.transport import Inbox, Outbox, Site
from pipeline.errors import PipelineError
from pipeline.packet import Packet
from pipeline.stage import Stage

log = logging.getLogger("pipeline")


class Worker(threading.Thread):
    def __init__(self, site: Site, assignment: Assignment, stage: type[Stage]) -> None:
        super().__init__(name=f"pipeline {assignment.name}", daemon=True)
        self.site, self.assignment, self.stage = site, assignment, stage
        self.routes = assignment.routes
        self.inbox = Inbox(site, assignment.address)
        self.outbox = Outbox(
            site, [RUN, *(target for route in self.routes.values() for target in route.targets)]
        )
        self.camera = ""  # the one being worked on, for messages

    def make(self) -> Stage:
        stage = self.stage(**self.assignment.options)
        stage.context = next(iter(self.routes.values())).context
        return stage

    def warm_up(self) -> None:
        self.make().warm_up()

    def work(self) -> None:
        raise NotImplementedError

    def tidy(self) -> None:
        """Release what `work` left open, as it does when the run is aborted."""

    def run(self) -> None:
        try:
            self.warm_up()
            self.outbox.send(RUN, Notice("ready", self.assignment.node))
            self.work()
        except BaseException as error:  # a stage's sys.exit too
            self.report(error, self.camera)
        finally:
            with contextlib.suppress(Exception):  # the run has already failed, for the reason that it gives
                self.tidy()

    def report(self, error: BaseException, camera: str) -> None:
        with contextlib.suppress(Exception):  # what is waiting may be the very thing that cannot be sent
            self.outbox.flush()
        status = error.exit_status if isinstance(error, PipelineError) else 1
        self.outbox.send(
            RUN, Notice("failed", self.assignment.node, camera, self.describe(error, camera), status)
        )

    def describe(self, error: BaseException, camera: str) -> str:
        cause = str(error) if isinstance(error, PipelineError) else registry.explain(error)
        where = f" on camera '{camera}'" if camera else ""
        return str(PipelineError(f"stage '{self.assignment.name}' failed{where}: {cause}"))

    def forward(self, parcel: Parcel, packet: Packet) -> None:
        """Send `packet`, which the stage made of `parcel`'s, to the stages below."""
        route, node = self.routes[parcel.packet.camera], self.assignment.node
        edits = edits_after(parcel, packet, node)
        pool = self.site.pool
        if packet.picture is not None and packet.picture.planes.handle is None:
            planes = pool.put(packet.picture.planes, f"{route.shelf}.picture", parcel.sequence, route.shared)
            packet = packet.replace(picture=replace(packet.picture, planes=planes))
        if packet.input is not None and packet.input.handle is None:
            packet = packet.replace(
                input=pool.put(packet.input, f"{route.shelf}.input", parcel.sequence, route.shared)
            )
        onward = Parcel(packet, parcel.sequence, parcel.arrived, parcel.tally, parcel.last, node, edits)
        for target in route.targets:
            self.outbox.put(target, onward)
