"""Rebuild the shipped English and Arabic lexicons: python -m scripts.build_lexicons

Each is its seed list, nudged by the openly licensed corpora in shippable/. The nudge is gentle,
because what one corpus teaches carries badly to another: --leave-one-out measures that.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from scripts.credits import DICTIONARY
from scripts.public_data import data_parser, print_table, read_set
from scripts.seed_context import foreign_keys, is_expected
from scripts.seed_lists import SOURCES, seed_model
from sentail import Lexicon
from sentail.evaluation import evaluate_lexicon
from sentail.languages import language
from sentail.lexicon import model as m
from sentail.lexicon.building import labelled_rows
from sentail.lexicon.methods.corpus import LocalShards, Rows
from sentail.lexicon.methods.design import NEGATED, PAIR, PIECE, TERM
from sentail.lexicon.methods.learned import Training
from sentail.lexicon.methods.objective import Objective
from sentail.lexicon.model import Entries, Model
from sentail.lexicon.storage import SHIPPED, save_models
from sentail.text.keys import rows_of
from sentail.text.scope.negation import CLEAR_OPINION

_VADER = "VADER's rated {}, Hutto and Gilbert 2014 (MIT)"
# ATSAD is left out: its labels come from its emoji, and it lowered accuracy on the other sources.
CORPORA = {
    "en": {
        "goemotions": "GoEmotions, Demszky and others 2020 (Apache-2.0)",
        "dynasent": "DynaSent, Potts and others 2021 (CC BY 4.0)",
        "vader-tweets": _VADER.format("tweets"),
        "vader-amazon": _VADER.format("product reviews"),
        "vader-nyt": _VADER.format("news sentences"),
    },
    "ar": {
        "arsarcasm-v2": "ArSarcasm-v2, Abu Farha and others 2021 (MIT)",
        "ajgt": "AJGT, Alomari and others 2017 (AFL-3.0)",
    },
}
STRENGTH = 0.04
# How freely a feature that is no seed may move. Such words mostly tell a corpus's topics.
FREEDOM = {TERM: 0.5, NEGATED: 1.0, PAIR: 0.6, PIECE: 0.0}
LEAST_TRUST = 0.95
LEAST_KEPT = 0.9
MOST_IDLE_PULL = 0.1
MOST_ROWS_A_LABEL = 6000
# Smaller weights are noise, which would add up over a long text.
FAINTEST = {TERM: 0.06, PAIR: 0.03, PIECE: 0.015}
PIECE_STRENGTH, PIECE_TRUST = 1.0, 0.2
# A corpus's own balance of labels carries over least of all.
BIAS_KEPT, NEUTRAL_BIAS = 0.4, {"en": -1.2, "ar": -1.3}
FAMILIAR = 0.65


def build(seeds: Model, corpora: list[Rows]) -> Model:
    """A corpus with no neutral rows would teach that nothing is neutral, so it goes first."""
    model = seeds
    for labels in (2, 3):
        chosen = [_evened(rows) for rows in corpora if len(set(rows.labels)) == labels]
        model = _nudged(model, chosen) if chosen else model
    _keep_clear_seeds(model.terms, seeds.terms)
    plain = model.terms.values[:, m.SEED] == 0
    # A topic ("service") is no opinion, though a corpus may only ever bring it up to give one.
    most = MOST_IDLE_PULL + np.abs(model.terms.values[plain, m.SCORE])
    model.terms.values[plain, m.PULL] = np.minimum(model.terms.values[plain, m.PULL], most)
    for columns in (slice(m.SCORE, m.PULL + 1), slice(m.NEGATED_SCORE, m.NEGATED_PULL + 1)):
        weights = model.terms.values[:, columns]
        weights[plain[:, None] & (np.abs(weights) < FAINTEST[TERM])] = 0
    return replace(
        model,
        labels=m.LABELS,
        bias=(BIAS_KEPT * model.bias[0], NEUTRAL_BIAS[model.vocabulary.lang]),
        terms=_as_listed(model.terms.at(np.flatnonzero(_worth_keeping(model, seeds))), seeds.terms),
        pairs=_strong(model.pairs, FAINTEST[PAIR]),
        pieces=_strong(_pieces(model), FAINTEST[PIECE]),
        familiar=FAMILIAR,
        seed_words=seeds.seed_words,
    )


def _nudged(prior: Model, corpora: list[Rows]) -> Model:
    training = Training(LocalShards(corpora), prior)
    by_kind = np.repeat([FREEDOM[kind] for kind in sorted(FREEDOM)], np.diff(training.starts))
    freedom = training.freedom() * np.where(training.seed_polarity() != 0, 1, by_kind)
    fit = Objective(training.designs, freedom).fit(STRENGTH, 1e-4)
    # A noisy corpus would shrink every seed, until a plain "not clean" read as neutral.
    return training.model(fit._replace(trust=np.maximum(fit.trust, LEAST_TRUST)))


def _keep_clear_seeds(terms: Entries, seeds: Entries) -> None:
    """A corpus that calls all news neutral must not silence "profits fell"."""
    clear = (np.abs(seeds.values[:, m.SEED]) >= CLEAR_OPINION) | is_expected(seeds)
    rows = rows_of(terms.weights.lookup, seeds.keys[clear])
    least, learned = LEAST_KEPT * seeds.values[clear, : m.SEED], terms.values[rows, : m.SEED]
    terms.values[rows, : m.SEED] = np.where((learned - least) * least < 0, least, learned)


def _as_listed(terms: Entries, seeds: Entries) -> Entries:
    """Spell phrases and trends as the seed list does, and not as some corpus happened to."""
    listed = seeds.at(np.flatnonzero([not term.isalpha() for term in seeds.spellings]))
    fitted = terms.at(rows_of(terms.weights.lookup, listed.keys))
    return replace(fitted, packed_spellings=listed.packed_spellings).over(terms)


def _pieces(model: Model) -> Entries:
    """Pieces that tell the lexicon's own words apart, for the spellings that it has never met."""
    terms = model.terms
    single = np.flatnonzero([term.isalpha() for term in terms.spellings])
    seed = terms.values[single, m.SEED]
    labels = np.where(np.abs(seed) < 0.3, m.NEUTRAL, m.NEUTRAL + np.sign(seed)).astype(np.int8)
    blank = replace(
        model, terms=Entries.none(m.TERM_COLUMNS), pairs=Entries.none(), pieces=Entries.none()
    )
    training = Training(
        LocalShards([Rows([terms.spellings[row] for row in single], labels)]), blank
    )
    only_pieces = np.arange(training.starts[-1]) >= training.starts[PIECE]
    fit = Objective(training.designs, only_pieces * 1.0).fit(PIECE_STRENGTH, 1e-5)
    return training.model(fit._replace(changes=PIECE_TRUST * fit.changes)).pieces


