"""Lets `check` and `init` look at a camera whose source is many videos, through the first of them."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pipeline import clock
from pipeline.batches.files import LISTS, VIDEOS, find_files, look_into
from pipeline.batches.recordings import starts_of
from pipeline.config.config import Config
from pipeline.errors import ConfigError, SourceError
from pipeline.graph import Graph


def through_first_videos(config: Config) -> tuple[Config, dict[str, list[str]]]:
    """The config with one video for each such camera, and a line on each of that camera's files."""
    graph, cameras, lines = Graph(config, negotiate=False), dict(config.cameras), {}
    for name, camera in config.cameras.items():
        node, path = graph.source(name), config.folder / Path(camera.source).expanduser()
        is_list = path.suffix.lower() in LISTS
        if node.entry.type != "decode" or "://" in camera.source or (path.is_file() and not is_list):
            continue
        try:
            files = find_files(node.contexts[name])
        except ConfigError:  # a webcam; or nothing, which the source will say
            continue
        if not is_list and not any(Path(file.name).suffix.lower() in VIDEOS for file in files):
            continue
        with ThreadPoolExecutor(graph.cpus) as threads:
            list(threads.map(look_into, files, [node] * len(files), [float("inf")] * len(files)))
        for file in (file for file in files if file.parts):
            file.status, file.seconds = "analysed", file.feed.seconds
        with config.locating():
            starts = starts_of([file for file in files if file.status != "skipped"], node.contexts[name])
        zone = clock.zone(config.timezone)
        lines[name] = [
            f"{file.name} {starts[file].described(zone)}"
            if file in starts
            else f"{file.name} is left out: {file.detail}"
            for file in files
        ]
        if not starts:
            raise SourceError(f"camera '{name}' has no video that can be read: {lines[name][0]}")
        cameras[name] = camera.model_copy(update={"source": next(iter(starts)).address})
    return dataclasses.replace(config, cameras=cameras), lines
