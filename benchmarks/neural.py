"""The neural cascade, beside its model alone and the plain `transformers` pipeline."""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.timing import best_time
from scripts.cached_model import CachedModel, add_cache_option
from scripts.public_data import data_parser, print_table, read_set
from sentail import Checker
from sentail.entailment.judge import LABELS, Options
from sentail.entailment.neural.cascade import Cascade
from sentail.entailment.neural.transformer import Transformer
from sentail.evaluation import cross_validate_checker

TEST_SETS = {"ans": "ar", "rte3": "en", "sick": "en", "wiki-nli": "en"}
FOLDS = 10
CASES = Path(__file__).parents[1] / "tests" / "cases" / "entailment.tsv"
Work = Callable[[list[str], list[str], str], object]


def pairs_of(data: Path, name: str) -> pl.DataFrame:
    return read_set(data / "entailment" / name / ("all.tsv" if name == "arbteds" else "test.tsv"))


def sides(pairs: pl.DataFrame) -> tuple[list[str], list[str]]:
    return pairs["text"].to_list(), pairs["hypothesis"].to_list()


def shipped(lang: str, model: Transformer, cascade: bool = True) -> Checker:
    return Checker("neural", lang, {lang: Cascade.default(lang, Options(cascade=cascade), model)})


def model_alone(model: Transformer, pairs: pl.DataFrame) -> pl.Series:
    return pl.Series(LABELS).gather(model.probabilities(*sides(pairs)).argmax(axis=1))


def two_way(verdicts: pl.Series, labels: pl.Series) -> float:
    return 100 * ((verdicts == "entailment") == (labels == "entailment")).mean()


def report_shipped(data: Path, quick: Transformer, exact: Transformer) -> None:
    binary, ternary, kept = [], [], []
    for name, lang in (TEST_SETS | {"arbteds": "ar"}).items():
        pairs = pairs_of(data, name)
        cascade = shipped(lang, quick).check_many(*sides(pairs))
        verdicts = [
            model_alone(exact, pairs),
            cascade["verdict"],
            shipped(lang, quick, cascade=False).check_many(*sides(pairs))["verdict"],
            Checker.default(lang).check_many(*sides(pairs))["verdict"],
        ]
        settled = 100 * cascade["reason"].str.contains("^(Settled|Vetoed)").mean()
        title = f"{name} (fitted on these pairs)" if name == "arbteds" else name
        binary.append([title, len(pairs), *(two_way(v, pairs["label"]) for v in verdicts), settled])
        if "neutral" in pairs["label"]:
            ternary.append([name, *(100 * (v == pairs["label"]).mean() for v in verdicts)])
        kept.append([name, 100 * (model_alone(quick, pairs) == verdicts[0]).mean()])
    contenders = ["Model alone", "Cascade", "`--no-cascade`", "`aligned`"]
    print_table(["Entailment or not", "Pairs", *contenders, "Settled, %"], binary)
    print_table(["Three labels", *contenders], ternary)
    print_table(["8-bit against 32-bit", "Same verdict, %"], kept)


def report_fitted(data: Path, quick: Transformer, exact: Transformer) -> None:
    def fit(texts: list[str], hypotheses: list[str], labels: list[str]) -> Checker:
        codes = np.array([LABELS.index(label) for label in labels])
        cascade = Cascade.fit(texts, hypotheses, codes, "ar", Options(), quick)
        return Checker("neural", "ar", {"ar": cascade})

    pairs = pairs_of(data, "arbteds")
    folded = partial(cross_validate_checker, fit, *sides(pairs), pairs["label"], FOLDS)
    print_table(
        [f"ArbTEDS, {FOLDS}-fold", "Model alone", *(f"Fitted, seed {seed}" for seed in range(3))],
        [
            [
                "Accuracy",
                two_way(model_alone(exact, pairs), pairs["label"]),
                *(100 * folded(seed=seed).accuracy for seed in range(3)),
            ]
        ],
    )


def report_cases(quick: Transformer, exact: Transformer) -> None:
    """The project's own hard cases, which the tests can't put to so large a model."""
    rows = []
    for (lang,), cases in read_set(CASES).group_by("lang", maintain_order=True):
        expected, missed = cases["expect"], []
        cascade = shipped(lang, quick).check_many(*sides(cases))["verdict"]
        for verdicts in (model_alone(exact, cases), cascade):
            either = (expected == "not-entailment") & (verdicts != "entailment")
            missed.append(", ".join(cases["kind"].filter(~either & (verdicts != expected))))
        rows.append([lang, len(cases), *(kinds or "none" for kinds in missed)])
    print_table(["Hard cases", "Pairs", "Missed by the model alone", "Missed by the cascade"], rows)


def pipeline(batch_size: int) -> Work:
    from benchmarks.peers import PlainPipeline

    peer = PlainPipeline(batch_size)
    return lambda texts, hypotheses, lang: peer.predict(texts, hypotheses)


def ours(exact: bool, cascade: bool) -> Work:
    checkers = {lang: shipped(lang, Transformer(exact=exact), cascade) for lang in ("ar", "en")}
    return lambda texts, hypotheses, lang: checkers[lang].check_many(texts, hypotheses)


CONTENDERS = {
    "Pipeline": partial(pipeline, 1),
    "Pipeline, batches of 16": partial(pipeline, 16),
    "Cascade": partial(ours, False, True),
    "`--no-cascade`": partial(ours, False, False),
    "Cascade in 32-bit floats": partial(ours, True, True),
}


def timed(contender: str, data: Path, sample: int) -> tuple[list[float], float]:
    """Pairs a second on each set and over all of them, and this process's peak memory in GB."""
    work, rates, sizes = CONTENDERS[contender](), [], []
    for name, lang in TEST_SETS.items():
        pairs = pairs_of(data, name).sample(fraction=1, shuffle=True, seed=0)
        warm_up, some = pairs.head(8), pairs.slice(8, sample)
        work(*sides(warm_up), lang)
        # Once only: the cascade would remember the pairs.
        rates.append(len(some) / best_time(partial(work, *sides(some), lang), runs=1))
        sizes.append(len(pairs))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    overall = float(sum(sizes) / np.divide(sizes, rates).sum())
    return [*rates, overall], peak * (1 if sys.platform == "darwin" else 1024) / 1e9


def report_speed(data: Path, sample: int) -> None:
    rows = []
    for contender in CONTENDERS:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            rows.append((contender, *process.submit(timed, contender, data, sample).result()))
    plain = rows[0][1][-1]
    print_table(
        ["Pairs a second", *TEST_SETS, "All four", "Times the pipeline", "Peak GB"],
        ([name, *rates, rates[-1] / plain, peak] for name, rates, peak in rows),
    )


def main() -> None:
    parser = data_parser(__doc__)
    add_cache_option(parser)
    parser.add_argument("--only", choices=["accuracy", "speed"])
    parser.add_argument("--sample", type=int, default=100, help="pairs of each set to time")
    arguments = parser.parse_args()
    if arguments.only != "accuracy":  # First: a new process inherits its parent's peak memory.
        report_speed(arguments.data, arguments.sample)
    if arguments.only != "speed":
        models = CachedModel(arguments.cache), CachedModel(arguments.cache, exact=True)
        report_fitted(arguments.data, *models)
        report_shipped(arguments.data, *models)
        report_cases(*models)


if __name__ == "__main__":
    main()
