"""Words that carry no topic and no opinion."""

from functools import cache

import numpy as np

from sentail.text.characters import DATA, read_lines
from sentail.text.kernels import Array
from sentail.text.tokens import single_keys


@cache
def stop_keys(lang: str) -> Array:
    """The sorted keys of a language's stop words, as forms. Most languages have no list."""
    words = [word for (line,) in read_lines(DATA / lang / "stopwords.txt") for word in line.split()]
    if lang == "ar":
        words += ["و" + word for word in words if len(word) > 1]
    return np.unique(single_keys(words, lang))
