"""Reading a request within its limits, and the one form in which it is refused."""

from collections.abc import AsyncIterator, Mapping
from typing import Any, TypeVar

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sentail.errors import SentailError
from sentail.service import limits

B = TypeVar("B", bound=BaseModel)
_LONGEST_FIELD = 200


class RefusalError(Exception):
    """A request that gets an error, with this HTTP status."""

    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.status, self.field = status, field

    def response(self, headers: Mapping[str, str] | None = None) -> JSONResponse:
        return JSONResponse({"error": str(self), "field": self.field}, self.status, headers)


async def chunks_of(request: Request, most: int) -> AsyncIterator[bytes]:
    """The body as it arrives. One of over `most` bytes is refused as soon as that is known."""
    size, declared = 0, int(request.headers.get("content-length", 0))
    if declared <= most:
        async for chunk in request.stream():
            if (size := size + len(chunk)) > most:
                break
            yield chunk
    if max(size, declared) > most:
        raise RefusalError(413, f"The limit is {most // 10**6} MB at a time. Send it in parts.")


async def body_of(request: Request, kind: type[B]) -> B:
    """The body as JSON of this kind, parsed and checked in one pass."""
    chunks = [chunk async for chunk in chunks_of(request, limits.BODY_BYTES)]
    try:
        return kind.model_validate_json(b"".join(chunks))
    except ValidationError as error:
        found = error.errors(include_url=False, include_input=False)
        # Of the alternatives of a union, the one that got furthest is the one that was meant.
        own = [fault for fault in found if fault["loc"][:1] == found[0]["loc"][:1]]
        meant = max(own, key=lambda fault: (len(fault["loc"]), fault["type"] == "too_long"))
        raise _refusal(meant) from None


def _refusal(fault: Mapping[str, Any]) -> RefusalError:
    """Names the field, and never repeats its value."""
    steps = (
        f"[{step}]" if isinstance(step, int) else f".{step}"
        for step in fault["loc"]
        if not (step == "str" or "[" in str(step))  # pydantic's names for a union's alternatives
    )
    field = "".join(steps).lstrip(".")[:_LONGEST_FIELD] or None
    if fault["type"] in ("too_long", "string_too_long"):
        message = f"{field} is past its limit of {fault['ctx']['max_length']:,}. Send it in parts."
        return RefusalError(413, message, field)
    return RefusalError(422, f"{field or 'The body'}: {fault['msg']}.", field)


def answer_errors(app: FastAPI) -> None:
    """Give every error that a request can cause the form of `bodies.Error`."""

    async def answer(_: Request, error: Exception) -> JSONResponse:
        match error:
            case RefusalError():
                return error.response()
            case HTTPException():
                return RefusalError(error.status_code, f"{error.detail}.").response(error.headers)
            case RequestValidationError():
                return _refusal(error.errors()[0]).response()
        return RefusalError(422, str(error)).response()

    for kind in RefusalError, HTTPException, RequestValidationError, SentailError, ClientDisconnect:
        app.add_exception_handler(kind, answer)
