"""What the model reads: each claim as a statement, beside a short excerpt of its source."""

import re
from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.judge import Examination
from sentail.entailment.judge import Pairs
from sentail.entailment.neural.transformer import Transformer
from sentail.entailment.reading.terms import Terms
from sentail.text.kernels import Array

# In characters. Context is added up to here, and a source that is no longer is read whole.
_USUAL_LENGTH = 600
_MOST_SENTENCES = 40  # of a source that is read whole
# Anything longer is taken not to fit, which saves tokenising megabytes to find that out.
_MOST_CHARACTERS_A_TOKEN = 20
_FIRST_WORD = re.compile(r"\W*\w+(?:['’]\w+)?")


class Excerpts(NamedTuple):
    """One row a claim."""

    sentences: list[list[int]]  # of `sources`, the most needed first
    statements: list[str]
    sources: Terms

    def premise(self, claim: int, transformer: Transformer) -> str | None:
        """As many of a claim's sentences as fit the model's window. None if the first doesn't."""
        own, statement = self.sentences[claim], self.statements[claim]
        longest = _MOST_CHARACTERS_A_TOKEN * transformer.window - len(statement)
        for count in range(len(own), 0, -1):
            premise = _encodable(" ".join(map(self.sources.sentence_text, sorted(own[:count]))))
            if len(premise) <= longest and transformer.fits([premise], [statement])[0]:
                return premise
        return None


def excerpts_of(examination: Examination, pairs: Pairs) -> Excerpts:
    """The evidence that alignment found, and then as much of what is around it as fits."""
    found = examination.comparisons
    sources, source = found.sources.terms, pairs.source[found.claims.text]
    lengths, bounds = sources.sentence_end - sources.sentence_start, found.sources.index.bounds
    evidence = found.evidence.sentences[examination.decisions.comparison]
    sentences = [
        _with_context([s for s in own if s >= 0], range(first, stop), lengths)
        for own, first, stop in zip(
            evidence.tolist(), bounds[source], bounds[source + 1], strict=True
        )
    ]
    return Excerpts(sentences, _statements(found.claims), sources)


def _with_context(evidence: list[int], source: range, lengths: Array) -> list[int]:
    # The sentence before may say who "she" is, the one after may take it all back, and the
    # opening names the subject.
    main, *others = evidence
    wanted = [main - 1, main + 1, source[0], *(s + step for s in others for step in (-1, 1))]
    if len(source) <= _MOST_SENTENCES and lengths[source].sum() <= _USUAL_LENGTH:
        wanted += source
    chosen, length = list(evidence), np.sum(lengths[evidence])
    for sentence in wanted:
        is_new = sentence in source and sentence not in chosen
        if is_new and length + lengths[sentence] <= _USUAL_LENGTH:
            chosen.append(sentence)
            length += lengths[sentence]
    return chosen


def _statements(claims: Terms) -> list[str]:
    """An opening pronoun is followed by what it stands for: "It (Basic plan) costs $10"."""
    statements = [claims.sentence_text(claim) for claim in range(len(claims.text))]
    borrowed = np.flatnonzero(claims.tags["borrowed"])
    for terms in np.split(borrowed, np.flatnonzero(np.diff(claims.sentence[borrowed])) + 1):
        if len(terms) and (word := _FIRST_WORD.match(statements[claims.sentence[terms[0]]])):
            claim = claims.sentence[terms[0]]
            meant = claims.texts[claims.text[claim]][claims.start[terms[0]] : claims.end[terms[-1]]]
            statements[claim] = f"{word[0]} ({meant}){word.string[word.end() :]}"
    return list(map(_encodable, statements))


def _encodable(string: str) -> str:
    """Without lone surrogates, which a tokenizer refuses."""
    return string.encode(errors="replace").decode()
