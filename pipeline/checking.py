"""`pipeline check`: everything that a run does before its first frame, and a picture of each camera's lines."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from pipeline.batches.previewing import through_first_videos
from pipeline.config.config import load
from pipeline.context import Feed
from pipeline.errors import ConfigError, SourceError
from pipeline.graph import Graph
from pipeline.preparation import prepare, source_of
from pipeline.runs import ConfigSource


class Checked(NamedTuple):
    graph: Graph
    feeds: dict[str, Feed]
    engines: dict[str, dict[str, str]]
    pictures: dict[str, Path]
    errors: list[str]  # of live cameras that gave no frame
    files: dict[str, list[str]]  # of cameras with many videos: when each starts


def check(
    config: ConfigSource,
    source: str | Path | None = None,
    *,
    model: str | Path | None = None,
    out: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Checked:
    import cv2

    from pipeline.drawing import draw_geometry

    shown, files = through_first_videos(load(config, source, model, out, settings))
    graph = Graph(shown)
    prepared = prepare(graph)
    checked = Checked(graph, prepared.feeds, prepared.reports, {}, [], files)
    for name, camera in graph.config.cameras.items():
        try:
            picture = next(source_of(graph, name).sample(1), None)
        except SourceError as error:
            checked.errors.append(str(error))
            continue
        if picture is None:
            continue
        checked.feeds[name] = replace(checked.feeds[name], size=picture.size)
        with graph.config.locating():
            scene = draw_geometry(picture.bgr(), camera.on(picture.size))
        checked.pictures[name] = path = graph.config.out / f"{name}.lines.jpg"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(cv2.imencode(".jpg", scene)[1].tobytes())
        except OSError as error:
            raise ConfigError(f"cannot write {path}: {error.strerror}") from None
    return checked
