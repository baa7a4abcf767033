"""The workbench's words, in each language whose folder has a workbench.txt."""

import re
from functools import cache

from fastapi import Request

from sentail.languages import language, shipped_languages
from sentail.lexicon.aspects.catalogue import display_name

COOKIE = "sentail-language"
_LIST = "workbench"


class Wording:
    """Call it with a phrase's name, and a value for each of the phrase's {blanks}."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.direction = "rtl" if language(code).settings["right_to_left"] else "ltr"
        self.phrases = {name: ", ".join(parts) for name, parts in language(code).lines(_LIST)}

    def __call__(self, phrase: str, /, **values: object) -> str:
        # Isolated, so that a value in another script cannot reorder the sentence around it.
        blanks = {
            name: f"{value:,}" if isinstance(value, int) else f"\u2068{value}\u2069"
            for name, value in values.items()
        }
        return self.phrases[phrase].format_map(blanks)

    def theme(self, name: str) -> str:
        return name if self.code == next(iter(wordings())) else display_name(name, self.code)


@cache
def wordings() -> dict[str, Wording]:
    return {code: Wording(code) for code in shipped_languages() if language(code).lines(_LIST)}


def wording_for(request: Request) -> Wording:
    """The language that the person chose, or else the first that their browser asks for."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", ""))
    wishes = (request.cookies.get(COOKIE, ""), *asked, *wordings())
    return next(wordings()[code] for code in wishes if code in wordings())
