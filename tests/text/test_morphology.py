import re
import subprocess
import sys
from pathlib import Path

import pytest

from sentail.languages import language
from sentail.text.analysis import analyse, lemma_spellings
from sentail.text.dictionary import vocabulary_of
from sentail.text.morphology import is_verb, root_of
from sentail.text.tokens import form_spellings


def verbs_in(text):
    vocabulary = vocabulary_of("ar")
    analysis = analyse([text], vocabulary)
    pairs = zip(form_spellings(analysis.tokens), lemma_spellings(analysis, vocabulary), strict=True)
    return [is_verb(form, lemma, "ar") for form, lemma in pairs]


@pytest.mark.parametrize(
    ("words", "lang", "root"),
    [
        ("كتب كاتب مكتبة مكتوب", "ar", "كتب"),
        ("استخدم خدمة خادم", "ar", "خدم"),
        ("elect election elected", "en", "elect"),
        ("casas", "es", "casas"),
    ],
)
def test_related_words_share_a_root(words, lang, root):
    assert {root_of(word, lang) for word in words.split()} == {root}


def test_verbs_are_found_under_their_affixes():
    assert set(verbs_in("يذهب ذهبت سيزور يشتر أعجبني وقالوا يتنفسون استقال نحب")) == {True}


def test_other_words_are_not_verbs():
    assert set(verbs_in("يوم يمين تاريخ نظام أفضل الذهب التقدم جميلة تونس مدرسة ؟")) == {False}


def test_only_arabic_has_verbs_told_apart():
    assert not is_verb("went", "go", "en")


def test_content_lemmas_match_the_treebanks(data):
    command = [sys.executable, "-m", "benchmarks.morphology", "--data", data]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], encoding="utf-8")
    right = dict(re.findall(r"\| (\w+) \| Content words \| \d+ \| ([\d.]+)", printed))
    assert float(right["en"]) >= 95
    assert float(right["ar"]) >= 87


@pytest.mark.parametrize(("lang", "stemmer"), [("ar", "ISRIStemmer"), ("en", "PorterStemmer")])
def test_roots_are_those_of_nltk(lang, stemmer):
    theirs = getattr(pytest.importorskip("nltk.stem"), stemmer)().stem
    lemmas = vocabulary_of(lang).spellings[::4]
    guessed = language(lang).word_forms.guessed_forms
    words = lemmas + [form for lemma in lemmas[::10] for form in guessed(lemma)]
    assert [word for word in words if root_of(word, lang) != theirs(word)] == []
