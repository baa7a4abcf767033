"""The measures of a claim's overlap with its evidence, which the fitted model reads."""

import numpy as np

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.alignment import Alignment, Side
from sentail.entailment.runs import changes, shifted
from sentail.entailment.thresholds import cosines
from sentail.text.kernels import Array
from sentail.text.vectors import VECTOR_LENGTH

Features = dict[str, Array]  # floats or Booleans, one row a comparison
DIRECTION = "vectors.new_direction_"
_DOCUMENT = 8  # sentences
_OF_DOCUMENTS = ("overlap.", "source.", "cues.", "order.new", "vectors.far")


def measure(alignment: Alignment, source_size: Array, vectors: Array) -> Features:
    """Each feature by name, which starts with its group. `source_size` counts sentences."""
    c = _Comparisons(alignment)
    groups = {
        "overlap": _overlap(c),
        "cosines": _cosines(c),
        "names": _names(c),
        "relations": _relations(c),
        "vectors": _vectors(c, vectors),
        "spelling": _spelling(c),
        "order": _order(c),
        "cues": _cues(c),
        "source": _source(c, source_size),
    }
    features = {f"{group}.{name}": v for group, own in groups.items() for name, v in own.items()}
    # A summary draws on a whole document, and is judged by other lights than a short pair is.
    is_document = np.minimum(np.log(source_size) / np.log(_DOCUMENT), 1)
    own = {name: v for name, v in features.items() if name.startswith(_OF_DOCUMENTS)}
    own = {f"document.{name}": is_document * v for name, v in own.items()}
    return features | own | {"document.is": is_document}


class _Comparisons:
    """The terms of all claims in a row, with sums and extremes by comparison."""

    def __init__(self, alignment: Alignment) -> None:
        self.found, self.claim, self.evidence = alignment, alignment.claim, alignment.evidence
        self.size = np.diff(self.claim.bounds)
        self.place = np.arange(len(self.claim.term)) - self.claim.bounds[self.claim.comparison]
        self.weight = self.claim.terms.weight[self.claim.term]
        self.whole = self.total(self.weight)
        self.t, self.relation = alignment.partner, alignment.relation
        self.theirs = self.evidence.term[self.t]
        self.in_main = alignment.supported & alignment.in_main[self.t]
        self.new, self.verb = ~alignment.supported, self.tagged("verb") | self.tagged("past")
        # Of a new word of weight from the evidence's nearest.
        self.distance = self.new * ~self.tagged("light") * (1 - alignment.similarity)
        self.spare = alignment.in_main.copy()
        self.spare[self.t[alignment.supported]] = False

    def tagged(self, tag: str) -> Array:
        return np.asarray(self.claim.terms.tags[tag][self.claim.term])

    def total(self, values: Array) -> Array:
        return np.bincount(self.claim.comparison, values, len(self.size))

    def share(self, values: Array) -> Array:
        return np.asarray(self.total(self.weight * values) / self.whole)

    def most(self, values: Array) -> Array:
        return np.asarray(np.maximum.reduceat(values, self.claim.bounds[:-1]))

    def in_text(self, values: Array) -> Array:
        return np.bincount(self.evidence.comparison, values, len(self.size))


def _overlap(c: _Comparisons) -> Features:
    return {
        "same": c.share(c.in_main & (c.relation == relations.SAME)),
        "supported": c.share(c.in_main),
        "anywhere": c.share(~c.new),
        "new_weight": np.log1p(c.total(c.new * c.weight)),
        "rarest_new": c.most(c.new * c.weight),
        "supported_weight": np.log1p(c.total(c.in_main * c.weight)),
        "spare_weight": np.log1p(c.in_text(c.spare * c.evidence.terms.weight[c.evidence.term])),
    }


def _cosines(c: _Comparisons) -> Features:
    """ATE's three. Here a claim's repeated words all count, so the text's needs a cap."""
    text, hypothesis, both = cosines(c.in_text(c.found.in_main), c.size, c.total(c.in_main))
    return {"text": np.minimum(text, 1), "hypothesis": hypothesis, "both": both}


def _names(c: _Comparisons) -> Features:
    return {
        "new_name": c.most(c.new & c.tagged("name")),
        "new_unknown": c.most(c.new & c.tagged("unknown")),
        "new_number": c.most(c.new & c.tagged("figure") & ~c.tagged("loose")),
        "new_verb": c.most(c.new & c.verb),
        "kept_verb": c.most(c.in_main & c.verb),
        "share": c.share(c.tagged("name")),
    }


def _relations(c: _Comparisons) -> Features:
    return {
        "opposite": c.most(np.isin(c.relation, list(relations.OPPOSED))),
        "rival": c.most(c.relation == relations.RIVAL),
        "root": c.share(c.relation == relations.ROOT),
        "narrower": c.most(c.relation == relations.NARROWER),
    }


def _vectors(c: _Comparisons, vectors: Array) -> Features:
    at_odds = np.isin(c.relation, [*relations.OPPOSED, relations.OTHER_FIGURE, relations.RIVAL])
    near = np.where(c.new, np.minimum(c.found.similarity, 1) * ~at_odds, 1)
    new, spare = _summed(c.claim, c.new, vectors), _summed(c.evidence, c.spare, vectors)
    ours = new + _summed(c.claim, ~c.new, vectors)
    theirs = spare + _summed(c.evidence, c.found.in_main & ~c.spare, vectors)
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
    } | {f"new_direction_{i}": column for i, column in enumerate(direction.T.copy())}


