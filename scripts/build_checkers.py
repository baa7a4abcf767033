"""Refit the shipped `aligned` checkers, and renew their opinion words.

Run it after a change to the method, to its word lists or to the seed words. It takes under a
minute. The weights hold no text, and come from no test file and no non-commercial set.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from scripts.public_data import data_parser, read_set
from sentail import Lexicon
from sentail.entailment.aligned.features import DIRECTION
from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.aligned.model import Model
from sentail.entailment.aligned.training import Examples, fit_examples, joined
from sentail.entailment.judge import Options
from sentail.entailment.labelled import labelled_batches
from sentail.entailment.pairs import as_pairs
from sentail.entailment.reading.knowledge import opinions_of
from sentail.languages import language
from sentail.text.dictionary import vocabulary_of


class TrainingSet(NamedTuple):
    file: str
    lang: str
    credit: str


SETS = {
    "ans": TrainingSet("entailment/ans/train.tsv", "ar", "Khouja 2020, Apache-2.0"),
    "arbteds": TrainingSet("entailment/arbteds/all.tsv", "ar", "Alabbas 2013, no licence stated"),
    "rte3": TrainingSet(
        "entailment/rte3/train.tsv", "en", "Giampiccolo et al. 2007, no licence stated"
    ),
    "wiki-nli": TrainingSet("entailment/wiki-nli/train.tsv", "en", "Bowman et al. 2020, CC BY-SA"),
    "begin": TrainingSet("grounding/begin/train.jsonl", "en", "Dziri et al. 2022, CC BY 4.0"),
    "summedits": TrainingSet(
        "grounding/summedits/train.jsonl", "en", "Laban et al. 2023, Apache-2.0"
    ),
    "wice": TrainingSet(
        "grounding/wice/train.jsonl", "en", "Kamoi et al. 2023, ODC-BY and CC BY-SA"
    ),
    "expertqa": TrainingSet("grounding/expertqa/train.jsonl", "en", "Malaviya et al. 2024, MIT"),
    "arabic-stance": TrainingSet(
        "grounding/arabic-stance/train.jsonl", "ar", "Baly et al. 2018, no licence stated"
    ),
}
# How many pairs' worth each set counts for, and the share of that which its entailed pairs get.
POOLS = {
    "ar": {"ans": (3000, 0.27), "arbteds": (800, 0.55), "arabic-stance": (600, 0.55)},
    "en": {
        "rte3": (500, 0.55),
        "wiki-nli": (400, 0.4),
        "begin": (600, 0.55),
        "summedits": (700, 0.55),
        "wice": (500, 0.57),
        "expertqa": (500, 0.55),
    },
}
# See edits/check.py. Headlines in Arabic are reordered freely, so fewer count as near copies.
REACH = {"ar": (4, 1e9, 1.5, 1.2, 0.8), "en": (4, 1e9, 2.2, 1.35, 1.0)}
# What the new words are about tells only within one kind of text, and English has too many kinds.
LEFT_OUT = {"ar": (), "en": (DIRECTION,)}


def read_pairs(path: Path) -> pl.DataFrame:
    """A set's `text`, `hypothesis`, `question` and `label`."""
    rows = read_set(path) if path.suffix == ".tsv" else pl.read_ndjson(path)
    rows = rows if "question" in rows else rows.with_columns(question=pl.lit(""))
    return rows.select("text", "hypothesis", "question", "label")


@cache
def examples(data: Path, name: str) -> Examples:
    file, lang, _ = SETS[name]
    *sides, labels = read_pairs(data / file)
    batches, _ = labelled_batches(as_pairs(*sides), labels, [lang])
    return Aligned.default(lang, Options()).examples(batches, REACH[lang])


def weighted(found: Examples, worth: float, entailed_share: float) -> Examples:
    peers = np.bincount(found.entailed[np.unique(found.pair, return_index=True)[1]])
    each = worth * np.array([1 - entailed_share, entailed_share]) / peers
    return found._replace(weight=each[found.entailed.astype(int)])


def shipped_model(data: Path, lang: str, left_out: str = "") -> Model:
    names = [name for name in POOLS[lang] if name != left_out]
    pool = joined(weighted(examples(data, name), *POOLS[lang][name]) for name in names)
    features = [name for name in pool.features if not name.startswith(LEFT_OUT[lang])]
    return fit_examples(pool, features)._replace(reach=REACH[lang])


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    for lang in POOLS:
        opinions = opinions_of(vocabulary_of(lang), Lexicon.default(lang).opinion_words(lang))
        np.savez_compressed(language(lang).folder / "checker/opinions.npz", **opinions._asdict())
    for lang, pool in POOLS.items():
        sources = {name: SETS[name].credit for name in pool}
        described = {"fitted_on": sources, **shipped_model(data, lang)._asdict()}
        path = language(lang).folder / "checker/weights.json"
        path.write_text(json.dumps(described, indent=1) + "\n")
        print(f"{lang}: fitted on {', '.join(pool)}")


if __name__ == "__main__":
    main()
