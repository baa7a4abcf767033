"""Writes that either happen whole or leave the old file as it was."""

import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sentail.errors import SentailError


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only if the block ends without an error."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or device has nothing to keep, and must not be replaced by a file.
            with path.open("wb") as file:
                yield file
        else:
            with _replacement(Path(os.path.realpath(path))) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SentailError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Choose a file in a folder that exists, is writable and has room."
        ) from error


@contextmanager
def _replacement(target: Path) -> Iterator[BinaryIO]:
    mode = None
    if target.exists():
        # Renaming would also replace a file that its owner made read-only.
        os.close(os.open(target, os.O_WRONLY))
        mode = stat.S_IMODE(target.stat().st_mode)
    draft = target.with_name(f".sentail-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def refuse_overwriting(output: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Raise if `output` is one of `inputs`, under any name or link. An input "-" is stdin."""
    if output is None or not output.is_file():
        return
    for source in filter(None, inputs):
        try:
            found = os.fstat(0) if str(source) == "-" else Path(source).stat()
        except OSError:
            continue  # Reading it will say what is wrong.
        if os.path.samestat(found, output.stat()):
            raise SentailError(f"The output {output} is also an input. Write to another file.")
