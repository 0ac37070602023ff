"""Reads torch's and Paddle's checkpoints without importing or calling anything that they name."""

import pickle
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import numpy as np

from models.errors import ModelError

STORAGES = {
    "DoubleStorage": "<f8",
    "FloatStorage": "<f4",
    "HalfStorage": "<f2",
    "BFloat16Storage": "<u2",
    "LongStorage": "<i8",
    "IntStorage": "<i4",
    "ShortStorage": "<i2",
    "CharStorage": "i1",
    "ByteStorage": "u1",
    "BoolStorage": "?",
}


class Record(dict[str, Any]):
    """Stands in for any object in a pickle, holding its state and doing nothing."""

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        super().__init__()

    def __setstate__(self, state: object) -> None:
        if isinstance(state, dict):
            self.update(state)

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    def extend(self, _items: object) -> None:
        """Lets subclasses of list load; no network needs what they hold."""

    @property
    def kind(self) -> str:
        """The name of the class that was pickled."""
        return type(self).__name__


def _tensor(
    storage: np.ndarray, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_: Any
) -> Any:
    # The constructor refuses a view that reaches outside the buffer.
    step = storage.itemsize
    return np.ndarray(shape, storage.dtype, storage, offset * step, [stride * step for stride in strides])


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: IO[bytes], read_storage: Callable[[str], bytes]) -> None:
        super().__init__(file)
        self._read_storage = read_storage
        self._storages: dict[str, np.ndarray] = {}

    def find_class(self, module: str, name: str) -> Any:
        # Fresh objects each time, because a pickle can set attributes on what it is given.
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return lambda *arguments: _tensor(*arguments)
        if module == "torch._utils" and name.startswith("_rebuild_parameter"):
            return lambda tensor, *_: tensor
        if (module, name) == ("collections", "OrderedDict"):
            return type(name, (dict,), {"__setstate__": lambda *_: None})
        return type(name, (Record,), {})

    def persistent_load(self, pid: Any) -> np.ndarray:
        _, kind, key, *_ = pid
        if key not in self._storages:
            values = np.frombuffer(self._read_storage(key), STORAGES[kind.__name__])
            if kind.__name__ == "BFloat16Storage":
                values = (values.astype(np.uint32) << 16).view(np.float32)
            self._storages[key] = values
        return self._storages[key]


class _Reduced(Record):
    """A NumPy array or type, as the arguments and the state that would make it."""

    def __init__(self, *arguments: object) -> None:
        self.arguments = arguments
        self.state: Any = ()

    def __setstate__(self, state: Any) -> None:
        self.state = state


class _ArrayUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("_codecs", "encode"):
            return lambda text, _: text.encode("latin1")
        return type(name, (dict if name == "OrderedDict" else _Reduced,), {})


def read_arrays(path: Path) -> dict[str, np.ndarray]:
    """The arrays of floats in a plain pickle of a table."""
    try:
        with path.open("rb") as file:
            table = _ArrayUnpickler(file, encoding="latin1").load()
        states = {name: held.state for name, held in table.items() if isinstance(held, _Reduced)}
        return {
            name: np.frombuffer(raw, kind.arguments[0]).reshape(shape, order="F" if by_columns else "C")
            for name, (_, shape, kind, by_columns, raw) in states.items()
            if kind.arguments[0] in ("f2", "f4", "f8")
        }
    except Exception as error:  # a damaged pickle can fail in any way
        raise ModelError(f"{path} is cut short or damaged ({error}): copy or download it again") from error


def read_checkpoint(path: Path) -> Any:
    """The file's contents, with arrays for tensors and a `Record` for every other object."""
    with path.open("rb") as file:
        start = file.read(2)
    if start == b"\x80\x02":
        raise ModelError(
            f"{path} is a bare pickle, or from torch 1.5 or older: save it again with torch.save"
        )
    if start != b"PK":
        raise ModelError(f"{path} is not a torch checkpoint")
    try:
        with zipfile.ZipFile(path) as archive:
            root = archive.namelist()[0].split("/")[0]
            if f"{root}/constants.pkl" in archive.namelist():
                raise ModelError(
                    f"{path} is TorchScript, which is code: use the checkpoint or an ONNX export"
                )
            with archive.open(f"{root}/data.pkl") as contents:
                return _Unpickler(contents, lambda key: archive.read(f"{root}/data/{key}")).load()
    except ModelError:
        raise
    except Exception as error:  # a damaged pickle can fail in any way
        raise ModelError(f"{path} is cut short or damaged ({error}): copy or download it again") from error
