"""Counts by interval: at lines, between legs and on crosswalks."""

import collections
import itertools
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from pipeline.detections import WALKERS
from pipeline.store.reading import Analysis
from pipeline.study.survey import Survey
from pipeline.study.table import Table, blanked
from pipeline.turns import TURNS, turns

KEYS = {
    "crossing": ("line", "direction"),
    "movement": ("from", "to", "turn"),
    "crosswalk": ("leg", "direction"),
}
TABLES = {"crossing": "volumes", "movement": "movements", "crosswalk": "crosswalks"}
Key = tuple[Any, ...]


class Flow:
    """One direction of a line, or one movement."""

    def __init__(self, survey: Survey, among: Collection[int]) -> None:
        """`among` are the ids of the analyses that could have counted it."""
        self._survey, count = survey, len(survey.intervals)
        self.watched = survey.watched(among)
        self.observed = self.watched.observed
        self.quarters_clear = survey.quarters.observed(survey.spans(among, "clear"))
        self.by_class: dict[str, np.ndarray] = collections.defaultdict(lambda: np.zeros(count, int))
        self.inferred = np.zeros(count, int)
        self.on_foot = False  # only pedestrians were counted at its line, either way
        self._quarters = np.zeros((2, len(survey.quarters)), int)  # vehicles, and pedestrians

    def add(self, label: str, times: np.ndarray, inferred: bool) -> None:
        counts = self._survey.intervals.total(times)
        self.by_class[label] += counts
        self.inferred += counts * inferred
        self._quarters[int(label.lower() in WALKERS)] += self._survey.quarters.total(times)

    def of(self, labels: Iterable[str]) -> np.ndarray:
        return sum((self.by_class[label] for label in labels if label in self.by_class), 0 * self.inferred)

    def group(self, name: str) -> np.ndarray:
        return self.of(label for label in self.by_class if self._survey.options.group_of(label)[0] == name)

    @property
    def vehicles(self) -> np.ndarray:
        return self.of(label for label in self.by_class if label.lower() not in WALKERS)

    @property
    def volume(self) -> np.ndarray:
        """Its vehicles; or at a line that only pedestrians cross, those."""
        return self.of(self.by_class) if self.on_foot else self.vehicles

    @property
    def quarters(self) -> np.ndarray:
        """As `volume`, by quarter of an hour."""
        return self._quarters[int(self.on_foot)]

    @property
    def pcu(self) -> np.ndarray:
        units = (counts * self._survey.options.group_of(label)[1] for label, counts in self.by_class.items())
        return sum(units, 0.0 * self.inferred)


class Counted(NamedTuple):
    survey: Survey
    crossings: dict[Key, Flow]
    movements: dict[Key, Flow]


def _keys(analysis: Analysis, kind: str) -> list[Key]:
    """The flows that its lines and legs make."""
    camera, places = analysis.camera, analysis.setup.measured.get(kind, [])
    if kind == "movement":
        order = sorted(turns(camera).items(), key=lambda item: TURNS.index(item[1])) if places else []
        return [(*pair, turn) for leg in places for pair, turn in order if pair[0] == leg]
    names = {place: place if kind == "crossing" else camera.legs[place].crosswalk for place in places}
    lines = {place: camera.lines[name] for place, name in names.items() if name}
    return [(place, way) for place, line in lines.items() for way in (line.forward, line.backward)]


def flows_of(survey: Survey, kind: str) -> dict[Key, Flow]:
    """Each that was looked for, even with no traffic, and any other that had some, such as a U-turn."""
    among: dict[Key, list[int]] = {}
    for analysis in reversed(survey.analyses):
        for key in _keys(analysis, kind):
            among.setdefault(key, []).append(analysis.id)
    flows = {key: Flow(survey, ids) for key, ids in among.items() if kind != "movement" or key[0] != key[1]}
    for labels, rows in survey.numbers(kind):
        key = tuple(labels.get(name) for name in KEYS[kind])
        if key not in flows:
            flows[key] = Flow(survey, among.get(key) or survey.measuring(kind, str(key[0] or key[1])))
        flows[key].add(labels["class"], rows[:, 0], bool(labels.get("inferred")))
    walked = {key[0] for key, flow in flows.items() if flow.by_class}
    driven = {key[0] for key, flow in flows.items() if flow.vehicles.any()}
    for key, flow in flows.items():
        flow.on_foot = key[0] in walked - driven
    return flows


def groups_in(flows: Iterable[Flow], survey: Survey) -> list[str]:
    """The user's groups, then each class that is in none."""
    labels = sorted({label for flow in flows for label in flow.by_class})
    return list(
        dict.fromkeys([*survey.options.groups, *(survey.options.group_of(label)[0] for label in labels)])
    )


def shown(key: Key) -> Key:
    return tuple("unassigned" if part is None else part for part in key)


def by_interval(survey: Survey, kind: str, flows: dict[Key, Flow], groups: Sequence[str]) -> Table:
    sums = ["total", "vehicles", "pcu", *["inferred"] * (kind != "crosswalk")]
    rows: list[Sequence[Any]] = []
    for key, flow in flows.items():
        values = [
            *map(flow.group, groups),
            flow.of(flow.by_class),
            flow.vehicles,
            flow.pcu.round(1),
            flow.inferred,
        ]
        columns = [blanked(column, flow.watched.clear) for column in values[: len(groups) + len(sums)]]
        columns.append(flow.watched.flags())
        rows += zip(
            survey.labels, flow.observed.tolist(), *map(itertools.repeat, shown(key)), *columns, strict=False
        )
    return Table(TABLES[kind], ["start", "observed seconds", *KEYS[kind], *groups, *sums, "view"], rows)


def class_mix(kind: str, flows: dict[Key, Flow], groups: Sequence[str]) -> Table:
    rows: list[Sequence[Any]] = []
    for key, flow in flows.items():
        counts = [int(flow.group(name).sum()) for name in groups]
        row = [*shown(key), *counts, sum(counts), round(float(flow.pcu.sum()), 1)]
        rows.append([*row, int(flow.inferred.sum())] if kind != "crosswalk" else row)
    columns = [*KEYS[kind], *groups, "total", "pcu", *["inferred"] * (kind != "crosswalk")]
    return Table(f"{TABLES[kind]} by class", columns, rows)
