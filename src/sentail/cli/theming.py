"""The options that name themes and targets, and the themes that fit a file when none is named."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from sentail.cli.inputs import Reading
from sentail.cli.options import option

if TYPE_CHECKING:
    from polars import DataFrame, Series

    from sentail import Lexicon
    from sentail.lexicon.aspects.catalogue import Theme

NOT_BY_RULE = "cannot go with --rule, which only counts a whole text's words. Give one of the two."
TargetColumn = Annotated[
    str | None, option("name", "A column of words in each text: the sentiment is toward those.")
]


@dataclass(frozen=True)
class Theming:
    theme: Annotated[
        list[str] | None, option("name", "A theme to look for, such as price. May be repeated.")
    ] = None
    themes: Annotated[
        str | None, option("file", "Themes and their terms, as `sentail themes` writes them.")
    ] = None

    @property
    def files(self) -> list[str | None]:
        return [self.themes]

    def given(self) -> "tuple[Theme, ...] | None":
        if not (self.theme or self.themes):
            return None
        from sentail.lexicon.aspects.catalogue import as_themes

        listed = as_themes(Path(self.themes)) if self.themes else ()
        taken = {theme.name for theme in listed}
        return as_themes([*listed, *(name for name in self.theme or () if name not in taken)])


def answers_in(batch: "DataFrame", names: Sequence[str]) -> "Series":
    """The texts of these columns, one column after another. A non-answer is empty."""
    import polars as pl

    from sentail.tables.answers import answers_only
    from sentail.tables.cells import as_text

    return pl.concat(answers_only(as_text(batch[name])).fill_null("") for name in names)


def fitting_themes(
    lexicon: "Lexicon",
    batches: Iterator["DataFrame"],
    names: Sequence[str],
    paths: Sequence[str],
    reading: Reading,
) -> tuple["tuple[Theme, ...]", Iterator["DataFrame"]]:
    """The themes for a sample of the rows, and all the batches again."""
    from sentail.lexicon.aspects.choosing import sampled
    from sentail.lexicon.aspects.themes import settle_themes

    are_files = all(Path(path).is_file() and not path.startswith("/dev/") for path in paths)
    reopen = partial(reading.batches, paths) if paths and are_files else None
    sample, batches = sampled(batches, partial(answers_in, names=names), reopen)
    return settle_themes(lexicon, sample, None), batches
