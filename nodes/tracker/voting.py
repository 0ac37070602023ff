"""From a track's votes to its class."""

import functools

import numpy as np

# Detectors call lorries buses for much of the time, and hardly ever call buses lorries.
BUS_MAJORITY = 4.0


def elect(votes: np.ndarray, names: tuple[str, ...]) -> np.ndarray:
    """The class of each row of `votes`, which it may alter. Only classes that merge share a row."""
    if not len(votes):
        return np.empty(0, np.int32)
    if pair := _bus_and_truck(names):
        bus, truck = votes[:, pair[0]], votes[:, pair[1]]
        moved = bus * (bus < BUS_MAJORITY * truck)
        truck += moved
        bus -= moved
    return votes.argmax(axis=1)


@functools.lru_cache(maxsize=16)
def _bus_and_truck(names: tuple[str, ...]) -> tuple[int, int] | None:
    lower = [name.lower() for name in names]
    return (lower.index("bus"), lower.index("truck")) if {"bus", "truck"} <= set(lower) else None
