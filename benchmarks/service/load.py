"""A bounded load: each client sends its next request when the last one has been answered."""

import asyncio
import json
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


@dataclass
class Tally:
    seconds: float = 0.0
    waits: list[float] = field(default_factory=list)  # of the requests that got a 200
    lost: int = 0


def request(route: str, **body: object) -> bytes:
    """Made ahead, since a client library would be slower than the servers."""
    sent = json.dumps(body, ensure_ascii=False).encode()
    head = f"POST /v1/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(sent)}\r\n\r\n".encode() + sent


def load(port: int, requests: list[bytes], clients: int, seconds: float) -> Tally:
    tally, turns, started = Tally(), cycle(requests), time.perf_counter()

    async def run() -> None:
        await asyncio.gather(
            *(_client(port, turns, started + seconds, tally) for _ in range(clients))
        )

    asyncio.run(run())
    tally.seconds = time.perf_counter() - started
    return tally


async def _client(port: int, turns: Iterator[bytes], end: float, tally: Tally) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    while (started := time.perf_counter()) < end:
        writer.write(next(turns))
        head = await reader.readuntil(b"\r\n\r\n")  # a dropped connection ends the benchmark
        await reader.readexactly(int(_LENGTH.search(head)[1]))
        if head.startswith(b"HTTP/1.1 200"):
            tally.waits.append(time.perf_counter() - started)
        else:
            tally.lost += 1
    writer.close()
