import os
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from sentail import SentailError
from sentail.cli import main

FEEDBACK = str(Path(__file__).parents[2] / "examples" / "feedback.csv")


@pytest.fixture
def connection():
    pytest.importorskip("distributed")
    return pytest.importorskip("sentail.cluster.connection")


def test_without_the_extra_the_error_names_it():
    code = "import sys; sys.modules['distributed'] = None; from sentail.cli import main; main()"
    command = [sys.executable, "-c", code, "score", FEEDBACK, "--scheduler", "local"]
    error = subprocess.run(command, capture_output=True, text=True).stderr
    assert error.endswith('pip install "sentail[dask]"\n')
    assert error.count("\n") == 1


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_scheduler(connection, capsys, tmp_path, monkeypatch, listens):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        if listens:  # but never answers
            closed.listen()
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert main(["score", FEEDBACK, "--scheduler", address, "-o", f"{tmp_path}/a.csv"]) == 1
    error = capsys.readouterr().err
    assert error.startswith(f"Error: Cannot reach a Dask scheduler at '{address}'")
    assert error.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("address", ["", "other://127.0.0.1", "127.0.0.1:port"])
def test_what_is_no_address(connection, address):
    with pytest.raises(SentailError, match="Cannot reach"), connection.connected(address):
        pass


def test_a_scheduler_without_workers(connection, monkeypatch):
    from distributed import Client

    from sentail.cluster import tasks

    monkeypatch.setattr(connection, "FIRST_WORKER_SECONDS", 0.2)
    monkeypatch.setattr(tasks, "NO_WORKER_SECONDS", 0.2)
    with connection.local_cluster(0) as cluster:
        with (
            pytest.raises(SentailError, match="has no workers"),
            connection.connected(cluster.scheduler_address),
        ):
            pass
        with Client(cluster) as client, pytest.raises(SentailError, match="lost all its workers"):
            tasks.result(client, tasks.share(client, 1))


def test_the_scheduler_goes_away(connection):
    import dask
    from distributed import Client

    from sentail.cluster import tasks

    with (
        # Closing the cluster calls the scheduler, for this long.
        dask.config.set({"distributed.comm.timeouts.connect": 1}),
        connection.local_cluster(0) as cluster,
        Client(cluster, timeout=1) as client,
    ):
        waiting = tasks.share(client, 1)
        stop = threading.Timer(0.2, cluster.sync, [cluster.scheduler.close])
        stop.start()
        with pytest.raises(SentailError, match="Lost the scheduler"), tasks.cluster_failures():
            tasks.result(client, waiting)
        stop.join()


def test_a_local_cluster_listens_on_loopback_only(client):
    import psutil

    ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [found for process in ours for found in process.net_connections()]
    assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}


def test_scheduler_local_says_nothing_and_gives_the_same(connection, capsys):
    command = [sys.executable, "-m", "sentail", "score", FEEDBACK, "--scheduler", "local"]
    run = subprocess.run(command, capture_output=True, text=True)
    main(["score", FEEDBACK])
    assert (run.returncode, run.stdout, run.stderr) == (0, capsys.readouterr().out, "")


def test_ctrl_c_stops_a_local_cluster_quietly(connection, tmp_path):
    command = [sys.executable, "-m", "sentail", "score", FEEDBACK, "--scheduler", "local"]
    with subprocess.Popen(
        [*command, "-o", tmp_path / "out.csv"],
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(path.is_dir() for path in tmp_path.iterdir()):  # the workers' scratch folder
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)  # to the workers too, as a terminal does
        assert (process.communicate()[1], process.returncode) == (b"", 130)
    assert not list(tmp_path.iterdir())
