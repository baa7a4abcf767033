"""What a language's folder gives a lexicon: the shipped model, or the words to start from."""

from functools import cache

import numpy as np

from sentail.languages import COMMON, language, shipped_languages
from sentail.lexicon.model import Model
from sentail.lexicon.storage import load_models
from sentail.lexicon.wordlist import listed_model
from sentail.text.kernels import Array
from sentail.text.keys import rows_of, take

SHIPPED = "shipped.lexicon"


@cache
def shipped_model(lang: str) -> Model:
    """The model in a language's folder, or else that of its listed opinion words."""
    path = language(lang).folder / SHIPPED
    return load_models(path)[0] if path.exists() else listed_model(lang, _listed_words(lang))


def starter_seeds(lang: str) -> dict[str, float]:
    """A shipped lexicon's seeds. Another language has the emoji, and maybe a short list."""
    return shipped_model(lang).seed_words if lang in shipped_languages() else _listed_words(lang)


def usual_shares(model: Model, keys: Array) -> Array:
    """The share of ordinary text that each term makes up, by this model or the shipped one."""
    lang = model.vocabulary.lang
    known = [model, shipped_model(lang)] if lang in shipped_languages() else [model]
    return np.max(  # type: ignore[no-any-return]
        [
            take(terms.counts, rows_of(terms.weights.lookup, keys))
            / max(terms.counts.sum(), 50_000)
            for terms in (each.terms for each in known)
        ],
        axis=0,
    )


def _listed_words(lang: str) -> dict[str, float]:
    lines = COMMON.lines("opinions") + language(lang).lines("opinions")
    return {term: float(polarity) for polarity, terms in lines for term in terms}
