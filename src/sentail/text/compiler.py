"""Compiles kernels with numba. It extends numba's insides, so pyproject.toml caps its version."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import ir
from numba.core.caching import FunctionCache
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.types.containers import BaseTuple, Tuple
from numba.core.types.scalars import Integer
from numba.core.untyped_passes import GenericRewrites
from numba.extending import intrinsic, overload, register_jitable

from sentail.text.overflow import wrapping_product


def _unsigned_type(index: Any) -> Any:
    if isinstance(index, BaseTuple):
        return Tuple([_unsigned_type(part) for part in index])
    return numba.uintp if isinstance(index, Integer) else index


def _unsigned(_: Any, index: Any) -> tuple[Any, Callable[..., Any]]:
    wanted = _unsigned_type(index)
    return wanted(index), lambda context, builder, _, args: context.cast(
        builder, args[0], index, wanted
    )


class _UnsignedIndexes(FunctionPass):  # type: ignore[misc]
    """Rewrites `a[i]` as `a[unsigned(i)]`. Allowing for negatives took a quarter of the time."""

    _name = "sentail_unsigned_indexes"
    _cast = intrinsic(_unsigned)

    def __init__(self) -> None:  # numba declares it abstract
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            statements, block.body = block.body, []
            for statement in statements:
                access = statement.value if isinstance(statement, ir.Assign) else statement
                if isinstance(access, ir.SetItem) or getattr(access, "op", "") == "getitem":
                    cast = _assign(block, ir.Global("unsigned", self._cast, block.loc))
                    access.index = _assign(block, ir.Expr.call(cast, [access.index], (), block.loc))
                block.append(statement)
        return True


def _assign(block: Any, value: Any) -> Any:
    variable = block.scope.redefine("$index", block.loc)
    block.append(ir.Assign(value, variable, block.loc))
    return variable


register_pass(mutates_CFG=False, analysis_only=False)(_UnsignedIndexes)


class _Compiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_UnsignedIndexes, GenericRewrites)
        pipeline.finalize()
        return [pipeline]


class _Cache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first import all that it can compile, which is a third of a short command.
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


# Without numba's runtime, passing arrays between functions costs no reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "pipeline_class": _Compiler}

# Signed overflow is undefined to the compiler, which would fold hashes into nonsense.
overload(wrapping_product, jit_options={"forceinline": True, **_OPTIONS})(
    lambda first, second: lambda first, second: np.int64(np.uint64(first) * np.uint64(second))
)


def allow_in_kernels(function: Callable[..., Any]) -> None:
    register_jitable(forceinline=True, **_OPTIONS)(function)


def compile_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    # numba's cache watches only the kernel's own file, not those of the functions it inlines.
    used = filter(None, map(inspect.getmodule, [function, *function.__globals__.values()]))
    folders = {Path(inspect.getfile(m)).parent for m in used if m.__name__[:8] == "sentail."}
    changed = max(file.stat().st_mtime for folder in folders for file in folder.glob("*.py"))
    function.__qualname__ = f"{function.__name__}_{changed:.0f}"
    with suppress(RuntimeError):  # no folder is writable, so compile in each process
        compiled._cache = _Cache(function)
    return compiled  # type: ignore[no-any-return]
