"""What every method promises, in both languages."""

import pickle

import pytest
from polars.testing import assert_frame_equal

from sentail import Lexicon
from sentail.lexicon.building import METHODS

MADE_UP = {"en": ("zorply", "blargish"), "ar": ("زغطوط", "طخمشي")}


@pytest.fixture(scope="module", params=[(m, lang) for m in METHODS for lang in MADE_UP], ids=str)
def lexicon(request, corpora):
    method, lang = request.param
    return Lexicon.build(*corpora[lang], method=method)


def test_it_finds_the_language_and_tells_its_corpus_apart(lexicon, corpora):
    texts, labels = corpora[lexicon.lang]
    polarity = lexicon.score(texts)["polarity"]
    assert polarity[labels.index("positive")] > 0.3
    assert polarity[labels.index("negative")] < -0.3


def test_it_learns_words_that_are_no_seeds(lexicon):
    polarity = dict(lexicon.export().select("term", "polarity").iter_rows())
    good, bad = MADE_UP[lexicon.lang]
    if lexicon.method == "seed-count":
        assert good not in polarity
    else:
        assert polarity[good] > 0 > polarity[bad]


def test_a_text_with_nothing_known_is_neutral(lexicon):
    assert lexicon.score([None, "", "   ", "ཀཁག"]).rows() == [("neutral", 0, 0, 0)] * 4


def test_a_result_does_not_depend_on_the_batch(lexicon, corpora):
    texts, _ = corpora[lexicon.lang]
    assert lexicon.score(texts).rows() == [lexicon.score_one(text) for text in texts]


def test_explanations_add_up(lexicon, corpora):
    for text in corpora[lexicon.lang][0]:
        why = lexicon.explain(text)
        assert why.positive + why.negative + why.bias == pytest.approx(why.score, abs=1e-9)


def test_saving_and_pickling_keep_every_result(lexicon, corpora, tmp_path):
    texts, _ = corpora[lexicon.lang]
    lexicon.save(tmp_path / "saved.lexicon")
    for copy in (Lexicon.load(tmp_path / "saved.lexicon"), pickle.loads(pickle.dumps(lexicon))):
        assert_frame_equal(copy.score(texts, True), lexicon.score(texts, True), check_exact=True)
        assert_frame_equal(copy.export(), lexicon.export())


def test_the_same_input_gives_the_same_file(lexicon, corpora, tmp_path):
    lexicon.save(tmp_path / "first")
    Lexicon.build(*corpora[lexicon.lang], method=lexicon.method).save(tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_export_is_strongest_first(lexicon):
    table = lexicon.export()
    ranks = ["positive", "negative", "objective"] if "ra-sr" in lexicon.method else []
    assert table.columns == ["term", "polarity", "count", *ranks]
    assert table["polarity"].abs().is_sorted(descending=True)
    assert table["polarity"].abs().max() <= 1
    assert table["term"].is_unique().all()


def test_a_correction_takes_effect(lexicon):
    good, _ = MADE_UP[lexicon.lang]
    corrected = lexicon.with_entries({good: -0.8})
    assert corrected.score_one(good).sentiment == "negative"
    assert corrected.export().filter(term=good)["polarity"].item() == pytest.approx(-0.8)
    assert corrected.opinion_words(lexicon.lang)[good] < 0
