"""Runs of characters that the scanner must know by heart: emoticons, markup and contractions."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sentail.languages import COMMON, language
from sentail.text.kernels import Array
from sentail.text.keys import Index, index_of, key_of

# What a run of characters is. UNFINISHED ones only begin a longer run.
UNFINISHED, EMOTICON, BLANK, LINE_BREAK, ESCAPE, CLITIC = range(6)
_NAMES = {"emoticon": EMOTICON, "blank": BLANK, "break": LINE_BREAK, "clitic": CLITIC}


class Marks(NamedTuple):
    runs: Index
    meanings: Array
    escaped: Array  # the character that an ESCAPE such as &amp; stands for
    fused: Index  # words such as "dont" and "cannot", which are two words
    tails: Array  # how many letters the second of them has


@cache
def marks(lang: str) -> Marks:
    runs: dict[int, tuple[int, int]] = {}
    for name, listed in COMMON.lines("marks"):
        for run in listed:
            text = run.replace("␣", " ")
            for length in range(1, len(text)):
                runs.setdefault(key_of(text[:length]), (UNFINISHED, 0))
            runs[key_of(text)] = (_NAMES[name], 0) if name in _NAMES else (ESCAPE, ord(name))
    rows = language(language(lang).settings["contractions_of"] or lang).lines("contractions")
    fused = sorted((key_of(head + tail), len(tail)) for tail, heads in rows for head in heads)
    meanings, escaped = np.array([runs[key] for key in sorted(runs)], np.int32).T.copy()
    fused_keys, tails = np.array(fused, np.int64).reshape(-1, 2).T.copy()
    run_keys = np.array(sorted(runs), np.int64)
    return Marks(index_of(run_keys), meanings, escaped, index_of(fused_keys), tails)
