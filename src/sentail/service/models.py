"""The lexicon and checker that a server was started with, and their results as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import polars as pl
from pydantic_core import to_json

from sentail import Checker, Lexicon, SentailError, warming
from sentail.languages import language, shipped_languages
from sentail.lexicon.aspects.catalogue import Theme, as_themes
from sentail.scored import doubted_coverage, score_cell, score_cells, unread_note
from sentail.service.bodies import Pair
from sentail.service.notes import collected_notes
from sentail.service.refusals import RefusalError
from sentail.tables.answers import answers_only, is_unanswered
from sentail.text.routing import UNREAD

_QUICK_TEXTS, _QUICK_CHARACTERS = 8, 4_000
_FEWEST_FOR_NOTE = 20  # the coverage of fewer texts says little of their language


@dataclass(frozen=True)
class Models:
    """Each method gives the body of a reply: `{"results": [...], "notes": [...]}`."""

    lexicon: Lexicon
    checker: Checker
    rule: str | None = None
    themes: tuple[Theme, ...] | None = None  # with none, those that fit the texts

    def warm(self) -> None:
        """Load and compile all that a request can need, so that the first is as quick as any."""
        with collected_notes():  # they would be about made-up texts
            warming.warm()
        words = (language(code).items("stopwords")[:20] for code in shipped_languages())
        texts = [" ".join(own) or "1" for own in words]
        for some in (texts[:1], texts * _FEWEST_FOR_NOTE):
            self.score(some, explain=False)
            self.score(some, explain=True)
        self.aspects(texts * _FEWEST_FOR_NOTE, None)
        self.entail([Pair(text=text, hypothesis=f"{text} 2") for text in texts])

    def is_quick(self, texts: Sequence[str | None], explain: bool) -> bool:
        """Whether they are scored one by one in less time than a table or a thread would take."""
        is_plain = len(texts) <= _QUICK_TEXTS and not (explain or self.rule)
        return is_plain and sum(len(text or "") for text in texts) <= _QUICK_CHARACTERS

    def score(self, texts: Sequence[str | None], explain: bool) -> bytes:
        if self.is_quick(texts, explain):
            results = [score_cell(self.lexicon, text) for text in texts]
            unread = sum(result["language"] == UNREAD for result in results)
            return to_json({"results": results, "notes": [unread_note(unread)] if unread else []})
        with collected_notes() as notes:
            cells = pl.Series(texts, dtype=pl.String)
            scores = score_cells(self.lexicon, cells, explain, self.rule)
        if unread := int((scores["language"] == UNREAD).sum()):
            notes.append(unread_note(unread))
        if not self.rule and len(texts) >= _FEWEST_FOR_NOTE:
            coverage = doubted_coverage(self.lexicon, scores["coverage"], scores["language"])
            notes += self._coverage_notes(cells, coverage)
        return _reply(scores, notes)

    def aspects(
        self, texts: Sequence[str | None], themes: list[str] | dict[str, list[str]] | None
    ) -> bytes:
        try:
            settled = self.themes if themes is None else as_themes(themes)
        except SentailError as error:
            raise RefusalError(422, f"themes: {error}", "themes") from error
        with collected_notes() as notes:
            answers = answers_only(pl.Series(texts, dtype=pl.String))
            mentions = self.lexicon.aspects(answers, settled)
        return _reply(mentions, notes)

    def entail(self, pairs: Sequence[Pair]) -> bytes:
        sides = [[getattr(pair, side) for pair in pairs] for side in Pair.model_fields]
        with collected_notes() as notes:
            verdicts = self.checker.check_with_claims(*sides)
        return _reply(verdicts, notes)

    def _coverage_notes(self, cells: pl.Series, coverage: pl.Series) -> list[str]:
        # Leaving out the non-answers only raises the mean, so most batches needn't look for them.
        if not self.lexicon.coverage_note(float(coverage.sum()) / len(coverage)):
            return []
        known = coverage.filter(~is_unanswered(cells))
        note = self.lexicon.coverage_note(fmean(known)) if len(known) else None
        return [note] if note else []


def _reply(results: pl.DataFrame, notes: list[str]) -> bytes:
    return b'{"results":%b,"notes":%b}' % (results.write_json().encode(), to_json(notes))
