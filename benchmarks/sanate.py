"""ATE and SANATE on ArbTEDS, beside the figures of AL-Khawaldeh (2015)."""

from functools import partial
from pathlib import Path

from scripts.public_data import print_table, read_set
from sentail import Checker, Lexicon
from sentail.entailment import Wordnet
from sentail.evaluation import cross_validate_checker, evaluate_checker

PAPER = {"ate": 61.7, "sanate": 69.3}
FOLDS = 10


def report(data: Path) -> None:
    pairs = read_set(data / "entailment" / "arbteds" / "all.tsv")
    columns = pairs["text"], pairs["hypothesis"], pairs["label"]
    lexicon = Lexicon.load(data / "lexicons" / "ALL_lex.csv", "ar")
    wordnet = Wordnet.load(data / "lexicons" / "arabic-wordnet" / "wn-data-arb.tab")

    def row(method: str, synonyms: Wordnet | None) -> list[object]:
        opinions = lexicon if method == "sanate" else None
        options = {"lang": "ar", "method": method, "lexicon": opinions, "wordnet": synonyms}
        printed = evaluate_checker(Checker.default(**options), *columns)
        fitted = cross_validate_checker(partial(Checker.fit, **options), *columns, FOLDS)
        return [
            f"`{method}`" if synonyms else f"`{method}`, no wordnet",
            PAPER[method] if synonyms else "",
            100 * printed.accuracy,
            100 * fitted.accuracy,
        ]

    print_table(
        [f"Accuracy on {len(pairs)} pairs", "Paper", "Printed thresholds", f"Fitted, {FOLDS}-fold"],
        (row(method, synonyms) for synonyms in (wordnet, None) for method in PAPER),
    )

    ate = Checker.default("ar", "ate", wordnet=wordnet).check_many(*columns[:2])
    sanate = Checker.default("ar", "sanate", lexicon=lexicon, wordnet=wordnet)
    entails = pairs["label"] == "entailment"
    groups = {
        "Accepted by ATE": ate["verdict"] == "entailment",
        "Rejected by τ1 or τ2": ate["reason"].str.contains("τ1|τ2"),
        "Taken away by SANATE's rules": ate["verdict"]
        != sanate.check_many(*columns[:2])["verdict"],
    }
    print_table(
        ["With the printed thresholds", "True entailments", "Other pairs"],
        ([name, (rows & entails).sum(), (rows & ~entails).sum()] for name, rows in groups.items()),
    )
