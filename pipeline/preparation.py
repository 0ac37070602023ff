"""What happens between a checked graph and its first frame: sources are probed, and engines built."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from msgspec.structs import replace

from pipeline.context import Feed
from pipeline.errors import ConfigError
from pipeline.graph import Graph, Node
from pipeline.measure import Measure
from pipeline.picture import Picture
from pipeline.stage import Sampler, SharedStage, Sink, Source

log = logging.getLogger("pipeline")


class Prepared(NamedTuple):
    feeds: dict[str, Feed]
    models: dict[int, SharedStage]  # by their node's index
    reports: dict[str, dict[str, str]]  # what each model says of its engine, by stage name
    threads: dict[int, int]  # of every model, wherever it is placed


def source_of(graph: Graph, camera: str) -> Source:
    source = graph.source(camera).instance(camera)
    assert isinstance(source, Source)
    return source


def prepare(graph: Graph) -> Prepared:
    with ThreadPoolExecutor(16) as threads:
        feeds = dict(
            zip(
                graph.config.cameras,
                threads.map(lambda c: probe(graph, c), graph.config.cameras),
                strict=True,
            )
        )
    for node in graph.nodes:
        node.contexts.update(
            {camera: replace(context, feed=feeds[camera]) for camera, context in node.contexts.items()}
        )
    _protect_sources(graph)
    refuse_guessed_times(graph.nodes, graph)

    def sample(camera: str, count: int) -> Iterator[Picture]:
        return source_of(graph, camera).sample(count)

    models, reports = prepare_models(graph, sample)
    in_threads = {i: model for i, model in models.items() if graph.nodes[i].entry.wiring.place != "process"}
    return Prepared(
        feeds, in_threads, reports, {i: model.concurrency().threads for i, model in models.items()}
    )


def prepare_models(graph: Graph, sample: Sampler) -> tuple[dict[int, SharedStage], dict[str, dict[str, str]]]:
    models, reports = {}, {}
    for node in graph.nodes:
        if issubclass(node.stage, SharedStage):
            model = node.instance(next(iter(node.contexts)))
            assert isinstance(model, SharedStage)
            with graph.blaming(node.entry):
                models[node.index], reports[node.name] = model, model.prepare(sample)
            if note := reports[node.name].get("note"):
                log.warning("%s: %s", node.name, note)
    return models, reports


def probe(graph: Graph, camera: str) -> Feed:
    with graph.blaming(graph.source(camera).entry):
        feed = source_of(graph, camera).probe()
        if size := feed.size or graph.config.cameras[camera].size:
            graph.source(camera).contexts[camera].on(size)
    return feed


def refuse_guessed_times(nodes: Iterable[Node], graph: Graph) -> None:
    for node in nodes:
        for camera, context in node.contexts.items():
            if issubclass(node.stage, Measure) and node.stage.timed and context.feed.guessed_rate:
                problem = f"'{node.name}' needs true times, and camera '{camera}' has no time stamps: give its 'fps'"
                raise ConfigError(graph.config.locate(problem, ("cameras", camera)))


def _protect_sources(graph: Graph) -> None:
    config = graph.config
    sources = {
        (config.folder / camera.source).resolve()
        for camera in config.cameras.values()
        if "://" not in camera.source
    }
    for node in graph.nodes:
        if issubclass(node.stage, Sink) and node.stage.suffix:
            for context in node.contexts.values():
                path = context.out / (context.stem + node.stage.suffix)
                if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
                    raise ConfigError(
                        f"'{node.name}' would write over the source {path}: choose another output folder"
                    )
