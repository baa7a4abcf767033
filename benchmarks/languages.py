"""Macro-F1 in each language beyond English and Arabic, with no labels and from a few."""

from pathlib import Path
from statistics import fmean

from benchmarks.sentiment import FEW_ROWS, macro_f1, peer_f1
from scripts.public_data import data_parser, print_table, read_set
from sentail import Lexicon
from sentail.languages import language

SETS = {
    "es": "sentiment/spanish",
    "de": "sentiment/german",
    **{
        code: f"languages/{code}"
        for code in ["fr", "it", "nl", "ru", "hi", "tr", "id", "he", "zh", "ja", "ko", "vi", "sw"]
    },
    "ar-Latn": "languages/arabizi",
}


def figures(folder: Path, code: str) -> list[float]:
    few, test = read_set(folder / "train.tsv")[:FEW_ROWS], read_set(folder / "test.tsv")
    lexicons = Lexicon.default(), Lexicon.default(code), Lexicon.build(few["text"], few["label"])
    return [*(macro_f1(lexicon, test) for lexicon in lexicons), peer_f1(few, test)]


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    rows = {language(code).name: figures(data / name, code) for code, name in SETS.items()}
    rows["Mean"] = [*map(fmean, zip(*rows.values(), strict=True))]
    built = [f"Built from {FEW_ROWS} rows", f"scikit-learn, {FEW_ROWS} rows"]
    header = ["Language", "No labels", "With --lang", *built]
    print_table(header, ([name, *row] for name, row in rows.items()))


if __name__ == "__main__":
    main()
