"""Models in and out of a lexicon file."""

from collections.abc import Sequence
from dataclasses import fields
from os import PathLike
from typing import Any

import numpy as np

from sentail.lexicon.model import TERM_COLUMNS, Entries, Model, Weighting
from sentail.tables.archive import Arrays, nested, open_archive, save_archive, under
from sentail.text.vocabulary import Vocabulary

_TABLES = {"terms": TERM_COLUMNS, "pairs": 2, "pieces": 2, "targets": 2}
_OPTIONAL = "targets"  # only a lexicon that was fitted to targets has them


def save_models(path: str | PathLike[str], models: Sequence[Model]) -> None:
    described = []
    arrays: Arrays = {}
    for model in models:
        lang = model.vocabulary.lang
        described.append(
            {
                "lang": lang,
                "method": model.method,
                "labels": model.labels,
                "reading": model.weighting._asdict(),
                "bias": model.bias,
                "unit": model.unit,
                "familiar": model.familiar,
                "sources": model.sources,
                "seed_words": model.seed_words,
            }
        )
        arrays |= nested(f"{lang}/vocabulary", model.vocabulary.arrays())
        arrays |= {f"{lang}/ranks": model.ranks}
        for name in _TABLES:
            entries = getattr(model, name)
            if name == _OPTIONAL and not len(entries.keys):
                continue
            arrays |= nested(
                f"{lang}/{name}", {f.name: getattr(entries, f.name) for f in fields(entries)}
            )
    save_archive(path, "lexicon", {"models": described}, arrays)


def load_models(path: str | PathLike[str]) -> list[Model]:
    with open_archive(path, "lexicon") as (header, arrays):
        first, *others = (
            _restore(entry, under(entry["lang"], arrays)) for entry in header["models"]
        )
    return [first, *others]


def _restore(described: dict[str, Any], arrays: Arrays) -> Model:
    held = [name for name in _TABLES if name != _OPTIONAL or under(name, arrays)]
    tables = {name: Entries(**under(name, arrays)) for name in held}
    for name, entries in tables.items():
        # Kernels check no bounds, so a table of the wrong shape must not reach them.
        if (
            entries.values.shape != (len(entries.keys), _TABLES[name])
            or entries.keys.dtype != np.int64
        ):
            raise ValueError(name)
    settings = described["reading"]
    weighting = Weighting(
        **{name: kind(settings[name]) for name, kind in Weighting.__annotations__.items()}
    )
    score_bias, pull_bias = map(float, described["bias"])
    return Model(
        str(described["method"]),
        Vocabulary.restored(described["lang"], under("vocabulary", arrays)),
        weighting,
        tuple(described["labels"]),
        (score_bias, pull_bias),
        float(described["unit"]),
        ranks=arrays["ranks"],
        familiar=float(described["familiar"]),
        seed_words=dict(described["seed_words"]),
        sources=tuple(described["sources"]),
        **tables,
    )
