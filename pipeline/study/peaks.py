"""Each day's peak hours: the busiest four quarter-hours in a row."""

from datetime import datetime
from typing import NamedTuple

import numpy as np

from pipeline.study.flows import Flow, Key
from pipeline.study.formulas import peak_hour_factor
from pipeline.study.intervals import QUARTER
from pipeline.study.survey import Survey
from pipeline.study.table import Table

FULL = 0.98  # the share of an interval that must be clearly observed for it to stand for all of it
PERIODS = {"morning": 0, "midday": 11, "evening": 15}  # by the hour from which a peak begins
JUNCTION = "whole junction"


class Peak(NamedTuple):
    place: str
    direction: str
    period: str
    first: int  # its first quarter
    quarters: list[int]


def find_peaks(survey: Survey, crossings: dict[Key, Flow], movements: dict[Key, Flow]) -> list[Peak]:
    starts = survey.quarters.starts
    if len(starts) < 4:
        return []
    periods: dict[tuple[object, str], list[int]] = {}
    for first in np.flatnonzero(starts[3:] - starts[:-3] == 3 * QUARTER).tolist():
        key: tuple[object, str] = None, "busiest"
        if survey.zone:
            moment = datetime.fromtimestamp(starts[first], survey.zone)
            key = moment.date(), [name for name, hour in PERIODS.items() if hour <= moment.hour][-1]
        periods.setdefault(key, []).append(first)
    subjects = {(JUNCTION, ""): list(movements.values())} if movements else {}
    for (line, way), flow in crossings.items():
        subjects[line, way] = [flow]
        subjects[line, "both ways"] = [*subjects.pop((line, "both ways"), []), flow]
    peaks = []
    for (place, direction), flows in subjects.items():
        counts = np.sum([flow.quarters for flow in flows], axis=0)
        seen = np.sort([flow.quarters_clear for flow in flows], axis=0)
        # A line whose directions were renamed has more than two flows, and two at any time.
        whole = seen[0 if place == JUNCTION else -min(2, len(flows))] >= FULL * QUARTER
        hours = np.convolve(counts, [1] * 4, "valid") * (np.convolve(whole, [1] * 4, "valid") == 4)
        for (_, period), firsts in periods.items():
            if hours[best := firsts[hours[firsts].argmax()]]:
                peaks.append(Peak(place, direction, period, best, counts[best : best + 4].tolist()))
    return peaks


def highest(peaks: list[Peak]) -> list[Peak]:
    """Of each place and period, the peak of the busiest day."""
    best: dict[tuple[str, ...], Peak] = {}
    for peak in peaks:
        best[peak[:3]] = max(best.get(peak[:3], peak), peak, key=lambda one: sum(one.quarters))
    return list(best.values())


def peak_table(survey: Survey, peaks: list[Peak]) -> Table:
    return Table(
        "peak hours",
        ["place", "direction", "period", "start", "volume", "busiest quarter", "factor"],
        [
            (
                *peak[:3],
                survey.label(survey.quarters.starts[peak.first]),
                *(sum(peak.quarters), max(peak.quarters), round(peak_hour_factor(peak.quarters), 2)),
            )
            for peak in peaks
        ],
    )
