"""`pipeline recount`: the config's measures again, from stored trajectories."""

import collections
import sqlite3
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from models.errors import suggest
from pipeline.batches.halves import with_store
from pipeline.clock import Start
from pipeline.config.camera import Camera
from pipeline.config.config import load
from pipeline.context import Facts, Feed, Provenance
from pipeline.errors import ConfigError, PipelineError
from pipeline.graph import Graph, Node
from pipeline.measure import Measure
from pipeline.preparation import refuse_guessed_times
from pipeline.regions import cramped
from pipeline.runs import ConfigSource
from pipeline.store import database, writing
from pipeline.store.reading import Analysis, current_analyses
from pipeline.store.retiming import new_starts
from pipeline.store.setup import described, provenance, store_of
from pipeline.summary import CameraSummary, Summary, Tallies

QUIET_SECONDS = 3.0  # without a commit, after which a run that never ended is taken to be dead


def recount(
    config: ConfigSource, folder: str | Path | None = None, *, settings: Mapping[str, Any] | None = None
) -> Summary:
    """The new results supersede the stored ones once all are made. Nothing is deleted."""
    graph = Graph(with_store(load(config, out=folder, settings=settings)), negotiate=False)
    folder = graph.config.out if folder is None else Path(folder).expanduser()
    with database.opened(folder) as reading, database.opened(folder, create=True) as output:
        stored = _settled(reading)
        for name in graph.config.cameras.keys() - {analysis.name for analysis in stored}:
            advice = suggest(name, {analysis.name for analysis in stored})
            raise ConfigError(
                graph.config.locate(f"{folder} holds no camera '{name}'; {advice}", ("cameras", name))
            )
        jobs, notes = [], []
        for name in graph.config.cameras:
            own = [analysis for analysis in stored if analysis.name == name]
            present = _of_present_view(own)
            with graph.config.locating():
                starts = new_starts(present, graph.source(name).contexts[name])
            jobs += [_Recount(graph, analysis, present[-1], starts.get(analysis.id)) for analysis in present]
            if len(present) < len(own):
                notes.append(
                    f"camera '{name}' was moved and its lines redrawn, so its results from before that are kept "
                    "as they were, and are not in these totals"
                )
        run = provenance(graph, {})
        summary = Summary(started=run.started, complete=True, notes=notes)
        tallies: dict[str, Tallies] = collections.defaultdict(Tallies)
        for job in jobs:
            analysis = job.analysis
            camera = summary.cameras.setdefault(analysis.name, CameraSummary(size=analysis.camera.size))
            camera.lines = graph.counted_lines(analysis.name)
            job.write(output, run, tallies[analysis.name], camera)
            camera.seconds = round((camera.seconds or 0) + float(np.diff(analysis.observed[:, :2]).sum()), 3)
            summary.notes += [f"camera '{analysis.name}': {analysis.problem}"] * bool(analysis.problem)
        with database.transaction(output):
            output.execute("UPDATE analyses SET ready = 1 WHERE run = ?", [run.id])
    (folder / "recount.json").write_bytes(summary.to_json())
    return summary


def _settled(reading: sqlite3.Connection) -> list[Analysis]:
    """A run that is still going would add results by the old lines."""
    before = {analysis.id: analysis.written for analysis in current_analyses(reading)}
    time.sleep(
        np.clip(max(filter(None, before.values()), default=0) + QUIET_SECONDS - time.time(), 0, QUIET_SECONDS)
    )
    reading.execute("BEGIN")
    analyses = current_analyses(reading)
    if any(analysis.written and analysis.written != before.get(analysis.id) for analysis in analyses):
        raise PipelineError("a run is still writing there: stop it first, or recount a copy of the database")
    return analyses


def _of_present_view(analyses: list[Analysis]) -> list[Analysis]:
    """Without those from before a bumped camera's lines were redrawn, which today's lines do not fit."""
    timed = [analysis for analysis in analyses if analysis.recording is None and len(analysis.observed)]
    redrawn = [
        event["seconds"] + analysis.observed[0, 2]
        for analysis in timed
        for event in analysis.events_of("view")
        if event.get("cause") == "redrawn"
    ]
    # The event may have reached either the analysis that the redrawing ended, or the one that it began.
    middles = {a.id: (a.observed[0, 0] + a.observed[-1, 1]) / 2 + a.observed[0, 2] for a in timed}
    since = max(redrawn, default=-np.inf)
    return [a for a in analyses if middles.get(a.id, np.inf) >= since] or analyses[-1:]


