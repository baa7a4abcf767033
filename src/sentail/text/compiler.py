"""Compiles kernels with numba, or loads them from the cache."""

import logging
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from numba import types
from numba.extending import overload, register_jitable

from sentail.text import kernel_cache
from sentail.text.overflow import wrapping_product

LOCK = threading.Lock()
_OPTIONS = {"error_model": "numpy"}
_INLINED = {"forceinline": True, **_OPTIONS}
Function = Callable[..., Any]


def register(called: Function, function: Function) -> None:
    """Let compiled code call `called`: a helper itself, or the wrapper of a kernel."""
    if called is function:
        _inlinable(function)
    else:
        overload(called, jit_options=_OPTIONS, strict=False)(lambda *args: _entry(function))


def compile_kernel(function: Function, args: tuple[Any, ...]) -> Function:
    """A kernel for arguments of these types. For others, the result raises TypeError."""
    return _compiled(function, _entry(function), args)


def compile_pipeline(function: Function, args: tuple[Any, ...]) -> Function:
    """The same for a pipeline, whose tables come as plain tuples and get their names back."""
    tables, *others = args
    classes: dict[str, type] = {}

    def named(value: Any, path: str) -> str:
        if not hasattr(value, "_fields"):
            return path
        classes[type(value).__name__] = type(value)
        fields = (named(field, f"{path}[{place}]") for place, field in enumerate(value))
        return f"{type(value).__name__}({', '.join(fields)})"

    rest = ", ".join(_parameters(function)[1:])
    call = f"function({named(tables.named, 'tables')}, {rest})"
    entry = _lambda(f"tables, {rest}", call, function=_inlinable(function), **classes)
    compiled = _compiled(function, entry, (tables.plain, *others))
    return lambda tables, *others: compiled(tables.plain, *others)


def _compiled(function: Function, entry: Function, args: tuple[Any, ...]) -> Function:
    signature = tuple(map(numba.typeof, args))
    entry.__qualname__ = function.__qualname__
    processor = numba.config.CPU_NAME or llvmlite.binding.get_host_cpu_features().flatten()
    own_code = zlib.crc32(Path(__file__).read_bytes())
    variant = f"{signature} {numba.__version__} {processor} {own_code}"
    with suppress(OSError):
        if folder := kernel_cache.find(function, variant):
            return _jit(entry, signature, folder)
        _announce()
        with kernel_cache.new_entry(function, variant) as folder:
            return _jit(entry, signature, folder)
    return _jit(entry, signature, None)


@cache
def _announce() -> None:
    logging.getLogger(__name__).warning(
        "Compiling sentail's inner loops, which takes about half a minute and is then kept. "
        "`sentail warm` does it ahead."
    )


def _jit(entry: Function, signature: tuple[Any, ...], folder: Path | None) -> Function:
    usual, Locator.folder = numba.config.CACHE_LOCATOR_CLASSES, folder
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
    try:
        jit = numba.njit([signature], nogil=True, cache=bool(folder), **_OPTIONS)
        return jit(entry)  # type: ignore[no-any-return]
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual


class Locator:
    """Points numba at a folder of ours (see NUMBA_CACHE_LOCATOR_CLASSES), even a read-only one."""

    folder: Path | None = None

    @classmethod
    def from_function(cls, function: Function, file: str) -> "Locator":
        return cls()

    def get_cache_path(self) -> str:
        return str(self.folder)

    def ensure_cache_path(self) -> None: ...

    def get_source_stamp(self) -> int:
        return 0  # the folder's name stands for the source

    def get_disambiguator(self) -> str:
        return ""


@cache
def _entry(function: Function) -> Function:
    """A function that calls a kernel with its arrays borrowed."""
    names = _parameters(function)
    call = f"function({', '.join(f'_borrow({name})' for name in names)})"
    return _lambda(", ".join(names), call, function=_inlinable(function))


def _parameters(function: Function) -> list[str]:
    return [f"argument{place}" for place in range(function.__code__.co_argcount)]


@cache
def _inlinable(function: Function) -> Function:
    return register_jitable(**_INLINED)(function)  # type: ignore[no-any-return]


def _lambda(parameters: str, result: str, **names: Any) -> Function:
    """Compiled code can't loop over a tuple's fields or a call's arguments, so they are listed."""
    known = {"__name__": __name__, "_borrow": _borrow, **names}
    return eval(f"lambda {parameters}: {result}", known)  # type: ignore[no-any-return]


def _borrow(value: Any) -> Any:
    """`value` with its arrays as views that own nothing, which is safe for the span of a call.

    numba counts a reference whenever a helper is handed an array. That is two thirds of a
    kernel's time, unless the array has no owner to count.
    """


def _compiled_borrow(value):  # type: ignore[no-untyped-def]  # numba matches it to the lambdas
    if isinstance(value, types.Array) and value.layout == "C":
        return lambda value: _view(value)
    if not isinstance(value, types.BaseTuple):
        return lambda value: value
    fields = "".join(f"_borrow(value[{place}]), " for place in range(len(value)))
    named = getattr(value, "instance_class", None)
    return _lambda("value", f"named({fields})" if named else f"({fields})", named=named)


def _view(array: Any) -> Any:
    pointer = array.ctypes.data
    return numba.carray(pointer, array.shape, array.dtype)


overload(_borrow, jit_options=_INLINED)(_compiled_borrow)
register_jitable(locals={"pointer": types.voidptr}, **_INLINED)(_view)
# Signed overflow is undefined to the compiler, which would fold hashes into nonsense.
overload(wrapping_product, jit_options=_INLINED)(
    lambda first, second: lambda first, second: np.int64(np.uint64(first) * np.uint64(second))
)
