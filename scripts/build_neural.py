"""Refit the shipped weights of `neural`. Run it after a change to `aligned` or to the clues.

It takes about ten minutes on one core, and under a minute once `--cache` holds the models' output.
The weights hold no text. They are fitted on no test file and on no non-commercial set.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from scripts.build_checkers import SETS, read_pairs, shipped_model
from scripts.cached_model import CachedModel, add_cache_option
from scripts.public_data import data_parser
from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import ENTAILMENT, LABELS, Options
from sentail.entailment.neural.combination import Combination, weights_file
from sentail.entailment.neural.fitting import Examples, fit_combination, read_examples
from sentail.entailment.neural.models import DefaultModel
from sentail.entailment.pairs import as_pairs
from sentail.languages import language

# How many rows of each training file are read. Half a dozen weights need no more.
POOLS = {
    "ar": {"ans": 300, "arbteds": 250, "arabic-stance": 300},
    "en": {
        "begin": 300,
        "summedits": 250,
        "wice": 250,
        "expertqa": 250,
        "rte3": 250,
        "wiki-nli": 300,
    },
}
# The sets that tell contradiction from neutral. ANS has next to no neutral pairs, so alone it would
# teach that what is not entailed is contradicted.
THREE_LABELS = {"ar": {"ans": 300, "wiki-nli": 300}, "en": {"wiki-nli": 300}}
SET_WEIGHT, UNRELATED = 300, 60  # in pairs


def sample(pairs: pl.DataFrame, size: int) -> pl.DataFrame:
    """Fixed random rows. A larger sample holds every smaller one."""
    return pairs[np.random.default_rng(0).permutation(len(pairs))[:size]]


@cache
def default_model(lang: str, folder: Path | None, *, exact: bool = False) -> CachedModel:
    return CachedModel(folder, DefaultModel.of(language(lang)).name, exact)


@cache
def aligned_without(data: Path, name: str) -> Aligned:
    """The shipped `aligned` as it would be had it never seen a set, as it never saw a user's."""
    lang = SETS[name].lang
    return Aligned(Aligned.default(lang, Options()).knowledge, shipped_model(data, lang, name))


def examples_of(pairs: pl.DataFrame, aligned: Aligned, model: CachedModel) -> Examples:
    labels = np.array([LABELS.index(label) for label in pairs["label"]])
    found = read_examples(aligned, model, as_pairs(*pairs.drop("label")), labels)
    # The model's state would learn the habits of these sets, which other data doesn't share.
    return found._replace(clues=found.clues._replace(states=found.clues.states[:, :0]))


@cache
def training_examples(data: Path, name: str, size: int, model: CachedModel) -> Examples:
    pairs = sample(read_pairs(data / SETS[name].file), size)
    return examples_of(pairs, aligned_without(data, name), model)


@cache
def unrelated_examples(data: Path, name: str, model: CachedModel) -> Examples:
    """Texts with another row's hypothesis. No set has such pairs, and users do."""
    pairs = sample(read_pairs(data / SETS[name].file), UNRELATED + 1)
    shifted = pairs.with_columns(pl.col("hypothesis").shift(-1), label=pl.lit("neutral"))
    return examples_of(shifted.head(-1), aligned_without(data, name), model)


def balanced(found: Examples) -> Examples:
    """Weighted so that all sets count alike, and so do their entailed pairs and the others."""
    entailed = (found.labels == ENTAILMENT).astype(int)
    return found._replace(weights=SET_WEIGHT / 2 / np.bincount(entailed)[entailed])


def shipped_combination(
    data: Path, lang: str, model: CachedModel, left_out: str = ""
) -> Combination:
    def read(sizes: dict[str, int]) -> list[Examples]:
        return [training_examples(data, name, size, model) for name, size in sizes.items()]

    pool = read({name: size for name, size in POOLS[lang].items() if name != left_out})
    three_way = read(THREE_LABELS[lang])
    three_way.append(unrelated_examples(data, next(iter(THREE_LABELS[lang])), model))
    return Combination(
        fit_combination(Combination(), Examples.joined(list(map(balanced, pool)))).entailment,
        fit_combination(Combination(), Examples.joined(three_way)).contradiction,
    )


def main() -> None:
    parser = data_parser(__doc__)
    add_cache_option(parser)
    arguments = parser.parse_args()
    for lang, pool in POOLS.items():
        fitted = shipped_combination(arguments.data, lang, default_model(lang, arguments.cache))
        sources = {name: SETS[name].credit for name in pool | THREE_LABELS[lang]}
        described = {"fitted_on": sources, **fitted.stored()}
        weights_file(lang).write_text(json.dumps(described, indent=1) + "\n")
        print(f"{lang}: fitted on {', '.join(sources)}")


if __name__ == "__main__":
    main()
