"""Pages from templates, which may use the report's own macros, filters and style sheet."""

from functools import cache
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader

from sentail import report
from sentail.lexicon.model import LABELS
from sentail.report import Report
from sentail.report.page import environment
from sentail.service import limits
from sentail.service.workbench.wording import COOKIE, wording_for, wordings

STATIC = {
    "report.css": Path(report.__file__).with_name("static") / "report.css",
    **{path.name: path for path in Path(__file__).with_name("static").iterdir()},
}
PRIVATE = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "connect-src 'self'; frame-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'self'"
)


def page(request: Request, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    """A page, or a part of one, in the person's language. It can reach no other host."""
    wording = wording_for(request)
    html = _templates(wording.code).get_template(f"workbench/{template}.html")
    shared = {"labels": LABELS, "limits": limits, "wordings": wordings(), "cookie": COOKIE}
    body = html.render(shared | context, t=wording, screen=template)
    return HTMLResponse(body, status, PRIVATE | {"Content-Security-Policy": _POLICY})


def framed(made: Report) -> HTMLResponse:
    """A report, which brings its own policy, and gets no access to the workbench around it."""
    policy = "sandbox allow-scripts; frame-ancestors 'self'"
    return HTMLResponse(made.html, headers=PRIVATE | {"Content-Security-Policy": policy})


@cache
def _templates(lang: str) -> Environment:
    own = PrefixLoader({"workbench": PackageLoader(__package__)})
    return environment(lang).overlay(loader=ChoiceLoader([own, PackageLoader(report.__name__)]))
