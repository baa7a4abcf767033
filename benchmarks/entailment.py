"""The `aligned` checker beside `ate`, `sanate` and the majority class: accuracy, ablation, speed.

Accuracy is of entailment against the rest. With no option, every part runs.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np
import polars as pl
from sentail.entailment.aligned.guards.findings import GUARDS, NOTHING

from benchmarks.corpora import distinct_pairs
from benchmarks.process import cost_of
from benchmarks.timing import best_time
from scripts.build_checkers import POOLS, shipped_model
from scripts.public_data import data_parser, print_table, read_set
from sentail import Checker
from sentail.entailment.aligned.comparison import Comparison, compare
from sentail.entailment.aligned.decision import decide
from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.aligned.training import Examples, examples_of, fit_examples
from sentail.entailment.judge import ENTAILMENT, Options
from sentail.evaluation import (
    Evaluation,
    cross_validate_checker,
    evaluate_checker,
    stratified_folds,
)
from sentail.evaluation import compare as tally

# Each set's title and language. ArbTEDS has no training file, so it is cross-validated.
SETS = {
    "arbteds": ("ArbTEDS", "ar"),
    "ans": ("ANS", "ar"),
    "rte3": ("RTE-3", "en"),
    "sick": ("SICK", "en"),
    "wiki-nli": ("Wiki NLI", "en"),
}
FOLDS, SHUFFLES = 10, 5
PEER, PEER_PAIRS = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", 100
TWO_LABELS = ("not_entailment", "entailment")


@cache
def pairs(data: Path, name: str, split: str) -> pl.DataFrame:
    rows = read_set(data / "entailment" / name / f"{'all' if name == 'arbteds' else split}.tsv")
    label = pl.Series("label", TWO_LABELS).gather((rows["label"] == "entailment").cast(int))
    return rows.select("text", "hypothesis", label)


def shown(found: Evaluation) -> str:
    own = found.per_label["entailment"]
    return f"{100 * found.accuracy:.1f} ({100 * own.precision:.0f}, {100 * own.recall:.0f})"


def scored(entailed: np.ndarray, rows: pl.DataFrame) -> Evaluation:
    return tally(rows["label"], [TWO_LABELS[found] for found in entailed.tolist()])


def accuracy(data: Path) -> None:
    def fitted(name: str, method: str, seed: int = 0) -> Evaluation:
        fit = partial(Checker.fit, lang=SETS[name][1], method=method)
        if name == "arbteds":
            return cross_validate_checker(fit, *pairs(data, name, "all"), FOLDS, seed=seed)
        return evaluate_checker(fit(*pairs(data, name, "train")), *pairs(data, name, "test"))

    def default(name: str, method: str) -> str:
        found = evaluate_checker(Checker.default(SETS[name][1], method), *pairs(data, name, "test"))
        pooled = method == "aligned" and name in POOLS[SETS[name][1]]
        return shown(found) + (" ‡" if name == "arbteds" else " †") * pooled

    def majority(name: str) -> float:
        commonest = pairs(data, name, "train")["label"].mode().min()
        return 100 * (pairs(data, name, "test")["label"] == commonest).mean()

    def rows() -> Iterator[list[object]]:
        yield ["Majority class", *map(majority, SETS)]
        for method in ("aligned", "ate", "sanate"):
            yield [f"`{method}`, fitted", *(shown(fitted(name, method)) for name in SETS)]
            yield [f"`{method}`, as shipped", *(default(name, method) for name in SETS)]

    print_table(["Accuracy (precision, recall)", *(title for title, *_ in SETS.values())], rows())
    print("\n† The set's train.tsv is in the shipped pool. ‡ These very pairs are.")

    def left_out(name: str) -> list[str]:
        title, lang = SETS[name]
        said = decide(compared(data, name, "test"), shipped_model(data, lang, name)).verdict
        return [title, shown(scored(said == ENTAILMENT, pairs(data, name, "test")))]

    header = ["Left out of the shipped pool", "Accuracy (precision, recall)"]
    print_table(header, (left_out(name) for name in SETS if name in POOLS[SETS[name][1]]))
    shuffled = [100 * fitted("arbteds", "aligned", seed).accuracy for seed in range(SHUFFLES)]
    print(f"\nArbTEDS over {SHUFFLES} shuffles: from {min(shuffled):.1f} to {max(shuffled):.1f}.")


@cache
def compared(data: Path, name: str, split: str) -> Comparison:
    rows, judge = pairs(data, name, split), Aligned.default(SETS[name][1], Options())
    return compare(rows["text"].to_list(), rows["hypothesis"].to_list(), judge.knowledge)


def without(comparison: Comparison, guards: tuple[str, ...]) -> Comparison:
    """As if these guards had found nothing."""
    level = np.where(np.isin(GUARDS, guards), NOTHING, comparison.findings.level)
    no_doubts = {f"doubts.{guard}": np.zeros(len(level)) for guard in guards}
    findings = comparison.findings._replace(level=level)
    return comparison._replace(findings=findings, measures=comparison.measures | no_doubts)


def ablation(data: Path) -> None:
    def refitted(name: str, guards: tuple[str, ...] = (), group: str = "") -> str:
        train, test = (without(compared(data, name, s), guards) for s in ("train", "test"))
        labels = pairs(data, name, "train")["label"]
        examples = examples_of(train, (labels == "entailment").to_numpy())
        kept = {k: v for k, v in examples.measures.items() if not k.startswith(f"{group}.")}

        def verdicts(rows: np.ndarray | slice) -> np.ndarray:
            chosen = {feature: values[rows] for feature, values in kept.items()}
            model = fit_examples([Examples(chosen, examples.entailed[rows], examples.weight[rows])])
            return decide(test, model).verdict == ENTAILMENT

        if name == "arbteds":
            fold = stratified_folds(labels, FOLDS)
            entailed = np.choose(fold, [verdicts(fold != held) for held in range(FOLDS)])
        else:
            entailed = verdicts(slice(None))
        return shown(scored(entailed, pairs(data, name, "test")))

    groups = dict.fromkeys(name.split(".")[0] for name in compared(data, "rte3", "test").measures)
    changes: dict[str, Callable[[str], str]] = {
        "Nothing": refitted,
        **{f"Guard `{guard}`": partial(refitted, guards=(guard,)) for guard in GUARDS},
        "Every guard": partial(refitted, guards=GUARDS),
        **{f"Features `{group}`": partial(refitted, group=group) for group in groups},
    }
    print_table(
        ["Left out", *(title for title, *_ in SETS.values())],
        ([title, *map(change, SETS)] for title, change in changes.items()),
    )


def peer_speed(rows: pl.DataFrame) -> float:
    from benchmarks.peers import PlainPipeline

    peer, sample = PlainPipeline(), rows.sample(PEER_PAIRS, seed=0)[:, :2]
    peer.predict(*sample[:2])
    return PEER_PAIRS / best_time(partial(peer.predict, *sample), runs=1)


def speed(data: Path) -> None:
    rows, checker = pairs(data, "arbteds", "all"), Checker.default("ar")
    checker.check_many(["ذهب الولد"], ["ذهب"])
    batches = {
        "`aligned`, the 600 pairs, first sight": (rows["text"], rows["hypothesis"]),
        "`aligned`, 60,000 distinct pairs": distinct_pairs(data, 60_000).get_columns(),
    }
    rates = {
        title: len(batch[0]) / best_time(partial(checker.check_many, *batch), runs=1)
        for title, batch in batches.items()
    }
    peer = rates[f"mDeBERTa, {PEER_PAIRS} of the pairs"] = peer_speed(rows)
    print_table(
        ["ArbTEDS", "Pairs a second", "Times mDeBERTa"],
        ([title, f"{rate:,.1f}", f"{rate / peer:,.0f}"] for title, rate in rates.items()),
    )

    def runs(folder: Path) -> Iterator[list[object]]:
        for count in (100_000, 400_000):
            distinct_pairs(data, count).write_csv(folder / "pairs.csv")
            cost = cost_of("entail", folder / "pairs.csv", "-o", folder / f"{count}.csv")
            yield [f"A file of {count:,} pairs", *cost]

    with tempfile.TemporaryDirectory() as folder:
        print_table(["`sentail entail`", "Seconds", "Peak MB"], runs(Path(folder)))


if __name__ == "__main__":
    parts = {"accuracy": accuracy, "ablation": ablation, "speed": speed}
    parser = data_parser(__doc__)
    for option in parts:
        parser.add_argument(f"--{option}", action="store_true", help=f"run the {option} part")
    arguments = parser.parse_args()
    for option in [option for option in parts if getattr(arguments, option)] or parts:
        parts[option](arguments.data)
