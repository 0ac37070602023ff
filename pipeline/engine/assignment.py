"""Divides a graph among workers."""

import logging
import math
import shutil
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from pipeline.context import Context
from pipeline.engine.run_folder import parent
from pipeline.registry import BUILT_IN
from pipeline.stage import SharedStage, Sink, Source

if TYPE_CHECKING:
    from pipeline.graph import Graph, Node
    from pipeline.preparation import Prepared

MAIN = -1  # the process that started the run; a stage's own is known by its index, and crews come after those
CAMERAS_A_CREW, CREW_SLOTS = 2, 8
BYTES_A_PIXEL, LARGEST_LIKELY = (
    4.5,
    (3840, 2160),
)  # in shared memory, with its input; of a camera not yet seen

log = logging.getLogger("pipeline")


class Address(msgspec.Struct, frozen=True):
    name: str
    process: int


RUN = Address("run", MAIN)


class Route(msgspec.Struct):
    """One camera's way through one worker."""

    context: Context
    parents: list[int]
    targets: list[Address]
    shelf: str
    shared: bool  # pixels made here are read in another process


class Assignment(msgspec.Struct):
    node: int
    name: str
    type: str
    options: dict[str, Any]
    address: Address
    routes: dict[str, Route]


class Layout(NamedTuple):
    slots: int  # for each camera
    crews: int = 0  # processes, each of which runs the per-camera stages of some cameras


def lay_out(graph: "Graph", prepared: "Prepared") -> Layout:
    """Slots are enough for the models to have all the frames they can take, and the other stages theirs.

    A model that takes batches outruns what one interpreter can feed it, so the cameras are spread over crews.
    """
    cameras, limits = len(graph.config.cameras), [model.concurrency() for model in prepared.models.values()]
    busy = max([graph.cpus, *(threads * batch for threads, batch in limits)])
    slots = max(4, math.ceil((2 * busy + 12) / cameras))
    crews = min(math.ceil(cameras / CAMERAS_A_CREW), graph.cpus)
    if cameras == 1 or sys.platform == "win32" or all(batch == 1 for _, batch in limits):
        return Layout(slots)
    spread = Layout(max(slots, CREW_SLOTS), crews)
    pixels = sum(math.prod(feed.size or LARGEST_LIKELY) for feed in prepared.feeds.values())
    if (needed := spread.slots * pixels * BYTES_A_PIXEL) > shutil.disk_usage(parent()).free:
        log.warning("With %.0f MB free in %s, cameras would be spread over processes", needed / 1e6, parent())
        return Layout(slots)
    return spread


def assign(graph: "Graph", crews: int) -> list[Assignment]:
    """A source has a worker for each camera and a model has one for all. Other stages have a few, so that
    they can use every core and one slow camera does not hold up the rest, without a thread for each."""
    numbers = {camera: number for number, camera in enumerate(graph.config.cameras)}

    def address(node: "Node", camera: str) -> Address:
        lanes, process = max(4, graph.cpus), node.index if node.entry.wiring.place == "process" else MAIN
        if crews and _movable(node):
            lanes, process = crews, len(graph.nodes) + numbers[camera] % crews
        lanes = len(numbers) if issubclass(node.stage, Source) else lanes
        lane = 0 if issubclass(node.stage, SharedStage) else numbers[camera] % lanes
        return Address(f"{node.index}.{lane}", process)

    assignments: dict[Address, Assignment] = {}
    for node in graph.nodes:
        for camera, context in node.contexts.items():
            own = address(node, camera)
            blank = Assignment(node.index, node.name, node.entry.type, node.entry.options, own, {})
            readers = [node, *(other for other in graph.of(camera) if node in other.above(camera))]
            assignments.setdefault(own, blank).routes[camera] = Route(
                context,
                parents=[above.index for above in node.parents[camera]],
                targets=[address(child, camera) for child in graph.children(node, camera)] or [RUN],
                shelf=f"{node.index}.{numbers[camera]}",
                shared=any(address(reader, camera).process != MAIN for reader in readers),
            )
    return list(assignments.values())


def _movable(node: "Node") -> bool:
    """A user's stage may share state between cameras, and a sink a file or a port, so those stay."""
    unplaced = "place" not in node.entry.wiring.model_fields_set
    return unplaced and node.entry.type in BUILT_IN and not issubclass(node.stage, SharedStage | Sink)
