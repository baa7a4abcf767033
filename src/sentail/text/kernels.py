"""Inner loops, written once in plain Python and compiled by numba on first use.

A kernel only reads and writes arrays that its caller made, alone or in named tuples. It allocates
nothing and calls only `math` and functions marked `@inlined`. That lets the very same code run
uncompiled, which is quicker for a command that handles a few texts and exits.

An index that a kernel computes must not be negative: compiled, it does not count from the end.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
P = ParamSpec("P")
R = TypeVar("R")

_interpreting = ContextVar("interpreting", default=False)
_unregistered: list[Callable[..., Any]] = []
_compiling = threading.Lock()


@contextmanager
def interpreted() -> Iterator[None]:
    """Run kernels uncompiled: about 200 times slower, but with no time spent loading numba."""
    token = _interpreting.set(True)
    try:
        yield
    finally:
        _interpreting.reset(token)


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels may call."""
    _unregistered.append(function)
    return function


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


def _compile(function: Callable[..., R]) -> Callable[..., R]:
    from sentail.text import compiler

    with _compiling:
        while _unregistered:
            compiler.allow_in_kernels(_unregistered.pop())
        return compiler.compile_kernel(function)
