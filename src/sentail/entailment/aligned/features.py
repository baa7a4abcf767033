"""The measures of a claim's overlap with its passage, which the fitted model reads."""

import numpy as np

from sentail.entailment.aligned.guards.findings import DOUBT, GUARDS, Findings, Spans
from sentail.entailment.aligned.matching import relations
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.passages import spread
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.table import VECTOR_LENGTH
from sentail.entailment.aligned.reading.words import Words
from sentail.entailment.thresholds import cosines
from sentail.text.kernels import Array
from sentail.text.keys import take

Measures = dict[str, Array]
DIRECTION = "new_direction_"


class _Claims:
    """The words of all claims in a row, with sums and extremes by claim."""

    def __init__(self, words: Words, links: Links, spans: Spans) -> None:
        self.words, self.links, self.spans = words, links, spans
        self.size = spans.stop - spans.first
        self.claim, self.place = spread(self.size)
        self.h = spans.first[self.claim] + self.place
        self.t, self.relation = links.partner[self.h], links.relation[self.h]
        self.weight, self.traits = words.weight[self.h], words.traits[self.h]
        self.backed = self.relation <= relations.DENIED_OPPOSITE
        self.new = ~self.backed & ~links.elsewhere[self.h]
        self.verb = self.traits & (shapes.VERB | shapes.PAST) > 0
        # Of a new word of weight from the passage's nearest.
        self.distance = (
            self.new * (self.traits & shapes.LIGHT == 0) * (1 - links.similarity[self.h])
        )
        self.passage, place = spread(spans.text_stop - spans.text_first)
        self.text = spans.text_first[self.passage] + place
        used = np.zeros(len(self.text), np.bool_)
        offsets = np.searchsorted(self.passage, np.arange(len(self.size))) - spans.text_first
        used[(offsets[self.claim] + self.t)[self.backed]] = True
        self.spare = ~used

    def total(self, values: Array) -> Array:
        return np.bincount(self.claim, values, len(self.size))

    def share(self, values: Array) -> Array:
        return self.total(self.weight * values) / self.total(self.weight)

    def most(self, values: Array) -> Array:
        return np.maximum.reduceat(values, np.flatnonzero(self.place == 0))

    def in_text(self, values: Array) -> Array:
        return np.bincount(self.passage, values, len(self.size))


def measure(
    words: Words, links: Links, spans: Spans, findings: Findings, vectors: Array
) -> Measures:
    """Each feature by claim. A name starts with its group."""
    claims = _Claims(words, links, spans)
    groups = {
        "overlap": _overlap(claims),
        "cosines": _cosines(claims),
        "names": _names(claims),
        "relations": _relations(claims),
        "vectors": _vectors(claims, vectors),
        "spelling": _spelling(claims),
        "order": _order(claims) | _places(claims),
        "cues": _cues(claims),
        "doubts": dict(zip(GUARDS, findings.level.T >= DOUBT, strict=True)),
    }
    return {f"{group}.{name}": v for group, found in groups.items() for name, v in found.items()}


def _overlap(c: _Claims) -> Measures:
    weights = c.words.weight[c.text]
    return {
        "same": c.share(c.relation == relations.SAME),
        "supported": c.share(c.backed),
        "anywhere": c.share(~c.new),
        "new_weight": np.log1p(c.total(c.new * c.weight)),
        "rarest_new": c.most(c.new * c.weight),
        "supported_weight": np.log1p(c.total(c.backed * c.weight)),
        "spare_weight": np.log1p(c.in_text(c.spare * weights)),
    }


def _cosines(c: _Claims) -> Measures:
    """ATE's three. Here a claim's repeated words all count, so the text's needs a cap."""
    passage = c.spans.text_stop - c.spans.text_first
    text, hypothesis, both = cosines(passage, c.size, c.total(c.backed))
    return {"text": np.minimum(text, 1), "hypothesis": hypothesis, "both": both}


def _names(c: _Claims) -> Measures:
    name, number = c.traits & shapes.NAME > 0, c.traits & (shapes.NUMBER | shapes.LOOSE)
    return {
        "new_name": c.most(c.new & name),
        "new_unknown": c.most(c.new & (c.traits & shapes.UNKNOWN > 0)),
        "new_number": c.most(c.new & (number == shapes.NUMBER)),
        "new_verb": c.most(c.new & c.verb),
        "kept_verb": c.most(c.backed & c.verb),
        "share": c.share(name),
    }


def _relations(c: _Claims) -> Measures:
    return {
        "opposite": c.most(c.relation == relations.OPPOSITE),
        "rival": c.most(c.relation == relations.RIVAL),
        "root": c.share(c.relation == relations.ROOT),
        "narrower": c.most(c.relation == relations.NARROWER),
    }


