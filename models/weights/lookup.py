"""From what a user wrote after `model:` to a description of the model."""

from pathlib import Path

import msgspec

from models import cache
from models.errors import ModelError, require_torch, suggest
from models.model import ExportLayout, Model
from models.weights import zoo

CHECKPOINTS = (".pt", ".pth", ".safetensors")
EXPORTS = (".onnx", ".xml")
SHIPPED = {"traffic-nano": Path(__file__).parents[1] / "shipped/traffic-nano"}


def open_model(name: str, folder: Path = Path(), layout: ExportLayout | None = None) -> Model:
    """`name` is a known name, or a path from `folder`. A file that was seen before is not parsed again."""
    if shipped := SHIPPED.get(name.lower()):
        twin = open_model(str(shipped / "int8"))
        return msgspec.structs.replace(open_model(str(shipped / "float.onnx")), int8=twin)
    try:
        path = _locate(name, folder)
        parts = [path, path.with_suffix(".bin"), path.with_name("metadata.yaml")]
        files = [part for part in parts if part.exists()] if path.suffix == ".xml" else [path]
        for file in files:
            _refuse_placeholder(file)
        digest = cache.digest(*files)
    except OSError as error:
        raise ModelError(f"cannot read the model {error.filename}: {error.strerror}") from error

    entry = cache.entry(".json", digest, layout)
    if not entry.exists():
        if path.suffix.lower() in CHECKPOINTS:
            require_torch(f"the checkpoint {path.name}")
            from models.weights import checkpoint

            model = checkpoint.load(path).describe(path, digest)
        else:
            from models.weights import exports

            model = exports.describe(path, digest, layout)
        with cache.writing(entry) as draft:
            draft.write_bytes(msgspec.json.encode(model))
    return msgspec.structs.replace(msgspec.json.decode(entry.read_bytes(), type=Model), path=str(path))


def checkpoint_path(name: str, folder: Path = Path()) -> Path:
    """The file that training and exporting start from."""
    if shipped := SHIPPED.get(name.lower()):
        return shipped / "weights.safetensors"
    model = open_model(name, folder)
    if model.export:
        raise ModelError(
            f"{model.path} is an export, which can only be run: give the checkpoint that it came from"
        )
    return Path(model.path)


def _locate(name: str, folder: Path) -> Path:
    path = (folder / Path(name).expanduser()).absolute()
    if path.is_dir():
        graphs = sorted(path.glob("*.xml"))
        if len(graphs) == 1:
            return graphs[0]
    if name.lower() in zoo.RELEASES:
        require_torch(f"the model {name}")
        return zoo.fetch(name.lower())
    if path.is_dir():
        raise ModelError(f"{path} is not an OpenVINO model's folder, which holds exactly one .xml file")
    if not path.exists():
        stem = path.stem.lower().replace("_", "-")
        if stem in zoo.RELEASES:
            raise ModelError(f"the model {path} does not exist; to download the makers' own, write '{stem}'")
        if path.suffix or "/" in name:
            raise ModelError(f"the model {path} does not exist")
        raise ModelError(f"unknown model '{name}'; {suggest(name, [*SHIPPED, *zoo.RELEASES])}")
    if path.suffix.lower() not in CHECKPOINTS + EXPORTS:
        raise ModelError(f"{path} is not a model file: those end in {', '.join(CHECKPOINTS + EXPORTS)}")
    return path


def _refuse_placeholder(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(32)
    if not start:
        raise ModelError(f"{path} is empty")
    if start.startswith(b"version https://git-lfs"):
        raise ModelError(f"{path} is a Git LFS pointer, not the weights: run git lfs pull")
