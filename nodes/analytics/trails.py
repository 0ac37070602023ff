"""The recent paths of the tracks that have not ended."""

import numpy as np

from nodes.analytics.placing import CLASS, COLUMNS, SEEN, SIDE, TOLD, TRACK, X, Y
from pipeline.sightings import ENDED

SPACING, LONGEST = 0.25, 120.0  # seconds


class Trails:
    def __init__(self) -> None:
        self._steps = np.empty((0, COLUMNS))
        self._ended: list[float] = []
        self._told = -1.0

    def add(self, steps: np.ndarray) -> None:
        """Keeps the first frame of each `SPACING`, and where tracks were before they were confirmed. What it
        keeps lasts until the call after the one that ends the track."""
        if not len(steps):
            return
        told, ending = steps[:, TOLD], steps[:, CLASS] == ENDED
        first = np.diff(told // SPACING, prepend=self._told // SPACING) > 0
        wanted = (np.isin(told, told[first]) | (steps[:, SEEN] < told)) & ~ending
        if wanted.any():
            old = self._steps
            old = old[~np.isin(old[:, TRACK], self._ended) & (old[:, TOLD] > self._told - LONGEST)]
            self._steps, self._ended = np.concatenate([old, steps[wanted]]), []
        self._ended += steps[ending, TRACK].tolist()
        self._told = told[-1]

    def of(self, track: int, told: float) -> np.ndarray:
        """Rows of seconds, x, y and the box's shorter side, as they were known at `told`."""
        steps = self._steps[self._steps[:, TRACK] == track]
        return steps[(steps[:, TOLD] <= told) & (steps[:, TOLD] > told - LONGEST)][:, (SEEN, X, Y, SIDE)]
