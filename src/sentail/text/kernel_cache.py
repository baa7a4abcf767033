"""Where compiled kernels are kept. An entry that is damaged or can't be written is a miss.

An entry is a folder, named for the kernel, its code and its argument types. It is sealed with a
checksum and then renamed into place, and never changes after that.
"""

import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from inspect import unwrap
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

_SEAL = "checksum"


def stores() -> list[Path]:
    """The folders to look in, and to write to the first that allows it."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen) / "sentail"]
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    own = [Path(home) / "sentail"] if Path(home).is_absolute() else []
    return [Path(__file__).parent / "__pycache__" / "kernels", *own]


def holds(function: Callable[..., Any]) -> bool:
    """Whether a kernel has been compiled, for any arguments."""
    return next(_intact(f"{_name(function)}-*"), None) is not None


def find(function: Callable[..., Any], variant: str) -> Path | None:
    """The entry of a kernel. `variant` tells apart its types, compilers and processors."""
    return next(_intact(_entry_name(function, variant)), None)


@contextmanager
def new_entry(function: Callable[..., Any], variant: str) -> Iterator[Path]:
    """An empty folder that becomes the entry once filled. Raises OSError if no store has room."""
    folder = _scratch_folder()
    try:
        yield folder
        with suppress(OSError):
            (folder / _SEAL).write_text(_checksum(folder))
            folder.chmod(0o755)  # an image is often built by one user and run by another
            entry = folder.with_name(_entry_name(function, variant))
            if not _is_intact(entry):
                shutil.rmtree(entry, ignore_errors=True)
                folder.rename(entry)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _scratch_folder() -> Path:
    for store in stores():
        with suppress(OSError):
            store.mkdir(parents=True, exist_ok=True)
            return Path(tempfile.mkdtemp(dir=store))
    raise OSError("No cache folder is writable.")


def _intact(pattern: str) -> Iterator[Path]:
    for store in stores():
        with suppress(OSError):
            yield from filter(_is_intact, store.glob(pattern))


def _is_intact(entry: Path) -> bool:
    try:
        return (entry / _SEAL).read_bytes() == _checksum(entry).encode()
    except OSError:
        return False


def _checksum(entry: Path) -> str:
    files = sorted(file for file in entry.iterdir() if file.name != _SEAL)
    return " ".join(["crc32", *(str(zlib.crc32(file.read_bytes())) for file in files)])


def _entry_name(function: Callable[..., Any], variant: str) -> str:
    return f"{_name(function)}-{zlib.crc32(variant.encode()):08x}"


def _name(function: Callable[..., Any]) -> str:
    checked = os.environ.get("NUMBA_BOUNDSCHECK")
    described = f"{_described(function)} {sys.implementation.cache_tag} {checked}"
    return f"{function.__name__.strip('_')}-{zlib.crc32(described.encode()):08x}"


def _described(value: object) -> str:
    if isinstance(value, FunctionType):
        return _described_function(unwrap(value))
    if isinstance(value, int | float | tuple):
        return repr(value)
    return str(getattr(value, "_fields", ""))


@cache
def _described_function(function: FunctionType) -> str:
    """Its code and all that the code names. numba would watch only the kernel's own file."""
    code = function.__code__
    named = [function.__globals__.get(name) for name in code.co_names]
    modules = [m for m in named if isinstance(m, ModuleType) and m.__name__.startswith("sentail")]
    named += [getattr(module, name, None) for module in modules for name in code.co_names]
    parts = [code.co_code, code.co_names, *map(_described, [*code.co_consts, *named])]
    return str(zlib.crc32(repr(parts).encode()))
