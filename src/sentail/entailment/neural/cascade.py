"""The `neural` method, as `Checker` calls it. docs/methods/neural.md tells how it works."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import ENTAILMENT, Mark, Options, Verdicts
from sentail.entailment.neural import reasons
from sentail.entailment.neural.combination import Combination
from sentail.entailment.neural.evidence import Alignment, gather
from sentail.entailment.neural.runner import DEFAULT_MODEL
from sentail.entailment.neural.transformer import Transformer
from sentail.errors import SentailError
from sentail.languages import shipped_languages
from sentail.tables.archive import Arrays
from sentail.text.kernels import Array


@dataclass(frozen=True, eq=False)
class Cascade:
    aligned: Aligned
    transformer: Transformer
    fingerprint: str  # of the model that `combination` is meant for
    combination: Combination
    gated: bool  # if not, the model reads every pair

    @classmethod
    def default(cls, lang: str, options: Options, transformer: Transformer | None = None) -> Self:
        transformer = transformer or _transformer(options)
        fingerprint = transformer.fingerprint  # first, so that a missing model is told at once
        aligned = Aligned.default(lang, options)
        combination = Combination.shipped(lang, fingerprint)
        return cls(aligned, transformer, fingerprint, combination, options.cascade)

    @classmethod
    def fit(
        cls,
        texts: list[str],
        hypotheses: list[str],
        labels: Array,
        lang: str,
        options: Options,
        transformer: Transformer | None = None,
    ) -> Self:
        from sentail.entailment.neural.fitting import fit_combination, held_out_evidence

        transformer = transformer or _transformer(options)
        fingerprint = transformer.fingerprint
        start = Combination.unfitted(fingerprint)
        if lang in shipped_languages():  # Two labels can't teach it contradiction from neutral.
            shipped = Combination.shipped(lang, fingerprint)
            start = start._replace(contradiction=shipped.contradiction)
        aligned = Aligned.fit(texts, hypotheses, labels, lang, options)
        evidence, labels = held_out_evidence(transformer, texts, hypotheses, labels, lang, options)
        combination = fit_combination(start, evidence, labels, np.ones(len(labels)))
        return cls(aligned, transformer, fingerprint, combination, options.cascade)

    def judge(self, texts: list[str], hypotheses: list[str]) -> Verdicts:
        if self.transformer.fingerprint != self.fingerprint:
            raise SentailError(
                f"The model {self.transformer.name_or_folder!r} has changed since this checker "
                "was made. Put the old one back, or make the checker again with `sentail fit`."
            )
        examination = self.aligned.examine(texts, hypotheses)
        first, alignment = examination.verdicts, Alignment.of(self.aligned, examination)
        settled = self.combination.gate.settles(alignment) & self.gated
        openings = np.select(
            [alignment.vetoed, settled], [reasons.VETOED, reasons.SETTLED], reasons.UNREADABLE
        )
        found = Verdicts(
            first.verdict.copy(),
            first.probability.astype(float),
            [opening + own for opening, own in zip(openings.tolist(), first.reason, strict=True)],
            first.passage.copy(),
        )
        read, evidence = gather(examination, alignment, np.flatnonzero(~settled), self.transformer)
        if not read:
            return found
        rows = zip(read, *self.combination.decide(evidence), evidence.probabilities, strict=True)
        for pair, verdict, probability, own in rows:
            if alignment.vetoed[pair] and verdict == ENTAILMENT:
                continue
            found.verdict[pair], found.probability[pair] = verdict, probability
            found.passage[pair] = read[pair].passage
            found.reason[pair] = reasons.model_reason(
                verdict, own, read[pair], texts[pair], first.verdict[pair], first.reason[pair]
            )
        return found

    def marks(self, text: str, hypothesis: str) -> list[Mark]:
        return self.aligned.marks(text, hypothesis)

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        aligned, arrays = self.aligned.stored()
        header = {
            "aligned": aligned,
            "model": self.transformer.name_or_folder,
            "fingerprint": self.fingerprint,
            "combination": self.combination.stored(),
            "cascade": self.gated,
        }
        return header, arrays

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self:
        return cls(
            Aligned.restored(lang, header["aligned"], arrays),
            Transformer(str(header["model"])),
            header["fingerprint"],
            Combination.restored(header["combination"]),
            bool(header["cascade"]),
        )


def _transformer(options: Options) -> Transformer:
    """A folder is held by its full path, so that a saved checker works from anywhere."""
    name = DEFAULT_MODEL if options.model is None else options.model
    folder = Path(name).expanduser()
    return Transformer(str(folder.absolute()) if name and folder.is_dir() else name)
