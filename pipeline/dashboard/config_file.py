"""Reads what is drawn on a camera from its config file, and saves a drawing there."""

import codecs
import contextlib
import copy
import dataclasses
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from msgspec.structs import replace

from models.errors import suggest
from pipeline.config.camera import Camera
from pipeline.config.config import Config, load
from pipeline.config.document import MOST_BYTES, Document
from pipeline.config.validation import validate
from pipeline.dashboard.yaml_text import YamlText
from pipeline.errors import ConfigError, PipelineError
from pipeline.graph import Graph, Node
from pipeline.measure import Measure

Drawing = dict[str, Any]  # a camera's `DRAWN` keys, with each line in its long form
NAMED = ("lines", "zones", "queues", "legs")
DRAWN = ("size", *NAMED, "ignore", "ground")
MEASURES = ("count", "movements", "speed", "queue", "occupancy", "wrong_way")  # that a drawing may add
MOST_SHAPES = 200  # of each kind
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Conflict(ConfigError):
    """The same thing was changed in the file and in the editor."""

    http_status = 409


class Drawn(NamedTuple):
    drawing: Drawing
    stages: list[str]  # the types of those that serve the camera


def read(file: Path, camera: str) -> Drawn:
    config = load(file)
    _known(camera, config.cameras)
    stages = [node.entry.type for node in Graph(undrawn(config), negotiate=False).of(camera)]
    return Drawn(_drawing(config.cameras[camera]), stages)


def save(file: Path, camera: str, base: Drawing, drawing: Drawing, measures: Sequence[str] = ()) -> list[str]:
    """Make the changes from `base` to `drawing` in the file as it is now, and have the camera go through
    `measures`. Returns sentences on what changed in the stages."""
    base, drawing = _checked(camera, base), _checked(camera, drawing)
    if "size" not in drawing:
        raise ConfigError("a drawing needs the 'size' of the picture that it was drawn on")
    for kind in measures:
        if kind not in MEASURES:
            raise ConfigError(f"the editor cannot add '{kind}'; {suggest(kind, MEASURES)}")
    try:
        for _ in range(3):
            Document.read(file)  # refuses what is too large, or no YAML
            before = file.read_bytes()
            mark, codec = next(
                (pair for pair in _MARKS.items() if before.startswith(pair[0])), (b"", "utf-8")
            )
            edit = _Edit(file, before[len(mark) :].decode(codec), camera)
            edit.draw(base, drawing)
            notes = edit.measure(measures)
            after = mark + edit.checked().encode(codec)
            if len(after) > MOST_BYTES:
                raise ConfigError(f"{file.name} would be larger than a config may be")
            if after == before or _swap(file.resolve(), before, after):
                return notes
    except OSError as error:
        raise ConfigError(f"cannot write {file}: {error.strerror}") from None
    except (yaml.YAMLError, UnicodeError):
        raise ConfigError(f"this change cannot be written in {file.name}: make it by hand") from None
    raise Conflict(f"{file.name} keeps changing: save again when its other editor has finished")


class _Edit:
    """The file's text and the values that it should read as, changed in step."""

    def __init__(self, file: Path, text: str, camera: str) -> None:
        self._file, self._camera = file, camera
        self._before = Document(text, file.name).value
        self._value = copy.deepcopy(self._before)
        self._yaml = YamlText(text, as_json=file.suffix.lower() == ".json")

    def draw(self, base: Drawing, drawing: Drawing) -> None:
        cameras, name = self._config(self._value).cameras, self._camera
        _known(name, cameras)
        now, typed = _drawing(cameras[name]), self._value["cameras"][name]
        merged = _merged(base, drawing, now)
        new = _retyped(typed, now, merged)
        for line, keys in list(new.get("lines", {}).items()):
            is_bare = isinstance(keys, dict) and list(keys) == ["points"]
            if is_bare and not isinstance(typed.get("lines", {}).get(line), dict):
                new["lines"] = new["lines"] | {line: keys["points"]}
        self._yaml.change(("cameras", name), typed, new)
        self._value["cameras"][name] = new
        self._config(self._value).cameras[name].on(tuple(merged["size"]))

    def measure(self, kinds: Sequence[str]) -> list[str]:
        notes = [note for kind in kinds for note in self._pass_through(kind)]
        if self._unused_lines():
            notes += self._pass_through("count")
        if unused := self._unused_lines():
            counter = next(node for node in self._graph().of(self._camera) if node.entry.type == "count")
            self._extend(counter, "lines", unused)
        return notes

    def checked(self) -> str:
        if Document(self._yaml.text, self._file.name).value != self._value:
            raise yaml.YAMLError
        config = self._config(self._value)
        try:
            Graph(config)
        except PipelineError:
            # A run's --model or --set may make up for what the file lacks, which is no fault of the drawing.
            if self._builds(self._before):
                raise
            Graph(config, negotiate=False)
        return self._yaml.text

    def _builds(self, value: Any) -> bool:
        config = self._config(value)
        kept = [
            n.entry for n in Graph(undrawn(config), negotiate=False).nodes if not issubclass(n.stage, Measure)
        ]
        try:
            Graph(undrawn(dataclasses.replace(config, stages=tuple(kept))))
        except PipelineError:
            return False
        return True

    def _config(self, value: Any) -> Config:
        if not isinstance(value, dict):
            raise ConfigError(f"{self._file.name} should hold 'cameras' and 'stages'")
        return dataclasses.replace(load(value), folder=self._file.parent)

    def _graph(self) -> Graph:
        return Graph(undrawn(self._config(self._value)), negotiate=False)

    def _unused_lines(self) -> list[str]:
        camera, used = self._config(self._value).cameras[self._camera], set[str]()
        for node in self._graph().of(self._camera):
            stage = node.instance(self._camera)
            stage.context = replace(stage.context, camera=camera)
            used.update(stage.measured_lines())
        return [line for line in camera.lines if line not in used]

    def _pass_through(self, kind: str) -> list[str]:
        graph, name = self._graph(), self._camera
        if any(node.entry.type == kind for node in graph.of(name)):
            return []
        if other := next((node for node in graph.nodes if node.entry.type == kind), None):
            self._extend(other, "cameras", [name])
            return [f"Added {name} to the cameras of '{other.name}'."]
        above = [n for n in graph.of(name) if "tracks" in n.stage.gives or issubclass(n.stage, Measure)]
        if not above:
            raise ConfigError(f"'{kind}' needs tracks: add 'tracker' to the stages")
        entry = kind if len(graph.config.cameras) == 1 else {kind: {"cameras": [name]}}
        self._yaml.insert(("stages",), above[-1].index + 1, entry)
        self._value["stages"].insert(above[-1].index + 1, entry)
        return [f"Added '{kind}' to the stages."]

    def _extend(self, node: Node, option: str, names: list[str]) -> None:
        options = self._value["stages"][node.index][node.entry.type]
        old = options[option]
        options[option] = [*(old if isinstance(old, list) else [old]), *names]
        self._yaml.change(("stages", node.index, node.entry.type, option), old, options[option])


