"""One camera's results on one time axis, which may be gathered from many runs."""

import functools
import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from pipeline.config.report import ReportOptions
from pipeline.packet import Event
from pipeline.store.reading import Analysis
from pipeline.study import intervals
from pipeline.study.intervals import QUARTER, Intervals

# Seconds by which consecutive recordings may seem to overlap, as their names hold whole seconds.
ROUNDING = 2.0
VIEWS = ("clear", "blocked", "moved")


class Watched(NamedTuple):
    """Seconds in each interval."""

    observed: np.ndarray
    clear: np.ndarray
    blocked: np.ndarray
    moved: np.ndarray

    def flags(self) -> list[str]:
        """What was wrong with the view in each interval."""
        words = np.array(["", "blocked", "moved", "blocked and moved"], object)
        return words[(self.blocked > 0) + 2 * (self.moved > 0)].tolist()


class Survey:
    def __init__(self, name: str, analyses: Sequence[Analysis], options: ReportOptions) -> None:
        self.name, self.analyses, self.options = name, analyses, options
        self.latest = analyses[-1]
        self.camera = self.latest.camera
        self.zone = None if np.isnan(self.latest.observed[0, 2]) else ZoneInfo(self.latest.setup.timezone)
        self.notes: list[str] = []
        self._offsets = {analysis.id: np.nan_to_num(analysis.observed[:, 2]) for analysis in analyses}
        self._valid_from = {analysis.id: np.full(len(analysis.observed), -np.inf) for analysis in analyses}
        self._spans, self._owners, self._views = self._by_view(*self._without_overlaps())
        self.intervals = Intervals(self._spans, options.interval, self.zone)
        self.quarters = (
            self.intervals if options.interval == QUARTER else Intervals(self._spans, QUARTER, self.zone)
        )

    @functools.cached_property
    def labels(self) -> list[str]:
        return [self.label(start) for start in self.intervals.starts.tolist()]

    def label(self, moment: float) -> str:
        return intervals.label(moment, self.zone)

    def spans(self, among: Collection[int] | None = None, view: str | None = None) -> np.ndarray:
        """When the camera was observed: by any analysis or those with these ids, and in any view or this one."""
        chosen = np.ones(len(self._spans), bool) if among is None else np.isin(self._owners, list(among))
        return self._spans[chosen if view is None else chosen & (self._views == VIEWS.index(view))]

    def measuring(self, kind: str, place: str) -> list[int]:
        """The ids of the analyses in which that type of event was measured at `place`."""
        return [analysis.id for analysis in self.analyses if place in analysis.setup.measured.get(kind, ())]

    def watched(self, among: Collection[int] | None = None) -> Watched:
        return Watched(*(self.intervals.observed(self.spans(among, view)) for view in (None, *VIEWS)))

    def places(self, kind: str) -> list[str]:
        return list(dict.fromkeys(p for a in reversed(self.analyses) for p in a.setup.measured.get(kind, ())))

    def measures(self, kind: str) -> bool:
        return any(kind in analysis.setup.measured for analysis in self.analyses)

    def numbers(self, kind: str, *fields: str) -> Iterator[tuple[dict[str, Any], np.ndarray]]:
        """For each series of a measure's events: its labels, and rows of their times and `fields`."""
        for analysis in self.analyses:
            for series in analysis.series:
                if series.type == kind and kind in analysis.setup.measured:
                    rows = analysis.numbers(series, *fields)
                    rows[:, 0], valid = self.times(analysis, rows[:, 0])
                    yield series.labels, rows[valid]

    def events(self, *kinds: str) -> list[Event]:
        """In order, each with its "time"."""
        found = []
        for analysis in self.analyses:
            events = analysis.events_of(*kinds)
            times, valid = self.times(analysis, np.array([event["seconds"] for event in events]))
            found += [
                e | {"time": t} for e, t, kept in zip(events, times.tolist(), valid, strict=True) if kept
            ]
        return sorted(found, key=lambda event: event["time"])

    def times(self, analysis: Analysis, seconds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From an analysis's seconds to the survey's; and whether no other analysis already covers each."""
        spans = (analysis.observed[:, 0].searchsorted(seconds + 1e-3) - 1).clip(0)
        return seconds + self._offsets[analysis.id][spans], seconds >= self._valid_from[analysis.id][spans]

    def _by_view(self, spans: np.ndarray, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The spans cut at each change of view, with their owners and places in `VIEWS`.

        A view lasts through the analyses of its run. The next run begins clear, unless it says otherwise.
        """
        runs = {analysis.id: analysis.first_run.id for analysis in self.analyses}
        changes: dict[str, list[tuple[float, int]]] = {}
        for analysis in self.analyses:
            events = [event for event in analysis.events_of("view") if event.get("state") in VIEWS]
            times, _ = self.times(analysis, np.array([event["seconds"] for event in events]))
            views = (VIEWS.index(event["state"]) for event in events)
            changes.setdefault(runs[analysis.id], [(-np.inf, 0)]).extend(zip(times, views, strict=True))
        ordered = {run: np.array(sorted(found, key=lambda c: c[0])) for run, found in changes.items()}
        pieces = []
        for (since, until), owner in zip(spans.tolist(), owners.tolist(), strict=True):
            times, states = ordered[runs[owner]].T
            # An event's time is rounded, which must leave no sliver of a span in the view before it.
            first, end = times.searchsorted([since + 2e-3, max(since + 2e-3, until - 2e-3)])
            edges = itertools.pairwise([since, *times[first:end], until])
            pieces += [
                (*edge, owner, view) for edge, view in zip(edges, states[first - 1 : end], strict=True)
            ]
        table = np.array(pieces)
        return table[:, :2], table[:, 2].astype(int), table[:, 3].astype(int)

    def _without_overlaps(self) -> tuple[np.ndarray, np.ndarray]:
        """Where two recordings claim the same time, the one that began first has it."""
        claims = sorted(
            (since + offset, -analysis.id, until + offset, place, offset)
            for analysis in self.analyses
            for place, ((since, until, _), offset) in enumerate(
                zip(analysis.observed.tolist(), self._offsets[analysis.id].tolist(), strict=True)
            )
        )
        spans: list[tuple[float, float]] = []
        owners: list[int] = []
        files = {analysis.id: analysis.setup.file or "the live camera" for analysis in self.analyses}
        for since, newness, until, place, offset in claims:
            reached = spans[-1][1] if spans else -np.inf
            overlap = min(reached, until) - since
            if overlap > min(ROUNDING, (until - since) / 2) and owners[-1] != -newness:
                self._valid_from[-newness][place] = reached - offset
                self.notes.append(
                    f"{overlap:.0f} s of {files[-newness]} from {self.label(since)} are left out, "
                    f"because {files[owners[-1]]} covers that time. If it does not, correct their starts."
                )
            if until > reached:
                spans.append((max(since, reached), until))
                owners.append(-newness)
        return np.array(spans), np.array(owners)


def surveys(analyses: Sequence[Analysis], options: ReportOptions) -> list[Survey]:
    """One for each camera; a recording without a clock cannot be put beside another, so it has its own."""
    gathered: dict[tuple[str, int | None], list[Analysis]] = {}
    for analysis in analyses:
        if len(analysis.observed):
            alone = analysis.origin if np.isnan(analysis.observed[0, 2]) else None
            gathered.setdefault((analysis.name, alone), []).append(analysis)
    cameras, found = [camera for camera, _ in gathered], {}
    for (camera, alone), members in sorted(gathered.items(), key=lambda item: (item[0][0], item[0][1] or 0)):
        name = f"{camera} ({members[0].setup.file})" if alone and cameras.count(camera) > 1 else camera
        found[f"{name} {alone}" if name in found else name] = members
    return [Survey(name, members, options) for name, members in found.items()]
