"""Scores crossings against the lists that come with the motorway clips."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

LINES = {
    "motorway-oncoming_720p": [[250, 400], [1050, 400]],
    "motorway-two-way_720p": [[100, 500], [1200, 500]],
}
VEHICLES = ["car", "motorcycle", "bus", "truck"]
TOLERANCE_SECONDS = 0.5
# The four classes that traffic-val is scored on.
BANDUNG = {"Mobil": "car", "Motor": "motorcycle", "Bis mini": "bus", "Truk *": "truck"}


class Score(NamedTuple):
    missed: list
    extra: list
    matched: int
    wrong_class: list  # pairs of the list's row and our event

    @property
    def miscounts(self):
        return len(self.missed) + len(self.extra)

    @property
    def lorries_called_cars(self):
        return sum(row["class"] == "truck" and event["class"] == "car" for row, event in self.wrong_class)


def listed(data: Path, clip: str) -> list[dict]:
    with (data / "videos" / f"{clip}.crossings.csv").open() as file:
        return list(csv.DictReader(file))


def score(data: Path, clip: str, events: list[dict]) -> Score:
    """A miscount is a crossing, ours or the list's, with no partner of the same direction within 0.5 s.

    Among the pairings with the fewest miscounts, the one that is nearest in time decides the classes; where
    events carry an "x", nearness along the line counts too, which tells vehicles side by side apart.
    """
    rows = listed(data, clip)
    gains = np.zeros((len(rows), len(events)))
    for i, row in enumerate(rows):
        for j, event in enumerate(events):
            apart = abs(float(row["seconds"]) - event["seconds"])
            if row["direction"] == event["direction"] and apart <= TOLERANCE_SECONDS:
                gains[i, j] = 1000 - apart - abs(float(row["x"]) - event.get("x", float(row["x"]))) / 200
    pairs = {i: j for i, j in zip(*linear_sum_assignment(gains, maximize=True), strict=True) if gains[i, j]}
    return Score(
        missed=[row for i, row in enumerate(rows) if i not in pairs],
        extra=[event for j, event in enumerate(events) if j not in pairs.values()],
        matched=len(pairs),
        wrong_class=[
            (rows[i], events[j])
            for i, j in pairs.items()
            if events[j]["class"] not in rows[i]["class"].split(" or ")
        ],
    )
