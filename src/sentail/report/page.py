"""From templates to one file that needs nothing else."""

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from sentail.languages import language
from sentail.report.highlights import Card
from sentail.report.wording import Wording, counted, isolated, percent, shortened, signed
from sentail.tables.atomic import atomic_write

BUDGET = 7_000_000  # bytes of examples. With the counts and the search, a page is under 10 MB.
_UNITS = {"texts": "text", "pairs": "pair", "lexicon": "term"}
_STATIC = Path(__file__).with_name("static")


@dataclass(frozen=True)
class Report:
    """A finished page. In a notebook it shows itself."""

    html: str = field(repr=False)
    description: str

    def save(self, path: str | PathLike[str]) -> None:
        with atomic_write(Path(path)) as file:
            file.write(self.html.encode())

    def __repr__(self) -> str:
        return f"<Report on {self.description}>"

    def _repr_html_(self) -> str:
        return (
            f'<iframe sandbox="allow-scripts" srcdoc="{escape(self.html)}" title="Report" '
            'style="width:100%;height:720px;border:0"></iframe>'
        )


def render(kind: str, title: str | None, size: int, wording: Wording, /, **context: Any) -> Report:
    script = "\n".join((_STATIC / name).read_text("utf-8") for name in ("search.js", "report.js"))
    title = shortened(title, 200) if title else None
    html = (
        environment(wording.lang)
        .get_template(f"{kind}.html")
        .render(
            context,
            title=title,
            unit=_UNITS[kind],
            style=Markup((_STATIC / "report.css").read_text("utf-8")),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            version=version("sentail"),
        )
    )
    return Report(html, counted(size, _UNITS[kind]) + (f": {title}" if title else ""))


def rendered_cards(cards: Iterable[Card], wording: Wording) -> list[Markup]:
    """As many of the first cards as the page has room for."""
    draw = environment(wording.lang).get_template("card.html").module.card  # type: ignore[attr-defined]
    drawn, size = [], 0
    for card in cards:
        html = draw(card)
        if (size := size + len(html.encode())) > BUDGET:
            break
        drawn.append(html)
    return drawn


@cache
def environment(lang: str) -> Environment:
    """The templates, with the filters and the sentences that they use."""
    made = Environment(
        loader=PackageLoader("sentail.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    wording = Wording(lang)
    made.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    made.globals |= {
        "_": wording.say,
        "wording": wording,
        "language_name": lambda code: language(code).name,
    }
    made.filters |= {
        "number": "{:,}".format,
        "signed": signed,
        "percent": percent,
        "counted": wording.counted,
        "shortened": shortened,
        "isolated": isolated,
    }
    return made
