"""The default checker on kinds of text that chose none of its weights, lists or rules."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from scripts.public_data import data_parser, print_table, read_set
from sentail import Checker

SETS = {
    "grounding/begin/test.jsonl": "Chatbot replies (BEGIN)",
    "grounding/summedits/test.jsonl": "Edited summaries (SummEdits)",
    "grounding/wice/test.jsonl": "Wikipedia sentences (WiCE)",
    "grounding/expertqa/test.jsonl": "Cited answers (ExpertQA)",
    "grounding/arabic-stance/test.jsonl": "Arabic claims against web pages",
    "entailment/xnli-ar/dev.tsv": "Arabic sentences (XNLI)",
    "entailment/conjnli/test.tsv": "Changed conjuncts (ConjNLI)",
    "entailment/breaking-nli/test.tsv": "One word replaced (Breaking NLI)",
}


def pairs(path: Path) -> pl.DataFrame:
    rows = read_set(path) if path.suffix == ".tsv" else pl.read_ndjson(path)
    if rows["text"].dtype == pl.List:
        return rows.with_columns(pl.col("text").list.join("\n\n"))
    return rows


def figures(data: Path) -> Iterator[list[object]]:
    for file, title in SETS.items():
        rows = pairs(data / file)
        true = rows["label"] == "entailment"
        said = Checker.default().check_many(rows["text"], rows["hypothesis"])["verdict"]
        accepted = said == "entailment"
        recall = accepted.filter(true).mean()
        balanced = (recall + 1 - accepted.filter(~true).mean()) / 2
        shares = true.mean(), balanced, true.filter(accepted).mean(), recall
        yield [title, f"{len(rows):,}", *(100 * share for share in shares)]


if __name__ == "__main__":
    header = ["Set", "Pairs", "Supported", "Balanced accuracy", "Precision", "Recall"]
    print_table(header, figures(data_parser(__doc__).parse_args().data))
