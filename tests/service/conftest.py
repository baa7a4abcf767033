"""Real servers, each on a free port of loopback."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

TOKEN = "a-long-secret-4f7c1e"


@pytest.fixture(scope="session", autouse=True)
def serve_extra():
    if not all(map(find_spec, ["fastapi", "uvicorn", "httpx"])):
        pytest.skip("needs the serve and dev extras")


@contextmanager
def running(folder, *options):
    import httpx

    log = folder / "server.log"
    command = [sys.executable, "-m", "sentail", "serve", "--port", "0"]
    command += ["--project", folder / "project", *options]
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as process:
        try:
            while not (found := re.search(r"http://[\d.]+:\d+", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            with httpx.Client(base_url=found[0], timeout=120, trust_env=False) as client:
                while not _answers(client):
                    assert process.poll() is None, log.read_text()
                yield SimpleNamespace(
                    url=found[0], client=client, process=process, log=log, folder=folder
                )
        finally:
            process.terminate()


def _answers(client):
    import httpx

    try:
        return client.get("/health").is_success
    except httpx.ConnectError:
        time.sleep(0.05)
        return False


@pytest.fixture(scope="session")
def start():
    """`with start(folder, *options) as server:`"""
    return running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """With no options."""
    with running(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def guarded(tmp_path_factory):
    """With a token, two workers, a corrected lexicon and a threshold."""
    folder = tmp_path_factory.mktemp("guarded")
    (folder / "words.csv").write_text("term,polarity\nzorply,-0.9\n")
    options = ["--token", TOKEN, "--workers", "2", "--threshold", "1"]
    with running(folder, *options, "--override", folder / "words.csv") as server:
        server.token, server.key = TOKEN, {"Authorization": f"Bearer {TOKEN}"}
        yield server


@pytest.fixture
def bench(server):
    """The plain server, with an empty project."""
    yield server
    from sentail.service.workbench.project import Project

    project = Project(server.folder / "project")
    for file, *_ in project.files():
        project.remove_file(file)
    for correction in project.corrections():
        project.remove_correction(correction.id)
