"""Puts the API and the workbench together, behind the guard."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI

from sentail.service.api import add_api, complete_schema
from sentail.service.bodies import Health
from sentail.service.guard import Guard, check_access
from sentail.service.models import Models
from sentail.service.refusals import answer_errors
from sentail.service.workbench.project import Project
from sentail.service.workbench.routes import add_workbench


def create_app(
    models: Models, project: str, host: str = "127.0.0.1", token: str | None = None
) -> FastAPI:
    """An ASGI app that is ready to answer at full speed.

    Args:
        models: What it scores and checks with.
        project: The workbench's folder, which is made when there is something to keep.
        host: The address on which it will listen.
        token: What requests must bring. Any address but loopback needs one.
    """
    check_access(host, token)
    app = FastAPI(
        title="sentail",
        summary="How a text feels, and whether it supports a claim.",
        version=version("sentail"),
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # these two pages load scripts from another host
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guard, host=host, token=token)
    answer_errors(app)
    kept = Project(Path(project))  # an unusable one is refused before the wait for the models
    add_api(app, models)

    @app.get("/health")
    async def health() -> Health:
        """Answers once the service is ready. It needs no token."""
        return Health(status="ok", version=app.version)

    add_workbench(app, models, kept, token)
    complete_schema(app.openapi(), needs_token=token is not None)
    return app
