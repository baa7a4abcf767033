import os
import random
from pathlib import Path

import polars as pl
import pytest

from sentail.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="package")
def client():
    """Two worker processes. A worker that is killed is replaced."""
    distributed = pytest.importorskip("distributed")
    from sentail.cluster.connection import local_cluster

    with local_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        yield client


@pytest.fixture
def sentail(client, capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder. CLUSTER stands for the option that names the cluster."""
    monkeypatch.chdir(tmp_path)
    client.wait_for_workers(2)

    def run(line, status=0):
        line = line.replace("CLUSTER", f"--scheduler {client.scheduler.address}")
        found, printed = main(line.split()), capsys.readouterr()
        assert found == status, printed.err
        return printed

    return run


@pytest.fixture(scope="package")
def reviews():
    """900 texts, each of two example reviews and with the label of the first."""
    rows = pl.read_csv(EXAMPLES / "reviews.csv").select("text", "label").rows()
    draw = random.Random(0)
    pairs = [draw.sample(rows, 2) for _ in range(900)]
    texts = [f"{first[0]} {second[0][:25]}" for first, second in pairs]
    labels = [first[1] if draw.random() < 0.8 else second[1] for first, second in pairs]
    return pl.DataFrame({"id": range(len(texts)), "text": texts, "label": labels})


@pytest.fixture(scope="package")
def claims():
    return pl.read_csv(EXAMPLES / "claims.csv")


@pytest.fixture
def kill_a_worker(client, tmp_path_factory):
    """Arm one of our workers to die by SIGKILL on the `nth` call of a function of sentail."""
    trace = tmp_path_factory.mktemp("trace") / "killed"

    def arm(module, name, nth):
        def on_worker():
            from importlib import import_module
            from itertools import count

            home, calls = import_module(module), count(1)
            real = getattr(home, name)

            def fatal(*arguments, **options):
                if next(calls) == nth:
                    trace.touch()
                    os.kill(os.getpid(), 9)
                return real(*arguments, **options)

            setattr(home, name, fatal)

        client.wait_for_workers(2)
        client.run(on_worker, workers=[min(client.nthreads())])

    yield arm
    assert trace.exists(), "no worker was killed"
