"""Spot speeds at each line."""

from typing import NamedTuple

import numpy as np

from pipeline.detections import WALKERS
from pipeline.study.formulas import mean_speeds
from pipeline.study.survey import Survey
from pipeline.study.table import Table
from pipeline.units import SPEED_UNITS

VEHICLES = "all vehicles"
BIN, FASTEST = 5, 250  # the last bin takes all that is faster


class Distribution(NamedTuple):
    line: str
    direction: str
    counts: list[int]  # in bins from zero
    p85: float


class Speeds(NamedTuple):
    unit: str
    summary: Table
    bins: Table
    distributions: list[Distribution]


def speeds_of(survey: Survey) -> Speeds:
    series = list(survey.numbers("speed", "speed"))
    unit = series[-1][0]["unit"] if series else ""
    gathered: dict[tuple[str, str], dict[str, list[np.ndarray]]] = {}
    for labels, rows in series:
        speeds = rows[:, 1] * (SPEED_UNITS[unit] / SPEED_UNITS[labels["unit"]])
        groups = gathered.setdefault((labels["line"], labels["direction"]), {VEHICLES: []})
        groups.setdefault(survey.options.group_of(labels["class"])[0], []).append(speeds)
        groups[VEHICLES] += [speeds] * (labels["class"].lower() not in WALKERS)
    figures = ["count", "mean", "space mean", "median", "85th percentile", "95th percentile"]
    found = Speeds(
        unit,
        Table("speeds", ["line", "direction", "class", "unit", *figures], []),
        Table("speed distribution", ["line", "direction", "unit", "from", "under", "vehicles"], []),
        [],
    )
    for key, groups in sorted(gathered.items()):
        for group, parts in groups.items():
            if not len(speeds := np.concatenate([[], *parts])):
                continue
            percentiles = np.percentile(speeds, [50, 85, 95]).tolist()
            rounded = (round(value, 1) for value in (*mean_speeds(speeds), *percentiles))
            found.summary.rows.append((*key, group, unit, len(speeds), *rounded))
            if group == VEHICLES:
                counts = np.bincount((speeds.clip(0, FASTEST) // BIN).astype(int)).tolist()
                found.bins.rows.extend(
                    (*key, unit, BIN * n, BIN * (n + 1), count) for n, count in enumerate(counts)
                )
                found.distributions.append(Distribution(*key, counts, percentiles[1]))
    return found
