"""The file that holds a lexicon or a checker: a zip of one JSON header and NumPy arrays."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentail.errors import SentailError
from sentail.tables.atomic import atomic_write

FORMAT_VERSION = 2
LARGEST_UNPACKED = 1 << 30
_HEADER = "sentail.json"
_REMAKE = {"lexicon": "sentail build", "checker": "sentail fit"}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    MemoryError,
    RuntimeError,
    TypeError,
    ValueError,
)

Arrays = dict[str, NDArray[Any]]


def save_archive(
    path: str | PathLike[str], kind: str, header: Mapping[str, Any], arrays: Arrays
) -> None:
    """Write atomically. The same content always gives the same bytes."""
    described = {"kind": kind, "format": FORMAT_VERSION, **header}
    with atomic_write(Path(path)) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(described, ensure_ascii=False))
        for name, array in arrays.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            # Keys are random bits: deflating them costs time and saves nothing.
            member.compress_type = zipfile.ZIP_STORED if "keys" in name else zipfile.ZIP_DEFLATED
            member._compresslevel = 1  # type: ignore[attr-defined]
            with archive.open(member, "w") as stream:
                np.lib.format.write_array(stream, array, allow_pickle=False)


def is_archive(path: str | PathLike[str]) -> bool:
    """Whether a file starts as ours do, even if the rest of it is damaged."""
    try:
        with Path(path).open("rb") as file:
            return _HEADER.encode() in file.read(30 + len(_HEADER))
    except OSError:
        return False


@contextmanager
def open_archive(path: str | PathLike[str], kind: str) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """The header and arrays. If the block finds them malformed, the file is reported as damaged."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise SentailError(
                    f"{path} unpacks to more than the limit of {LARGEST_UNPACKED >> 30} GiB. "
                    f"Make a smaller {kind} with `{_REMAKE[kind]}`."
                )
            header = json.loads(archive.read(_HEADER))
            _check_header(path, kind, header)
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                for name in archive.namelist()
                if name != _HEADER
            }
        yield header, arrays
    except OSError as error:
        raise SentailError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except _DAMAGE as error:
        raise SentailError(
            f"{path} is damaged or is not a {kind}. Make it again with `{_REMAKE[kind]}`."
        ) from error


def nested(prefix: str, arrays: Arrays) -> Arrays:
    """Put arrays under a folder of the archive."""
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def under(prefix: str, arrays: Arrays) -> Arrays:
    """The arrays that `nested` put under a folder."""
    folder = f"{prefix}/"
    return {name.removeprefix(folder): a for name, a in arrays.items() if name.startswith(folder)}


def _check_header(path: str | PathLike[str], kind: str, header: Mapping[str, Any]) -> None:
    if header["kind"] != kind and _REMAKE[header["kind"]]:
        raise SentailError(
            f"{path} is a {header['kind']}, not a {kind}. Make a {kind} with `{_REMAKE[kind]}`."
        )
    if header["format"] > FORMAT_VERSION:
        raise SentailError(
            f"{path} has format {header['format']}, from a newer sentail; this one reads up to "
            f"{FORMAT_VERSION}. Upgrade sentail, or make it again with `{_REMAKE[kind]}`."
        )
