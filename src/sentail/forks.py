"""Keeps sentail working in a process that was forked from one that uses polars.

A fork copies polars' thread pool without its threads, so most of polars then waits for ever.
`multiprocessing` forks by default on Linux. There, calls that need polars run in a new interpreter.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterator, MappingView
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from sentail.errors import SentailError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

P = ParamSpec("P")
R = TypeVar("R")


def fork_safe(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that needs polars. Its arguments and result must be picklable."""
    name = f"{function.__module__}:{function.__qualname__}"

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        return _worker.call(name, args, kwargs) if _worker else function(*args, **kwargs)

    return run


class _Worker:
    """A new interpreter that starts on first use, and ends when this process does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._line: Connection | None = None
        self._owner: object = None  # the last call's lexicon or checker, which it still holds

    def call(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        owner, rest = (args[0], args[1:]) if "." in name.partition(":")[2] else (None, args)
        call = name, [*map(_listed, rest)], {key: _listed(kwargs[key]) for key in kwargs}
        with self._lock:
            line, self._line = self._line, None  # a call that is interrupted spoils the line
            if line is None:
                line, self._owner = self._start(), None
            try:
                line.send((owner is not self._owner and [owner], os.getcwd(), *call))  # noqa: PTH109
                failed, outcome = line.recv()
            except (EOFError, ConnectionError) as error:
                raise SentailError(
                    "The process that works for this forked one has stopped. "
                    'Start workers with multiprocessing.get_context("spawn").'
                ) from error
            self._line, self._owner = line, owner
        if failed:
            raise outcome
        return outcome

    def _start(self) -> "Connection":
        # Not through multiprocessing, which lets no worker of a pool have a child.
        import subprocess
        from multiprocessing import Pipe

        ours, theirs = Pipe()
        with theirs:
            code = f"import sys; sys.path = {[*map(str, sys.path)]}; import {__name__} as forks; "
            command = [sys.executable, "-c", f"{code}forks._serve({theirs.fileno()})"]
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
            )
        return ours


def _listed(value: object) -> object:
    return list(value) if isinstance(value, Iterator | MappingView) else value  # type: ignore[arg-type]


def _serve(descriptor: int) -> None:
    from contextlib import suppress
    from multiprocessing.connection import Connection
    from pkgutil import resolve_name

    line, owner = Connection(descriptor), None
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            new, folder, name, args, kwargs = line.recv()
            owner = new[0] if new else owner
            try:
                os.chdir(folder)
                args = args if owner is None else [owner, *args]
                result = resolve_name(name).__wrapped__(*args, **kwargs)
                # To join a table's chunks would take the threads that the caller lacks.
                line.send((False, result.rechunk() if hasattr(result, "rechunk") else result))
            except Exception as error:
                line.send((True, error))


def _after_fork() -> None:
    global _worker
    _worker = _Worker() if "polars" in sys.modules else None


_worker: _Worker | None = None
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
