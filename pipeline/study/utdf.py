"""Turning counts as a Synchro UTDF volume file."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np

from pipeline.study.flows import Counted
from pipeline.study.peaks import FULL

# By the bearing of the leg that is come from: those from the south are northbound.
BOUNDS = {180: "NB", 0: "SB", 270: "EB", 90: "WB", 225: "NE", 135: "NW", 315: "SE", 45: "SW"}
USUAL = [bound + turn for bound in ("NB", "SB", "EB", "WB") for turn in "LTR"]


def volume_file(cameras: Sequence[Counted]) -> tuple[str | None, list[str]]:
    """Its text, if any junction can be in it, and what had to be left out.

    The format has no place for the time that was observed, so it only gets intervals that were observed in full,
    with a clear view.
    """
    rows: list[tuple[str, dict[str, int]]] = []
    notes, minutes = [], None
    junctions = [camera for camera in cameras if camera.movements]
    for number, (survey, _, movements) in enumerate(junctions, 1):
        bearings, intervals, site = survey.camera.bearings(), survey.intervals, survey.camera.site.id
        lacks = ["clock time"] * (not survey.zone) + ["a 'compass' point for each leg"] * (not bearings)
        lacks += ["intervals of whole minutes"] * bool(intervals.seconds % 60)
        lacks += ["a site id that is a number"] * bool(site and not site.isdecimal())
        if lacks:
            notes.append(f"{survey.name} is not in the UTDF file, which needs {' and '.join(lacks)}.")
            continue
        minutes, columns = intervals.seconds // 60, dict[str, np.ndarray]()
        for (start, _, turn), flow in movements.items():
            if turn and start in bearings:
                column = BOUNDS[bearings[start]] + turn[0].upper()
                columns[column] = columns.get(column, 0) + flow.vehicles
        observed = np.max([flow.observed for flow in movements.values()], axis=0)
        clear = np.min([flow.watched.clear for flow in movements.values()], axis=0)
        full = clear >= FULL * (intervals.ends - intervals.starts)
        for at in np.flatnonzero(full).tolist():
            moment = datetime.fromtimestamp(intervals.starts[at], survey.zone)
            rows.append((f"{moment:%m/%d/%Y,%H%M},{site or number}", {c: v[at] for c, v in columns.items()}))
        unassigned = sum(int(flow.vehicles[full].sum()) for key, flow in movements.items() if not key[2])
        left_out = [f"{np.count_nonzero(observed[~full])} partly observed interval(s)"] * bool(
            observed[~full].any()
        )
        left_out += [f"{unassigned} unassigned vehicle(s)"] * bool(unassigned)
        notes += [f"The UTDF file leaves out {' and '.join(left_out)} of {survey.name}."] * bool(left_out)
    if minutes is None:
        return None, notes
    headings = list(dict.fromkeys([*USUAL, *sorted({column for _, counts in rows for column in counts})]))
    lines = [
        "Turning Movement Count",
        f"{minutes} Minute Counts",
        ",".join(["DATE", "TIME", "INTID", *headings]),
    ]
    lines += [",".join([key, *(str(counts.get(column, "")) for column in headings)]) for key, counts in rows]
    return "\r\n".join(lines) + "\r\n", notes
