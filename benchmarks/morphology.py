"""Lemmas, roots and verbs against Universal Dependencies and Arabic WordNet."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import simplemma

from scripts.public_data import data_parser, print_table
from sentail.text.analysis import analyse, lemma_spellings
from sentail.text.dictionary import vocabulary_of
from sentail.text.morphology import is_verb, root_of
from sentail.text.tokens import form_spellings

TREEBANKS = {"en": "en_ewt-ud-test.conllu", "ar": "ar_pud-ud-test.conllu"}
CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
_DIACRITICS = re.compile("[\u064b-\u0652\u0670\u0640]")
_FOLDS = str.maketrans("أإآٱةىئؤ", "ااااهييو")


class Word(NamedTuple):
    """A gold word, and our reading of the token that covers most of it."""

    tag: str
    gold: str
    written: str
    form: str
    lemma: str


def bare(word: str) -> str:
    return _DIACRITICS.sub("", word).lower()


def folded(word: str) -> str:
    return bare(word).translate(_FOLDS)


def sentences(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """Each sentence's raw text and the columns of its words."""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        text = next(line for line in lines if line.startswith("# text = "))
        words = [line.split("\t") for line in lines if re.match(r"\d+\t", line)]
        yield text.removeprefix("# text = "), words


def read_words(path: Path, lang: str) -> Iterator[Word]:
    vocabulary = vocabulary_of(lang)
    for text, words in sentences(path):
        analysis = analyse([text], vocabulary)
        tokens = analysis.tokens
        forms, lemmas = form_spellings(tokens), lemma_spellings(analysis, vocabulary)
        end = 0
        for _, written, gold, tag, *_ in words:
            start = text.find(written, end)
            if start < 0 or not forms:  # counted, and wrong
                yield Word(tag, gold, written, "", "")
                continue
            end = start + len(written)
            token = (tokens.end.clip(max=end) - tokens.start.clip(min=start)).argmax()
            whole, form = text[tokens.start[token] : tokens.end[token]], tokens.form[token]
            yield Word(tag, gold, whole, forms[form], lemmas[form])


def percent(hits: list[bool]) -> float:
    return 100 * sum(hits) / len(hits)


def lemma_rows(words: list[Word], lang: str) -> Iterator[list[object]]:
    content = [word for word in words if word.tag in CONTENT]
    groups = {"Content words": content}
    groups |= {tag: [word for word in content if word.tag == tag] for tag in CONTENT}
    for name, chosen in groups.items():
        plain = [simplemma.lemmatize(bare(word.written) or "-", lang) for word in chosen]
        yield [
            lang,
            name,
            len(chosen),
            percent([folded(word.lemma) == folded(word.gold) for word in chosen]),
            percent([folded(a) == folded(b.gold) for a, b in zip(plain, chosen, strict=True)]),
        ]


def verb_row(name: str, words: list[Word]) -> list[object]:
    pairs = [(is_verb(w.form, w.lemma, "ar"), w.tag == "VERB") for w in words]
    return [
        name,
        len(words),
        percent([ours == gold for ours, gold in pairs]),
        percent([gold for ours, gold in pairs if ours]),
        percent([ours for ours, gold in pairs if gold]),
    ]


def root_row(path: Path) -> list[object]:
    """Synsets with one lemma and one root, since the file does not say whose root is whose."""
    synsets: dict[str, dict[str, set[str]]] = {}
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        synset, kind, word = line.split("\t")[:3]
        synsets.setdefault(synset, {}).setdefault(kind.split(":")[-1], set()).add(bare(word))
    pairs = {
        (*found["lemma"], *found["root"])
        for found in synsets.values()
        if len(found.get("lemma", ())) == len(found.get("root", ())) == 1
    }
    hits = [folded(root_of(word, "ar")) == folded(root) for word, root in pairs if " " not in word]
    return [len(hits), percent(hits)]


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    words = {
        lang: list(read_words(data / "morphology" / name, lang)) for lang, name in TREEBANKS.items()
    }
    print_table(
        ["Language", "Words", "Count", "sentail %", "simplemma alone %"],
        (row for lang in words for row in lemma_rows(words[lang], lang)),
    )
    arabic = words["ar"]
    content = [word for word in arabic if word.tag in CONTENT]
    negators = ("لا", "لم", "لن", "ما", "ليس")
    negated = [b for a, b in pairwise(arabic) if bare(a.gold) in negators]
    print_table(
        ["Is it a verb?", "Count", "Accuracy %", "Precision %", "Recall %"],
        [verb_row("Content words", content), verb_row("Words after a negator", negated)],
    )
    wordnet = next((data / "lexicons" / "arabic-wordnet").glob("*.tab"))
    print_table(["Lemmas with a root", "Right %"], [root_row(wordnet)])


if __name__ == "__main__":
    main()
