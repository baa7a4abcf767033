"""The `neural` method, as `Checker` calls it. docs/methods/neural.md tells how it works."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import Mark, Options, Pairs, Verdicts
from sentail.entailment.methods import checker_languages
from sentail.entailment.neural import reasons
from sentail.entailment.neural.combination import Combination
from sentail.entailment.neural.evidence import gather
from sentail.entailment.neural.runner import DEFAULT_MODEL
from sentail.entailment.neural.transformer import Transformer
from sentail.errors import SentailError
from sentail.tables.archive import Arrays
from sentail.text.kernels import Array


@dataclass(frozen=True, eq=False)
class Cascade:
    aligned: Aligned
    transformer: Transformer
    fingerprint: str  # of the model that `combination` is meant for
    combination: Combination

    @classmethod
    def default(cls, lang: str, options: Options, transformer: Transformer | None = None) -> Self:
        transformer = transformer or _transformer(options)
        fingerprint = transformer.fingerprint  # first, so that a missing model is told at once
        aligned = Aligned.default(lang, options)
        combination = Combination.shipped(lang, fingerprint)
        return cls(aligned, transformer, fingerprint, combination)

    @classmethod
    def fit(
        cls,
        batches: Sequence[tuple[Pairs, Array]],
        lang: str,
        options: Options,
        transformer: Transformer | None = None,
    ) -> Self:
        from sentail.entailment.neural.fitting import fit_combination, held_out_evidence

        transformer = transformer or _transformer(options)
        fingerprint = transformer.fingerprint
        start = Combination.unfitted(fingerprint)
        if lang in checker_languages():  # Two labels can't teach it contradiction from neutral.
            shipped = Combination.shipped(lang, fingerprint)
            start = start._replace(contradiction=shipped.contradiction)
        aligned = Aligned.fit(batches, lang, options)
        evidence, labels = held_out_evidence(transformer, batches, lang, options)
        combination = fit_combination(start, evidence, labels, np.ones(len(labels)))
        return cls(aligned, transformer, fingerprint, combination)

    def judge(self, pairs: Pairs, threshold: float) -> Verdicts:
        if self.transformer.fingerprint != self.fingerprint:
            raise SentailError(
                f"The model {self.transformer.name_or_folder!r} has changed since this checker "
                "was made. Put the old one back, or make the checker again with `sentail fit`."
            )
        examination = self.aligned.examine(pairs, threshold, check_all=True)
        first = examination.verdicts
        found = first._replace(
            verdict=first.verdict.copy(),
            probability=first.probability.copy(),
            reason=[reasons.UNREADABLE + reason for reason in first.reason],
        )
        read, evidence = gather(examination, self.transformer)
        if not len(read):
            return found
        columns = *self.combination.decide(evidence, threshold), evidence.probabilities
        for claim, vetoed, verdict, probability, own in zip(
            read, evidence.alignment.vetoed, *columns, strict=True
        ):
            if vetoed:
                found.reason[claim] = reasons.VETOED + first.reason[claim]
                continue
            found.verdict[claim], found.probability[claim] = verdict, probability
            found.reason[claim] = reasons.model_reason(
                verdict, own, first.verdict[claim], first.reason[claim]
            )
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
        }
        return header, arrays

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self:
        return cls(
            Aligned.restored(lang, header["aligned"], arrays),
            Transformer(str(header["model"])),
            header["fingerprint"],
            Combination.restored(header["combination"]),
        )


def _transformer(options: Options) -> Transformer:
    """A folder is held by its full path, so that a saved checker works from anywhere."""
    name = DEFAULT_MODEL if options.model is None else options.model
    folder = Path(name).expanduser()
    return Transformer(str(folder.absolute()) if name and folder.is_dir() else name)
