"""Compares our counts with manual ones."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from models.errors import suggest
from pipeline.errors import ConfigError
from pipeline.study.count_sheets import read_sheet, tidy, whole_number
from pipeline.study.flows import Counted, Flow
from pipeline.study.formulas import geh
from pipeline.study.survey import Survey
from pipeline.study.table import Table
from pipeline.study.typed_times import ends_of, moment_in, with_colons

RESULT = [
    "start",
    "end",
    "observed seconds",
    "place",
    "direction",
    "class",
    "manual",
    "counted",
    "difference",
    "geh",
]


def compare(path: Path, cameras: Sequence[Counted]) -> dict[str, Table]:
    """By the survey's name."""
    tables = {camera.survey.name: Table("manual comparison", RESULT, []) for camera in cameras}
    lines: dict[tuple[object, ...], int] = {}
    unended: dict[str, set[int]] = {}
    for number, row in read_sheet(path):
        try:
            camera = cameras[_find(row.get("camera", ""), [c.survey.name for c in cameras], "camera")]
            if camera.survey.zone:  # otherwise a lone number is seconds
                row |= {key: with_colons(row.get(key, "")) for key in ("start", "end")}
            row["start"], until = ends_of(row["start"], camera.survey.zone)
            row["end"] = row.get("end") or until
            survey, (first, end) = camera.survey, _stretch(row, camera.survey)
            place, direction, flows = _flows(row, camera)
            label, counts = _of_class(row.get("class", ""), flows, survey)
            manual = whole_number(row["count"])
            if (earlier := lines.setdefault((survey.name, first, place, direction, label), number)) != number:
                raise ValueError(f"this count is also on line {earlier}")
        except ValueError as error:
            raise ConfigError(f"{path}:{number}: {error}") from None
        if not row.get("end"):
            unended.setdefault(survey.name, set()).add(first)
        observed = float(np.max([flow.observed[first:end] for flow in flows], axis=0).sum())
        ours = int(counts[first:end].sum())
        figures = (ours, ours - manual, round(geh(ours, manual, observed), 2)) if observed else (None,) * 3
        times = survey.labels[first], survey.label(survey.intervals.ends[end - 1]), round(observed, 2)
        tables[survey.name].rows.append((*times, place, direction, label, manual, *figures))
    for firsts in unended.values():
        if len(firsts) > 1 and np.diff(sorted(firsts)).min() > 1:
            raise ConfigError(
                f"the counts in {path} are further apart than the report's intervals: add an 'end' column, "
                "or give their length as --interval"
            )
    return tables


def _find(typed: str, names: Sequence[str], what: str) -> int:
    if not typed and len(names) == 1:
        return 0
    for same in (lambda name: name == typed, lambda name: tidy(name) == tidy(typed.removeprefix("'"))):
        if len(found := [place for place, name in enumerate(names) if same(name)]) == 1:
            return found[0]
    problem = f"there is no {what} '{typed}'" if typed else f"it needs a {what}"
    raise ValueError(f"{problem}; {suggest(typed, names)}")


def _stretch(row: dict[str, str], survey: Survey) -> tuple[int, int]:
    """The first of the report's intervals that the count covers, and the one after the last."""
    intervals = survey.intervals
    first = moment_in(f"{row.get('date', '')} {row['start']}", intervals.starts, survey.zone)
    if not row.get("end"):
        return first, first + 1
    within_a_day = intervals.ends[first:][intervals.ends[first:] <= intervals.starts[first] + 86400]
    return first, first + 1 + moment_in(row["end"], within_a_day, survey.zone)


def _flows(row: dict[str, str], camera: Counted) -> tuple[str, str, list[Flow]]:
    """With no direction or exit, all of them."""
    by_line = bool(row.get("line")) or not row.get("from")
    flows, keys = (camera.crossings, ("line", "direction")) if by_line else (camera.movements, ("from", "to"))
    places = list(dict.fromkeys(key[0] for key in flows if key[0]))
    place = places[_find(row.get(keys[0], ""), places, "line" if by_line else "leg")]
    ways = {key[1]: flow for key, flow in flows.items() if key[0] == place}
    if not row.get(keys[1]):
        return place, "all", list(ways.values())
    if not by_line:
        among = camera.survey.measuring("movement", place)
        ways.setdefault(place, Flow(camera.survey, among))  # no U-turn was seen
    names = [name for name in ways if name]
    way = names[_find(row[keys[1]], names, "direction" if by_line else "leg")]
    return place, way, [ways[way]]


def _of_class(typed: str, flows: list[Flow], survey: Survey) -> tuple[str, np.ndarray]:
    if tidy(typed) in ("", "all", "total"):
        return "all", np.sum([flow.volume for flow in flows], axis=0)
    groups = survey.options.groups
    names = list(dict.fromkeys([*groups, *(label for a in survey.analyses for label in a.classes)]))
    name = names[_find(typed, names, "class")]
    return name, np.sum([flow.group(name) if name in groups else flow.of([name]) for flow in flows], axis=0)
