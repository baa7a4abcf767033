"""The `neural` method, as `Checker` calls it. docs/methods/neural.md tells how it works."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.aligned.model import Model
from sentail.entailment.judge import Mark, Options, Pairs, Verdicts
from sentail.entailment.methods import checker_languages
from sentail.entailment.neural.clues import read_claims
from sentail.entailment.neural.combination import Combination
from sentail.entailment.neural.models import MULTILINGUAL, DefaultModel
from sentail.entailment.neural.premises import excerpts_of
from sentail.entailment.neural.transformer import Transformer
from sentail.entailment.neural.verdicts import revise, show_excerpts, unread
from sentail.entailment.reading.knowledge import Knowledge
from sentail.entailment.screening import unread_claims
from sentail.errors import SentailError
from sentail.languages import language
from sentail.tables.archive import Arrays
from sentail.text.kernels import Array


@dataclass(frozen=True, eq=False)
class Neural:
    aligned: Aligned
    transformer: Transformer
    fingerprint: str  # of the model that `combination` is meant for
    combination: Combination
    # For rows in a language that `transformer` doesn't read. It is loaded when one turns up.
    multilingual: Transformer | None = None

    @classmethod
    def default(cls, lang: str, options: Options, transformer: Transformer | None = None) -> Self:
        own = DefaultModel.of(language(lang))
        transformer = transformer or _transformer(options, own)
        fingerprint = transformer.fingerprint  # first, so that a missing model is told at once
        if lang in checker_languages():
            aligned = Aligned.default(lang, options)
        else:  # With no weights it still finds the evidence and checks the edits.
            # Rarity is counted in one token, which leaves all words equally rare.
            aligned = Aligned(Knowledge.gathered(lang, options, ["0"]), Model({}, 0.0))
        may_be_mixed = options.lang is None and options.model is None and own != MULTILINGUAL
        return cls(
            aligned,
            transformer,
            fingerprint,
            Combination.shipped(lang, fingerprint),
            Transformer(MULTILINGUAL.name) if may_be_mixed else None,
        )

    @classmethod
    def fit(
        cls,
        batches: Sequence[tuple[Pairs, Array]],
        lang: str,
        options: Options,
        transformer: Transformer | None = None,
    ) -> Self:
        from sentail.entailment.neural.fitting import fit_combination, held_out_examples

        foreign = np.concatenate([_in_another_language(pairs, lang) for pairs, _ in batches])
        is_own = options.lang is not None or foreign.mean() < 0.5
        own = DefaultModel.of(language(lang)) if is_own else MULTILINGUAL
        transformer = transformer or _transformer(options, own)
        fingerprint = transformer.fingerprint
        aligned = Aligned.fit(batches, lang, options)
        examples = held_out_examples(transformer, batches, lang, options)
        combination = fit_combination(Combination.shipped(lang, fingerprint), examples)
        return cls(aligned, transformer, fingerprint, combination)

    def judge(self, pairs: Pairs, threshold: float) -> Verdicts:
        if self.transformer.fingerprint != self.fingerprint:
            raise SentailError(
                f"The model {self.transformer.name_or_folder!r} has changed since this checker "
                "was made. Put the old one back, or make the checker again with `sentail fit`."
            )
        examination = self.aligned.examine(pairs, threshold, check_all=True)
        excerpts, found = excerpts_of(examination, pairs), unread(examination)
        readers = [(np.ones(len(found.row), np.bool_), self.transformer, self.combination)]
        if self.multilingual:
            foreign = _in_another_language(pairs, self.aligned.knowledge.vocabulary.lang)[found.row]
            readers = [
                (~foreign, self.transformer, self.combination),
                (foreign, self.multilingual, Combination()),
            ]
        for wanted, transformer, combination in readers:
            claims, clues = read_claims(examination, excerpts, np.flatnonzero(wanted), transformer)
            if len(claims):
                revise(found, examination, claims, clues, combination, threshold)
        show_excerpts(found, examination, excerpts)
        return found

    def marks(self, pairs: Pairs, threshold: float) -> list[Mark]:
        return self.aligned.marks(pairs, threshold)

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        aligned, arrays = self.aligned.stored()
        header = {
            "aligned": aligned,
            "model": self.transformer.name_or_folder,
            "fingerprint": self.fingerprint,
            "combination": self.combination.stored(),
            "multilingual": self.multilingual and self.multilingual.name_or_folder,
        }
        return header, arrays

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self:
        multilingual = header.get("multilingual")  # format 1 has none
        return cls(
            Aligned.restored(lang, header["aligned"], arrays),
            Transformer(str(header["model"])),
            header["fingerprint"],
            Combination.restored(header["combination"]),
            Transformer(str(multilingual)) if multilingual else None,
        )


def _transformer(options: Options, default: DefaultModel) -> Transformer:
    """A folder is held by its full path, so that a saved checker works from anywhere."""
    name = default.name if options.model is None else options.model
    folder = Path(name).expanduser()
    return Transformer(str(folder.absolute()) if name and folder.is_dir() else name)


def _in_another_language(pairs: Pairs, lang: str) -> Array:
    return np.isin(np.arange(len(pairs.source)), list(unread_claims(pairs, [lang])))
