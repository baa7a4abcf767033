"""Starts the servers that are measured. Run as a program, it is the peer: FastAPI and fastText."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import psutil


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextmanager
def running(*arguments: object) -> Iterator[Server]:
    """`python -m ARGUMENTS --port N`, once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    command = [sys.executable, "-m", *map(str, arguments), "--port", str(port)]
    with subprocess.Popen(command) as process:
        try:
            while not _listens(port):
                if process.poll() is not None:
                    raise SystemExit(f"{command} has stopped.")
                time.sleep(0.2)
            yield Server(port, psutil.Process(process.pid))
        finally:
            process.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def serve_fasttext(path: str, port: int) -> None:
    """As a careful engineer would: a typed body, no thread, and no validation of the reply."""
    import fasttext
    import uvicorn
    from fastapi import FastAPI, Response
    from pydantic import BaseModel
    from pydantic_core import to_json

    from benchmarks.peers import FastText

    class Body(BaseModel):
        texts: list[str]

    app, model = FastAPI(), fasttext.load_model(path)

    @app.post("/v1/score")
    async def score(body: Body) -> Response:
        found = zip(*model.predict(FastText.clean(body.texts)), strict=True)
        results = [{"sentiment": label[0][9:], "confidence": float(p[0])} for label, p in found]
        return Response(to_json({"results": results}), media_type="application/json")

    uvicorn.run(app, port=port, log_level="warning", proxy_headers=False, server_header=False)


if __name__ == "__main__":
    serve_fasttext(sys.argv[1], int(sys.argv[3]))