def _evened(rows: Rows) -> Rows:
    """No label much outnumbers another, so that a corpus's own words say nothing of the label."""
    most = min(MOST_ROWS_A_LABEL, int(1.5 * np.unique_counts(rows.labels).counts.min()))
    kept = np.concatenate([np.flatnonzero(rows.labels == label)[:most] for label in range(3)])
    return Rows([rows.texts[row] for row in kept], rows.labels[kept])


def _worth_keeping(model: Model, seeds: Model) -> np.ndarray:
    """A word met once and found in no dictionary is most likely a slip or someone's name."""
    keys = model.terms.keys
    is_word = (model.terms.counts > 2) | np.isin(keys, seeds.vocabulary.word_keys)
    is_foreign = np.isin(keys, foreign_keys(seeds.vocabulary))
    return (is_word & ~is_foreign) | np.isin(keys, seeds.terms.keys)


def _strong(entries: Entries, faintest: float) -> Entries:
    return entries.at(np.flatnonzero(np.abs(entries.values).max(axis=1) >= faintest))


def _corpus(data: Path, lang: str, name: str) -> Rows:
    table = read_set(data / "shippable" / lang / f"{name}.tsv")
    return labelled_rows(table["text"], table["label"])


def _macro_f1(model: Model, rows: Rows) -> float:
    lexicon = Lexicon({model.vocabulary.lang: model})
    return 100 * evaluate_lexicon(lexicon, rows.texts, [m.LABELS[i] for i in rows.labels]).macro_f1


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--leave-one-out", action="store_true", help="measure, and save nothing")
    arguments = parser.parse_args()
    for lang, credits in CORPORA.items():
        seeds = seed_model(lang, arguments.data)
        corpora = {name: _corpus(arguments.data, lang, name) for name in credits}
        if arguments.leave_one_out:
            rest = {
                name: [corpora[other] for other in corpora if other != name] for name in corpora
            }
            print_table(
                ["Source left out", "Seeds alone", "Built from the others"],
                (
                    [n, _macro_f1(seeds, r), _macro_f1(build(seeds, rest[n]), r)]
                    for n, r in corpora.items()
                ),
            )
        else:
            sources = (*SOURCES[lang], *credits.values(), *DICTIONARY[lang])
            model = replace(build(seeds, list(corpora.values())), sources=sources)
            save_models(language(lang).folder / SHIPPED, [model])


if __name__ == "__main__":
    main()
