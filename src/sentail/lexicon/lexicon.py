"""`Lexicon`: scores and explains texts, with one model or with one for each shipped language."""

from collections.abc import Iterable, Mapping
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sentail.errors import SentailError, unknown_choice
from sentail.forks import fork_safe
from sentail.lexicon import scoring
from sentail.lexicon.building import Words, build_model, local_corpus, note_unusable, read_words
from sentail.lexicon.explanation import Explanation, Span, spans_of
from sentail.lexicon.model import LABELS, Model
from sentail.lexicon.opinions import Opinions
from sentail.lexicon.routing import Work, in_batches
from sentail.lexicon.storage import load_models, save_models, shipped_model
from sentail.lexicon.wordlist import corrected, listed_model
from sentail.tables.archive import is_archive
from sentail.text.analysis import analyse_tokens
from sentail.text.batches import as_text, as_texts, refuse_overlong
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import Array
from sentail.text.languages import SHIPPED_LANGUAGES, checked_language, corpus_language
from sentail.text.tokens import Tokens, tokenise

if TYPE_CHECKING:
    import polars as pl

RULES = ("cnsa",)
Texts = Iterable[object] | str | None


class Sentiment(NamedTuple):
    sentiment: str
    polarity: float  # P(positive) - P(negative)
    confidence: float  # the probability of `sentiment`
    coverage: float  # the share of words known whole


