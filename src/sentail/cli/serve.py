"""`sentail serve`."""

import json
import logging
import os
import socket
from dataclasses import asdict, replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sentail.cli.options import Checking, Scoring, option
from sentail.cli.theming import Theming
from sentail.errors import SentailError, missing_extra

if TYPE_CHECKING:
    from fastapi import FastAPI

    from sentail.service.models import Models

_SETTINGS = "SENTAIL_SERVE_SETTINGS"  # how the options reach the workers
_TOKEN = "SENTAIL_TOKEN"
_log = logging.getLogger("sentail")


def serve(
    *,
    host: Annotated[
        str | None, option("address", "Where to listen. Any but 127.0.0.1 or ::1 needs a token.")
    ] = None,
    port: Annotated[
        int, Option(metavar="<n>", min=0, max=65535, help="By default 8000. 0 takes a free one.")
    ] = 8000,
    token: Annotated[
        str | None, option("secret", f"What requests must bring. By default, ${_TOKEN}.")
    ] = None,
    project: Annotated[
        str,
        option("folder", "Where the workbench keeps its work. By default, sentail-project."),
    ] = "sentail-project",
    workers: Annotated[int, Option(metavar="<n>", min=1, help="Processes. By default, one.")] = 1,
    theming: Theming,
    scoring: Scoring,
    checking: Checking,
) -> None:
    """Serve an HTTP API, and a workbench for the browser.

    The workbench is the front page, and /openapi.json describes the API.

    Examples:
      sentail serve
      sentail serve --lexicon tickets.lexicon --host 0.0.0.0 --token "$SECRET" --workers 4
    """
    if not all(map(find_spec, ("fastapi", "uvicorn"))):
        raise missing_extra("sentail serve", "serve")
    import uvicorn

    from sentail.service.guard import check_access

    host, token = host or "127.0.0.1", os.environ.get(_TOKEN) if token is None else token
    check_access(host, token)
    port = _free_port(host, port)
    settings = {"host": host, "token": token, "project": project}
    os.environ[_SETTINGS] = json.dumps([settings, scoring, checking, theming], default=asdict)
    app = application()  # so that a bad option fails here, once, and not in every worker
    _log.info(f"Serving on http://{f'[{host}]' if ':' in host else host}:{port}. Ctrl-C stops it.")
    uvicorn.run(
        app if workers == 1 else f"{__name__}:application",
        factory=workers > 1,
        host=host,
        port=port,
        workers=workers,
        log_level="warning",
        access_log=False,  # an address may hold what someone searched for
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_worker_healthcheck=60,  # a worker may be busy loading
    )


def application() -> "FastAPI":
    """The app that `serve` has described in the environment, warm and ready to answer."""
    from sentail.service.app import create_app

    settings, scoring, checking, theming = json.loads(os.environ[_SETTINGS])
    models = _models(Scoring(**scoring), Checking(**checking), Theming(**theming))
    return create_app(models, **settings)


def _models(scoring: Scoring, checking: Checking, theming: Theming) -> "Models":
    from sentail.entailment.methods import checker_languages
    from sentail.service.models import Models

    # --lexicon and --lang describe the texts to score, and a checker may have no use for them.
    is_for_checker = checking.lang in checker_languages() and not checking.checker
    checking = replace(checking, lexicon=None, lang=checking.lang if is_for_checker else None)
    return Models(scoring.load(), checking.load(), scoring.rule, theming.given())


def _free_port(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise SentailError(
            f"Cannot listen on {host}, port {port}: {cause}. Give another --port or --host."
        ) from error
