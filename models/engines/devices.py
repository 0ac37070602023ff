"""Finds NVIDIA GPUs. torch is imported only where there is one that it might use."""

import ctypes
import functools
import importlib.util
import sys
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from models.errors import require_torch


def _checked(name: str) -> str:
    if name not in ("auto", "cpu", "cuda") and not (name.startswith("cuda:") and name[5:].isdecimal()):
        raise ValueError("should be 'auto', 'cpu', 'cuda', or one GPU as in 'cuda:1'")
    return name


Device = Annotated[str, AfterValidator(_checked)]


@functools.cache
def gpu_count() -> int:
    """By the driver's own account, which honours CUDA_VISIBLE_DEVICES."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return 0
    count = ctypes.c_int()
    return 0 if driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count)) else count.value


def obstacle(index: int) -> str:
    """What keeps torch from running on that GPU, if anything does."""
    if index >= gpu_count():
        return f"NVIDIA's driver is missing, or finds {gpu_count()} GPU(s)"
    spec = importlib.util.find_spec("torch")
    if not (spec and spec.origin and any(Path(spec.origin).parent.glob("lib/*torch_cuda.*"))):
        return "a GPU needs the torch extra, with a CUDA build of torch"
    require_torch("a GPU")
    import torch

    try:
        torch.ones(1, device=f"cuda:{index}").add(1).item()
    except RuntimeError as error:  # an old driver, a chip that this build has no code for, or no free memory
        return f"torch cannot use it: {str(error).splitlines()[0]}"
    return ""
