"""Gives a lexicon the common opinion words of a language in another script, for mixed texts."""

from dataclasses import replace

import numpy as np

from sentail.lexicon.model import SEED, Model
from sentail.text import roles
from sentail.text.analysis import analyse
from sentail.text.keys import rows_of, take
from sentail.text.routing import route_by_script
from sentail.text.scope.negation import CLEAR_OPINION
from sentail.text.tokens import form_spellings

_LENT_ROLES = roles.CLAUSE_NEGATORS | roles.GRADES | roles.group(roles.CONTRAST)


def with_borrowed(model: Model, lender: Model, texts: list[str]) -> Model:
    """The forms that the lender's `texts` use twice or more, of its clear opinions and negators."""
    tokens, lemmas, _ = analyse(texts, lender.vocabulary)
    rows = rows_of(lender.terms.weights.lookup, lemmas.key)
    is_opinion = np.abs(take(lender.terms.values[:, SEED], rows)) >= CLEAR_OPINION
    wanted = (is_opinion | roles.mask(lemmas.role, _LENT_ROLES)) & (lemmas.word >= 0) & (rows >= 0)
    codes = [model.vocabulary.lang, lender.vocabulary.lang]
    wanted &= (np.bincount(tokens.form) > 1) & (route_by_script(form_spellings(tokens), codes) == 1)
    vocabulary = model.vocabulary.with_forms(
        tokens.key[tokens.first_token[wanted]],
        lemmas.key[wanted],
        [lender.vocabulary.spellings[word] for word in lemmas.word[wanted]],
        roles=np.where(roles.mask(lemmas.role, _LENT_ROLES), lemmas.role, roles.PLAIN)[wanted],
        traits=np.zeros(wanted.sum()),
    )
    lent = lender.terms.at(np.unique(rows[wanted]))
    terms = replace(lent, counts=np.zeros_like(lent.counts)).over(model.terms)
    sources = tuple(dict.fromkeys([*model.sources, *lender.sources]))
    return replace(model, vocabulary=vocabulary, terms=terms, sources=sources)
