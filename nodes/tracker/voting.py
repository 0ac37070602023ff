"""From a track's votes to its class."""

import numpy as np

from models.kernel import kernel

# Detectors call lorries buses for much of the time, and hardly ever call buses lorries.
BUS_MAJORITY = 4.0


def rivals(names: tuple[str, ...]) -> list[int]:
    """For each class, the one that takes its votes unless it has a clear majority over it, or -1."""
    lower = [name.lower() for name in names]
    return [lower.index("truck") if name == "bus" and "truck" in lower else -1 for name in lower]


@kernel
def elect(votes: np.ndarray, traits: np.ndarray) -> int:
    """The class with the most votes. Only classes that merge get votes from one track."""
    winner, most = 0, 0.0
    for label in range(len(votes)):
        candidate, total, rival = label, votes[label], traits[label].rival
        if rival >= 0 and total < BUS_MAJORITY * votes[rival]:
            candidate, total = rival, total + votes[rival]
        if total > most:
            winner, most = candidate, total
    return winner
