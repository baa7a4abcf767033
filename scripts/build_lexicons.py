"""Rebuild the shipped lexicons: python -m scripts.build_lexicons [CODE...]

Each is its seed list, nudged by the openly licensed corpora in shippable/. The nudge is gentle,
because what one corpus teaches carries badly to another: --leave-one-out measures that.
"""

from dataclasses import replace

import numpy as np

from scripts.borrowing import with_borrowed
from scripts.corpora import corpora_of, credits_of, evened
from scripts.credits import DICTIONARY, VARIANTS
from scripts.listed_lexicons import listed_seeds
from scripts.public_data import data_parser, print_table
from scripts.seed_context import foreign_keys, is_expected, neutral_keys, with_whole_words
from scripts.seed_lists import OWN, SOURCES, seed_model
from sentail import Lexicon
from sentail.evaluation import evaluate_lexicon
from sentail.languages import Language, language, shipped_languages
from sentail.lexicon import model as m
from sentail.lexicon.methods.corpus import LocalShards, Rows
from sentail.lexicon.methods.design import NEGATED, PAIR, PIECE, TERM
from sentail.lexicon.methods.objective import Objective
from sentail.lexicon.methods.training import Training
from sentail.lexicon.model import Entries, Model
from sentail.lexicon.shipped import SHIPPED
from sentail.lexicon.storage import save_models
from sentail.text.analysis import analyse
from sentail.text.dictionary import dictionary_credits
from sentail.text.keys import rows_of
from sentail.text.scanner import CAPITALISED, WORD
from sentail.text.scope.negation import CLEAR_OPINION
from sentail.text.tokens import owners

STRENGTH = 0.08
# How freely a feature that is no seed may move. Such words mostly tell a corpus's topics.
FREEDOM = {TERM: 0.5, NEGATED: 0.7, PAIR: 0.6, PIECE: 0.0}
LEAST_TRUST = 0.95
LEAST_KEPT = 0.9
MOST_IDLE_PULL = 0.15
# Smaller weights are noise, which would add up over a long text.
FAINTEST = {TERM: 0.06, PAIR: 0.03, PIECE: 0.015}
PIECE_STRENGTH, PIECE_TRUST = 1.0, 0.2
# A corpus's own balance of labels carries over least of all.
BIAS_KEPT = 0.4
FAMILIAR = 0.65
NAME_SHARE = 0.7
LISTS_STRENGTH = 1.0  # short lists leave a corpus more to teach
LISTS_FAMILIAR = 0.3  # short lists know fewer of a text's words


def build(seeds: Model, corpora: list[Rows], strength: float = STRENGTH) -> Model:
    """A corpus with no neutral rows would teach that nothing is neutral, so it goes first."""
    model, names = seeds, _names(seeds, corpora)
    for labels in (2, 3):
        chosen = [evened(rows) for rows in corpora if len(set(rows.labels)) == labels]
        model = _nudged(model, chosen, strength) if chosen else model
    _keep_clear_seeds(model.terms, seeds.terms)
    plain = model.terms.values[:, m.SEED] == 0
    # A topic ("service") is no opinion, though a corpus may only ever bring it up to give one.
    most = MOST_IDLE_PULL + np.abs(model.terms.values[plain, m.SCORE])
    model.terms.values[plain, m.PULL] = np.minimum(model.terms.values[plain, m.PULL], most)
    pairs = model.pairs.values
    pairs[:, m.PULL] = np.minimum(pairs[:, m.PULL], np.abs(pairs[:, m.SCORE]))
    for columns in (slice(m.SCORE, m.PULL + 1), slice(m.NEGATED_SCORE, m.NEGATED_PULL + 1)):
        weights = model.terms.values[:, columns]
        weights[plain[:, None] & (np.abs(weights) < FAINTEST[TERM])] = 0
    model.terms.values[np.isin(model.terms.keys, names)] = 0
    return replace(
        model,
        labels=m.LABELS,
        bias=(BIAS_KEPT * model.bias[0], language(model.vocabulary.lang).settings["neutral_bias"]),
        terms=_as_listed(model.terms.at(np.flatnonzero(_worth_keeping(model, seeds))), seeds.terms),
        pairs=_without_names(_strong(model.pairs, FAINTEST[PAIR]), model, names),
        pieces=_strong(_pieces(model), FAINTEST[PIECE]),
        familiar=FAMILIAR,
        seed_words=seeds.seed_words,
    )


