"""The decorator for hot loops."""

from collections.abc import Callable
from typing import TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile with Numba on first call, releasing the GIL, and keep the result on disk."""
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:  # neither the install nor the home folder can hold Numba's cache
        return numba.njit(nogil=True, error_model="numpy")(function)