def _summed(side: Side, chosen: Array, vectors: Array) -> Array:
    """By comparison, the weighted sum of some terms' vectors."""
    chosen = chosen & (side.terms.row[side.term] >= 0)
    term, comparison = side.term[chosen], side.comparison[chosen]
    weighted = vectors.take(side.terms.row[term], axis=0) * side.terms.weight[term, None].astype(
        np.float32
    )
    starts = np.flatnonzero(changes(comparison))
    sums = np.zeros((len(side.bounds) - 1, vectors.shape[1]), np.float32)
    sums[comparison[starts]] = np.add.reduceat(weighted, starts)
    return sums


def _cosine(a: Array, b: Array) -> Array:
    lengths = np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1))
    return np.asarray((a * b).sum(axis=1) / np.maximum(lengths, 1e-6))


def _spelling(c: _Comparisons) -> Features:
    """Misspellings, and names that were transliterated in two ways."""
    near = np.where(c.new, c.found.likeness, 1)
    either = np.maximum(near, c.found.similarity)
    return {
        "soft_support": c.share(near),
        "alike": c.share(c.new & (near >= 0.6)),
        "unlike": np.log1p(c.total(near < 0.45)),
        "unlike_in_all": np.log1p(c.total((either < 0.45) * c.weight)),
    }


def _order(c: _Comparisons) -> Features:
    follows = c.in_main & shifted(c.in_main, False) & (c.place > 0)
    step, pairs = c.t - shifted(c.t, 0), np.maximum(c.size - 1, 1)
    apart = changes(c.evidence.terms.segment[c.theirs])
    marked = (c.claim.terms.marker[c.claim.term] < 0) != (c.evidence.terms.marker[c.theirs] < 0)
    # A text leads with its main point, and a claim ends with what it adds.
    bounds, sentence = c.evidence.terms.bounds, c.evidence.terms.sentence[c.theirs]
    depth = (c.theirs - bounds[sentence]) / (bounds[sentence + 1] - bounds[sentence])
    last = c.size[c.claim.comparison] - 1
    return {
        "adjacent": (c.total(follows & (step == 1)) + (c.size == 1) * c.total(c.in_main)) / pairs,
        "jumps": c.total(follows * np.log(np.maximum(np.abs(step), 1))) / pairs,
        "clauses": c.total(follows & apart) / pairs,
        "markers": c.share(c.in_main & marked),
        "new_run": c.most(c.new & shifted(c.new, False) & (c.place > 0)),
        "new_first": c.most(c.new & (c.place == 0)),
        "new_last": c.most(c.new & (c.place == last)),
        "depth": c.total(c.in_main * depth) / np.maximum(c.total(c.in_main), 1),
        "earliest": c.most(c.in_main * (1 - depth)),
        "new_late": c.total(c.distance * c.place / (last + 1)),
    }


def _cues(c: _Comparisons) -> Features:
    claims, sources = c.claim.terms, c.evidence.terms
    ours = c.most(claims.negator[c.claim.term] >= 0)
    theirs = c.in_text((sources.negator[c.evidence.term] >= 0) & c.found.in_main) > 0
    polarity = claims.polarity[c.claim.term]
    spare = c.in_text(c.spare * sources.polarity[c.evidence.term])
    return {
        "claim_negative": ours & ~theirs,
        "text_negative": theirs & ~ours,
        "opinions_agree": np.tanh(2 * c.total(c.new * polarity)) * np.tanh(2 * spare),
        "new_opinion": np.tanh(c.total(c.new * np.abs(polarity))),
        "new_speaker": c.most(c.new & c.tagged("speaker")),
        "speaker": c.most(c.tagged("speaker"))
        & (c.in_text(sources.tags["speaker"][c.evidence.term]) == 0),
        "question": c.most(c.tagged("asked")),
    }


def _source(c: _Comparisons, size: Array) -> Features:
    """What the whole source has of the claim, and not only its evidence."""
    absent, paired = ~c.found.in_source, c.found.paired
    return {
        "size": np.log(np.minimum(size, 200)),
        "claim_size": np.log(c.size),
        "support": c.share(~absent),
        "pairs": (c.total(paired) + 0.5) / c.size,
        "triples": (c.total(paired & shifted(paired, False)) + 0.5) / c.size,
        "absent_share": c.total(absent) / c.size,
        "absent_rarest": c.most(absent * c.weight),
        "absent_furthest": c.most(absent * c.distance),
        "absent_verb": c.most(absent & c.verb),
        "scattered": c.share(c.new & ~absent),
        "absent_weight": np.log1p(c.total(absent * c.weight)),
        "absent_name": c.most(absent & c.tagged("name")),
        "absent_distance": c.total(absent * c.distance * c.weight) / c.whole,
        "absent_opinion": np.tanh(
            c.total(absent * np.maximum(-c.claim.terms.polarity[c.claim.term], 0))
        ),
    }