def build_from_lists(own: Language, corpora: list[Rows]) -> Model:
    """For a language whose dictionary is its own lists. Most have no corpus that may ship."""
    model = listed_seeds(own)
    if corpora:
        model = build(model, corpora, LISTS_STRENGTH)
    else:
        model = replace(model, pieces=_strong(_pieces(model), FAINTEST[PIECE]))
    used = [*dictionary_credits(own.code), *[VARIANTS] * bool(own.settings["variants"])]
    sources = (OWN, *used, *credits_of(own.code))
    # As `learned`, it is only amended by rows that are no fair sample, and not fitted anew.
    return replace(model, method="learned", familiar=LISTS_FAMILIAR, sources=sources)


def _names(seeds: Model, corpora: list[Rows]) -> np.ndarray:
    """The keys of what is listed as neutral, and of unrated words that mostly have a capital."""
    tokens, lemmas, _ = analyse([t for rows in corpora for t in rows.texts], seeds.vocabulary)
    inside = (tokens.start > 0) & (tokens.kind == WORD)
    inside[1:] &= tokens.kind[:-1] == WORD
    keys, word = np.unique(lemmas.key[tokens.form[inside]], return_inverse=True)
    share = np.bincount(word, tokens.style[inside] & CAPITALISED) / np.bincount(word)
    is_rated = np.isin(keys, seeds.terms.keys)
    return np.concatenate([keys[(share > NAME_SHARE) & ~is_rated], neutral_keys(seeds.vocabulary)])


def _without_names(pairs: Entries, model: Model, names: np.ndarray) -> Entries:
    tokens, lemmas, _ = analyse(pairs.spellings, model.vocabulary)
    named = owners(tokens.bounds)[np.isin(lemmas.key[tokens.form], names)]
    return pairs.at(np.setdiff1d(np.arange(len(pairs.keys)), named))


def _nudged(prior: Model, corpora: list[Rows], strength: float) -> Model:
    training = Training(LocalShards(corpora), prior)
    by_kind = np.repeat([FREEDOM[kind] for kind in sorted(FREEDOM)], np.diff(training.starts))
    freedom = training.freedom() * np.where(training.seed_polarity() != 0, 1, by_kind)
    fit = Objective(training.designs, freedom).fit(strength, 1e-4)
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


def _worth_keeping(model: Model, seeds: Model) -> np.ndarray:
    """A word met once and found in no dictionary is most likely a slip or someone's name."""
    keys = model.terms.keys
    is_word = (model.terms.counts > 2) | np.isin(keys, seeds.vocabulary.word_keys)
    is_foreign = np.isin(keys, foreign_keys(seeds.vocabulary))
    return (is_word & ~is_foreign) | np.isin(keys, seeds.terms.keys)


def _strong(entries: Entries, faintest: float) -> Entries:
    return entries.at(np.flatnonzero(np.abs(entries.values).max(axis=1) >= faintest))


def _macro_f1(model: Model, rows: Rows) -> float:
    lexicon = Lexicon({model.vocabulary.lang: model})
    return 100 * evaluate_lexicon(lexicon, rows.texts, [m.LABELS[i] for i in rows.labels]).macro_f1


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--leave-one-out", action="store_true", help="measure, and save nothing")
    parser.add_argument("codes", nargs="*", default=shipped_languages(), help="by default, all")
    arguments = parser.parse_args()
    listed = [own for own in map(language, arguments.codes) if own.settings["own_dictionary"]]
    for own in () if arguments.leave_one_out else listed:
        corpora = corpora_of(own.code, arguments.data)
        save_models(own.folder / SHIPPED, [build_from_lists(own, list(corpora.values()))])
    models, texts = {}, {}
    # The others lend each other words, and so are built together.
    for lang in SOURCES if SOURCES.keys() & arguments.codes else ():
        seeds, corpora = seed_model(lang, arguments.data), corpora_of(lang, arguments.data)
        if arguments.leave_one_out:
            _leave_one_out(seeds, corpora)
            continue
        sources = (*SOURCES[lang], *credits_of(lang), *DICTIONARY[lang])
        models[lang] = replace(build(seeds, list(corpora.values())), sources=sources)
        texts[lang] = [text for rows in corpora.values() for text in rows.texts]
    for lang, model in models.items():
        if lender := language(lang).settings["borrows_from"]:
            model = with_borrowed(model, models[lender], texts[lender])
        model = with_whole_words(model)
        save_models(language(lang).folder / SHIPPED, [model])


def _leave_one_out(seeds: Model, corpora: dict[str, Rows]) -> None:
    def row(name: str) -> list[object]:
        built = build(seeds, [corpora[other] for other in corpora if other != name])
        return [name, _macro_f1(seeds, corpora[name]), _macro_f1(built, corpora[name])]

    print_table(["Source left out", "Seeds alone", "Built from the others"], map(row, corpora))


if __name__ == "__main__":
    main()
