"""What the model reads of a pair: each sentence of the hypothesis, with the text or parts of it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.judge import Examination
from sentail.entailment.neural.transformer import Transformer

Span = tuple[int, int]
# Anything longer is taken not to fit, which saves tokenising megabytes to find that out.
_MOST_CHARACTERS_A_TOKEN = 20


class Excerpt(NamedTuple):
    premise: str
    claim: str
    passage: Span  # the part of the text that bears on the claim most
    whole_text: bool
    whole_hypothesis: bool


def excerpts_of(examination: Examination, pair: int, transformer: Transformer) -> list[Excerpt]:
    """One for each claim, or none at all if some claim leaves no room for any passage."""
    text = _encodable(examination.comparison.texts[pair])
    claims, excerpts = list(_claims(examination, pair)), []
    for claim, passages in claims:
        premise, passage = text, passages[0] if passages else (0, len(text))
        if not (whole := _fits(transformer, premise, claim)):
            chosen: list[Span] = []
            for span in dict.fromkeys(passages or _opening(examination, pair)):
                if _fits(transformer, _joined(text, [*chosen, span]), claim):
                    chosen.append(span)
            if not chosen or (passages and chosen[0] != passages[0]):
                return []
            premise, passage = _joined(text, chosen), chosen[0]
        excerpts.append(Excerpt(premise, claim, passage, whole, len(claims) == 1))
    return excerpts


def _claims(examination: Examination, pair: int) -> Iterator[tuple[str, list[Span]]]:
    """Pieces that make up the whole hypothesis, each with its passages, the most needed first."""
    comparison = examination.comparison
    claims, links = comparison.plan.claims, comparison.links
    hypothesis = _encodable(comparison.hypotheses[pair])
    own = range(*np.searchsorted(claims.pair, [pair, pair + 1]))
    if not own:
        yield hypothesis, []
        return
    cuts = [0, *claims.start[own[1:]], len(hypothesis)]
    for claim, (start, end) in zip(own, pairwise(cuts), strict=True):
        best = links.passage[claim]
        # The sentence before may say who "she" is, and the one after may take it all back.
        wanted = [best, best - 1, best + 1, *links.runners_up[claim]] if best >= 0 else []
        yield hypothesis[start:end].strip(), _spans(examination, pair, wanted)


def _opening(examination: Examination, pair: int) -> list[Span]:
    """The first passages, for a claim that has no word in common with the text."""
    first = int(np.searchsorted(examination.comparison.plan.passages.pair, pair))
    return _spans(examination, pair, list(range(first, first + 4)))


def _spans(examination: Examination, pair: int, wanted: list[int]) -> list[Span]:
    passages = examination.comparison.plan.passages
    return [
        (int(passages.start[p]), int(passages.end[p]))
        for p in wanted
        if 0 <= p < len(passages.pair) and passages.pair[p] == pair
    ]


def _joined(text: str, spans: list[Span]) -> str:
    """The passages in the order of the text. Those of one long sentence overlap."""
    parts, done = [], 0
    for start, end in sorted(spans):
        parts.append(text[max(start, done) : end].strip())
        done = max(done, end)
    return " ".join(parts)


def _fits(transformer: Transformer, premise: str, claim: str) -> bool:
    if len(premise) + len(claim) > _MOST_CHARACTERS_A_TOKEN * transformer.window:
        return False
    return bool(transformer.fits([premise], [claim])[0])


def _encodable(string: str) -> str:
    """Without lone surrogates, which a tokenizer refuses."""
    return string.encode(errors="replace").decode()
