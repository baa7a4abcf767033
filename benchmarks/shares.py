"""How often the intervals of `estimate_shares` hold the truth, and how narrow they are."""

from pathlib import Path

import numpy as np

from benchmarks.corpora import whole
from scripts.public_data import data_parser, print_table
from sentail import Lexicon
from sentail.evaluation.shares import corrected_shares
from sentail.lexicon.model import LABELS

SETS = ("semeval2013", "senti4sd", "sanders", "marsa", "saudi-banks", "spanish", "german")


def simulate(data: Path, name: str, labelled: int, draws: int) -> list[object]:
    rows = whole(data, name)
    labels, chances = rows["label"], Lexicon.default().probabilities(rows["text"])
    truth = np.array([(labels == label).mean() for label in LABELS])
    random, totals, ends = np.random.default_rng(0), chances.sum(axis=0), []
    for _ in range(draws):
        sample = random.choice(len(rows), labelled, replace=False)
        helped = corrected_shares(labels[sample], chances[sample], totals, len(rows))
        # With nothing to learn from the lexicon, this is Wilson's interval of the labels alone.
        alone = corrected_shares(labels[sample], 0 * chances[sample], 0 * totals, len(rows))
        ends.append([helped["low"], helped["high"], alone["low"], alone["high"]])
    low, high, alone_low, alone_high = np.array(ends).transpose(1, 0, 2)
    covered = 100 * ((low <= truth) & (truth <= high)).mean(axis=0)
    width, alone_width = 100 * (high - low).mean(), 100 * (alone_high - alone_low).mean()
    narrower = 100 * (1 - width / alone_width)
    return [name, covered.mean(), covered.min(), alone_width, width, narrower]


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--labels", type=int, default=100)
    parser.add_argument("--draws", type=int, default=2000)
    given = parser.parse_args()
    header = ["Set", "Covered, %", "Worst label, %", "Width, labels alone", "Width", "Narrower, %"]
    print_table(header, (simulate(given.data, name, given.labels, given.draws) for name in SETS))
