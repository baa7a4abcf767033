"""The `aligned` checker beside `ate`, `sanate` and the majority class: accuracy and speed.

Accuracy is of entailment against the rest. With no option, every part runs.
"""

import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import polars as pl

from benchmarks.corpora import distinct_pairs
from benchmarks.process import cost_of
from benchmarks.timing import best_time
from scripts.build_checkers import POOLS, shipped_model
from scripts.public_data import data_parser, print_table, read_set
from sentail import Checker
from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import Options
from sentail.evaluation import (
    Evaluation,
    cross_validate_checker,
    evaluate_checker,
)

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
        judge = Aligned(Aligned.default(lang, Options()).knowledge, shipped_model(data, lang, name))
        checker = Checker("aligned", lang, {lang: judge})
        return [title, shown(evaluate_checker(checker, *pairs(data, name, "test")))]

    header = ["Left out of the shipped pool", "Accuracy (precision, recall)"]
    print_table(header, (left_out(name) for name in SETS if name in POOLS[SETS[name][1]]))
    shuffled = [100 * fitted("arbteds", "aligned", seed).accuracy for seed in range(SHUFFLES)]
    print(f"\nArbTEDS over {SHUFFLES} shuffles: from {min(shuffled):.1f} to {max(shuffled):.1f}.")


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
        for count in (25_000, 100_000):
            distinct_pairs(data, count).write_csv(folder / "pairs.csv")
            cost = cost_of("entail", folder / "pairs.csv", "-o", folder / f"{count}.csv")
            yield [f"A file of {count:,} pairs", *cost]

    with tempfile.TemporaryDirectory() as folder:
        print_table(["`sentail entail`", "Seconds", "Peak MB"], runs(Path(folder)))


if __name__ == "__main__":
    parts = {"accuracy": accuracy, "speed": speed}
    parser = data_parser(__doc__)
    for option in parts:
        parser.add_argument(f"--{option}", action="store_true", help=f"run the {option} part")
    arguments = parser.parse_args()
    for option in [option for option in parts if getattr(arguments, option)] or parts:
        parts[option](arguments.data)
