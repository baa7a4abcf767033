"""The accuracy of `neural`, beside its model alone, `aligned` and a count of shared words.

Models are slow, so most figures come from fixed random samples of the files.
"""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from benchmarks.grounding import ENGLISH, OTHER, Scores, best_cut, checked, overlap
from scripts.build_checkers import SETS, read_pairs
from scripts.build_neural import (
    aligned_without,
    default_model,
    sample,
    shipped_combination,
)
from scripts.cached_model import CachedModel, add_cache_option
from scripts.public_data import data_parser, print_table, read_set
from sentail import Checker
from sentail.entailment.judge import ENTAILMENT, USUAL_THRESHOLD, Options
from sentail.entailment.labelled import labelled_batches
from sentail.entailment.neural.judge import Neural
from sentail.entailment.neural.premises import excerpts_of
from sentail.entailment.pairs import as_pairs
from sentail.evaluation import cross_validate_checker

# Each test file's language, and how many of its rows are read.
TESTS = {
    "begin": ("en", 400),
    "summedits": ("en", 400),
    "wice": ("en", 358),
    "expertqa": ("en", 300),
    "arabic-stance": ("ar", 150),
    "rte3": ("en", 200),
    "wiki-nli": ("en", 200),
    "sick": ("en", 200),
    "ans": ("ar", 200),
    "conjnli": ("en", 623),
}
SHORT = ("rte3", "wiki-nli", "sick", "ans")
IN_FLOATS = {"summedits": 20, "begin": 60, "conjnli": 100}
FOLDS = 10
cached_cut = cache(best_cut)


class Bench:
    def __init__(self, data: Path, folder: Path | None) -> None:
        self.data, self.model = data, partial(default_model, folder=folder)

    def rows(self, name: str) -> pl.DataFrame:
        (path,) = self.data.glob(f"*/{name}/test.*")
        return sample(read_pairs(path), TESTS[name][1])

    def checker(self, lang: str) -> Checker:
        judge = Neural.default(lang, Options(lang=lang), self.model(lang))
        return Checker("neural", lang, {lang: judge})

    def shipped(self, name: str) -> Scores:
        return checked(self.checker(TESTS[name][0]), self.rows(name))

    def left_out(self, name: str) -> Scores:
        """Neither `aligned` nor the combination has seen the set's training file."""
        if name not in SETS:
            return self.shipped(name)
        lang = SETS[name].lang
        model = self.model(lang)
        combination = shipped_combination(self.data, lang, model, name)
        judge = Neural(aligned_without(self.data, name), model, model.fingerprint, combination)
        return checked(Checker("neural", lang, {lang: judge}), self.rows(name))

    def model_alone(self, name: str) -> Scores:
        """On the same claims and excerpts. A row is as good as its weakest claim."""
        rows, lang = self.rows(name), TESTS[name][0]
        row, probabilities = readings(rows, lang, self.model(lang))
        passed, least = np.ones(len(rows), bool), np.ones(len(rows))
        np.logical_and.at(passed, row, probabilities.argmax(axis=1) == ENTAILMENT)
        np.minimum.at(least, row, probabilities[:, ENTAILMENT])
        return passed, least

    def aligned(self, name: str) -> Scores:
        return checked(Checker.default(TESTS[name][0]), self.rows(name))

    def word_overlap(self, name: str) -> Scores:
        shares = overlap(self.rows(name))
        return shares >= cached_cut(self.data, (name,) if name == OTHER else ENGLISH), shares

    def contenders(self) -> dict[str, object]:
        return {
            "Word overlap": self.word_overlap,
            "`aligned`": self.aligned,
            "The model alone": self.model_alone,
            "`neural`, as shipped": self.shipped,
            "`neural`, without the set's training file": self.left_out,
        }

    def accuracy(self, names: tuple[str, ...], mean_of: int) -> None:
        def rows() -> Iterator[list[object]]:
            yield ["Rows", *np.insert([str(len(self.rows(n))) for n in names], mean_of, "")]
            for title, scores in self.contenders().items():
                figures = []
                for name in names:
                    truth, (passed, sure) = self.rows(name)["label"] == "entailment", scores(name)
                    figures.append(
                        [balanced_accuracy_score(truth, passed), roc_auc_score(truth, sure)]
                    )
                figures.insert(mean_of, np.mean(figures[:mean_of], axis=0))
                yield [title, *(f"{100 * a:.1f} / {100 * b:.0f}" for a, b in figures)]

        header = [*names[:mean_of], "Mean of the four", *names[mean_of:]]
        print_table(["Balanced accuracy / AUC", *header], rows())

    def grounding(self) -> None:
        self.accuracy((*ENGLISH, OTHER), len(ENGLISH))

    def short_pairs(self) -> None:
        self.accuracy(SHORT, len(SHORT))

    def near_copies(self) -> None:
        truth = (self.rows("conjnli")["label"] == "entailment").to_numpy()
        passes = {title: own("conjnli")[0] for title, own in list(self.contenders().items())[:4]}
        print_table(
            ["conjnli", "True claims passed, %", "False claims passed, %"],
            ([title, 100 * p[truth].mean(), 100 * p[~truth].mean()] for title, p in passes.items()),
        )

    def fitted(self) -> None:
        def fit(texts: list[str], hypotheses: list[str], labels: list[str]) -> Checker:
            batches, _ = labelled_batches(as_pairs(texts, hypotheses), labels, [lang])
            judge = Neural.fit(batches, lang, Options(lang=lang), self.model(lang))
            return Checker("neural", lang, {lang: judge})

        file, lang, _ = SETS["arbteds"]
        rows = read_set(self.data / file)
        found = cross_validate_checker(fit, *rows.select("text", "hypothesis", "label"), FOLDS)
        print_table([f"{FOLDS}-fold", "Accuracy"], [["ArbTEDS", 100 * found.accuracy]])

    def rounding(self) -> None:
        def rows() -> Iterator[list[object]]:
            for name, size in IN_FLOATS.items():
                lang, some = TESTS[name][0], self.rows(name).head(size)
                quick, exact = (
                    readings(some, lang, model)[1]
                    for model in (self.model(lang), self.model(lang, exact=True))
                )
                same = (quick.argmax(axis=1) == exact.argmax(axis=1)).sum()
                yield [name, len(quick), same, f"{np.abs(quick - exact).max(axis=1).mean():.3f}"]

        print_table(["8 bits against 32", "Claims", "Same label", "Mean change"], rows())


def readings(rows: pl.DataFrame, lang: str, model: CachedModel) -> tuple[np.ndarray, np.ndarray]:
    """The row of each claim that the model can read, and its probabilities."""
    pairs = as_pairs(*rows.drop("label"))
    aligned = Neural.default(lang, Options(), model).aligned
    examination = aligned.examine(pairs, USUAL_THRESHOLD, check_all=True)
    excerpts, row = excerpts_of(examination, pairs), examination.verdicts.row
    read = {claim: text for claim in range(len(row)) if (text := excerpts.premise(claim, model))}
    statements = [excerpts.statements[claim] for claim in read]
    return row[list(read)], model.probabilities(list(read.values()), statements)


TABLES = ("grounding", "short_pairs", "near_copies", "fitted", "rounding")


def main() -> None:
    parser = data_parser(__doc__)
    add_cache_option(parser)
    parser.add_argument("--only", choices=TABLES, nargs="+", default=TABLES)
    arguments = parser.parse_args()
    bench = Bench(arguments.data, arguments.cache)
    for table in arguments.only:
        getattr(bench, table)()


if __name__ == "__main__":
    main()
