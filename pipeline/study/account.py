"""What happened, what was not observed, and how the results were made."""

import itertools

import numpy as np

from pipeline.clock import FROM_METADATA
from pipeline.config.camera import Camera
from pipeline.config.config import DETECTORS
from pipeline.packet import Event
from pipeline.study.survey import ROUNDING, VIEWS, Survey
from pipeline.study.table import Table
from pipeline.summary import INCIDENTS

DETAILS = {
    "direction": "going {}",
    "other_class": "with a {}",
    "pet": "post-encroachment time {} s",
    "ttc": "time to collision {} s",
    "duration": "for {} s",
    "objects": "{} objects",
    "point": "at pixel {}",
}


def incidents_of(survey: Survey) -> Table:
    def row(event: Event) -> tuple[object, ...]:
        details = ", ".join(words.format(event[key]) for key, words in DETAILS.items() if key in event)
        place = event.get("line") or event.get("zone")
        who = event.get("class"), event.get("track")
        return survey.label(event["time"]), event["type"].replace("_", " "), place, *who, details

    columns = ["time", "type", "place", "class", "track", "details"]
    return Table("incidents", columns, [row(event) for event in survey.events(*INCIDENTS)])


def coverage_of(survey: Survey) -> Table:
    intervals = survey.intervals
    watched, lengths = survey.watched(), intervals.ends - intervals.starts
    figures = lengths, watched.observed, (watched.observed / lengths).round(3), watched.blocked, watched.moved
    return Table(
        "coverage",
        ["start", "seconds", "observed seconds", "share", "blocked seconds", "moved seconds"],
        list(zip(survey.labels, *(column.tolist() for column in figures), strict=True)),
    )


def view_faults_of(survey: Survey) -> Table:
    """Each stretch in which the camera was blocked or moved. A gap does not divide one."""
    events, rows = survey.events("view"), []
    times = np.array([event["time"] for event in events])
    spans = sorted((*span, view) for view in VIEWS for span in survey.spans(view=view).tolist())
    for view, members in itertools.groupby(spans, lambda span: span[2]):
        if view != "clear":
            edges = np.array([span[:2] for span in members])
            event = events[max(0, times.searchsorted(edges[0, 0] + 0.01) - 1)]
            cause = event.get("cause", "") + (f" by {event['pixels']} pixels" if "pixels" in event else "")
            period = survey.label(edges[0, 0]), survey.label(edges[-1, 1])
            rows.append((*period, round(float(np.diff(edges).sum()), 1), view, cause))
    return Table("view faults", ["start", "end", "observed seconds", "view", "cause"], list(rows))


def gaps_of(survey: Survey) -> Table:
    """Between the first frame and the last."""
    spans, events = survey.spans(), survey.events("gap")
    times = np.array([event["time"] for event in events])
    table = Table("gaps", ["start", "end", "seconds", "cause"], [])
    for since, until in zip(spans[:-1, 1].tolist(), spans[1:, 0].tolist(), strict=True):
        first, end = times.searchsorted([since - ROUNDING, until])
        if until - since > ROUNDING or (end > first and until > since):
            cause = events[first].get("cause") if end > first else "no run or recording covers it"
            table.rows.append((survey.label(since), survey.label(until), round(until - since, 1), cause))
    return table


def runs_of(survey: Survey) -> Table:
    table = Table(
        "runs", ["analysed", "kind", "source", "clock from", "model", "engine", "version", "problem"], []
    )
    for analysis in survey.analyses:
        run, first = analysis.run, analysis.first_run
        models = [s["model"] for s in first.config["stages"] if s["type"] in DETECTORS]
        engines = [
            " ".join(engine[key] for key in ("engine", "precision", "device") if key in engine)
            for engine in first.engines.values()
        ]
        unfinished = "the run has not ended, or was killed" if analysis.written else None
        table.rows.append(
            (
                *(run.started.replace("T", " "), "run" if analysis.id == analysis.origin else "recount"),
                analysis.setup.file or analysis.camera.source,
                analysis.setup.clock if survey.zone else None,
                *(", ".join(models), ", ".join(engines), run.version, analysis.problem or unfinished),
            )
        )
    return table


def cautions(survey: Survey) -> list[str]:
    """What a reader must know before trusting the figures."""
    notes, setup = list(survey.notes), survey.latest.setup
    if not survey.zone:
        notes.append(f"Times are from the start of the recording, because {setup.clock}.")
    elif any(analysis.setup.clock == FROM_METADATA for analysis in survey.analyses):
        notes.append("Clock times are from the file's metadata, which recorders often get wrong. Check them.")
    for analysis in survey.analyses:
        if analysis.recording and analysis.whole and analysis.problem:  # a batch names the file
            notes.append(f"Some video could not be analysed. {analysis.problem}.")
        elif analysis.recording and not analysis.whole:
            problem = analysis.problem or "its run has not ended"
            notes.append(f"{analysis.setup.file} is not analysed whole: {problem}.")
    for event in survey.events("clock"):
        notes.append(
            f"The computer's clock was reset by {event.get('by')} s at {survey.label(event['time'])}. "
            "That run's earlier times are corrected."
        )
    for view in VIEWS[1:]:
        if len(spans := survey.spans(view=view)):
            notes.append(
                f"The camera was {view} for {np.diff(spans).sum():,.0f} s, first at {survey.label(spans[0, 0])}. "
                "Those intervals are flagged: their counts may be wrong, and are in the totals."
            )
    return notes + _redrawings(survey)


def _redrawings(survey: Survey) -> list[str]:
    began = {a.id: survey.times(a, a.observed[:1, 0])[0][0] for a in survey.analyses}
    changes: dict[tuple[str, str], list[float]] = {}
    for earlier, later in itertools.pairwise(sorted(survey.analyses, key=lambda a: began[a.id])):
        before, after = earlier.camera.lines, later.camera.lines
        for name in before | after:
            if name not in before or name not in after:
                what = "added" if name in after else "removed"
            elif not _same_place(earlier.camera, later.camera, name):
                what = "moved"
            elif before[name].classes != after[name].classes:
                what = "given other classes"
            else:
                continue
            changes.setdefault((name, what), []).append(began[later.id])
    return [
        f"Line {name} was {what} during the survey, at {survey.label(times[0])}"
        + (f" and {len(times) - 1} more time(s)." if times[1:] else ".")
        for (name, what), times in changes.items()
    ]


def _same_place(one: Camera, other: Camera, line: str) -> bool:
    """Also where the camera came back at another resolution."""
    first, second = (np.divide(camera.lines[line].points, camera.size or 1) for camera in (one, other))
    return first.shape == second.shape and np.allclose(first, second, atol=1e-4)
