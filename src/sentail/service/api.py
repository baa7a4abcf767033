"""The routes under /v1."""

from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from sentail.service import bodies
from sentail.service.models import Models
from sentail.service.refusals import body_of

_QUICK_TEXTS, _QUICK_CHARACTERS = 8, 4_000  # scored sooner than a thread would take them over
_REQUESTS = (bodies.ScoreRequest, bodies.EntailRequest)
_REFERENCE = "#/components/schemas/{model}"
_ERRORS = {
    401: "The server has a token, and the request lacks it.",
    403: "The request came from another site's page, or under another host name.",
    413: "The body or one of its lists is past its limit.",
    422: "A field is missing, unknown or unusable.",
}


def add_api(app: FastAPI, models: Models) -> None:
    """Add the routes. Their work runs in threads, so that a long request stalls no other."""

    @app.post("/v1/score", **_described(bodies.ScoreRequest, bodies.ScoreReply))
    async def score(request: Request) -> Response:
        """Tell how each text feels."""
        body = await body_of(request, bodies.ScoreRequest)
        texts = body.texts
        if len(texts) <= _QUICK_TEXTS and sum(len(t or "") for t in texts) <= _QUICK_CHARACTERS:
            return _json(models.score(texts, body.explain))
        return _json(await run_in_threadpool(models.score, texts, body.explain))

    @app.post("/v1/entail", **_described(bodies.EntailRequest, bodies.EntailReply))
    async def entail(request: Request) -> Response:
        """Tell whether each text supports its hypothesis, claim by claim."""
        body = await body_of(request, bodies.EntailRequest)
        return _json(await run_in_threadpool(models.entail, body.pairs))


def complete_schema(schema: dict[str, Any], needs_token: bool) -> None:
    """Add what FastAPI cannot see: the bodies, which the routes read themselves, and the token."""
    kinds = [(kind, "validation") for kind in _REQUESTS]
    _, found = models_json_schema(kinds, ref_template=_REFERENCE)  # type: ignore[arg-type]
    schema["components"]["schemas"] |= found["$defs"]
    if needs_token:
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"token": []}]
        schema["paths"]["/health"]["get"]["security"] = []


def _described(takes: type[BaseModel], gives: type[BaseModel]) -> dict[str, Any]:
    content = {"application/json": {"schema": {"$ref": _REFERENCE.format(model=takes.__name__)}}}
    return {
        "response_model": gives,
        "responses": {
            status: {"model": bodies.Error, "description": why} for status, why in _ERRORS.items()
        },
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
    }


def _json(body: bytes) -> Response:
    return Response(body, media_type="application/json")
