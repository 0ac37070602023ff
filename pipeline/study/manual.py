"""Reads a CSV of manual counts, and compares ours with them."""

import contextlib
import csv
import difflib
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from models.errors import suggest
from pipeline.errors import ConfigError
from pipeline.study.flows import Flow, Key
from pipeline.study.formulas import geh
from pipeline.study.survey import Survey
from pipeline.study.table import Table
from pipeline.study.typed_times import ends_of, moment_in

MOST_BYTES = 20_000_000
COLUMNS = ("camera", "date", "start", "end", "line", "direction", "from", "to", "class", "count")
SYNONYMS = {
    **dict.fromkeys(("time", "start time"), "start"),
    **dict.fromkeys(("volume", "manual"), "count"),
    **dict.fromkeys(("vehicle class", "vehicle type"), "class"),
    "end time": "end",
    "dir": "direction",
}
TOTALS = {"total", "totals", "grand total"}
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


class Counted(NamedTuple):
    survey: Survey
    crossings: dict[Key, Flow]
    movements: dict[Key, Flow]


def compare(path: Path, cameras: Sequence[Counted]) -> dict[str, Table]:
    """By the survey's name."""
    tables = {camera.survey.name: Table("manual comparison", RESULT, []) for camera in cameras}
    lines: dict[tuple[object, ...], int] = {}
    unended: dict[str, set[int]] = {}
    for number, row in _rows(path):
        try:
            camera = cameras[_find(row.get("camera", ""), [c.survey.name for c in cameras], "camera")]
            row["start"], until = ends_of(row["start"], camera.survey.zone)
            row["end"] = row.get("end") or until
            survey, (first, end) = camera.survey, _stretch(row, camera.survey)
            place, direction, flows = _flows(row, camera)
            label, counts = _of_class(row.get("class", ""), flows, survey)
            manual = _whole_number(row["count"])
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


def _rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Each with its line. Whatever is above the headings is a title."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ConfigError(f"{path} is larger than manual counts may be ({MOST_BYTES:,} bytes)")
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = file.readlines()
    except OSError as error:
        raise ConfigError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path} is not UTF-8 text: save it as 'CSV UTF-8'") from None
    try:
        for above, line in enumerate(lines[:20]):
            for delimiter in ",;\t":
                cells = (_tidy(cell) for cell in next(csv.reader([line], delimiter=delimiter), []))
                headings = [SYNONYMS.get(cell, cell) for cell in cells]
                if {"start", "count"} <= set(headings):
                    return _records(path, lines, above + 1, delimiter, headings)
    except csv.Error as error:
        raise ConfigError(f"{path} is not a CSV file: {error}") from None
    raise ConfigError(
        f"{path} needs a row of headings: start, line, direction, count; or start, from, to, count"
    )


def _records(
    path: Path, lines: list[str], above: int, delimiter: str, headings: list[str]
) -> list[tuple[int, dict[str, str]]]:
    for heading in filter(None, headings):
        if headings.count(heading) > 1:
            raise ConfigError(f"{path}:{above}: there are two '{heading}' columns")
        if heading not in COLUMNS and difflib.get_close_matches(
            heading, set(COLUMNS) - set(headings), cutoff=0.8
        ):
            raise ConfigError(f"{path}:{above}: unknown column '{heading}'; {suggest(heading, COLUMNS)}")
    reader = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True)
    rows, number = [], above + 1
    for cells in reader:
        row = dict.fromkeys(headings, "") | dict(zip(headings, map(str.strip, cells), strict=False))
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise ConfigError(f"{path}:{number}: it has more cells than there are headings")
        # A remark may have several lines, but one that holds whole rows has swallowed them.
        below = (part for cell in cells for part in cell.splitlines()[1:] if re.search(r"\d", part))
        if any(part.count(delimiter) >= max(2, headings.index("count")) for part in below):
            raise ConfigError(f'{path}:{number}: a " is never closed, so the rows below would be lost')
        if _is_count(row, headings[0]):
            rows.append((number, row))
        number = above + reader.line_num + 1
    if not rows:
        raise ConfigError(f"{path} holds no counts")
    return rows


def _is_count(row: dict[str, str], first: str) -> bool:
    """Not empty, a comment or a total. A line may be called #1 or Total, and ### is a cell too narrow in Excel."""
    timed = any(map(str.isdigit, row["start"]))
    named = timed and first in ("camera", "line", "direction", "from", "to", "class")
    if row[first].startswith("#"):
        return bool(row["count"]) and (named or not row[first].strip("#"))
    labels = () if named else [row[first]] if timed else row.values()
    return any(row.values()) and TOTALS.isdisjoint(_tidy(cell).rstrip(":") for cell in labels)


def _whole_number(typed: str) -> int:
    """A count has no fraction, so a mark before three digits parts the thousands."""
    if re.fullmatch(r"[1-9]\d{0,2}([,.'\s]\d{3}){1,2}", typed):
        return int(re.sub(r"\D", "", typed))
    with contextlib.suppress(ValueError):
        if 0 <= (number := float(typed.replace(",", "."))) < 1e9 and number.is_integer():
            return int(number)
    raise ValueError(f"the count should be a whole number, not '{typed}'")


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("_", " ").casefold().split())


def _find(typed: str, names: Sequence[str], what: str) -> int:
    if not typed and len(names) == 1:
        return 0
    for same in (lambda name: name == typed, lambda name: _tidy(name) == _tidy(typed.removeprefix("'"))):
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
    if _tidy(typed) in ("", "all", "total"):
        return "all", np.sum([flow.volume for flow in flows], axis=0)
    groups = survey.options.groups
    names = list(dict.fromkeys([*groups, *(label for a in survey.analyses for label in a.classes)]))
    name = names[_find(typed, names, "class")]
    return name, np.sum([flow.group(name) if name in groups else flow.of([name]) for flow in flows], axis=0)
