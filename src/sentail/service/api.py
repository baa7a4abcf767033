"""The routes under /v1."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from sentail.service import bodies
from sentail.service.models import Models
from sentail.service.refusals import body_of

_Answer = Callable[[Request], Coroutine[Any, Any, Response]]
_THREADS = 12  # each keeps memory of its own
_REQUESTS = (bodies.ScoreRequest, bodies.AspectsRequest, bodies.EntailRequest)
_REFERENCE = "#/components/schemas/{model}"
_ERRORS = {
    401: "The server has a token, and the request lacks it.",
    403: "The request came from another site's page, or under another host name.",
    413: "The body or one of its lists is past its limit.",
    422: "A field is missing, unknown or unusable.",
}


class _PlainRoute(APIRoute):
    """Hands the request straight to its function. Injection costs as much as scoring a text."""

    def get_route_handler(self) -> _Answer:
        return self.endpoint


def add_api(app: FastAPI, models: Models) -> None:
    """Add the routes. Their work runs in threads, so that a long request stalls no other."""
    # FastAPI's own threads end when idle, and polars compiles its patterns anew in each thread.
    threads = ThreadPoolExecutor(_THREADS)
    threads.submit(models.warm).result()

    async def in_thread(work: Callable[..., bytes], *arguments: object) -> Response:
        return _json(await asyncio.get_running_loop().run_in_executor(threads, work, *arguments))

    async def score(request: Request) -> Response:
        """Tell how each text feels."""
        body = await body_of(request, bodies.ScoreRequest)
        if models.is_quick(body.texts, body.explain):
            return _json(models.score(body.texts, body.explain))
        return await in_thread(models.score, body.texts, body.explain)

    async def aspects(request: Request) -> Response:
        """Find each mention of a theme, and tell how its text feels about it."""
        body = await body_of(request, bodies.AspectsRequest)
        return await in_thread(models.aspects, body.texts, body.themes)

    async def entail(request: Request) -> Response:
        """Tell whether each text supports its hypothesis, claim by claim."""
        body = await body_of(request, bodies.EntailRequest)
        return await in_thread(models.entail, body.pairs)

    _add(app, score, bodies.ScoreRequest, bodies.ScoreReply)
    _add(app, aspects, bodies.AspectsRequest, bodies.AspectsReply)
    _add(app, entail, bodies.EntailRequest, bodies.EntailReply)


def complete_schema(schema: dict[str, Any], needs_token: bool) -> None:
    """Add what FastAPI cannot see: the bodies, which the routes read themselves, and the token."""
    kinds = [(kind, "validation") for kind in _REQUESTS]
    _, found = models_json_schema(kinds, ref_template=_REFERENCE)  # type: ignore[arg-type]
    schema["components"]["schemas"] |= found["$defs"]
    if needs_token:
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"token": []}]
        schema["paths"]["/health"]["get"]["security"] = []


def _add(app: FastAPI, answer: _Answer, takes: type[BaseModel], gives: type[BaseModel]) -> None:
    content = {"application/json": {"schema": {"$ref": _REFERENCE.format(model=takes.__name__)}}}
    app.router.add_api_route(
        f"/v1/{answer.__name__}",
        answer,
        methods=["POST"],
        route_class_override=_PlainRoute,
        response_model=gives,
        responses={
            status: {"model": bodies.Error, "description": why} for status, why in _ERRORS.items()
        },
        openapi_extra={"requestBody": {"required": True, "content": content}},
    )


def _json(body: bytes) -> Response:
    return Response(body, media_type="application/json")
