"""What happened, what was not observed, and how the results were made."""

import numpy as np

from pipeline.packet import Event
from pipeline.study.survey import ROUNDING, Survey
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
    observed, lengths = intervals.observed(survey.spans()), intervals.ends - intervals.starts
    rows = zip(
        survey.labels,
        lengths.tolist(),
        observed.tolist(),
        (observed / lengths).round(3).tolist(),
        strict=True,
    )
    return Table("coverage", ["start", "seconds", "observed seconds", "share"], list(rows))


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
        models = [s["model"] for s in first.config["stages"] if s["type"] == "detector"]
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
    elif any("metadata" in analysis.setup.clock for analysis in survey.analyses):
        notes.append("Clock times are from the file's metadata, which recorders often get wrong. Check them.")
    for analysis in survey.analyses:
        if analysis.recording and (analysis.problem or not analysis.whole):
            notes.append(
                f"{analysis.setup.file} is not analysed whole: {analysis.problem or 'its run has not ended'}."
            )
    for event in survey.events("clock"):
        notes.append(
            f"The computer's clock was reset by {event.get('by')} s at {survey.label(event['time'])}. "
            "That run's earlier times are corrected."
        )
    drawn = {(name, str(line.points)) for a in survey.analyses for name, line in a.camera.lines.items()}
    names = [name for name, _ in drawn]
    for name in sorted({name for name in names if names.count(name) > 1}):
        notes.append(
            f"Line {name} was moved during the survey. A recount would apply one position throughout."
        )
    return notes