def _vectors(c: _Claims, vectors: Array) -> Measures:
    at_odds = (c.relation >= relations.OPPOSITE) & (c.relation <= relations.RIVAL)
    near = np.where(c.new, np.clip(c.links.similarity[c.h], 0, 1) * ~at_odds, 1)
    ours, theirs = _summed(c, vectors, c.h, c.claim), _summed(c, vectors, c.text, c.passage)
    new = _summed(c, vectors, c.h[c.new], c.claim[c.new])
    spare = _summed(c, vectors, c.text[c.spare], c.passage[c.spare])
    # What the new words are about: some kinds, such as causes and motives, are seldom supported.
    direction = new / np.maximum(np.linalg.norm(new, axis=1, keepdims=True), VECTOR_LENGTH / 2)
    return {
        "soft_support": c.share(near),
        "furthest": c.most((1 - near) * c.weight),
        "far_weight": np.log1p(c.total((1 - near) ** 2 * c.weight)),
        "far_verb": c.most(c.distance * c.verb),
        "far_others": c.total(c.distance * ~c.verb),
        "whole": _cosine(ours, theirs),
        "remainders": _cosine(new, spare),
        "new_to_text": np.where(c.most(c.new), _cosine(new, theirs), 0.7),
    } | {f"{DIRECTION}{i}": column for i, column in enumerate(direction.T.copy())}


def _summed(c: _Claims, vectors: Array, words: Array, claims: Array) -> Array:
    rows = np.where(c.words.traits[words] & shapes.NUMBER, -1, c.words.row[words])
    weighted = take(vectors, rows) * c.words.weight[words, None].astype(np.float32)
    starts = np.flatnonzero(np.diff(claims, prepend=-1))
    sums = np.zeros((len(c.size), vectors.shape[1]), np.float32)
    sums[claims[starts]] = np.add.reduceat(weighted, starts)
    return sums


def _cosine(a: Array, b: Array) -> Array:
    lengths = np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1))
    return np.asarray((a * b).sum(axis=1) / np.maximum(lengths, 1e-6))


def _spelling(c: _Claims) -> Measures:
    """Misspellings, and names that were transliterated in two ways."""
    near = np.where(c.new, c.links.likeness[c.h], 1)
    either = np.maximum(near, c.links.similarity[c.h])
    return {
        "soft_support": c.share(near),
        "alike": c.share(c.new & (near >= 0.6)),
        "unlike": np.log1p(c.total(near < 0.45)),
        "unlike_in_all": np.log1p(c.total((either < 0.45) * c.weight)),
    }


def _order(c: _Claims) -> Measures:
    follows = c.backed & np.roll(c.backed, 1) & (c.place > 0)
    step, pairs = c.t - np.roll(c.t, 1), np.maximum(c.size - 1, 1)
    apart = c.words.segment[c.t] != np.roll(c.words.segment[c.t], 1)
    return {
        "adjacent": (c.total(follows & (step == 1)) + (c.size == 1) * c.total(c.backed)) / pairs,
        "jumps": c.total(follows * np.log(np.maximum(np.abs(step), 1))) / pairs,
        "clauses": c.total(follows & apart) / pairs,
        "markers": c.share(c.backed & (c.words.marker[c.h] != c.words.marker[c.t])),
        "new_run": c.most(c.new & np.roll(c.new, 1) & (c.place > 0)),
        "new_first": c.most(c.new & (c.place == 0)),
        "new_last": c.most(c.new & (c.place == c.size[c.claim] - 1)),
    }


def _places(c: _Claims) -> Measures:
    """A text leads with its main point, and a claim ends with what it adds."""
    length = np.maximum(c.spans.text_stop - c.spans.text_first, 1)
    depth = (c.t - c.spans.text_first[c.claim]) / length[c.claim]
    return {
        "depth": c.total(c.backed * depth) / np.maximum(c.total(c.backed), 1),
        "earliest": c.most(c.backed * (1 - depth)),
        "new_late": c.total(c.distance * c.place / c.size[c.claim]),
    }


def _cues(c: _Claims) -> Measures:
    words = c.words
    negative = (words.negator >= 0) | (words.hedge_kind & cues.UNDONE > 0)
    ours, theirs = c.most(negative[c.h]), c.in_text(negative[c.text]) > 0
    new = c.total(~c.backed * words.polarity[c.h])
    spare = c.in_text(c.spare * words.polarity[c.text])
    return {
        "claim_negative": ours & ~theirs,
        "text_negative": theirs & ~ours,
        "hedged": c.share(c.backed & (words.hedge[c.t] >= 0) & (words.hedge[c.h] < 0)),
        "opinions_agree": np.tanh(2 * new) * np.tanh(2 * spare),
        "new_opinion": np.tanh(c.total(c.new * np.abs(words.polarity[c.h]))),
    }
