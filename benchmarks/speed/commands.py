"""Whole processes, from a file to a file, beside scripts that do the same with the peers."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpora import CORPORA, halves, spliced
from benchmarks.peers import FastText
from benchmarks.process import python, sentail
from scripts.public_data import print_table

_SCORE_WITH_FASTTEXT = r"""
import csv, re, sys, fasttext
model, punctuation = fasttext.load_model(sys.argv[1]), re.compile(r"([.!?,'/()])")
header, *rows = csv.reader(open(sys.argv[2], encoding="utf-8", newline=""))
labels, chances = model.predict([punctuation.sub(r" \1 ", row[0].lower()) for row in rows])
with open(sys.argv[3], "w", encoding="utf-8", newline="") as file:
    csv.writer(file).writerows([*row, a[0], b[0]] for row, a, b in zip(rows, labels, chances))
"""
_LARGE_CHARACTERS = 40_000_000


def beside_peers(data: Path, folder: Path) -> None:
    header = ["Command", "Rows", "`score`, seconds", "× a fastText script"]
    print_table([*header, "`--explain`, times the plain run"], _file_rows(data, folder))
    polars = python("-c", "import polars", runs=7)
    starts = {
        "`score --text`, English": ["score", "--text", "Not bad at all"],
        "`score --text`, Arabic": ["score", "--text", "الخدمة سيئة"],
        "`entail --text`": ["entail", "--text", "Sales rose by 5%", "--hypothesis", "Sales fell"],
        "`--help`": ["--help"],
    }
    times = ((name, sentail(*arguments, runs=7)) for name, arguments in starts.items())
    print_table(
        ["From a cold start", "Seconds", "Times `import polars`"],
        ([name, f"{seconds:.2f}", seconds / polars] for name, seconds in times),
    )


def _file_rows(data: Path, folder: Path) -> Iterator[list[object]]:
    corpus, texts, output = (folder / f"{name}.csv" for name in ("corpus", "texts", "output"))
    lexicon, model = folder / "built.lexicon", folder / "fasttext.bin"
    for name, lang in CORPORA.items():
        train, test = halves(data, name)
        train.write_csv(corpus)
        sentail("build", corpus, "--lang", lang, "-o", lexicon)
        FastText(*train).save(model)
        large = _LARGE_CHARACTERS * len(test) // test["text"].str.len_chars().sum()
        for rows in (test, spliced(test, int(round(large, -4)))):
            rows.select("text").write_csv(texts)
            command = ["score", texts, "--lexicon", lexicon, "-o", output]
            ours = sentail(*command, runs=2)
            yield [
                name,
                f"{len(rows):,}",
                ours,
                python("-c", _SCORE_WITH_FASTTEXT, model, texts, output, runs=2) / ours,
                sentail(*command, "--explain", runs=2) / ours,
            ]
