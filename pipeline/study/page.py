"""report.html: one file, with no script and nothing to fetch."""

import base64
import collections
import datetime
import functools
import importlib.resources
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from pipeline.config.outlines import arrow
from pipeline.config.report import DAY
from pipeline.study import clips, diagrams, flows, peaks, pictures, speeds
from pipeline.study.chapter import Chapter
from pipeline.study.survey import Watched
from pipeline.study.table import Table, blanked

MOST_ROWS, MOST_COLUMNS = 100, 8  # of a table on the page; the spreadsheets have all
MOST_CHAPTERS = 40
MOST_AUDITS, AUDITS_A_LINE = 64, 3
COLOURS = ["#00e5ff", "#ff9100", "#76ff03", "#ff4fd8", "#b388ff", "#ff5252", "#ffffff"]


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters |= {"base64": lambda data: base64.b64encode(data).decode(), "cell": _cell}
    return environment.from_string((importlib.resources.files(__package__) / "page.html").read_text("utf-8"))


def render(chapters: Sequence[Chapter], notes: Sequence[str], footnotes: Sequence[str], folder: Path) -> str:
    lines = sum(len(chapter.survey.places("crossing")) for chapter in chapters[:MOST_CHAPTERS])
    audits = int(np.clip(MOST_AUDITS // max(lines, 1), 1, AUDITS_A_LINE))
    return _template().render(
        views=[View(chapter, audits, folder) for chapter in chapters[:MOST_CHAPTERS]],
        overview=Table("", ["camera", "from", "observed seconds", "crossings"], [_line(c) for c in chapters]),
        notes=notes,
        footnotes=footnotes,
        made=datetime.date.today(),
        most_rows=MOST_ROWS,
        arrow=arrow,
        plot=(diagrams.WIDTH, diagrams.HEIGHT),
    )


def _line(chapter: Chapter) -> tuple[object, ...]:
    survey, crossings = chapter.survey, chapter.flows["crossing"].values()
    total = sum(int(flow.of(flow.by_class).sum()) for flow in crossings) if crossings else None
    return survey.name, survey.label(survey.spans()[0, 0]), round(chapter.observed.sum()), total


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}".removesuffix(".0")
    # The heading gives the time zone.
    return (
        "\N{EN DASH}" if value is None else re.sub(r"^([\d-]{10} [\d:]{8})[+-]\d\d:\d\d$", r"\1", str(value))
    )


class View:
    """A chapter, as the template wants it."""

    def __init__(self, chapter: Chapter, audits: int, folder: Path) -> None:
        self.chapter, self.survey, self._audits = chapter, chapter.survey, audits
        self.clips = clips.links_of(self.survey, folder)
        spans = self.survey.spans()
        self.period = [self.survey.label(moment) for moment in (spans[0, 0], spans[-1, 1])]
        self.observed = datetime.timedelta(seconds=round(chapter.observed.sum()))
        self.share = np.diff(spans).sum() / (spans[-1, 1] - spans[0, 0])
        self.scene = self.survey.latest.scene()
        self.paths = pictures.paths(self.survey)
        labels = sorted({label for label, _ in self.paths})
        self.colours = {label: COLOURS[place % len(COLOURS)] for place, label in enumerate(labels)}

    def chart(self, values: np.ndarray, watched: Watched, top: float = 1) -> diagrams.Bars:
        intervals, labels = self.survey.intervals, self.survey.labels
        one_day = labels[0][:10] == labels[-1][:10]
        part = (
            slice(None)
            if not self.survey.zone
            else slice(11 if one_day else 5, 19 if intervals.seconds % 60 else 16)
        )
        ticks = {at: labels[at][part] for at in range(0, len(labels), max(2, -(-len(labels) // 5)))}
        observed = (watched.observed / (intervals.ends - intervals.starts)).tolist()
        return diagrams.bars(values.tolist(), ticks, observed=observed, flags=watched.flags(), top=top)

    def histogram(self, distribution: speeds.Distribution) -> diagrams.Bars:
        count = max(len(other.counts) for other in self.chapter.speeds.distributions)
        ticks = {at: str(at * speeds.BIN) for at in range(0, count + 1, 1 + count // 12)}
        counts = np.pad(distribution.counts, (0, count - len(distribution.counts))).tolist()
        return diagrams.bars(counts, ticks, mark=distribution.p85 / speeds.BIN)

    def class_mix(self, kind: str) -> Table:
        found = self.chapter.flows[kind]
        table = flows.class_mix(kind, found, flows.groups_in(found.values(), self.survey))
        keys = len(flows.KEYS[kind])
        sums = np.array([row[keys:] for row in table.rows]).sum(axis=0).round(1).tolist()
        total = table.columns.index("total", -3) - keys
        shares = [f"{count / max(sums[total], 1):.1%}" for count in sums[:total]]
        blank = [""] * (keys - 1)
        table.rows.extend([["sum", *blank, *sums], ["share", *blank, *shares, *[""] * (len(sums) - total)]])
        if table.columns[-1] == "inferred" and not sums[-1]:
            return Table(table.name, table.columns[:-1], [row[:-1] for row in table.rows])
        return table

    def by_interval(self, kind: str) -> list[Table]:
        """A column for each flow; by day, where the intervals would be too many."""
        labels, rows = self.survey.labels, np.arange(len(self.survey.labels))
        if len(labels) > MOST_ROWS and self.survey.zone and labels[0][:10] != labels[-1][:10]:
            days, rows = np.unique([label[:10] for label in labels], return_inverse=True)
            labels = days.tolist()
        columns = {
            ", ".join(flows.shown(key if kind != "movement" else (key[0], key[2]))) + " " * place: blanked(
                np.bincount(rows, flow.volume), np.bincount(rows, flow.watched.clear)
            )
            for place, (key, flow) in enumerate(self.chapter.flows[kind].items())
        }
        watched = Watched(*(np.bincount(rows, seconds) for seconds in self.chapter.watched))
        # By day, that is a share of the whole day, though the survey may begin or end within it.
        intervals = self.survey.intervals
        lengths = intervals.ends - intervals.starts if labels is self.survey.labels else DAY
        shares = np.minimum(watched.observed / lengths, 1).tolist()
        first: dict[str, list[Any]] = {"start": labels, "observed seconds": watched.observed.round().tolist()}
        first |= {"observed %": [round(100 * share) for share in shares]} if min(shares) < peaks.FULL else {}
        first |= {"view": watched.flags()} if self.chapter.view_faults.rows else {}
        names = list(columns)
        return [
            Table(
                flows.TABLES[kind],
                [*first, *part],
                list(zip(*first.values(), *(columns[name] for name in part), strict=True)),
            )
            for part in (names[at : at + MOST_COLUMNS] for at in range(0, len(names), MOST_COLUMNS))
        ]

    def peak_table(self) -> Table:
        return peaks.peak_table(self.survey, peaks.highest(self.chapter.peaks))

    def junctions(self) -> dict[str, list[diagrams.Approach]]:
        """By caption."""
        movements, camera = self.chapter.flows["movement"], self.survey.camera
        found = {
            "The whole survey": diagrams.approaches(
                camera, {k: int(f.vehicles.sum()) for k, f in movements.items()}
            )
        }
        for peak in peaks.highest(self.chapter.peaks):
            if peak.place == peaks.JUNCTION:
                counts = {key: int(flow.quarters[peak.first :][:4].sum()) for key, flow in movements.items()}
                start = _cell(self.survey.label(self.survey.quarters.starts[peak.first]))
                found[f"The {peak.period} peak hour, from {start}"] = diagrams.approaches(camera, counts)
        return found

    def incident_counts(self) -> dict[str, Any]:
        counts = collections.Counter(row[1] for row in self.chapter.incidents.rows)
        looked_for = [
            kind.replace("_", " ")
            for kind in ("wrong_way", "stopped", "near_miss")
            if self.survey.measures(kind)
        ]
        return dict.fromkeys(looked_for, 0) | counts

    def agreement(self) -> tuple[int, int]:
        """How many comparisons have a GEH under 5, and of how many."""
        values = [row[-1] for row in self.chapter.manual.rows if row[-1] is not None]
        return sum(value < 5 for value in values), len(values)

    def audits(self, line: str) -> tuple[list[pictures.Audit], int]:
        """Minutes spread evenly over those that there are, and how many there are."""
        windows = pictures.windows(self.survey, line)
        count = min(self._audits, len(windows))
        chosen = [windows[(2 * number + 1) * len(windows) // (2 * count)] for number in range(count)]
        return list(pictures.audits(self.survey, line, chosen)), len(windows)
