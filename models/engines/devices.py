"""Finds NVIDIA GPUs. An engine's library is imported only where there is one that it might use."""

import ctypes
import functools
import importlib.util
import platform
import sys
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from models.errors import ModelError


def _checked(name: str) -> str:
    if name not in ("auto", "cpu", "cuda") and not (name.startswith("cuda:") and name[5:].isdecimal()):
        raise ValueError("should be 'auto', 'cpu', 'cuda', or one GPU as in 'cuda:1'")
    return name


Device = Annotated[str, AfterValidator(_checked)]


def _checked_list(names: str | list[str]) -> str | list[str]:
    if isinstance(names, str):
        return _checked(names)
    if not names or not all(_checked(name).startswith("cuda:") for name in names):
        raise ValueError("a list should name GPUs by number, as in [cuda:0, cuda:1]")
    if len(set(map(index_of, names))) < len(names):
        raise ValueError("names a GPU twice")
    return names


Devices = Annotated[str | list[str], AfterValidator(_checked_list)]

TENSORRT, CUDA = "onnxruntime-tensorrt", "onnxruntime-cuda"
# The engines for a GPU, fastest first: each one's package, and a file that only a build for GPUs has.
GPU_ENGINES = {
    TENSORRT: ("onnxruntime", "capi/*providers_tensorrt.*"),
    "torch": ("torch", "lib/*torch_cuda.*"),
    CUDA: ("onnxruntime", "capi/*providers_cuda.*"),
}


def index_of(device: str) -> int:
    return int(device.partition(":")[2] or 0)


@functools.cache
def _driver() -> ctypes.CDLL:
    return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")


def _call(function: str, *arguments: object) -> None:
    """As declared in cuda.h, where none of those that we use has a `_v2`."""
    if status := getattr(_driver(), function)(*arguments):
        text = ctypes.c_char_p()
        _driver().cuGetErrorString(status, ctypes.byref(text))
        raise ModelError(
            f"NVIDIA's driver failed in {function}: {(text.value or b'error %d' % status).decode()}"
        )


@functools.cache
def gpu_count() -> int:
    """By the driver's own account, which honours CUDA_VISIBLE_DEVICES."""
    try:
        driver = _driver()
    except OSError:
        return 0
    count = ctypes.c_int()
    return 0 if driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count)) else count.value


def gpu_name(index: int) -> str:
    """Of one that `gpu_count` has counted."""
    name = ctypes.create_string_buffer(256)
    _call("cuDeviceGetName", name, len(name), _handle(index))
    return name.value.decode()


def make_current(index: int) -> None:
    """Sends this thread's next CUDA calls to that GPU."""
    _call("cuCtxSetCurrent", _context(index))


@functools.cache
def _context(index: int) -> ctypes.c_void_p:
    context = ctypes.c_void_p()
    _call("cuDevicePrimaryCtxRetain", ctypes.byref(context), _handle(index))
    return context


def _handle(index: int) -> ctypes.c_int:
    device = ctypes.c_int()
    _call("cuDeviceGet", ctypes.byref(device), index)
    return device


def is_jetson() -> bool:
    return Path("/etc/nv_tegra_release").exists()


def installed(engine: str) -> bool:
    """Whether its build for GPUs is."""
    package, file = GPU_ENGINES[engine]
    spec = importlib.util.find_spec(package)
    return bool(spec and spec.origin and any(Path(spec.origin).parent.glob(file)))


def how_to_get(engine: str) -> str:
    if is_jetson():
        return f"it needs onnx, and a build of {GPU_ENGINES[engine][0]} for this JetPack: see docs/jetson.md"
    if engine == "torch":
        return "it needs the torch extra, with a CUDA build of torch"
    if platform.machine() == "aarch64" and sys.version_info < (3, 11):
        return "it needs the gpu extra, which on an Arm server needs Python 3.11 or later"
    return (
        "it needs the gpu extra: pip uninstall onnxruntime, then in the project's folder pip install '.[gpu]'"
    )


def lack(engine: str) -> str:
    """What must still be installed for that engine, if anything."""
    if not (installed(engine) and importlib.util.find_spec("onnx")):
        return how_to_get(engine)
    if engine == "torch":
        return "" if importlib.util.find_spec("safetensors") else how_to_get(engine)
    from models.engines import providers

    return providers.lack(engine)


def obstacle(engine: str, index: int) -> str:
    """What keeps that engine from running on that GPU, if anything does."""
    if index >= gpu_count():
        return f"NVIDIA's driver is missing, or finds {gpu_count()} GPU(s)"
    if missing := lack(engine):
        return missing
    if engine != "torch":
        from models.engines import providers

        return providers.obstacle(engine, index)
    import torch

    try:
        torch.ones(1, device=f"cuda:{index}").add(1).item()
    except RuntimeError as error:  # an old driver, a chip that this build has no code for, or no free memory
        return f"torch cannot use it: {str(error).splitlines()[0]}"
    return ""
