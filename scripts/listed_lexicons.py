"""The seed model of a language that has its own lists and little else."""

from dataclasses import replace

import numpy as np

from scripts.common_words import frequencies
from scripts.listed_dictionary import set_words
from scripts.seed_context import with_context, with_entries
from scripts.seed_lists import own_list
from sentail.languages import Language, language
from sentail.lexicon import model as m
from sentail.lexicon.model import Model
from sentail.lexicon.wordlist import planted_model
from sentail.text import roles
from sentail.text.analysis import analyse
from sentail.text.dictionary import vocabulary_of
from sentail.text.scope.negation import CLEAR_OPINION
from sentail.text.tokens import owners, single_keys

# A loan is common in its own language, and far rarer in the borrower's: unlike "pain" in French.
_RAREST_LOAN, _LEAST_RATIO, _SHORTEST_LOAN = 2e-6, 15, 3
_COUNTED_WORDS = 1_000_000
# Scores and pulls, chosen once for all languages on their training files.
_DENIED_SCORE, _NEGATOR, _SCORE_BIAS = -0.2, (-0.5, 0.15), -0.1
_GRAMMAR_WEIGHTS = {
    "negator": _NEGATOR,
    "negator-after": _NEGATOR,
    "negator-either": _NEGATOR,
    "contrast": (-0.4, 0.0),
}


def listed_seeds(own: Language) -> Model:
    """Its rated terms and loans, with a blank entry for each other word that it knows."""
    listed = own_list(own.code)
    loans = _loans(own, listed)
    model = with_context(planted_model(vocabulary_of(own.code), loans | listed))
    known = [*model.vocabulary.spellings, *own.items("grammar"), *own.items("opinion-grammar")]
    model = with_entries(model, known + set_words(own))
    share = frequencies(own.settings["frequencies"])
    model.terms.counts[:] = [
        0 if term in loans else max(1, round(_COUNTED_WORDS * share.get(term, 0)))
        for term in model.terms.spellings
    ]
    _keep_negative_phrases(model)
    _lean_on_grammar(model, own)
    return replace(model, seed_words=listed, bias=(_SCORE_BIAS, own.settings["neutral_bias"]))


def _loans(own: Language, listed: dict[str, float]) -> dict[str, float]:
    """The lender's common opinion words that are no words of this language."""
    lender = language(own.settings["borrows_from"])
    there, here = frequencies(lender.code), frequencies(own.settings["frequencies"])
    taken = {*listed, *own.items("stopwords"), *own.items("grammar"), *own.items("themes")}
    loans = {
        word: polarity
        for word, polarity in own_list(lender.code).items()
        if abs(polarity) >= CLEAR_OPINION and len(word) >= _SHORTEST_LOAN and word not in taken
        if there.get(word, 0) >= max(_RAREST_LOAN, _LEAST_RATIO * here.get(word, 0))
    }
    keys = single_keys(list(loans), own.code)
    return {word: loans[word] for word, key in zip(loans, keys, strict=True) if key >= 0}


def _lean_on_grammar(model: Model, own: Language) -> None:
    """A complaint in words that no list rates still tends to deny and to contrast."""
    values, grammar = model.terms.values, own.lists("grammar")
    is_blank = ~values.any(axis=1)
    values[is_blank, m.NEGATED_SCORE] = _DENIED_SCORE
    for heading, weights in _GRAMMAR_WEIGHTS.items():
        keys = [chain[-1] for chain in model.vocabulary.key_chains(grammar.get(heading, []))]
        values[is_blank & np.isin(model.terms.keys, keys), : m.PULL + 1] = weights


def _keep_negative_phrases(model: Model) -> None:
    """A second negator only agrees with the one in a phrase: "ce n'est pas mal"."""
    terms = model.terms
    tokens, _, context = analyse(terms.spellings, vocabulary_of(model.vocabulary.lang))
    negates = roles.mask(context.role, roles.CLAUSE_NEGATORS)
    rows = np.bincount(owners(tokens.bounds), negates, len(terms.keys)) > 0
    rows &= terms.values[:, m.SEED] != 0
    terms.values[rows, m.NEGATED_SCORE] = terms.values[rows, m.SCORE]
    terms.values[rows, m.NEGATED_PULL] = terms.values[rows, m.PULL]
