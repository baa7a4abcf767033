"""Words that carry no topic and no opinion."""

from functools import cache

import numpy as np

from sentail.languages import language
from sentail.text.kernels import Array
from sentail.text.tokens import single_keys


@cache
def stop_keys(lang: str) -> Array:
    """The sorted int64 keys of a language's stop words, as forms. Many languages have no list."""
    words, joining = language(lang).items("stopwords"), language(lang).settings["and_prefix"]
    return np.unique(single_keys(words + [joining + w for w in words if len(w) > 1], lang))
