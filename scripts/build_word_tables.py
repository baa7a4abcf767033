"""Rebuild the word tables of the `aligned` checker: each word's rarity, root and vector.

It needs the `neural` extra, and takes about five minutes on one core. Run build_checkers.py
afterwards, since the weights rest on these tables.
"""

import json
import re
from collections import Counter
from itertools import compress, groupby
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from scripts.public_data import data_parser, read_set
from sentail.entailment.reading.knowledge import WordTable, rarity_of
from sentail.languages import language
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import Array
from sentail.text.morphology import root_of
from sentail.text.tokens import single_keys, tokenise
from sentail.text.vectors import VECTOR_LENGTH

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
WORD = {"ar": re.compile("[ء-ي]{2,}"), "en": re.compile("[a-z]{2,}")}
VOWEL_MARKS = re.compile("[\u0640\u064b-\u0652]")
DIMENSIONS = 96
LEAST_COUNT = 3  # for a spelling that is no lemma to get a row of its own
MOST_PIECES = 2  # an unseen word in more pieces is one that the model does not know
# The share of the tokenizer's training text that is in each language, roughly.
LANGUAGE_SHARE = {"ar": 0.015, "en": 0.04}


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--cache", type=Path, help="a folder that keeps vectors between runs")
    parser.add_argument("--lang", nargs="+", default=list(WORD), choices=list(WORD))
    arguments = parser.parse_args()
    for lang in arguments.lang:
        table = build_table(lang, count_words(arguments.data, lang), arguments.cache)
        path = language(lang).folder / "checker" / "words.npz"
        np.savez_compressed(path, **table._asdict())
        print(f"{lang}: {len(table.keys):,} words, {path.stat().st_size / 1e6:.1f} MB", flush=True)


def count_words(data: Path, lang: str) -> Counter[str]:
    files = sorted((data / "shippable" / lang).glob("*.tsv"))
    files += [data / "entailment" / "ans" / "train.tsv"] if lang == "ar" else []
    counts: Counter[str] = Counter()
    for file in files:
        rows = read_set(file).drop("label")
        for column in rows:
            text = " ".join(column.drop_nulls().unique(maintain_order=True))
            counts.update(WORD[lang].findall(plain(text)))
    return counts


def plain(text: str) -> str:
    return VOWEL_MARKS.sub("", text).lower()


def build_table(lang: str, counts: Counter[str], cache: Path | None) -> WordTable:
    vocabulary, tokenizer = vocabulary_of(lang), Tokenizer.from_pretrained(MODEL, revision=REVISION)
    tokenizer.no_padding()
    pieces = whole_word_shares(tokenizer, lang)
    known = {*map(plain, vocabulary.spellings), *(pieces if lang == "ar" else ())}
    candidates = sorted(filter(WORD[lang].fullmatch, known | set(counts)))
    # Of the spellings that fold alike, the commonest speaks for all.
    candidates.sort(key=lambda word: (-counts[word], word not in pieces))
    candidates = list(compress(candidates, single_keys(candidates, lang) >= 0))
    tokens = tokenise(candidates, lang)
    lemmas = vocabulary.lemmas_of(tokens)

    lemma = np.unique(lemmas.key, return_inverse=True)[1][tokens.form]
    in_corpus = np.bincount(lemma, [counts[word] for word in candidates])
    in_pieces = np.bincount(lemma, [pieces.get(word, 0.0) for word in candidates])
    share = (in_corpus + 0.3) / counts.total() / 2 + in_pieces / LANGUAGE_SHARE[lang] / 2

    wanted = [
        candidates[t] in known or counts[candidates[t]] >= LEAST_COUNT for t in tokens.first_token
    ]
    forms = np.flatnonzero(wanted)
    forms = forms[np.argsort(tokens.key[tokens.first_token[forms]])]
    firsts = tokens.first_token[forms]
    words = [candidates[t] for t in firsts]
    roots = [root_of(vocabulary.spellings[w], lang) if w >= 0 else "" for w in lemmas.word[forms]]
    sizes = np.array([len(e.ids) for e in tokenizer.encode_batch(words, add_special_tokens=False)])
    seen = in_corpus[lemma[firsts]] > 0
    embedded = np.flatnonzero((sizes <= MOST_PIECES) | (seen & (sizes <= 2 * MOST_PIECES)))
    vectors = np.zeros((len(words), DIMENSIONS), np.int8)
    full = embed([words[row] for row in embedded], tokenizer, cache and cache / f"{lang}.npz")
    vectors[embedded] = reduced(full, in_corpus[lemma[firsts[embedded]]])
    root = np.unique(["", *roots], return_inverse=True)[1][1:].astype(np.int32)
    return WordTable(tokens.key[firsts], rarity_of(share[lemma[firsts]]), root, vectors)


def whole_word_shares(tokenizer: Tokenizer, lang: str) -> dict[str, float]:
    """The probability that the tokenizer gives each piece that starts a word."""
    shares: Counter[str] = Counter()
    for piece, score in json.loads(tokenizer.to_str())["model"]["vocab"]:
        if piece.startswith("▁") and WORD[lang].fullmatch(word := piece[1:].lower()):
            shares[word] += np.exp(score)
    return shares


def embed(words: list[str], tokenizer: Tokenizer, cache: Path | None) -> Array:
    """Each word's vector, as a sentence of that word alone."""
    import torch
    from transformers import AutoModel

    done = {}
    if cache and cache.exists():
        with np.load(cache) as stored:
            done = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if missing := [word for word in words if word not in done]:
        model = AutoModel.from_pretrained(MODEL, revision=REVISION).eval()
        ids = {
            word: e.ids for word, e in zip(missing, tokenizer.encode_batch(missing), strict=True)
        }
        for _, group in groupby(sorted(ids, key=lambda w: len(ids[w])), lambda w: len(ids[w])):
            alike = list(group)
            for batch in (alike[start : start + 256] for start in range(0, len(alike), 256)):
                with torch.inference_mode():
                    states = model(torch.tensor([ids[word] for word in batch])).last_hidden_state
                done.update(zip(batch, states.mean(1).half().numpy(), strict=True))
        if cache:
            np.savez(cache, words=list(done), vectors=list(done.values()))
    return np.array([done[word] for word in words], np.float32)


def reduced(vectors: Array, counts: Array) -> Array:
    """The main directions among common words, partly whitened, at one length, in whole numbers."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    common = vectors[counts >= LEAST_COUNT]
    variances, directions = np.linalg.eigh(common.T @ common)
    projected = vectors @ (directions[:, -DIMENSIONS:] * variances[-DIMENSIONS:] ** -0.25)
    return np.round(VECTOR_LENGTH * projected / np.linalg.norm(projected, axis=1, keepdims=True))


if __name__ == "__main__":
    main()
