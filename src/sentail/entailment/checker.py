"""`Checker`: all that the entailment methods have in common."""

import logging
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import polars as pl

from sentail.entailment.judge import ENTAILMENT, LABELS, NEUTRAL, Judge, Mark, Options, Verdicts
from sentail.entailment.judgement import Judgement
from sentail.entailment.methods import Location, method_named, settle_options
from sentail.entailment.screening import as_pairs, screen
from sentail.entailment.wordnet import Wordnet
from sentail.errors import SentailError
from sentail.forks import fork_safe
from sentail.languages import language, shipped_languages
from sentail.tables.archive import Arrays, nested, open_archive, save_archive, under
from sentail.tables.labels import entailment_labels
from sentail.text.batches import as_text, batch_slices, in_parallel, refuse_overlong
from sentail.text.kernels import Array
from sentail.text.routing import corpus_language

if TYPE_CHECKING:
    from sentail.lexicon import Lexicon

_log = logging.getLogger("sentail")
_making = threading.RLock()


@dataclass(frozen=True, eq=False)
class Checker:
    """Tells whether a text supports a hypothesis. Get one from `default`, `fit` or `load`.

    It is immutable, picklable and safe across threads.

    >>> Checker.default("en", "sanate").check("I read the paper", "I did not read the paper")
    Judgement(verdict='contradiction', probability=None, reason='The hypothesis says "not read", but the text says "read".')
    """  # noqa: E501

    method: str
    lang: str | None  # None: Arabic or English, pair by pair
    _judges: dict[str, Judge] = field(repr=False)
    _options: Options = field(default=Options(), repr=False)  # for judges not yet made

    @classmethod
    def default(
        cls,
        lang: str | None = None,
        method: str = "aligned",
        *,
        lexicon: "Lexicon | Location | None" = None,
        wordnet: Wordnet | Location | None = None,
        model: Location | None = None,
        cascade: bool = True,
    ) -> Self:
        """The shipped checker, or a published method with its printed thresholds.

        `lexicon` gives the opinion words and `wordnet` the synonyms. For `neural`, `model` is a
        name on Hugging Face or a folder, and `cascade=False` sends every pair to it.
        """
        lang, options = settle_options(method, lang, lexicon, wordnet, model, cascade)
        judge_class = method_named(method).judge_class()
        judges = {lang: judge_class.default(lang, options)} if lang else {}
        return cls(method, lang, judges, options)

    @classmethod
    @fork_safe
    def fit(
        cls,
        texts: Iterable[object],
        hypotheses: Iterable[object],
        labels: Iterable[object],
        lang: str | None = None,
        method: str = "aligned",
        *,
        lexicon: "Lexicon | Location | None" = None,
        wordnet: Wordnet | Location | None = None,
        model: Location | None = None,
        cascade: bool = True,
    ) -> Self:
        """Fit a method to pairs with two labels or three. The options are those of `default`."""
        lang, options = settle_options(method, lang, lexicon, wordnet, model, cascade)
        judge_class = method_named(method).judge_class()
        first, second, codes = _training_pairs(*as_pairs(texts, hypotheses), labels)
        if lang is None:
            lang = corpus_language(first + second)
            _log.info(
                "Reading the pairs as %s. Name another language with --lang.", language(lang).name
            )
        return cls(method, lang, {lang: judge_class.fit(first, second, codes, lang, options)})

    @classmethod
    def load(cls, path: Location) -> Self:
        with open_archive(path, "checker") as (header, arrays):
            return cls._restored(header, arrays)

    def save(self, path: Location) -> None:
        """Write one file, which holds the lexicon and wordnet too, and a model's name."""
        save_archive(path, "checker", *self._stored())

    def check(self, text: object, hypothesis: object) -> Judgement:
        """Judge one pair."""
        text, hypothesis = as_text(text), as_text(hypothesis)
        (found,) = self._batches([text], [hypothesis])
        probability, (start, end) = float(found.probability[0]), found.passage[0].tolist()
        return Judgement(
            LABELS[found.verdict[0]],
            None if np.isnan(probability) else probability,
            found.reason[0],
            text[start:end],
            start,
            text,
            hypothesis,
            tuple(self.marks(text, hypothesis)),
        )

    @fork_safe
    def check_many(self, texts: Iterable[object], hypotheses: Iterable[object]) -> pl.DataFrame:
        """A row of `verdict`, `probability` and `reason` for each pair, from any collections."""
        return pl.concat(map(_as_frame, self._batches(*as_pairs(texts, hypotheses))))

    def marks(self, text: object, hypothesis: object) -> list[Mark]:
        """The aligned words, negations, numbers and conflicts on both sides, for highlighting."""
        text, hypothesis = as_text(text), as_text(hypothesis)
        refuse_overlong(max(len(text), len(hypothesis)))
        obstacles, arabic = screen([text], [hypothesis])
        lang = self.lang or ("ar" if arabic[0] else "en")
        return [] if obstacles else self._judge(lang).marks(text, hypothesis)

    def _batches(self, texts: list[str], hypotheses: list[str]) -> list[Verdicts]:
        def judge(rows: slice) -> Verdicts:
            return self._batch(texts[rows], hypotheses[rows])

        slices = batch_slices(texts, hypotheses)
        if method_named(self.method).uses_every_core:
            return [judge(rows) for rows in slices]
        return in_parallel(judge, slices)

    def _batch(self, texts: list[str], hypotheses: list[str]) -> Verdicts:
        count, screening = len(texts), screen(texts, hypotheses)
        verdict, passage = np.full(count, NEUTRAL), np.zeros((count, 2), np.int64)
        probability = np.full(count, 0.0 if method_named(self.method).has_probabilities else np.nan)
        reason = np.empty(count, object)
        reason[list(screening.obstacles)] = list(screening.obstacles.values())
        languages = np.full(count, self.lang or np.where(screening.arabic, "ar", "en"))
        for lang in self._languages:
            if rows := np.flatnonzero(screening.judgeable & (languages == lang)).tolist():
                found = self._judge(lang).judge(_picked(texts, rows), _picked(hypotheses, rows))
                verdict[rows], probability[rows] = found.verdict, found.probability
                reason[rows], passage[rows] = np.array(found.reason, object), found.passage
        return Verdicts(verdict, probability, reason.tolist(), passage)

    @property
    def _languages(self) -> tuple[str, ...]:
        return (self.lang,) if self.lang else shipped_languages()

    def _judge(self, lang: str) -> Judge:
        # Made on first use: most users of a row-by-row checker only ever need one language.
        with _making:
            if lang not in self._judges:
                judge_class = method_named(self.method).judge_class()
                self._judges[lang] = judge_class.default(lang, self._options)
            return self._judges[lang]

    def _stored(self) -> tuple[dict[str, Any], Arrays]:
        headers = {}
        arrays: Arrays = {}
        for lang in self._languages:
            headers[lang], own = self._judge(lang).stored()
            arrays |= nested(lang, own)
        return {"method": self.method, "lang": self.lang, "judges": headers}, arrays

    @classmethod
    def _restored(cls, header: dict[str, Any], arrays: Arrays) -> Self:
        checker = cls(header["method"], header["lang"], {})
        restore = method_named(checker.method).judge_class().restored
        for lang in checker._languages:
            checker._judges[lang] = restore(lang, header["judges"][lang], under(lang, arrays))
        return checker

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[dict[str, Any], Arrays]]:
        return self._restored, self._stored()


