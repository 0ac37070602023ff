"""`pipeline init`: a first config."""

import importlib.resources
import itertools
import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from pipeline.config.config import load
from pipeline.dashboard.editor import edit, look_at
from pipeline.errors import ConfigError, SourceError
from pipeline.secrets import redact

CONFIG, CLIP = "traffic.yaml", "junction.mp4"
SCHEMA = "pipeline.schema.json"  # copied beside the config, so that the two can move together
FOR_EDITORS = f"# yaml-language-server: $schema={SCHEMA}\n".encode()
TEMPLATE = """\
cameras:
  camera:
    source: {source}
    size: [{width}, {height}]  # the picture that the points are drawn on
    lines:
      # Move this line to where you want to count. Forward is down the picture, for a line drawn left to right.
      gate: [[{left}, {y}], [{right}, {y}]]

stages:
  - decode
  - preprocess
  - detector: {{model: traffic-nano}}  # pipeline bench shows what region: auto and rate: auto would save
  - nms
  - tracker
  - count
  - store
  - jsonl
"""


def write_sample(folder: Path) -> str:
    """Each of these returns what to tell the user."""
    packaged = importlib.resources.files("pipeline_sample")
    config = (packaged / CONFIG).read_bytes().replace(b"../samples/", b"")
    _write_project(folder, config, {folder / CLIP: (packaged / CLIP).read_bytes()})
    return (
        f"Wrote {folder / CONFIG} and {folder / CLIP}, a rendered clip. Next: pipeline run {folder / CONFIG}"
    )


def write_config(source: str, folder: Path, draw: bool = False) -> str:
    """With `draw`, it returns when the user has left the editor."""
    _refuse_existing([folder / CONFIG])
    feed, picture = look_at(load({"cameras": {"camera": {"source": source}}, "stages": ["decode"]}), "camera")
    if picture is None:
        raise SourceError(f"{source} gave no frame")
    (width, height), numbers = picture.size, itertools.count(1)
    if "://" in source:  # a password is left to the environment
        source = re.sub(
            r"\*\*\*", lambda _: f"${{CAMERA_PASSWORD_{next(numbers)}}}".replace("_1}", "}"), redact(source)
        )
    elif not feed.live and not Path(source).expanduser().is_absolute():
        source = Path(os.path.relpath(source, folder)).as_posix()
    line = {"left": width // 20, "right": width - width // 20, "y": height * 2 // 3}
    text = TEMPLATE.format(source=json.dumps(source, ensure_ascii=False), width=width, height=height, **line)
    _write_project(folder, text.encode(), {})
    variables = re.findall(r"CAMERA_PASSWORD\w*", source)
    advice = f"Set {' and '.join(variables)} in the environment. " if variables else ""
    if not draw:
        return f"Wrote {folder / CONFIG}. {advice}Move its line with: pipeline edit {folder / CONFIG}"
    for variable in variables:  # the file must load, but its source is not opened again
        os.environ.setdefault(variable, "unset")
    edit(folder / CONFIG, lambda _: picture)
    return f"Wrote {folder / CONFIG}. {advice}Next: pipeline run {folder / CONFIG} --show"


def _refuse_existing(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.exists():
            raise ConfigError(f"{path} already exists: move it, or choose another folder with --out")


def _write_project(folder: Path, config: bytes, others: dict[Path, bytes]) -> None:
    files = {folder / CONFIG: FOR_EDITORS + config} | others
    _refuse_existing(files)
    files[folder / SCHEMA] = (importlib.resources.files("pipeline.config") / SCHEMA).read_bytes()
    try:
        for path, contents in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
    except OSError as error:
        raise ConfigError(f"cannot write {error.filename}: {error.strerror}") from None
