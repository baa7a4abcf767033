"""The `Shards` of a corpus, held by a cluster's workers.

Every part is the result of a task, never scattered data, so Dask can make a dead worker's parts
again from their source.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any, Generic, TypeVar

from dask.sizeof import sizeof
from distributed import Client, Future

from sentail.cluster.tasks import Parcel, preferring, result, share, submit
from sentail.lexicon.methods.corpus import LocalShards, Shards

S = TypeVar("S")
R = TypeVar("R")
_WORTH_SHARING_BYTES = 4_000_000  # smaller copies take less time than one more task


class Part(Generic[S]):
    """One worker's run of shards."""

    def __init__(self, shards: list[S]) -> None:
        self.shards = shards

    def __sizeof__(self) -> int:
        # Dask moves whichever input of a task looks smaller, and that must not be the corpus.
        return _size(self.shards)


class ClusterShards(Generic[S]):
    def __init__(self, client: Client, parts: list[Future]) -> None:
        """Wait for the parts, so that a failure shows here and each has its place."""
        self._client, self._parts = client, parts
        counts = [submit(client, _count, part) for part in parts]
        self._bounds = list(pairwise([0, *accumulate(result(client, c) for c in counts)]))

    def gather(self, work: Callable[..., R], *shared: Any, each: Sequence[Any] = ()) -> list[R]:
        tasks = self._submit(_gather, work, shared, each)
        return [found for task in tasks for found in result(self._client, task)]

    def transform(
        self, work: Callable[..., R], *shared: Any, each: Sequence[Any] = ()
    ) -> Shards[R]:
        return ClusterShards(self._client, self._submit(_transform, work, shared, each))

    def _submit(
        self,
        task: Callable[..., object],
        work: Callable[..., object],
        shared: tuple[Any, ...],
        each: Sequence[Any],
    ) -> list[Future]:
        client = self._client
        call, holders = Parcel.of((work, shared)), client.who_has(self._parts)
        if sizeof(call) * (len(self._parts) - 1) > _WORTH_SHARING_BYTES:
            call = share(client, call)
        return [
            submit(
                client,
                task,
                part,
                call,
                Parcel.of(each[start:stop]),
                **preferring(holders.get(part.key, ())),
            )
            for part, (start, stop) in zip(self._parts, self._bounds, strict=True)
        ]


def _count(part: Part[Any]) -> int:
    return len(part.shards)


def _gather(part: Part[Any], call: Parcel, each: Parcel) -> list[Any]:
    work, shared = call.value
    return LocalShards(part.shards).gather(work, *shared, each=each.value)


def _transform(part: Part[Any], call: Parcel, each: Parcel) -> Part[Any]:
    return Part(_gather(part, call, each))


def _size(value: object) -> int:
    """Dask's own measure does not look inside named tuples."""
    if isinstance(value, tuple) or (isinstance(value, list) and len(value) < 1000):
        return sum(map(_size, value))
    return int(sizeof(value))
