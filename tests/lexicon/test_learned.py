import numpy as np
import pytest

from sentail import Lexicon, SentailError
from sentail.text import batches


def test_it_keeps_what_the_shipped_lexicon_knows(built):
    assert built.score(["superb", "dreadful"])["sentiment"].to_list() == ["positive", "negative"]


def test_with_no_seeds_it_knows_only_its_corpus(corpora):
    lexicon = Lexicon.build(*corpora["en"], seeds={})
    assert lexicon.score_one("joyous") == ("neutral", 0, 0, 0)
    assert lexicon.score_one("zorply").sentiment == "positive"


def test_given_seeds_replace_the_shipped_ones(corpora):
    lexicon = Lexicon.build(*corpora["en"], seeds={"superb": -1})
    assert lexicon.score_one("superb").sentiment == "negative"


def test_a_learned_word_carries_over_to_negation_and_new_spellings(built):
    assert built.score_one("not zorply").polarity < 0 < built.score_one("zorply").polarity
    unseen = built.score_one("zorplyness")
    assert unseen.coverage == 0
    assert built.explain("zorplyness").spans[0].weight > 0


def test_the_corpus_can_overturn_a_seed():
    things = ["track", "album", "show", "beat", "solo", "riff"] * 10
    texts = [f"{word} {thing} {n}" for n, thing in enumerate(things) for word in ("nasty", "tame")]
    lexicon = Lexicon.build(texts, ["positive", "negative"] * len(things))
    assert lexicon.score_one("a nasty song").sentiment == "positive"


def test_two_labels_give_neutral_only_where_nothing_is_known():
    lexicon = Lexicon.build(["good room", "bad room"], ["positive", "negative"])
    assert lexicon.labels == ("negative", "positive")
    assert "neutral" not in lexicon.score(["room", "the table", "good"])["sentiment"]


def test_skewed_labels_do_not_silence_the_small_class():
    random = np.random.default_rng(0)
    filler = [f"q{a}{b}z" for a in "bcdfghjk" for b in "aeiou"]

    def texts(count, share):
        cues = np.where(random.random(count) < share, "blargish", "zorply")
        return [" ".join([*random.choice(filler, 6), cue]) for cue in cues]

    lexicon = Lexicon.build(texts(2940, 0.05) + texts(60, 0.9), [1] * 2940 + [0] * 60)
    assert (lexicon.score(texts(200, 0.9))["sentiment"] == "negative").mean() > 0.75


def test_the_file_does_not_depend_on_the_number_of_cores(corpora, tmp_path, monkeypatch):
    texts, labels = corpora["en"]
    texts = [f"{text} {n}" for n in range(200) for text in texts]
    for cores in (1, 3):
        monkeypatch.setattr(batches, "_cores", lambda cores=cores: cores)
        Lexicon.build(texts, labels * 200).save(tmp_path / str(cores))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()


def test_another_language_gets_its_lemmas_and_negators():
    texts = ["comida buena", "servicio bueno", "comida mala", "servicio malo"] * 5
    lexicon = Lexicon.build(texts, [1, 1, 0, 0] * 5, "es")
    said = lexicon.score(["buenos", "malas", "no es bueno"])["sentiment"].to_list()
    assert said == ["positive", "negative", "negative"]


def test_links_and_mentions_are_not_stored(tmp_path):
    texts = ["good @someone https://example.com/private", "bad @someone"] * 3
    terms = Lexicon.build(texts, [1, 0] * 3, seeds={}).export()["term"]
    assert not terms.str.contains("someone|example").any()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a", "b"], ["positive", "positive"]), "only positive rows"),
        ((["a", "b"], ["positive"]), "2 texts and 1 labels"),
        ((["a", "b"], ["positive", "splendid"]), "splendid"),
        (([], []), "no labelled text"),
        ((["a", "b"], [1, 0], "xx"), "language"),
        ((["a", "b"], [1, 0], "en", "magic"), "ra-sr-complement"),
        ((["a", "b"], ["positive", "neutral"], "en", "ra-sr"), "positive and negative rows"),
        ((["a", "b"], [1, 0], "en", "seed-count", {}), "--seeds"),
        ((["a", "b"], [1, 0], "en", "learned", {"a": 4}), "from -1 to 1"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(SentailError, match=message):
        Lexicon.build(*arguments)


def test_trends_are_listed_under_their_own_words():
    texts = ["dividends climbed", "overheads dipped", "dividends dipped", "overheads climbed"]
    assert Lexicon.default().spans(texts)["term"].to_list() == texts
    assert texts[0] not in Lexicon.build(texts, [1, 1, 0, 0]).export()["term"]


def test_a_word_list_exports_as_it_came_and_names_what_it_left_out(caplog):
    exported = Lexicon.from_words({"dire": -0.5, "?!*": 1}).export()
    assert exported.select("term", "polarity").rows() == [("dire", -0.5)]
    assert "'?!*'" in caplog.text


@pytest.mark.parametrize(
    ("lang", "good", "bad"),
    [("de", "wunderbare", "schrecklich"), ("fr", "magnifiques", "nul"), ("tl", "😍", "😡")],
)
def test_another_language_starts_from_its_own_seeds_or_from_emoji(lang, good, bad):
    lexicon = Lexicon.build(["qaz", "qoz"], [1, 0], lang)
    assert lexicon.score([good, bad])["sentiment"].to_list() == ["positive", "negative"]
