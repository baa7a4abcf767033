"""Refit the shipped `neural` combinations. Run it after any change to `aligned`.

The weights hold no text. They are fitted on no test file and on no non-commercial set.
"""

import json
from pathlib import Path

import numpy as np
import polars as pl

from scripts.build_checkers import LANGUAGES, SETS
from scripts.cached_model import CachedModel, add_cache_option
from scripts.public_data import data_parser, read_set
from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import LABELS, Options
from sentail.entailment.neural.combination import DATA, Combination
from sentail.entailment.neural.evidence import Evidence
from sentail.entailment.neural.fitting import fit_combination, read_pairs
from sentail.text.kernels import Array

# How many pairs' worth each set counts for.
POOLS = {
    "ar": {"ans": 1000, "arbteds": 300, "wiki-nli": 1000},
    "en": {"rte3": 800, "wiki-nli": 1500},
}
# ANS has next to no neutral pairs. All of it would teach that what is not entailed is contradicted.
ANS_WITH_THREE_LABELS = 850
UNRELATED_FROM, UNRELATED = {"ar": "ans", "en": "wiki-nli"}, 300
# A paraphrase with no word in common scores from about 0.02, and the sets hold too few to show it.
HIGHEST_BELOW = 0.01


def training_pairs(data: Path, name: str) -> pl.DataFrame:
    pairs = read_set(data / "entailment" / SETS[name][0])
    if name == "ans":
        vague = (pl.int_range(pl.len()) >= ANS_WITH_THREE_LABELS) & (
            pl.col("label") != "entailment"
        )
        return pairs.with_columns(
            label=pl.when(vague).then(pl.lit("not_entailment")).otherwise("label")
        )
    return pairs


def unrelated_pairs(pairs: pl.DataFrame) -> pl.DataFrame:
    """Texts with the next row's hypothesis. No set has such pairs, and users do."""
    shifted = pairs.with_columns(pl.col("hypothesis").shift(-1), label=pl.lit("neutral"))
    return shifted.head(UNRELATED)


def examples(pairs: pl.DataFrame, lang: str, model: CachedModel) -> tuple[Evidence, Array]:
    aligned = Aligned.default(lang, Options())
    rows, evidence = read_pairs(
        aligned, model, *(pairs[side].to_list() for side in pairs.columns[:2])
    )
    labels = np.array([LABELS.index(label) for label in pairs["label"]])
    # The model's state would learn the habits of these sets, which other data doesn't share.
    return evidence._replace(states=evidence.states[:, :0]), labels[rows]


def shipped_combination(data: Path, lang: str, model: CachedModel) -> Combination:
    sets = [(training_pairs(data, name), LANGUAGES[name]) for name in POOLS[lang]]
    sets.append((unrelated_pairs(training_pairs(data, UNRELATED_FROM[lang])), lang))
    evidence, labels = zip(*(examples(*each, model) for each in sets), strict=True)
    sizes = [len(own) for own in labels]
    weights = np.repeat(np.divide([*POOLS[lang].values(), UNRELATED], sizes), sizes)
    start = Combination.unfitted(model.fingerprint)
    fitted = fit_combination(start, Evidence.joined(evidence), np.concatenate(labels), weights)
    return fitted._replace(gate=fitted.gate._replace(below=min(fitted.gate.below, HIGHEST_BELOW)))


def main() -> None:
    parser = data_parser(__doc__)
    add_cache_option(parser)
    arguments = parser.parse_args()
    model = CachedModel(arguments.cache)
    for lang, pool in POOLS.items():
        stored = shipped_combination(arguments.data, lang, model).stored()
        described = {"fitted_on": {name: SETS[name][1] for name in pool}, **stored}
        (DATA / f"{lang}.json").write_text(json.dumps(described, indent=1) + "\n")
        print(f"{lang}: fitted on {', '.join(pool)}")


if __name__ == "__main__":
    main()
