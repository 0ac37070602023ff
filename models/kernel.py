"""The decorator for hot loops."""

import functools
from collections.abc import Callable
from typing import TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile with Numba on first call, releasing the GIL, and keep the result on disk.

    A newcomer waits for that. Sorting, a dict or a NumPy reduction in a kernel each add up to seconds, so do them
    outside it; and a kernel is compiled anew for each literal number that another passes to it.
    """
    jit = functools.partial(numba.njit, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    try:
        return jit(cache=True)(function)
    except RuntimeError:  # neither the install nor the home folder can hold Numba's cache
        return jit()(function)
