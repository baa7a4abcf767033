"""A file or standard input, unpacked and decoded: bytes in, blocks of whole UTF-8 lines out."""

import codecs
import gzip
import logging
import re
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, cast

import numpy as np
import polars as pl

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.terminal import printable

_ENCODINGS = ("utf-8", "utf-8-sig", "cp1252", "cp1256", "utf-16", "utf-32")
_UNMARKED_UTF16 = ("utf-16-le", "utf-16-be")
_PLAIN_LINES = re.compile(rb"^[\t\r -~]*\n", re.MULTILINE)
_log = logging.getLogger("sentail")


class Source:
    """An open input. `head` is its first block; read the rest once, by one of the methods."""

    def __init__(self, name: str, file: IO[bytes], on_disk: bool) -> None:
        self.name = name
        self._file = file
        self._on_disk = on_disk
        self.head = self._read()

    def _read(self) -> bytes:
        chunk = self._file.read(limits.BLOCK_BYTES)
        # Half a character at the end must not be all that there is to tell the encoding by.
        return chunk if chunk[-1:].isascii() else chunk + self._file.read(3)

    def _chunks(self) -> Iterator[bytes]:
        return chain([self.head], iter(self._read, b""))

    @contextmanager
    def seekable(self, limit: int | None = None) -> Iterator[IO[bytes]]:
        """The bytes as a real file, for the formats that are not read from start to end."""
        if self._on_disk:
            self._file.seek(0)
            yield self._file
            return
        with tempfile.TemporaryFile() as copy:
            copy.writelines(capped(self._chunks(), self.name, limit) if limit else self._chunks())
            copy.seek(0)
            yield copy

    def blocks(self, encoding: str | None) -> Iterator[bytes]:
        """The text as UTF-8, in blocks that each end with a line end."""
        line = 1
        try:
            for block in _whole_lines(self._as_utf8(encoding)):
                if len(block) > limits.MAX_ROW_BYTES:
                    raise limits.text_too_long(f"Line {line} of {self.name}")
                _check_utf8(block)
                yield block.removeprefix(codecs.BOM_UTF8) if line == 1 else block
                line += count_lines(block)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += count_lines(error.object[: error.start])
            raise SentailError(
                f"Line {line} of {self.name} is not {getattr(error, 'encoding', encoding)} text. "
                "Mend that line if it is damaged, or name the file's encoding with --encoding."
            ) from error

    def _as_utf8(self, encoding: str | None) -> Iterator[bytes]:
        chunks = self._chunks()
        for chunk in chunks:
            # ASCII reads the same in every candidate, so the choice waits for a block that tells.
            if encoding or not chunk.isascii() or b"\0" in chunk:
                codec = codecs.lookup(encoding or self._detect(chunk)).name
                rest = chain([chunk], chunks)
                if codec.startswith("utf-8"):
                    yield from rest
                else:
                    yield from map(str.encode, codecs.iterdecode(rest, codec))
                return
            yield chunk

    def _detect(self, chunk: bytes) -> str:
        has_nuls = chunk.count(0) > len(chunk) / 20  # Not just a stray one.
        if not has_nuls and _is_mostly_utf8(chunk):
            return "utf-8"
        import chardet

        if has_nuls:
            sample, candidates = chunk, [*_ENCODINGS, *_UNMARKED_UTF16]
        else:  # Without the ASCII lines, one other row among thousands still decides.
            sample, candidates = _PLAIN_LINES.sub(b"", chunk), [*_ENCODINGS]
        found = chardet.detect(sample, include_encodings=candidates, max_bytes=20_000)["encoding"]
        if found and not found.lower().startswith("utf"):
            _log.warning(f"Reading {self.name} as {found}. If that is wrong, give --encoding.")
        return found or "utf-8"


@contextmanager
def open_source(path: str | Path) -> Iterator[Source]:
    """Open a file, or standard input for "-". Failures to read it become SentailError."""
    name = display_name(path)
    try:
        with ExitStack() as stack:
            piped = str(path) == "-"
            if piped and sys.stdin is None:
                raise SentailError("Standard input is closed. Name a file to read.")
            file = sys.stdin.buffer if piped else stack.enter_context(Path(path).open("rb"))
            source = Source(name, file, on_disk=not piped and file.seekable())
            if source.head.startswith(b"\x1f\x8b"):
                packed = cast(IO[bytes], _Rejoined(source._chunks()))
                source = Source(name, cast(IO[bytes], gzip.GzipFile(fileobj=packed)), on_disk=False)
            yield source
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise SentailError(f"{name} is a damaged gzip file. Get a whole copy of it.") from error
    except FileNotFoundError as error:
        raise SentailError(f"{name} does not exist. Check the path.") from error
    except OSError as error:
        raise SentailError(
            f"Cannot read {name}: {error.strerror or error}. Name a file that you can read."
        ) from error


class _Rejoined:
    """Chunks as a readable stream again, since a pipe cannot be rewound after a look at it."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")

    def read(self, size: int) -> bytes:
        while len(self._rest) < size and (chunk := next(self._chunks, b"")):
            self._rest = memoryview(bytes(self._rest) + chunk)
        taken, self._rest = self._rest[:size], self._rest[size:]
        return bytes(taken)


def _is_mostly_utf8(chunk: bytes) -> bool:
    """Other encodings seldom spell a UTF-8 character by chance, so what breaks one is damage."""
    text = chunk.decode(errors="replace")
    broken = text.count("\ufffd") - chunk.count("\ufffd".encode())
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return 0 < beyond_ascii >= 2 * broken


def _check_utf8(block: bytes) -> None:
    try:
        pl.Series([block]).cast(pl.String)  # Many times faster than Python's check.
    except pl.exceptions.ComputeError:
        block.decode()  # Its error says where.


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Regroup chunks to end with a line, or else as soon as they pass the limit for one."""
    pending: list[bytes] = []
    for chunk in chunks:
        # A last "\r" may be half of a "\r\n".
        feed = chunk.rfind(b"\n")
        end = max(feed, chunk.rfind(b"\r", feed + 1, -1)) + 1
        if end or sum(map(len, pending)) > limits.MAX_ROW_BYTES:
            yield b"".join([*pending, memoryview(chunk)[:end]])
            pending = []
        pending.append(chunk[end:])
    if any(pending):
        yield b"".join([*pending, b"\n"])


def display_name(path: str | Path) -> str:
    """What messages call an input."""
    return "standard input" if str(path) == "-" else printable(str(path))


def count_lines(block: bytes) -> int:
    """The number of line ends, of any of the three kinds."""
    lone_returns = block.count(b"\r") - block.count(b"\r\n") if b"\r" in block else 0
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))) + lone_returns


def capped(chunks: Iterable[bytes], name: str, limit: int) -> Iterator[bytes]:
    """Pass `chunks` on, and refuse the file once they add up to more than `limit` bytes."""
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > limit:
            raise limits.too_large(name, f"{limit // 10**6} MB unpacked")
        yield chunk
