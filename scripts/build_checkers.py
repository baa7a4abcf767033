"""Rebuild the shipped `aligned` checkers: compile their word lists, and refit their weights.

Run it after a change to those lists, to the dictionary's corrections or to the seed words. It takes
under a minute. The weights hold no text, and come from no test file and no non-commercial set.
"""

import json
from pathlib import Path

import numpy as np

from scripts.credits import DICTIONARY, VECTORS
from scripts.public_data import data_parser, read_set
from sentail.entailment.aligned.model import Model
from sentail.entailment.aligned.reading.knowledge import Knowledge
from sentail.entailment.aligned.reading.table import DATA
from sentail.entailment.aligned.training import Examples, examples_from, fit_examples
from sentail.entailment.judge import Options

# Each set's file, its credit and licence, and how many pairs' worth it counts for.
SETS = {
    "ans": ("ans/train.tsv", "Khouja 2020, Apache-2.0", 600),
    "arbteds": ("arbteds/all.tsv", "Alabbas 2013, no licence stated", 600),
    "rte3": ("rte3/train.tsv", "Giampiccolo et al. 2007, no licence stated", 800),
    "wiki-nli": ("wiki-nli/train.tsv", "Bowman et al. 2020, CC BY-SA", 600),
}
LANGUAGES = {"ans": "ar", "arbteds": "ar", "rte3": "en", "wiki-nli": "en"}
POOLS = {"ar": ("ans", "arbteds", "rte3"), "en": ("rte3", "wiki-nli")}
# The sets' labellers let a stray word or a dropped "allegedly" pass. Someone who checks a claim
# would not, so these doubts get set weights in place of fitted ones.
CAUTION = {
    "added": -4.0,
    "dropped": -4.0,
    "replaced": -4.0,
    "roles": -4.0,
    "hedge": -3.0,
    "negation": -4.0,
    "opposite": -4.0,
    "number": -2.0,
}


def examples(data: Path, name: str) -> Examples:
    """A set's pairs, weighted so that its two labels count alike."""
    file, _, worth = SETS[name]
    path = data / "entailment" / file
    pairs = read_set(path)
    knowledge = Knowledge.gathered(LANGUAGES[name], Options(), [])
    entailed = (pairs["label"] == "entailment").to_numpy()
    found = examples_from(
        pairs["text"].to_list(), pairs["hypothesis"].to_list(), entailed, knowledge
    )
    peers = found.entailed.sum() * found.entailed + (~found.entailed).sum() * ~found.entailed
    return found._replace(weight=found.weight * worth / 2 / peers)


def shipped_model(data: Path, lang: str, left_out: str = "") -> Model:
    weights, bias = fit_examples([examples(data, name) for name in POOLS[lang] if name != left_out])
    return Model(weights | {f"doubts.{name}": weight for name, weight in CAUTION.items()}, bias)


def main() -> None:
    parser = data_parser(__doc__)
    data = parser.parse_args().data
    for lang in POOLS:
        arrays = Knowledge.compiled(lang, []).arrays(table=False)
        np.savez_compressed(DATA / lang / "knowledge.npz", **arrays)
    for lang, pool in POOLS.items():
        described = {
            "fitted_on": {name: SETS[name][1] for name in pool},
            "sources": [*DICTIONARY[lang], VECTORS],
            **shipped_model(data, lang)._asdict(),
        }
        (DATA / lang / "model.json").write_text(json.dumps(described, indent=1) + "\n")
        print(f"{lang}: fitted on {', '.join(pool)}")


if __name__ == "__main__":
    main()
