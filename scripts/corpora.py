"""The labelled texts that the shipped lexicons learn from."""

import re
from pathlib import Path

import numpy as np

from scripts.public_data import read_set
from sentail.lexicon.building import labelled_rows
from sentail.lexicon.methods.corpus import Rows

SENTENCES = Path(__file__).with_name("sentences")
_OWN = "Sentences written for sentail, model-labelled (MIT)"
_VADER = "VADER's rated {}, Hutto and Gilbert 2014 (MIT)"
# ATSAD and the pros and cons are left out: they gained nothing on sets that were held out.
PUBLIC = {
    "en": {
        "goemotions": "GoEmotions, Demszky and others 2020 (Apache-2.0)",
        "dynasent": "DynaSent, Potts and others 2021 (CC BY 4.0)",
        "vader-tweets": _VADER.format("tweets"),
        "vader-amazon": _VADER.format("product reviews"),
        "vader-nyt": _VADER.format("news sentences"),
    },
    "ar": {
        "arsarcasm-v2": "ArSarcasm-v2, Abu Farha and others 2021 (MIT)",
        "ajgt": "AJGT, Alomari and others 2017 (AFL-3.0)",
        "hotels": "Arabic hotel reviews, Al-Smadi and others 2016 (MIT)",
        "afrisenti": "AfriSenti, Muhammad and others 2023 (CC BY 4.0)",
    },
}
# Languages whose benchmark's training file may ship, with its folder in languages/.
_AFRISENTI = {"sw": "sw", "ar-Latn": "arabizi"}
_MOST_ROWS_A_LABEL = 6000
_ADDRESS = re.compile(r"https?:\S+|www\.\S+|(?<!\w)@\w+|\[NAME\]")


def corpora_of(lang: str, data: Path) -> dict[str, Rows]:
    """By name, with links and mentions left out, so that they carry no opinion."""
    paths = {name: data / "shippable" / lang / f"{name}.tsv" for name in PUBLIC.get(lang, {})}
    if lang in _AFRISENTI:
        paths["afrisenti"] = data / "languages" / _AFRISENTI[lang] / "train.tsv"
    tables = {
        name: read_set(path).select("text", "label").rows() for name, path in paths.items()
    } | {path.stem: _own_sentences(path) for path in sorted((SENTENCES / lang).glob("*.txt"))}
    return {
        name: labelled_rows([_ADDRESS.sub(" ", text) for text, _ in rows], [row[1] for row in rows])
        for name, rows in tables.items()
    }


def credits_of(lang: str) -> list[str]:
    if lang in _AFRISENTI:
        return [PUBLIC["ar"]["afrisenti"]]
    return [*PUBLIC.get(lang, {}).values(), *([_OWN] if (SENTENCES / lang).is_dir() else [])]


def evened(rows: Rows) -> Rows:
    """No label much outnumbers another, so that a corpus's own words say nothing of the label."""
    most = min(_MOST_ROWS_A_LABEL, int(1.5 * np.unique_counts(rows.labels).counts.min()))
    kept = np.concatenate([np.flatnonzero(rows.labels == label)[:most] for label in range(3)])
    return Rows([rows.texts[row] for row in kept], rows.labels[kept])


def _own_sentences(path: Path) -> list[tuple[str, str]]:
    """A line such as "# negative" gives the label of the sentences under it."""
    label, rows = "", {}
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        if line.startswith("# "):
            label = line.removeprefix("# ")
        else:
            rows[line] = label
    return list(rows.items())
