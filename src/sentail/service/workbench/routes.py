"""Adds the workbench to an app."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute

from sentail.errors import SentailError
from sentail.service.guard import session_cookie
from sentail.service.models import Models
from sentail.service.notes import collected_notes
from sentail.service.refusals import RefusalError
from sentail.service.workbench.actions import add_actions, add_typing
from sentail.service.workbench.pages import add_pages
from sentail.service.workbench.project import Project
from sentail.service.workbench.rendering import page
from sentail.service.workbench.results import Workbench


class _Route(APIRoute):
    """Keeps notes out of the log, and gives a page, not JSON, to a person who followed a link."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def answer(request: Request) -> Response:
            try:
                with collected_notes():
                    return await handle(request)
            except (RefusalError, SentailError) as error:
                if "text/html" not in request.headers.get("accept", ""):
                    raise
                is_framed = request.headers.get("sec-fetch-dest") == "iframe"
                status = error.status if isinstance(error, RefusalError) else 422
                return page(request, "error", status, message=str(error), is_framed=is_framed)

        return answer


def add_workbench(app: FastAPI, models: Models, project: Project, token: str | None) -> None:
    """Its routes are no part of the schema, and may change."""
    router = APIRouter(include_in_schema=False, route_class=_Route)
    bench = Workbench(project, models)
    for add in (add_pages, add_typing, add_actions):
        add(router, bench)

    @router.post("/session")
    async def sign_in() -> Response:
        """The guard has checked the token. A cookie stands in for it until the browser closes."""
        reply = JSONResponse({})
        if token:
            reply.set_cookie(*session_cookie(token), httponly=True, samesite="strict")
        return reply

    app.include_router(router)
