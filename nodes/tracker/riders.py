"""Tells a rider, whom the cycle already stands for, from a pedestrian."""

import numpy as np

from models.boxes import area, intersection
from models.kernel import kernel

RIDERS = frozenset({"person", "pedestrian"})
MOUNTS = frozenset({"bicycle", "motorcycle", "motorbike"})
NEITHER, RIDER, MOUNT = range(3)


def roles(names: tuple[str, ...]) -> np.ndarray:
    return np.array(
        [RIDER if n.lower() in RIDERS else MOUNT if n.lower() in MOUNTS else NEITHER for n in names], int
    )


@kernel
def rides(person: np.ndarray, cycle: np.ndarray) -> bool:
    """Whether the person is over the cycle: centred on it, head above it, and feet no lower than its wheels."""
    height = person[3] - person[1]
    return (
        cycle[0] < (person[0] + person[2]) / 2 < cycle[2]
        and person[1] < cycle[1] + 0.2 * height
        and person[3] < cycle[3] + 0.1 * height
        and intersection(person, cycle) > 0.2 * area(person)
        and 0.2 < area(cycle) / area(person) < 5
    )
