"""The labelled pairs that a method is fitted on."""

import logging
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from sentail.entailment.judge import ENTAILMENT, LABELS, Pairs
from sentail.entailment.pairs import batch_rows, picked
from sentail.entailment.screening import screen
from sentail.errors import SentailError
from sentail.tables.labels import entailment_labels
from sentail.text.kernels import Array

_log = logging.getLogger("sentail")


def labelled_batches(
    pairs: Pairs, labels: Iterable[object], languages: Sequence[str]
) -> tuple[list[tuple[Pairs, Array]], str]:
    """The pairs that have a label and can be judged, in batches with their labels' codes.

    The second result is the commonest of `languages` among them.
    """
    names, count = entailment_labels(labels), len(pairs.source)
    if len(names) != count:
        raise SentailError(
            f"Pairs and labels differ in length: {count:,} and {len(names):,}. "
            "Pass one label for each pair."
        )
    codes = names.cast(pl.Enum(LABELS)).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
    language, batches = np.full(count, -1), list(batch_rows(pairs))
    for rows in batches:
        language[rows] = screen(picked(pairs, rows), languages).language
    if unlabelled := names.null_count():
        _log.warning("Left out %s of %s pairs: no label.", f"{unlabelled:,}", f"{count:,}")
    if unfit := int(np.sum((language < 0) & (codes >= 0))):
        _log.warning(
            "Left out %s of %s pairs: an empty side, or sides in different scripts.",
            f"{unfit:,}",
            f"{count:,}",
        )
    usable = (language >= 0) & (codes >= 0)
    present = np.unique(codes[usable]).tolist()
    if ENTAILMENT not in present or len(present) < 2:
        found = " and ".join(LABELS[code] for code in present)
        raise SentailError(
            f"{f'The pairs are only labelled {found}' if found else 'There are no labelled pairs'}"
            ". Fitting needs some that are entailment and some that are not."
        )
    kept = [rows[usable[rows]] for rows in batches if usable[rows].any()]
    commonest = languages[int(np.bincount(language[usable]).argmax())]
    return [(picked(pairs, rows), codes[rows]) for rows in kept], commonest
