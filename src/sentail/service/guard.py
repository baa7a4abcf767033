"""Who may ask: no other site, no other host name, and off loopback nobody without the token."""

import hashlib
import hmac
import ipaddress
import logging
import re
import traceback
from functools import lru_cache

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from sentail.errors import SentailError
from sentail.service.refusals import RefusalError

_PUBLIC = re.compile(r"/health|/|/static/[\w.]+")  # the front page asks for the token itself
_HOST = re.compile(r"\[(.+)\](?::\d+)?|([^:]+)(?::\d+)?")
_log = logging.getLogger(__name__)


def is_loopback(host: str) -> bool:
    """Whether only this machine can be meant by a name or an address."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_access(host: str, token: str | None) -> None:
    """Refuse to start a server that others could use without a token."""
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise SentailError(
            "The token is empty, or has a space or a character outside ASCII. Give another."
        )
    if token is None and not is_loopback(host):
        raise SentailError(
            f"On {host}, other machines could reach the service. "
            "Give --token a long secret, or set SENTAIL_TOKEN."
        )


def session_cookie(token: str) -> tuple[str, str]:
    """The name and value that keep a browser signed in. Neither gives the token away."""
    name, value = (
        hmac.new(token.encode(), use, "sha256").hexdigest() for use in (b"name", b"value")
    )
    return f"sentail-{name[:8]}", value


class Guard:
    """ASGI middleware. It leaves `is_admitted` in the scope, for the pages that anyone may see."""

    def __init__(self, app: ASGIApp, host: str, token: str | None) -> None:
        self._app, self._is_local = app, is_loopback(host)
        self._token, self._cookie = token, session_cookie(token or "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if refusal := self._refusal(scope):
            if refusal.status == 401 and _is_link(scope):  # to the page that signs in
                return await RedirectResponse("/")(scope, receive, send)
            challenge = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else None
            return await refusal.response(challenge)(scope, receive, send)
        try:
            return await self._app(scope, receive, send)
        except Exception as error:
            # Only where it happened: its message may quote the request.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("A request failed with %s at:\n%s", type(error).__name__, frames)
            refusal = RefusalError(500, "sentail failed on this request. Its log says where.")
            return await refusal.response()(scope, receive, send)

    def _refusal(self, scope: Scope) -> RefusalError | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        host = headers.get(b"host", b"")
        if self._is_local and not _names_loopback(host):
            return RefusalError(403, "This server answers only to localhost and its addresses.")
        if _is_from_another_site(headers) and not (scope["path"] == "/" and _is_link(scope)):
            return RefusalError(403, "Requests from another site's pages are refused.")
        scope["is_admitted"] = self._token is None or self._has_token(scope, headers, self._token)
        if not (scope["is_admitted"] or _PUBLIC.fullmatch(scope["path"])):
            return RefusalError(401, "Send the server's token as `Authorization: Bearer TOKEN`.")
        return None

    def _has_token(self, scope: Scope, headers: dict[bytes, bytes], token: str) -> bool:
        scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
        if scheme.lower() == b"bearer":
            return _is_same(given.strip(), token.encode())
        name, value = self._cookie
        return _is_same(HTTPConnection(scope).cookies.get(name, "").encode(), value.encode())


def _is_link(scope: Scope) -> bool:
    """Whether a browser is opening a page."""
    accepted: bytes = dict(scope["headers"]).get(b"accept", b"")
    return accepted.startswith(b"text/html") and bool(scope["method"] == "GET")


def _is_same(given: bytes, secret: bytes) -> bool:
    """In constant time. Comparing digests hides the secret's length too."""
    return hmac.compare_digest(hashlib.sha256(given).digest(), hashlib.sha256(secret).digest())


@lru_cache(maxsize=16)
def _names_loopback(host: bytes) -> bool:
    """A page whose own name was pointed at this machine still sends that name."""
    found = _HOST.fullmatch(host.decode("latin-1"))
    return bool(found and is_loopback(found[1] or found[2]))


def _is_from_another_site(headers: dict[bytes, bytes]) -> bool:
    """Browsers say where a request comes from, and no page can change that. Programs don't say."""
    if site := headers.get(b"sec-fetch-site"):
        return site not in (b"same-origin", b"none")
    origin = headers.get(b"origin")
    return origin is not None and origin.partition(b"://")[2] != headers.get(b"host")