class Lexicon:
    """Words and phrases with weights. Immutable, picklable and safe across threads.

    >>> Lexicon.default().score(["Not bad at all", "الخدمة سيئة"])["sentiment"].to_list()
    ['positive', 'negative']
    """

    __slots__ = ("_models", "_opinions")

    def __init__(self, models: Mapping[str, Model | None]) -> None:
        """Use `default`, `load` or `build`. None stands for a shipped model, read when needed."""
        self._models = dict(models)
        self._opinions: dict[str, Opinions] = {}

    @classmethod
    def default(cls, lang: str | None = None) -> "Lexicon":
        """The shipped lexicon of a language. With none, each text gets English or Arabic."""
        if lang is not None and checked_language(lang) not in SHIPPED_LANGUAGES:
            raise SentailError(
                f"No lexicon ships for {lang!r}. Build one from labelled texts: "
                f"sentail build CORPUS --lang {lang} -o my.lexicon"
            )
        return cls(dict.fromkeys([lang] if lang else SHIPPED_LANGUAGES))

    @classmethod
    def load(cls, path: str | PathLike[str], lang: str | None = None) -> "Lexicon":
        """Open a saved lexicon, or a word list."""
        if not is_archive(path) and Path(path).suffix not in ("", ".lexicon", ".checker"):
            return cls.from_words(path, lang)
        models = {model.vocabulary.lang: model for model in load_models(path)}
        if lang is not None and checked_language(lang) not in models:
            own = " and ".join(models)
            raise SentailError(
                f"{path} is a lexicon for {own}, not {lang}. Leave out the language."
            )
        return cls({lang: models[lang]} if lang else models)

    @classmethod
    @fork_safe
    def from_words(cls, words: Words, lang: str | None = None) -> "Lexicon":
        """A lexicon of terms with polarities from -1 to 1, given as a mapping or in files."""
        listed = read_words(words)
        lang = checked_language(lang) if lang else corpus_language(list(listed))
        note_unusable(listed, lang)
        return cls({lang: listed_model(lang, listed)})

    @classmethod
    @fork_safe
    def build(
        cls,
        texts: Iterable[object],
        labels: Iterable[object],
        lang: str | None = None,
        method: str = "learned",
        seeds: Words | None = None,
    ) -> "Lexicon":
        """Learn from labelled texts. `seeds` replaces the shipped starting words; `{}` is none."""
        model = build_model(local_corpus(texts, labels), lang, method, seeds)
        return cls({model.vocabulary.lang: model})

    @property
    def lang(self) -> str | None:
        """None if the language is chosen row by row."""
        return next(iter(self._models)) if len(self._models) == 1 else None

    @property
    def method(self) -> str:
        model = next(iter(self._models.values()))
        return model.method if model else "learned"

    @property
    def labels(self) -> tuple[str, ...]:
        model = next(iter(self._models.values()))
        return model.labels if model else LABELS

    @property
    def sources(self) -> tuple[str, ...]:
        """The data and word lists behind its shipped weights, with their licences."""
        return tuple(dict.fromkeys(source for model in self._all() for source in model.sources))

    @fork_safe
    def score(self, texts: Texts, explain: bool = False, rule: str | None = None) -> "pl.DataFrame":
        """A row for each text, with the fields of `Sentiment`, and `evidence` if it explains."""
        from sentail.lexicon.results import cnsa_table, score_table

        if rule not in (None, *RULES):
            raise unknown_choice("rule", rule, RULES)

        def work(batch: list[str], tokens: Tokens, model: Model) -> "pl.DataFrame":
            if rule is None:
                return score_table(batch, _score(tokens, model), explain=explain)
            opinions = self._opinions_in(model.vocabulary.lang)
            analysis = analyse_tokens(tokens, opinions.vocabulary)
            return cnsa_table(batch, analysis, opinions, explain=explain)

        return self._in_batches(texts, work)

    @fork_safe
    def probabilities(self, texts: Texts) -> Array:
        """Of negative, neutral and positive. A text with nothing known in it has three zeros."""
        import polars as pl

        def work(_: list[str], tokens: Tokens, model: Model) -> "pl.DataFrame":
            return pl.DataFrame(_score(tokens, model).results[:, :3], LABELS, orient="row")

        return self._in_batches(texts, work).to_numpy()

    @fork_safe
    def spans(self, texts: Texts) -> "pl.DataFrame":
        """A row for each term of each text, with its place, its weights and its clause."""
        from sentail.lexicon.listing import term_table

        return self._in_batches(
            texts, lambda b, tokens, model: term_table(b, _score(tokens, model), model)
        )

    def score_one(self, text: str | None) -> Sentiment:
        result = self._score_alone(as_text(text)).results[0].tolist()
        return Sentiment(
            LABELS[int(result[scoring.LABEL])], *result[scoring.POLARITY : scoring.COVERAGE + 1]
        )

    def explain(self, text: str | None) -> Explanation:
        """The spans of `text` that decided. Their weights and the bias add up to the score."""
        text = as_text(text)
        scored = self._score_alone(text)
        result, columns = scored.results[0].tolist(), (part.tolist() for part in spans_of(scored))
        spans = tuple(
            Span(a, b, text[a:b], w, pull) for _, a, b, w, pull in zip(*columns, strict=True)
        )
        label = LABELS[int(result[scoring.LABEL])]
        return Explanation(text, label, result[scoring.SCORE], result[scoring.BIAS], spans)

    @fork_safe
    def with_entries(self, words: Words) -> "Lexicon":
        """A copy in which each word or phrase has the given polarity, from -1 to 1."""
        listed, models = read_words(words, corrects=True), dict(self._models)
        for lang in models:
            # Row by row, an Arabic text may hold English words, so each model takes every entry.
            models[lang] = corrected(self._model(lang), listed) if listed else models[lang]
        return Lexicon(models)

    @fork_safe
    def export(self) -> "pl.DataFrame":
        """Its words and phrases with their polarity and count, strongest first."""
        import polars as pl

        from sentail.lexicon.listing import entry_table

        table = pl.concat(entry_table(model) for model in self._all())
        table = table.unique("term", keep="first", maintain_order=True)
        return table.sort(pl.col("polarity").abs(), descending=True, maintain_order=True)

    @fork_safe
    def opinion_words(self, lang: str) -> dict[str, float]:
        """A word list whole, a shipped lexicon's seeds, or a built lexicon's strongest words."""
        if lang not in self._models:
            raise SentailError(
                f"The lexicon is for {' and '.join(self._models)}, and the texts are in {lang}. "
                "Use a lexicon of their language."
            )
        model = self._model(lang)
        if model.seed_words:
            return dict(model.seed_words)
        from sentail.lexicon.listing import strongest_words

        return strongest_words(model)

    def coverage_note(self, mean_coverage: float) -> str | None:
        """What to tell someone whose texts are mostly in a language that this lexicon lacks."""
        if mean_coverage >= min(model.familiar for model in self._all()):
            return None
        return (
            f"The lexicon knows only {mean_coverage:.0%} of these words, so the texts may be in "
            "another language. To build one for it: sentail build CORPUS --lang CODE -o my.lexicon"
        )

    def save(self, path: str | PathLike[str]) -> None:
        save_models(path, self._all())

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self._models,)

    def __repr__(self) -> str:
        sizes = " and ".join(f"{len(m.terms.keys):,} {m.vocabulary.lang}" for m in self._all())
        return f"<Lexicon {self.method}: {sizes} terms; {', '.join(self.labels)}>"

    @fork_safe
    def _repr_html_(self) -> str:
        table = self.export()
        rows = [f"<b>{escape(repr(self)[1:-1])}</b>"]
        for sign, colour in ((1, "0,114,178"), (-1, "213,94,0")):
            side = table.filter(table["polarity"] * sign > 0).head(12)
            mark = f'<bdi style="background:rgba({colour},.3);padding:0 .3em">'
            rows.append(" ".join(f"{mark}{escape(term)}</bdi>" for term in side["term"]))
        return "".join(f"<p>{row}</p>" for row in rows)

    def _model(self, lang: str) -> Model:
        return self._models[lang] or shipped_model(lang)

    def _all(self) -> list[Model]:
        return [self._model(lang) for lang in self._models]

    def _opinions_in(self, lang: str) -> Opinions:
        if lang not in self._opinions:
            self._opinions[lang] = Opinions(
                vocabulary_of(lang).without_phrases(), self.opinion_words(lang)
            )
        return self._opinions[lang]

    def _score_alone(self, text: str) -> scoring.Scored:
        refuse_overlong(len(text))
        lang = self.lang
        tokens = tokenise([text], lang)
        return _score(tokens, self._model(lang or ("ar" if tokens.arabic[0] else "en")))

    def _in_batches(self, texts: Texts, work: Work) -> "pl.DataFrame":
        return in_batches(as_texts(texts), work, self.lang, self._model)


def _score(tokens: Tokens, model: Model) -> scoring.Scored:
    return scoring.score(analyse_tokens(tokens, model.vocabulary), model)