def _known(camera: str, cameras: Any) -> None:
    if camera not in cameras:
        raise ConfigError(f"the file has no camera '{camera}'; {suggest(camera, cameras)}")


def undrawn(config: Config) -> Config:
    """Without lines, so that its graph can be wired whether or not a stage uses them."""
    cameras = {name: camera.model_copy(update={"lines": {}}) for name, camera in config.cameras.items()}
    return dataclasses.replace(config, cameras=cameras)


def _drawing(camera: Camera) -> Drawing:
    return camera.model_dump(mode="json", include=set(DRAWN), exclude_defaults=True)


def _checked(name: str, given: Drawing) -> Drawing:
    for key, value in given.items():
        if key not in DRAWN:
            raise ConfigError(f"a drawing has no '{key}'; {suggest(key, DRAWN)}")
        if isinstance(value, dict | list) and len(value) > MOST_SHAPES:
            raise ConfigError(f"the editor takes at most {MOST_SHAPES} {key}")
    return _drawing(validate(Camera, given | {"source": name}, ()))


def _merged(base: Drawing, ours: Drawing, theirs: Drawing, kind: str = "") -> Drawing:
    """With the changes of both, shape by shape."""
    if not kind and theirs.get("size") not in (base.get("size"), ours["size"]):
        raise Conflict("the camera's size was changed in the file while you were drawing")
    merged = {}
    for key in ours | theirs:
        was, our, their = base.get(key), ours.get(key), theirs.get(key)
        if not kind and key in NAMED:
            value = _merged(was or {}, our or {}, their or {}, key)
        elif our == was or their in (was, our):
            value = their if our == was else our
        else:
            what = f"{kind.removesuffix('s')} '{key}'" if kind else f"'{key}'"
            raise Conflict(f"{what} was changed in the file while you were drawing")
        if value:
            merged[key] = value
    return merged


def _retyped(typed: Any, old: Any, new: Any) -> Any:
    """`new`, but as it is `typed` in the file wherever that means the same, as `old` does."""
    if old == new:
        return typed
    if not isinstance(new, dict):
        return new
    if not isinstance(typed, dict):
        return new
    old = old or {}
    kept = {key: item for key, item in typed.items() if key in new or key not in old}
    return kept | {key: _retyped(typed.get(key), old.get(key), item) for key, item in new.items()}


def _swap(file: Path, before: bytes, after: bytes) -> bool:
    """Replace the file in one step, unless it no longer holds `before`."""
    with file.open("r+b"):  # a file that is read-only stays so, whatever its folder allows
        owner = file.stat()
    handle, name = tempfile.mkstemp(prefix=f".{file.name}.", dir=file.parent)
    try:
        with os.fdopen(handle, "wb") as new:
            new.write(after)
            new.flush()
            os.fsync(handle)
        shutil.copymode(file, name)
        with contextlib.suppress(PermissionError, AttributeError):  # another's file; or Windows
            os.chown(name, owner.st_uid, owner.st_gid)
        if file.read_bytes() != before:
            return False
        Path(name).replace(file)
        return True
    finally:
        Path(name).unlink(missing_ok=True)
