"""`Lexicon`: scores and explains texts, with one model or with one for each shipped language."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from sentail.errors import SentailError, unknown_choice
from sentail.forks import fork_safe
from sentail.languages import language, shipped_languages
from sentail.lexicon import scoring
from sentail.lexicon.building import (
    METHODS,
    Words,
    build_models,
    local_corpus,
    note_unusable,
    read_words,
)
from sentail.lexicon.explanation import Explanation, Span, spans_of
from sentail.lexicon.model import LABELS, Model
from sentail.lexicon.models import Models
from sentail.lexicon.opinions import Opinions
from sentail.lexicon.routing import Part, in_parts, joined_arrays, joined_tables
from sentail.lexicon.storage import load_models, save_models
from sentail.lexicon.wordlist import listed_model, listed_words
from sentail.tables.archive import is_archive
from sentail.text.analysis import read
from sentail.text.batches import as_text, as_texts, refuse_overlong
from sentail.text.dictionary import vocabulary_of
from sentail.text.encoding import Encoded, encode
from sentail.text.kernels import Array
from sentail.text.routing import UNREAD, corpus_language, route, route_encoded

if TYPE_CHECKING:
    import polars as pl

    from sentail.lexicon.aspects.batch import Batch
    from sentail.lexicon.aspects.catalogue import Themes
    from sentail.lexicon.aspects.targets import Target

R = TypeVar("R")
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

    __slots__ = ("_codes", "_models", "_opinions")

    def __init__(self, models: Models | Mapping[str, Model | None]) -> None:
        """Use `default`, `load` or `build`."""
        self._models = models if isinstance(models, Models) else Models(models)
        self._codes = tuple(self._models.given)
        self._opinions: dict[str, Opinions] = {}

    @classmethod
    def default(cls, lang: str | None = None) -> "Lexicon":
        """The shipped lexicon of the language `lang`. With none, each text gets its own.

        >>> Lexicon.default("en").lang, Lexicon.default().lang
        ('en', None)
        """
        if lang is not None and language(lang).code not in shipped_languages():
            raise SentailError(
                f"No lexicon ships for {lang!r}. Build one from labelled texts: "
                f"sentail build CORPUS --lang {lang} -o my.lexicon"
            )
        return cls(dict.fromkeys([lang] if lang else shipped_languages()))

    @classmethod
    def load(cls, path: str | PathLike[str], lang: str | None = None) -> "Lexicon":
        """Open a saved lexicon, or a word list.

        Args:
            path: a file from `save` or `sentail build`, or a word list.
            lang: the one language to keep, or that of a word list.

        >>> Lexicon.load("my.lexicon").method  # doctest: +SKIP
        'learned'
        """
        if not is_archive(path) and Path(path).suffix not in ("", ".lexicon", ".checker"):
            return cls.from_words(path, lang)
        models = {model.vocabulary.lang: model for model in load_models(path)}
        if lang is not None and language(lang).code not in models:
            own = " and ".join(models)
            raise SentailError(
                f"{path} is a lexicon for {own}, not {lang}. Leave out the language."
            )
        return cls({lang: models[lang]} if lang else models)

    @classmethod
    @fork_safe
    def from_words(cls, words: Words, lang: str | None = None) -> "Lexicon":
        """A lexicon of terms with polarities from -1 to 1, and nothing else.

        Args:
            words: a mapping, the path of a word list, or a list of those.
            lang: their language, or else the shipped one that most of them are in.

        >>> Lexicon.from_words({"janky": -0.8}).score_one("Not janky").sentiment
        'positive'
        """
        listed = read_words(words)
        lang = language(lang).code if lang else corpus_language(list(listed))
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
        *,
        start: "Lexicon | None" = None,
        targets: "Iterable[Target] | None" = None,
    ) -> "Lexicon":
        """Learn a lexicon from labelled texts.

        Args:
            texts: any collection of strings.
            labels: negative, neutral or positive for each, in any usual spelling, or None.
            lang: their language, or else each shipped one that many of them are in.
            method: one of METHODS.
            seeds: words that replace the shipped start, as for `from_words`; `{}` is none.
            start: a lexicon to continue from. Its labels, languages and corrections are kept.
            targets: as for `score_targets`, if each label is toward one thing in its text. Then
                only the sentiment toward targets and themes is learned, and `score` stays as in
                `start`, or in the shipped lexicon.

        >>> Lexicon.build(["Quick and kind", "Slow and rude"], ["positive", "negative"]).labels
        ('negative', 'positive')
        """
        if targets is not None:
            from sentail.lexicon.aspects.fitting import fit_targets

            if (
                method != METHODS[0]
                or seeds is not None
                or (start and lang not in (None, start.lang))
            ):
                raise SentailError(
                    "Targets take no method or seeds, and the language of the lexicon that they "
                    "start from. Build that lexicon first, and give it as --from."
                )
            start = start or cls.default(lang)
            return cls(start._models.settled() | fit_targets(start, texts, labels, targets))
        return cls(build_models(local_corpus(texts, labels), lang, method, seeds, models_of(start)))

    @property
    def lang(self) -> str | None:
        """None if the language is chosen row by row."""
        return self._codes[0] if len(self._codes) == 1 else None

    @property
    def codes(self) -> tuple[str, ...]:
        """The languages that it reads."""
        return self._codes

    @property
    def method(self) -> str:
        model = next(iter(self._models.given.values()))
        return model.method if model else "learned"

    @property
    def labels(self) -> tuple[str, ...]:
        given = [model.labels if model else LABELS for model in self._models.given.values()]
        return tuple(label for label in LABELS if any(label in own for own in given))

    @property
    def sources(self) -> tuple[str, ...]:
        """The data and word lists behind its shipped weights, with their licences."""
        return tuple(
            dict.fromkeys(source for model in self._models.all() for source in model.sources)
        )

    @fork_safe
    def languages(self, texts: Texts) -> list[str]:
        """The code of the language that each text is read as.

        Args:
            texts: as for `score`.

        Returns:
            One of `codes` for each text, or "und" if it is in another language. Such a text is
            neutral, with a confidence of 0. A lexicon of one language reads every text.

        >>> Lexicon.default().languages(["Lovely staff", "الخدمة سيئة", "Bardzo dobry hotel"])
        ['en', 'ar', 'und']
        """
        listed, names = as_texts(texts), (*self._codes, UNREAD)
        if self.lang:
            return [self.lang] * len(listed)
        return [names[place] for place in route(listed, self._codes).tolist()]

    @fork_safe
    def score(
        self, texts: Texts, explain: bool = False, rule: str | None = None, language: bool = False
    ) -> "pl.DataFrame":
        """Tell how each text feels.

        Args:
            texts: one string or any collection of them. None and NaN are missing.
            explain: whether to add `evidence`, the words that decided.
            rule: "cnsa" to count opinion words by that published rule, and not weigh them.
            language: whether to add `language`, as `languages` gives it.

        Returns:
            A row for each text, with the fields of `Sentiment`.

        >>> Lexicon.default().score("Lovely staff", explain=True).columns
        ['sentiment', 'polarity', 'confidence', 'coverage', 'evidence']
        """
        from sentail.lexicon import results

        if rule not in (None, *RULES):
            raise unknown_choice("rule", rule, RULES)
        if rule is None and not explain:
            rows, parts = in_parts(as_texts(texts), self._codes, self._results_of)
            table = results.score_table(joined_arrays(rows, [found for _, found in parts]))
            codes = [code for code, _ in parts]
            return results.with_language(table, rows, codes) if language else table

        def work(part: Part) -> "pl.DataFrame":
            if rule is None:
                table = results.explained_table(part.texts, self._scored(part))
            else:
                opinions = self._opinions_in(part.lang)
                analysis = read(part.encoded, opinions.vocabulary.reader)
                table = results.cnsa_table(part.texts, analysis, opinions, explain=explain)
            return results.with_language(table, [part.rows], [part.code]) if language else table

        return joined_tables(*in_parts(as_texts(texts), self._codes, work))

    @fork_safe
    def score_targets(
        self, texts: Texts, targets: "Iterable[Target] | str", explain: bool = False
    ) -> "pl.DataFrame":
        """Tell how each text feels about one thing in it.

        Args:
            texts: as for `score`.
            targets: for each text, a string in it or (start, end). One string serves them all.
            explain: whether to add `evidence`, the words that decided.

        Returns:
            The columns of `score`. A missing target is neutral, with a confidence of 0.

        >>> texts = ["Great food and rude waiters"] * 2
        >>> Lexicon.default().score_targets(texts, ["food", (20, 27)])["sentiment"].to_list()
        ['positive', 'negative']
        """
        from sentail.lexicon.aspects.targets import offsets_of, target_table

        offsets = offsets_of(listed := as_texts(texts), targets)
        parts = self.map_batches(listed, lambda b: target_table(b, offsets[b.places], explain))
        return joined_tables(*parts)

    @fork_safe
    def aspects(self, texts: Texts, themes: "Themes | None" = None) -> "pl.DataFrame":
        """Find each mention of a theme, and tell how its text feels about it.

        Args:
            texts: as for `score`.
            themes: names, a mapping of names to terms, or the file or table that `themes` gives.
                By default, those that fit the texts.

        Returns:
            A row for each mention: row, theme, term, start, end, sentiment, polarity, evidence.

        >>> found = Lexicon.default().aspects("Tasty soup, but it took ages")
        >>> found.select("theme", "term", "sentiment").rows()
        [('food', 'soup', 'positive'), ('waiting', 'took ages', 'negative')]
        """
        from sentail.lexicon.aspects.themes import mention_table, note_unmatched, settle_themes

        settled = settle_themes(self, listed := as_texts(texts), themes)
        mentions = mention_table(self, listed, settled)
        note_unmatched(settled, mentions["theme"].unique())
        return mentions

    @fork_safe
    def themes(self, texts: Texts, themes: "Themes | None" = None) -> "pl.DataFrame":
        """Tell what the texts are about, with the most complaints first.

        Args:
            texts, themes: as for `aspects`.

        Returns:
            A row for each theme: its name, the `terms` that were found, how many `texts` mention
            it, and how many of them complain of it (`negative`) or praise it (`positive`).

        >>> Lexicon.default().themes(["Far too pricey", "Rude staff", "The cost is awful"]).row(0)
        ('price', 'cost, pricey', 2, 2, 0)
        """
        from sentail.lexicon.aspects.themes import ThemeCounts, note_unmatched, settle_themes

        settled = settle_themes(self, listed := as_texts(texts), themes)
        counts = ThemeCounts.of(self, listed, settled)
        note_unmatched(settled, counts.table()["theme"])
        return counts.table(settled)

    def map_batches(
        self, texts: list[str], work: "Callable[[Batch], R]"
    ) -> tuple[list[Array], list[R]]:
        """For code that builds on one scoring: the rows of each batch, and what `work` made of it.

        >>> Lexicon.default().map_batches(["Good"], lambda batch: batch.lang)[1]
        ['en']
        """
        from sentail.lexicon.aspects.batch import Batch

        return in_parts(texts, self._codes, lambda part: work(Batch(part, self._models[part.lang])))

    def probabilities(self, texts: Texts) -> Array:
        """The chances of negative, neutral and positive for each of `texts`, as a (texts, 3) array.

        A text with nothing known in it has three zeros.

        >>> Lexicon.default().probabilities(["Awful", ""]).round().tolist()
        [[1.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
        """
        rows, parts = in_parts(as_texts(texts), self._codes, self._results_of)
        return joined_arrays(rows, [found for _, found in parts])[: len(LABELS)].T.copy()

    @fork_safe
    def spans(self, texts: Texts) -> "pl.DataFrame":
        """A row for each term of each of `texts`, with its place, its weights and its clause.

        >>> Lexicon.default().spans("Great food and rude waiters")["clause"].to_list()
        [0, 0, 1, 1, 1]
        """
        from sentail.lexicon.listing import term_table

        def work(part: Part) -> "pl.DataFrame":
            return term_table(part.texts, self._scored(part), self._models[part.lang])

        return joined_tables(*in_parts(as_texts(texts), self._codes, work))

    def score_one(self, text: str | None) -> Sentiment:
        """The `Sentiment` of one text, more quickly than `score` would give it.

        >>> Lexicon.default().score_one("Not bad at all").sentiment
        'positive'
        """
        return self.score_with_language(text)[0]

    def score_with_language(self, text: str | None) -> tuple[Sentiment, str]:
        """What `score_one` and `languages` give for one text, from one reading.

        >>> Lexicon.default().score_with_language("Not bad at all")[1]
        'en'
        """
        encoded, model, code = self._alone(as_text(text))
        fields = scoring.results_of(encoded, model).ravel().tolist()
        label = LABELS[int(fields[scoring.LABEL])]
        return Sentiment(label, *fields[scoring.POLARITY : scoring.COVERAGE + 1]), code

    def explain(self, text: str | None) -> Explanation:
        """The spans of `text` that decided. Their weights and the bias add up to the score.

        >>> [span.text for span in Lexicon.default().explain("Dreadful").spans]
        ['Dreadful']
        """
        text = as_text(text)
        scored = scoring.score(*self._alone(text)[:2])
        result, columns = (
            scored.results[:, 0].tolist(),
            (part.tolist() for part in spans_of(scored)),
        )
        spans = tuple(
            Span(a, b, text[a:b], w, pull) for _, a, b, w, pull in zip(*columns, strict=True)
        )
        label = LABELS[int(result[scoring.LABEL])]
        return Explanation(text, label, result[scoring.SCORE], result[scoring.BIAS], spans)

    @fork_safe
    def with_entries(self, words: Words) -> "Lexicon":
        """A copy in which each of `words`, as for `from_words`, has the given polarity.

        >>> Lexicon.default("en").with_entries({"sick": 0.9}).score_one("Sick app").sentiment
        'positive'
        """
        listed = read_words(words, corrects=True)
        return Lexicon(self._models.with_corrections(listed)) if listed else self

    @fork_safe
    def export(self) -> "pl.DataFrame":
        """Its words and phrases with their polarity and count, strongest first.

        >>> Lexicon.from_words({"fine": 0.3, "dire": -0.9}).export()["term"].to_list()
        ['dire', 'fine']
        """
        import polars as pl

        from sentail.lexicon.listing import entry_table

        table = pl.concat(entry_table(model) for model in self._models.all())
        table = table.unique("term", keep="first", maintain_order=True)
        return table.sort(pl.col("polarity").abs(), descending=True, maintain_order=True)

    @fork_safe
    def opinion_words(self, lang: str) -> dict[str, float]:
        """A word list whole, a shipped lexicon's seeds, or a built lexicon's strongest words.

        >>> Lexicon.default().opinion_words("en")["awful"] < 0
        True
        """
        if lang not in self._codes:
            raise SentailError(
                f"The lexicon is for {' and '.join(self._codes)}, and the texts are in {lang}. "
                "Use a lexicon of their language."
            )
        model = self._models[lang]
        if model.seed_words:
            return listed_words(model)
        from sentail.lexicon.listing import strongest_words

        return strongest_words(model)

    def coverage_note(self, mean_coverage: float) -> str | None:
        """What to tell someone whose texts are mostly in a language that this lexicon lacks.

        >>> Lexicon.default().coverage_note(0.98) is None
        True
        """
        if mean_coverage >= self._models[self._codes[0]].familiar:
            return None
        return (
            f"The lexicon knows only {mean_coverage:.0%} of these words, so the texts may be in "
            "another language. To build one for it: sentail build CORPUS --lang CODE -o my.lexicon"
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write it to `path`, atomically, for `load` to open.

        >>> Lexicon.default("en").save("my.lexicon")  # doctest: +SKIP
        """
        save_models(path, self._models.all())

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self._models,)

    def __repr__(self) -> str:
        held = ", ".join(self._codes)
        if self.lang:
            held = f"{len(self._models[self.lang].terms.keys):,} {self.lang} terms"
        return f"<Lexicon {self.method}: {held}; {', '.join(self.labels)}>"

    @fork_safe
    def _repr_html_(self) -> str:
        table = Lexicon({self._codes[0]: self._models[self._codes[0]]}).export()
        rows = [f"<b>{escape(repr(self)[1:-1])}</b>"]
        for sign, colour in ((1, "0,114,178"), (-1, "213,94,0")):
            side = table.filter(table["polarity"] * sign > 0).head(12)
            mark = f'<bdi style="background:rgba({colour},.3);padding:0 .3em">'
            rows.append(" ".join(f"{mark}{escape(term)}</bdi>" for term in side["term"]))
        return "".join(f"<p>{row}</p>" for row in rows)

    def _opinions_in(self, lang: str) -> Opinions:
        if lang not in self._opinions:
            self._opinions[lang] = Opinions(
                vocabulary_of(lang).without_phrases(), self.opinion_words(lang)
            )
        return self._opinions[lang]

    def _alone(self, text: str) -> tuple[Encoded, Model, str]:
        refuse_overlong(len(text))
        encoded, codes = encode([text]), self._codes
        place = route_encoded(encoded, codes).item() if len(codes) > 1 else 0
        if place == len(codes):  # a text in another language is scored as a blank
            return encode([""]), self._models[codes[0]], UNREAD
        return encoded, self._models[codes[place]], codes[place]

    def _scored(self, part: Part) -> scoring.Scored:
        return scoring.score(part.encoded, self._models[part.lang])

    def _results_of(self, part: Part) -> tuple[str, Array]:
        return part.code, scoring.results_of(part.encoded, self._models[part.lang])


def models_of(start: Lexicon | None) -> dict[str, Model | None] | None:
    """The models that a build continues from, by language."""
    if start is not None and not isinstance(start, Lexicon):
        raise SentailError(
            f"`start` must be a Lexicon, not {type(start).__name__}. "
            "Pass Lexicon.load(path) or Lexicon.default()."
        )
    if start is None:
        return None
    return start._models.settled()
