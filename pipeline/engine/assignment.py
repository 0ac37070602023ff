"""Divides a graph among workers."""

import math
from typing import TYPE_CHECKING, Any

import msgspec

from pipeline.context import Context
from pipeline.stage import SharedStage, Source

if TYPE_CHECKING:
    from pipeline.graph import Graph, Node

MAIN = -1  # the process that started the run; any other is known by its stage's index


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


def slots_per_camera(graph: "Graph") -> int:
    """Enough for every core to have a frame to detect on, and for the other stages to have theirs."""
    cameras = len(graph.config.cameras)
    return max(4, math.ceil((2 * graph.cpus + 12) / cameras))


def process_of(node: "Node") -> int:
    return node.index if node.entry.wiring.place == "process" else MAIN


def assign(graph: "Graph") -> list[Assignment]:
    """A source has a worker for each camera and a model has one for all. Other stages have a few, so that
    they can use every core and one slow camera does not hold up the rest, without a thread for each."""
    numbers = {camera: number for number, camera in enumerate(graph.config.cameras)}

    def address(node: "Node", camera: str) -> Address:
        lanes = len(numbers) if issubclass(node.stage, Source) else max(4, graph.cpus)
        lane = 0 if issubclass(node.stage, SharedStage) else numbers[camera] % lanes
        return Address(f"{node.index}.{lane}", process_of(node))

    assignments: dict[Address, Assignment] = {}
    for node in graph.nodes:
        for camera, context in node.contexts.items():
            own = address(node, camera)
            blank = Assignment(node.index, node.name, node.entry.type, node.entry.options, own, {})
            readers = [node, *(other for other in graph.of(camera) if node in other.above(camera))]
            assignments.setdefault(own, blank).routes[camera] = Route(
                context,
                parents=[parent.index for parent in node.parents[camera]],
                targets=[address(child, camera) for child in graph.children(node, camera)] or [RUN],
                shelf=f"{node.index}.{numbers[camera]}",
                shared=any(process_of(reader) != MAIN for reader in readers),
            )
    return list(assignments.values())
