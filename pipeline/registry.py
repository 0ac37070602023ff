"""Finds stage classes by name. Only the stages that a config uses are imported."""

import ast
import functools
import hashlib
import importlib.metadata
import importlib.util
import os
import pkgutil
import sys
import traceback
from pathlib import Path
from types import ModuleType

from models.errors import suggest
from pipeline.errors import ConfigError
from pipeline.stage import Stage

BUILT_IN = {
    "decode": "nodes.decode.stage:Decode",
    "replay": "nodes.replay:Replay",
    "preprocess": "nodes.preprocess:Preprocess",
    "detector": "nodes.detector:Detector",
    "remote_detector": "nodes.remote.stage:RemoteDetector",
    "nms": "nodes.nms:Nms",
    "tracker": "nodes.tracker.stage:Tracker",
    "classify": "nodes.classify:Classify",
    "blur": "nodes.blur:Blur",
    "count": "nodes.analytics.count:Count",
    "movements": "nodes.analytics.movements:Movements",
    "occupancy": "nodes.analytics.occupancy:Occupancy",
    "speed": "nodes.analytics.speed:Speed",
    "queue": "nodes.analytics.queue:Queue",
    "wrong_way": "nodes.analytics.wrong_way:WrongWay",
    "stopped": "nodes.analytics.stopped:Stopped",
    "near_miss": "nodes.analytics.near_miss:NearMiss",
    "store": "nodes.sinks.store.stage:Store",
    "jsonl": "nodes.sinks.jsonl:Jsonl",
    "mot": "nodes.sinks.mot:Mot",
    "video": "nodes.sinks.video:Video",
    "clips": "nodes.sinks.clips.stage:Clips",
    "mqtt": "nodes.sinks.messages.mqtt:Mqtt",
    "webhook": "nodes.sinks.messages.webhook:Webhook",
    "zmq": "nodes.sinks.messages.zmq:Zmq",
    "dashboard": "nodes.sinks.dashboard:Dashboard",
}
ENTRY_POINTS = "pipeline.stages"
PACKAGES = tuple(f"{Path(__file__).parents[1] / name}{os.sep}" for name in ("pipeline", "nodes", "models"))

in_this_process: dict[str, type] = {}


def register(stage: type) -> str:
    """A type name for a class that a program passed in directly."""
    name = f"{id(stage):x}:{stage.__name__}"
    in_this_process[name] = stage
    return name


def find(name: str, folder: Path) -> type[Stage]:
    file, _, attribute = name.rpartition(":")
    try:
        if name in in_this_process:
            found = in_this_process[name]
        elif name in BUILT_IN:
            found = pkgutil.resolve_name(BUILT_IN[name])
        elif file.endswith(".py"):
            found = _class_in((folder / Path(file).expanduser()).resolve(), attribute)
        else:
            installed = importlib.metadata.entry_points(group=ENTRY_POINTS)
            if name not in installed.names:
                advice = suggest(name, [*BUILT_IN, *installed.names])
                if not advice.endswith("?"):
                    advice = f"write one of your own as my_file.py:MyStage, or {advice}"
                raise ConfigError(f"unknown stage '{name}'; {advice}")
            found = installed[name].load()
    except ConfigError:
        raise
    except Exception as error:
        raise ConfigError(f"cannot load the stage '{name}': {explain(error)}") from None
    if not (isinstance(found, type) and issubclass(found, Stage)):
        raise ConfigError(f"'{attribute}' must be a subclass of pipeline.Stage")
    return found


def explain(error: BaseException) -> str:
    """An unexpected exception in one line, with the last place that it passed in the user's code, or else in ours."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [f for f in frames if not f.filename.startswith((sys.prefix, sys.base_prefix, "<"))] or frames
    own = [f for f in ours if not f.filename.startswith(PACKAGES)] or ours
    told = isinstance(error, SyntaxError) or not own
    where = "" if told else f" ({Path(own[-1].filename).name}:{own[-1].lineno})"
    return f"{type(error).__name__}: {error}{where}"


def _class_in(path: Path, name: str) -> type:
    if not path.is_file():
        raise ConfigError(f"the stage file {path} does not exist")
    classes = {
        key: value
        for key, value in vars(_module(path, path.stat().st_mtime_ns)).items()
        if isinstance(value, type)
    }
    if name not in classes:
        raise ConfigError(f"{path} has no class '{name}'; {suggest(name, classes)}")
    return classes[name]


@functools.cache
def _module(path: Path, _modified: int) -> ModuleType:
    _refuse_clashes(path)
    # Under a name of its own, and with its folder last on the path, the file shadows nothing of ours.
    name = f"pipeline_user_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    spec.loader.exec_module(module)
    return module


def _refuse_clashes(path: Path) -> None:
    """A file that imports a `models.py` from beside it would get our package."""
    imported: set[str] = set()
    for node in ast.walk(ast.parse(path.read_bytes(), path.name)):
        if isinstance(node, ast.Import):
            imported.update(alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            imported.add(node.module.partition(".")[0])
    for package in sorted(imported & {"models", "nodes"}):
        for theirs in (path.with_name(f"{package}.py"), *(path.parent / package).glob("*.py")):
            if theirs.is_file() and not str(theirs).startswith(PACKAGES):
                problem = f"{path.name} imports '{package}', which is a package that pipeline is made of"
                raise ConfigError(f"{problem}: rename {theirs.relative_to(path.parent).parts[0]}")