def _training_pairs(
    texts: list[str], hypotheses: list[str], labels: Iterable[object]
) -> tuple[list[str], list[str], Array]:
    """The pairs that have a label and can be judged, with their labels' codes."""
    names = entailment_labels(labels)
    if len(names) != len(texts):
        raise SentailError(
            f"Pairs and labels differ in length: {len(texts):,} and {len(names):,}. "
            "Pass one label for each pair."
        )
    codes = names.cast(pl.Enum(LABELS)).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
    batches = batch_slices(texts, hypotheses)
    judgeable = np.concatenate([screen(texts[b], hypotheses[b]).judgeable for b in batches])
    if unlabelled := names.null_count():
        _log.warning("Left out %s of %s pairs: no label.", f"{unlabelled:,}", f"{len(texts):,}")
    if unfit := int(np.sum(~judgeable & (codes >= 0))):
        _log.warning(
            "Left out %s of %s pairs: an empty side, or sides in different scripts.",
            f"{unfit:,}",
            f"{len(texts):,}",
        )
    rows = np.flatnonzero(judgeable & (codes >= 0)).tolist()
    present = np.unique(codes[rows]).tolist()
    if ENTAILMENT not in present or len(present) < 2:
        found = " and ".join(LABELS[code] for code in present)
        raise SentailError(
            f"{f'The pairs are only labelled {found}' if found else 'There are no labelled pairs'}"
            ". Fitting needs some that are entailment and some that are not."
        )
    return _picked(texts, rows), _picked(hypotheses, rows), codes[rows]


def _picked(texts: list[str], rows: list[int]) -> list[str]:
    return [texts[row] for row in rows]


def _as_frame(found: Verdicts) -> pl.DataFrame:
    # A reason may quote a lone surrogate, which polars cannot hold.
    reasons = [reason.encode(errors="replace").decode() for reason in found.reason]
    return pl.DataFrame(
        [
            pl.Series("verdict", LABELS).gather(found.verdict),
            pl.Series("probability", found.probability, nan_to_null=True),
            pl.Series("reason", reasons, pl.String),
        ]
    )
