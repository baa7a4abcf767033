"""What goes to the workers and what comes back: values, results, notes and failures."""

import logging
import os
import threading
import time
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, Future, KilledWorker
from distributed.client import ClosedClientError
from distributed.comm import CommClosedError

from sentail.errors import SentailError

NO_WORKER_SECONDS = 60
_POLL_SECONDS = 2
_log = logging.getLogger("sentail")


class Parcel:
    """A value that is pickled once, travels as those bytes, and is opened once on each worker."""

    def __init__(self, content: bytes) -> None:
        self._content = content

    @classmethod
    def of(cls, value: object) -> "Parcel":
        return cls(cloudpickle.dumps(value))

    @cached_property
    def value(self) -> Any:
        return cloudpickle.loads(self._content)

    def __reduce__(self) -> tuple[type["Parcel"], tuple[bytes]]:
        return Parcel, (self._content,)

    def __sizeof__(self) -> int:
        return len(self._content)


def submit(client: Client, *call: Any, **placing: Any) -> Future:
    with warnings.catch_warnings():
        # Dask's advice is to scatter, but scattered data is lost with the workers that hold it.
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(*call, pure=False, **placing)


def share(client: Client, value: object) -> Future:
    """A parcel for many tasks. The scheduler keeps its bytes, so it outlives any worker."""
    return submit(client, _arrived, value if isinstance(value, Parcel) else Parcel.of(value))


def _arrived(parcel: Parcel) -> Parcel:
    return parcel


def slots(client: Client) -> list[str]:
    """Each worker's address. There is at least one, so work can be planned while none is up."""
    return sorted(client.nthreads()) or [""]


def preferring(workers: Iterable[str]) -> dict[str, Any]:
    """Options that put a task on one of these workers, as long as it lives."""
    named = list(filter(None, workers))
    return {"workers": named, "allow_other_workers": True} if named else {}


def result(client: Client, future: Future) -> Any:
    """Wait for a task, however often Dask must move it, but not for a cluster that is gone."""
    last_worker_seen = time.monotonic()
    while time.monotonic() - last_worker_seen < NO_WORKER_SECONDS:
        try:
            return future.result(_POLL_SECONDS)
        except TimeoutError:
            if future.status == "error":
                raise
            if client.status == "running" and client.nthreads():
                last_worker_seen = time.monotonic()
    raise SentailError("The cluster has lost all its workers. Start some, and run this again.")


@contextmanager
def cluster_failures() -> Iterator[None]:
    try:
        yield
    except KilledWorker as error:
        raise SentailError(
            "One part of the work stopped every worker that tried it, most likely for lack of "
            "memory. Add workers, or give them more memory."
        ) from error
    except (CancelledError, CommClosedError, ClosedClientError) as error:
        raise SentailError(
            "Lost the scheduler, or it cancelled the work. Check that it runs, and try again."
        ) from error


def check_visible(path: str | Path) -> None:
    """On a worker: raise unless it sees what the command saw."""
    if not os.access(path, os.R_OK):
        raise SentailError(
            f"A worker cannot open {path}. Keep the input and the output in folders that every "
            "worker has under the same path, and run the workers as your own user."
        )


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """On a worker: this task's notes for the user, to be sent back with its result."""
    notes: list[str] = []
    thread = threading.get_ident()

    def keep(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            notes.append(record.getMessage())
        return record.thread != thread

    _log.addFilter(keep)
    try:
        yield notes
    finally:
        _log.removeFilter(keep)


def say(notes: Iterable[str]) -> None:
    for note in notes:
        _log.warning("%s", note)


def changed(name: str) -> SentailError:
    return SentailError(
        f"{name} changed while the workers read it, or differs between them. "
        "Run this again once it is complete."
    )
