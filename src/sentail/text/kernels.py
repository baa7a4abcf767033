"""Inner loops, written once in plain Python and compiled by numba on first use.

A kernel only reads and writes arrays that its caller made, alone or in named tuples. It allocates
nothing and calls only `math` and functions marked `@inlined`. That lets the very same code run
uncompiled, which is quicker for a command that handles a few texts and exits.
"""

import inspect
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
P = ParamSpec("P")
R = TypeVar("R")

# Without numba's runtime, passing arrays between functions costs no reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_interpreting = ContextVar("interpreting", default=False)
_unregistered: list[Callable[..., Any]] = []
_compiling = threading.Lock()


@contextmanager
def interpreted() -> Iterator[None]:
    """Run kernels uncompiled: about 200 times slower, but with no second spent loading numba."""
    token = _interpreting.set(True)
    try:
        yield
    finally:
        _interpreting.reset(token)


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels may call."""
    _unregistered.append(function)
    return function


def wrapping_product(first: int, second: int) -> int:
    """A product that may overflow, for hashing. Only its low 63 bits mean anything."""
    return first * second


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile `function` when it is first called. It runs without the GIL."""
    compiled: Callable[..., R] | None = None

    @wraps(function)
    def run(*args: Any) -> R:
        nonlocal compiled
        if _interpreting.get():
            plain: Callable[..., R] = function
            return plain(*map(_as_plain, args))
        if compiled is None:
            compiled = _compile(function)
        return compiled(*args)

    return run  # type: ignore[return-value]


def _as_plain(value: Any) -> Any:
    # A memoryview yields Python numbers, which are quicker than NumPy's and never overflow.
    if isinstance(value, np.ndarray):
        return value.data
    if isinstance(value, tuple):
        return type(value)(*map(_as_plain, value))
    return value


@cache
def _register_wrapping_product() -> None:
    from numba.extending import overload

    # Signed overflow is undefined to the compiler, which would fold hashes into nonsense.
    overload(wrapping_product, jit_options={"forceinline": True, **_OPTIONS})(
        lambda first, second: lambda first, second: np.int64(np.uint64(first) * np.uint64(second))
    )


def _compile(function: Callable[..., R]) -> Callable[..., R]:
    import numba
    from numba.extending import register_jitable

    with _compiling:
        _register_wrapping_product()
        while _unregistered:
            register_jitable(forceinline=True, **_OPTIONS)(_unregistered.pop())
        compiled = numba.njit(nogil=True, **_OPTIONS)(function)
        # numba's cache watches only the kernel's own file, not those of the functions it inlines.
        used = filter(None, map(inspect.getmodule, [function, *function.__globals__.values()]))
        folders = {Path(inspect.getfile(m)).parent for m in used if m.__name__[:8] == "sentail."}
        changed = max(file.stat().st_mtime for folder in folders for file in folder.glob("*.py"))
        function.__qualname__ = f"{function.__name__}_{changed:.0f}"
        with suppress(RuntimeError):  # no folder is writable, so compile in each process
            compiled.enable_caching()
    return compiled  # type: ignore[no-any-return]