class _Recount:
    """Of one analysis. Making it checks everything."""

    def __init__(self, graph: Graph, analysis: Analysis, latest: Analysis, start: Start | None) -> None:
        self.analysis, name, old = analysis, analysis.name, analysis.setup
        assert analysis.camera.size is not None
        with graph.config.locating():
            camera = graph.config.cameras[name].on(analysis.camera.size)
            self._measures = [self._measure(graph, node, camera) for node in _measures(graph, analysis)]
            # A live camera's past cannot be run again, so its 'ignore' may have been another.
            _check_ignore(graph.config.cameras[name], analysis if analysis.recording else latest)
            _check_watched(camera, analysis)
        self._start = start
        self._setup = replace(
            old,
            camera=described(camera) | {"source": analysis.camera.source},
            timezone=graph.config.timezone.key if graph.config.timezone else old.timezone,
            clock=start.basis if start else old.clock,
        )

    def write(
        self, output: sqlite3.Connection, run: Provenance, tallies: Tallies, summary: CameraSummary
    ) -> None:
        analysis = self.analysis
        setup = replace(self._setup, measured=run.measured.get(analysis.name, {}))
        with database.transaction(output):
            writer = writing.AnalysisWriter(
                *(output, run, analysis.name, setup),
                **{key: getattr(analysis, key) for key in ("origin", "recording", "whole", "problem")},
                classes=writing.as_json(analysis.classes),
                ready=False,
            )
            for since, until, offset in analysis.observed.tolist():
                writer.put("observed", since, until, self._start.utc if self._start else offset)
            for series in analysis.series:
                if series.type not in analysis.setup.measured:  # gaps, and the events of users' stages
                    writer.add_events(events := list(analysis.events(series)))
                    tallies.enter(events, summary)
        events = []
        for seen in analysis.sightings():
            events += [event for measure in self._measures for event in measure.measure(seen)]
            if seen.closes or len(events) > 20_000:
                with database.transaction(output):
                    writer.add_events(events)
                tallies.enter(events, summary)
                events = []

    def _measure(self, graph: Graph, node: Node, camera: Camera) -> Measure:
        setup = self.analysis.setup
        node.contexts[camera.name] = replace(
            node.contexts[camera.name],
            facts=Facts(setup.confidence, setup.merge),
            feed=Feed(size=camera.size, guessed_rate=setup.guessed_rate),
        )
        refuse_guessed_times([node], graph)
        measure = node.instance(camera.name)
        assert isinstance(measure, Measure)
        measure.context = replace(measure.context, camera=camera, region=setup.region)
        with graph.blaming(node.entry):
            if setup.region and measure.watches_everywhere():
                problem = f"'{node.name}' needs the whole picture, and camera '{camera.name}' was detected in a region"
                raise ConfigError(f"{problem}: run again")
            measure.check()
            measure.start()
        return measure


def _measures(graph: Graph, analysis: Analysis) -> list[Node]:
    """Those whose events the store would get, which must read the very tracks that it does."""
    name = analysis.name
    store = store_of(graph, name)
    assert store is not None
    if not analysis.setup.tracked:
        raise ConfigError(f"camera '{name}' was stored without a tracker, so it has no trajectories")
    above = store.above(name)
    measures = [node for node in graph.of(name) if node in above and issubclass(node.stage, Measure)]
    for node in measures:
        for other in above - node.above(name) - set(measures):
            if set(other.stage.gives) != {"events"}:
                problem = f"'{other.name}' may change the tracks between '{node.name}' and the store"
                advice = 'move it, or if it only adds events, give it gives = ("events",)'
                raise ConfigError(f"{problem}: {advice}", other.entry.at)
    return measures


def _check_ignore(camera: Camera, analysis: Analysis) -> None:
    first = analysis.original_setup().geometry()
    assert first.size is not None
    if not _same(camera.on(first.size).ignore, first.ignore):
        problem = f"the 'ignore' of camera '{camera.name}' has changed, which takes a new run"
        raise ConfigError(problem, ("cameras", camera.name, "ignore"))


def _check_watched(camera: Camera, analysis: Analysis) -> None:
    import cv2

    for name in cramped(camera, analysis.setup.region) if analysis.setup.region else ():
        problem = f"{name} of camera '{camera.name}' is not well inside the region that the detector saw"
        raise ConfigError(f"{problem}: move it, or run again", ("cameras", camera.name))
    first = analysis.original_setup().geometry()
    areas = [np.array(area, np.float32) for area in analysis.setup.unwatched]
    shapes = {("lines", name): line.points for name, line in camera.lines.items()}
    for key in ("zones", "queues"):
        shapes |= {(key, name): [*outline, outline[0]] for name, outline in getattr(camera, key).items()}
    for (key, name), points in shapes.items():
        along = np.linspace(points[:-1], points[1:], 50).reshape(-1, 2).tolist()
        blind = np.mean(
            [any(cv2.pointPolygonTest(area, point, True) > 1 for area in areas) for point in along]
        )
        known = (
            first.lines[name].points
            if key == "lines" and name in first.lines
            else getattr(first, key).get(name)
        )
        if blind and not _same([known or []], [points if key == "lines" else points[:-1]]):
            problem = f"{blind:.0%} of '{name}' of camera '{camera.name}' is where the detector never looked"
            raise ConfigError(f"{problem}: move it, or run again", ("cameras", camera.name, key, name))


def _same(ones: list[Any], others: list[Any]) -> bool:
    """Whether two lists of outlines agree to a pixel."""
    return [*map(len, ones)] == [*map(len, others)] and all(
        np.allclose(one, other, atol=1) for one, other in zip(ones, others, strict=True)
    )
