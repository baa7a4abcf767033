"""How numbers, users' words and the page's own sentences read."""

import re

from markupsafe import Markup

from sentail.languages import language, shipped_languages
from sentail.tables.terminal import printable
from sentail.text.routing import corpus_language

# What is quoted may hold quotation marks of its own. A passage runs to the end of its reason.
_QUOTATION = re.compile(r'(?<!\S)"((?<=Passage: ").+(?="$)|.+?)"(?=[.,]?(?:\s|$))')


class Wording:
    """The page's sentences in one language. Its report.txt lists each under the English one.

    >>> Wording("en").say("By {column}", column="<b>")
    Markup('By &lt;b&gt;')
    """

    def __init__(self, lang: str) -> None:
        self._sentences = {said: ", ".join(parts) for said, parts in language(lang).lines("report")}
        self.lang = lang if self._sentences else shipped_languages()[0]
        self.direction = "rtl" if language(self.lang).settings["right_to_left"] else "ltr"

    def say(self, sentence: str, **values: object) -> Markup:
        said = Markup(self._sentences.get(sentence, sentence))
        return said.format(**values) if values else said

    def counted(self, count: int, unit: str) -> Markup:
        return self.say(f"{{n}} {unit}{'s' * (count != 1)}", n=f"{count:,}")

    def date(self, name: str) -> str:
        """The name of a period, with its month in this language."""
        return " ".join(self._sentences.get(word, word) for word in name.split())


def wording_for(texts: list[str], lang: str | None) -> Wording:
    """In the language `lang`, or else in that of most of the texts."""
    return Wording(lang or corpus_language(texts[:1000]))


def percent(share: float) -> str:
    """A share in whole percent, which never rounds to none or all.

    >>> percent(0.325), percent(0.001), percent(0.999), percent(1)
    ('33%', '<1%', '>99%', '100%')
    """
    whole = int(round(100 * share, 6) + 0.5)
    return "<1%" if whole == 0 < share else ">99%" if whole == 100 and share < 1 else f"{whole}%"


def signed(value: float) -> str:
    return f"{value:+z.2f}".replace("-", "−").replace("+0.00", "0.00")


def counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'s' * (count != 1)}"


def shortened(name: str, most: int = 80) -> str:
    """A user's value as a label: one short line, with no control characters."""
    return printable(" ".join(name[:most].split())) + "…" * (len(name) > most)


def isolated(sentence: str) -> Markup:
    """Keep a quotation that runs from the right from reordering the sentence around it."""
    parts = _QUOTATION.split(sentence)
    quote = Markup("“<bdi>{}</bdi>”")
    return Markup().join(quote.format(part) if n % 2 else part for n, part in enumerate(parts))
