"""Inner loops, written once in plain Python, and compiled by numba when that pays.

A kernel only reads and writes arrays that its caller made, alone or in named tuples. It allocates
nothing and calls only `math` and functions marked `@inlined`. That lets the very same code run
uncompiled, about 200 times slower, so that a small job never waits for the compiler.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from sentail.text import kernel_cache

Array = NDArray[Any]
P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

_SECONDS_A_CHARACTER = 2e-5  # of all the kernels that read it, uncompiled
_interpreting = ContextVar("interpreting", default=False)
_characters = ContextVar("characters", default=0.0)
_unregistered: list[tuple[Callable[..., Any], Callable[..., Any]]] = []


class _Allowance:
    """How much longer this process may run uncompiled what no cache holds."""

    seconds = 3.0


def expect(characters: float) -> None:
    """Announce the size of the batch that this thread's next kernels work on."""
    _characters.set(characters)


def compile_always() -> None:
    """From now on, compile a kernel for however small a batch."""
    _Allowance.seconds = 0.0


@contextmanager
def interpreted() -> Iterator[None]:
    """Run kernels uncompiled even if cached, for a job that would end before numba had loaded."""
    token = _interpreting.set(True)
    try:
        yield
    finally:
        _interpreting.reset(token)


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that compiled code may call."""
    _unregistered.append((function, function))
    return function


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a loop. Compiled, it runs without the GIL."""

    def uncompiled(*args: Any) -> Any:
        started = time.thread_time()
        result = function(*map(_as_plain, args))  # type: ignore[call-arg]
        _Allowance.seconds -= time.thread_time() - started
        return result

    run = _compiled_when_due(function, uncompiled, "compile_kernel")
    _unregistered.append((run, function))
    return run


class Tables(Generic[T]):
    """Named tuples of arrays that many calls share. numba checks plain tuples far more quickly."""

    def __init__(self, named: T) -> None:
        self.named, self.plain = named, _without_names(named)


def pipeline(function: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[Tables[T], P], R]:
    """Mark a function that makes arrays and calls kernels, to be compiled with them as one call."""
    call: Callable[..., R] = function
    return _compiled_when_due(
        function, lambda tables, *others: call(tables.named, *others), "compile_pipeline"
    )


def _without_names(value: Any) -> Any:
    return tuple(map(_without_names, value)) if isinstance(value, tuple) else value


def _compiled_when_due(
    function: Callable[..., R], uncompiled: Callable[..., R], compile_by: str
) -> Callable[..., R]:
    versions: list[Callable[..., R]] = []  # one for each set of argument types
    is_cached = cache(lambda: kernel_cache.holds(function))

    @wraps(function)
    def run(*args: Any) -> R:
        if _interpreting.get():
            return uncompiled(*args)
        for version in versions:
            try:
                return version(*args)
            except TypeError:
                continue
        if _characters.get() * _SECONDS_A_CHARACTER < _Allowance.seconds and not is_cached():
            return uncompiled(*args)
        from sentail.text import compiler

        with compiler.LOCK:
            for version in versions:  # another thread may have been first
                with suppress(TypeError):
                    return version(*args)
            while _unregistered:
                compiler.register(*_unregistered.pop(0))
            compiled: Callable[..., R] = getattr(compiler, compile_by)(function, args)
            versions.append(compiled)
        return compiled(*args)

    return run


def _as_plain(value: Any) -> Any:
    # A memoryview yields Python numbers, which are quicker than NumPy's and never overflow.
    if isinstance(value, np.ndarray):
        return value.data
    if hasattr(value, "_fields"):
        return type(value)(*map(_as_plain, value))
    return value
