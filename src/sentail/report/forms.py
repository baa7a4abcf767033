"""Terms as they were written: cut out of their texts, and described once for each spelling."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sentail.lexicon import Lexicon

_ARABIC_SPELLINGS = dict(zip("أإآٱةى", "ااااهي", strict=True))


class Cutter:
    """Cuts stretches out of texts. Slicing by characters would scan a long text for each one."""

    def __init__(self, texts: pl.Series) -> None:
        joined = texts.str.join("").cast(pl.Binary)
        is_first_byte = np.frombuffer(joined[0], np.uint8) & 0xC0 != 0x80
        lengths = texts.str.len_chars().cast(pl.Int64).to_numpy()
        self._joined, self._first_character = joined, lengths.cumsum() - lengths
        self._byte = np.flatnonzero(np.append(is_first_byte, True))

    def cut(self, places: pl.DataFrame) -> pl.Series:
        """The text from `start` to `end` of each `row`."""
        first = self._first_character[places["row"].to_numpy()]
        start, end = (self._byte[first + places[side].to_numpy()] for side in ("start", "end"))
        copies = self._joined.gather(np.zeros(places.height, np.uint32))
        return pl.select(
            pl.lit(copies).bin.slice(pl.Series(start), pl.Series(end - start)).cast(pl.String)
        ).to_series()


def describe_forms(lexicon: Lexicon, forms: pl.DataFrame) -> pl.DataFrame:
    """Adds to a table of terms as `written`:

    form          in lower case
    alone         its weight with no word around it
    self_negated  whether it holds its own negation: ماعجبني
    has_article   whether it carries the Arabic article
    unjoined      its spelling without what precedes the article
    bare          and without the article too
    """
    forms = forms.with_columns(form=pl.col("written").str.to_lowercase())
    alone = (
        lexicon.spans(forms["form"])
        .group_by("row")
        .agg(alone=pl.col("weight").sum(), self_negated=pl.col("negated").first())
    )
    article = "".join(f"^{pattern}(..)" for pattern in cues(lexicon.lang, "article")) or r"^\b\B"
    plain = pl.col("form").str.replace_all(r"[\u0640\u064b-\u0652]", "")
    return (
        forms.lazy()
        .with_columns(row=pl.int_range(pl.len()), unjoined=plain)
        .join(alone.lazy(), "row", how="left", maintain_order="left")
        .with_columns(
            pl.col("alone").fill_null(0),
            pl.col("self_negated").fill_null(False),
            pl.col("unjoined").str.replace(article, "ال${1}"),
            has_article=pl.col("unjoined").str.contains(article),
            bare=pl.col("unjoined")
            .str.replace(article, "${1}")
            .str.replace_many(_ARABIC_SPELLINGS),
        )
        .drop("row")
        .collect()
    )


def cues(lang: str | None, kind: str) -> list[str]:
    """The entries of cues.toml for a language, or for all where it is chosen row by row."""
    found = [own.get(kind, []) for code, own in _all_cues().items() if lang in (None, code)]
    return [cue for entry in found for cue in ([entry] if isinstance(entry, str) else entry)]


@cache
def _all_cues() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
