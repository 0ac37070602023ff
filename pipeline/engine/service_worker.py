"""The worker of a service, which has one instance for the whole run."""

from msgspec.structs import replace

from pipeline.engine.assignment import Assignment
from pipeline.engine.host import NO_PICTURE, call
from pipeline.engine.reading_worker import ReadingWorker
from pipeline.engine.transport import Site
from pipeline.packet import Packet
from pipeline.stage import Service


class ServiceWorker(ReadingWorker):
    def __init__(self, site: Site, assignment: Assignment, service: Service) -> None:
        super().__init__(site, assignment, type(service))
        self._service = service
        self._drawn: dict[str, tuple[int, int]] = {}  # the number and revision that each context is of

    def warm_up(self) -> None:
        self._service.warm_up()

    def adopted(self) -> None:
        known = self._service.contexts
        self._service.contexts = {
            camera: known[camera]
            if camera in known and self._drawn.get(camera, (0,))[0] == route.number
            else route.context
            for camera, route in self.routes.items()
        }

    def work(self) -> None:
        for parcel in self.parcels():
            packet, route = parcel.packet, self.routes.get(self.camera)
            if (
                route
                and packet.size != NO_PICTURE
                and self._drawn.get(self.camera) != (route.number, parcel.revision)
            ):
                with self._adopting:
                    self._drawn[self.camera] = route.number, parcel.revision
                    context = replace(route.context, camera=route.context.camera.on(packet.size))
                    self._service.contexts = self._service.contexts | {self.camera: context}
            self.forward(parcel, self.guarded(parcel, self._call))

    def _call(self, packet: Packet) -> Packet:
        return self.watch.call(call, self._service, packet)
