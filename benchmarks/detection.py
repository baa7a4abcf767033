"""How often each text's language is found and how quickly, and what finding it costs in F1."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from scripts.public_data import data_parser, print_table, read_set
from sentail import Lexicon
from sentail.evaluation import evaluate_scores
from sentail.languages import shipped_languages
from sentail.text.kernels import compile_always
from sentail.text.routing import route

Finder = Callable[[list[str]], list[str]]
_NAMED_BY_CODE = ("fr", "it", "nl", "ru", "tr", "id", "he", "zh", "ja", "ko", "vi", "sw")
OTHERS = {f"languages/{code}": code for code in _NAMED_BY_CODE} | {
    "sentiment/spanish": "es",
    "sentiment/german": "de",
    "languages/hi": "hi-Latn",
    "languages/arabizi": "ar-Latn",
}
FIRST = {
    f"sentiment/{name}": "en" for name in ("semeval2013", "sst2", "senti4sd", "sanders", "imdb")
} | {f"sentiment/{name}": "ar" for name in ("marsa", "saudi-banks", "restaurants-ar")}
_UNSPACED, _LETTERS_A_WORD = ("zh", "ja"), 2


def ours(texts: list[str]) -> list[str]:
    names = (*shipped_languages(), "und")
    return [names[place] for place in route(texts, names[:-1]).tolist()]


def peers() -> dict[str, Finder]:
    """Each chooses only among the languages that we read, which favours it."""
    import py3langid
    from lingua import Language, LanguageDetectorBuilder

    codes = [code for code in shipped_languages() if "-" not in code]
    py3langid.set_languages(codes)
    known = {own: own.iso_code_639_1.name.lower() for own in Language.all()}
    lingua = LanguageDetectorBuilder.from_languages(
        *(k for k in known if known[k] in codes)
    ).build()
    return {
        "py3langid": lambda texts: [py3langid.classify(text)[0] for text in texts],
        "lingua": lambda texts: [known.get(lingua.detect_language_of(t), "und") for t in texts],
    }


def found(data: Path, finders: dict[str, Finder], rows: int) -> Iterator[list[object]]:
    """Per cent of the texts of five words or more, and of ours the shorter ones too."""
    right, seconds, count = [], dict.fromkeys(finders, 0.0), 0
    for name, code in (OTHERS | FIRST).items():
        texts = read_set(data / name / "test.tsv")["text"].to_list()[:rows]
        sizes = [len(t) // _LETTERS_A_WORD if code in _UNSPACED else len(t.split()) for t in texts]
        is_long, hits = np.array(sizes) >= 5, []
        for finder, find in finders.items():
            find(texts[:20])  # which loads its models
            started = time.process_time()
            hits.append(np.array(find(texts)) == code)
            seconds[finder] += (time.process_time() - started) * (name in OTHERS)
        count += len(texts) * (name in OTHERS)
        right.append([100 * own[is_long].mean() for own in hits])
        short = 100 * hits[0][~is_long].mean() if (~is_long).sum() >= 20 else ""
        yield [Path(name).name, *right[-1], short]
        if len(right) == len(OTHERS):
            yield [f"**Mean of the {len(OTHERS)}**", *np.mean(right, axis=0), ""]
            yield ["**Microseconds a text**", *(1e6 * s / count for s in seconds.values()), ""]


def losses(data: Path) -> Iterator[list[object]]:
    """Macro-F1 over all the rows, in which an unread one counts as neutral."""
    for name, code in FIRST.items():
        texts, labels = read_set(data / name / "test.tsv").select("text", "label")
        given, unaided = (
            100 * evaluate_scores(texts, labels, Lexicon.default(lang).score(texts)).macro_f1
            for lang in (code, None)
        )
        yield [Path(name).name, given, unaided, f"{unaided - given:+.2f}"]


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--peers", action="store_true", help="also py3langid and lingua")
    parser.add_argument("--rows", type=int, default=1000, help="of each set, for the first table")
    arguments = parser.parse_args()
    compile_always()
    chosen = {"sentail": ours} | (peers() if arguments.peers else {})
    print_table(["Set", *chosen, "sentail, shorter"], found(arguments.data, chosen, arguments.rows))
    print_table(["Set", "With --lang", "Without", "Change"], losses(arguments.data))
