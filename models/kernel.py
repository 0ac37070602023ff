"""The decorator for hot loops."""

import dis
import functools
import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import codegen, compiler, registry
from numba.core.runtime import rtsys
from numba.extending import lower_builtin, type_callable

Function = TypeVar("Function", bound=Callable[..., object])

SHORT = 130  # bytecode instructions, which is about five lines

_homes: dict[str, str] = {}  # the modules that have kernels, each with a digest of all that those depend on


def kernel(function: Function) -> Function:
    """Compile with Numba on first call, releasing the GIL, and keep the result on disk.

    A newcomer waits for that. Sorting, a dict or a NumPy reduction in a kernel each add up to seconds, so do them
    outside it. Arguments are passed by position.
    """
    # Numba's cache notices a change to the kernel's own file only; but it goes by this name.
    function.__qualname__ += f"_{_digest(sys.modules[function.__module__])}"
    jit = functools.partial(numba.njit, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    try:
        compiled = jit(cache=True)(function)
    except RuntimeError:  # neither the install nor the home folder can hold Numba's cache
        compiled = jit()(function)
    compiled.targetctx = _loading_context()

    @functools.wraps(function)
    def call(*arguments: object) -> object:
        return compiled(*arguments)

    _offer_to_kernels(call, function)
    return cast(Function, call)


@functools.cache
def _loading_context() -> Any:
    """Cached code needs only Numba's runtime, and not the quarter second of imports that ready its compiler."""
    context = registry.cpu_target.target_context
    return context.subtarget(refresh=functools.partial(rtsys.initialize, context))


class _Part(codegen.JITCodeLibrary):
    """Code that is only ever linked into a caller's, and is optimised and turned into machine code there."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _offer_to_kernels(name: Callable[..., object], function: Callable[..., object]) -> None:
    """Make `name`, in a kernel, a call of `function`.

    Left to itself, Numba makes machine code of a callee once for itself and again for each level of caller above
    it, and all that anew for each literal number that it is passed.
    """
    target = registry.cpu_target

    @functools.cache
    def part(*kinds: Any) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model = True, "numpy"
        # Once it is inlined, its arrays' reference counts cancel out.
        flags.forceinline = len([*dis.get_instructions(function)]) < SHORT
        library = _Part(target.target_context.codegen(), function.__qualname__)
        contexts = target.typing_context, target.target_context
        return compiler.compile_extra(*contexts, function, kinds, None, flags, {}, library)

    @functools.wraps(function)
    def result_type(*kinds: Any) -> Any:
        return part(*kinds).signature

    type_callable(name)(lambda _: result_type)

    @lower_builtin(name, numba.types.VarArg(numba.types.Any))
    def lowered(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        callee = part(*signature.args)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, signature, values)


def _digest(module: ModuleType) -> str:
    """Of its source, the constants that it has imported, and the same of the modules whose kernels it has."""
    if module.__name__ not in _homes:
        parts: list[object] = [Path(file).read_bytes() for file in (__file__, str(module.__file__))]
        for value in vars(module).values():
            home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
            if type(value).__module__ == "numba.core.extending" and home != module.__name__:  # an intrinsic
                parts.append(_digest(sys.modules[str(home)]))
            elif home in _homes:
                parts.append(_homes[home])
            elif _is_constant(value):
                parts.append(value)
        _homes[module.__name__] = hashlib.sha256(repr(parts).encode()).hexdigest()[:8]
    return _homes[module.__name__]


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, int | float | np.number | np.dtype | np.ndarray)
