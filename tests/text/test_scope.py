import pytest

from sentail.text.analysis import analyse
from sentail.text.dictionary import vocabulary_of
from sentail.text.routing import corpus_language


def read(text):
    analysis = analyse([text], vocabulary_of(corpus_language([text])))
    words = [text[a:b] for a, b in zip(analysis.tokens.start, analysis.tokens.end, strict=True)]
    return words, analysis.context


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("It is not very clean, sadly", "very clean"),
        ("Nobody came and we left", "came"),
        ("neither cheap nor good", "cheap good"),
        ("not cheap or good", "cheap or good"),
        ("no bugs, leaks or delays", "bugs leaks or delays"),
        ("not cheap, and we left or paid", "cheap"),
        ("No, tea or coffee", ""),
        ("not new but lovely", "new"),
        ("no bus because it snowed", "bus"),
        ("No trains :( today", "trains"),
        ("not only good", ""),
        ("without a doubt good", ""),
        ("nothing but trouble", ""),
        ("not without charm", ""),
        ("I have never been so happy", "been"),
        ("not true that it is not open", "true that it is"),
        ("non-stop fun", "stop"),
        ("no pool\nGreat view", "pool"),
        ("it was not\ngood", "good"),
        ("لم يعجبني الطعام والخدمة جيدة", "يعجبني الطعام"),
        ("ذهبنا ولم نجد إلا الراحة", "نجد"),
        ("ما عجبني", "عجبني"),
        ("ماعجبنيش الأكل", "ماعجبنيش الأكل"),
        ("ما أجمل البحر", ""),
        ("كل ما قدموه لذيذ", ""),
        ("ما زال نظيفا", ""),
        ("فلم رائع", ""),
        ("طعام غير صحي لذيذ", "صحي"),
    ],
)
def test_negation_reaches_just_these_words(text, negated):
    words, context = read(text)
    assert " ".join(w for w, n in zip(words, context.negation, strict=True) if n) == negated


@pytest.mark.parametrize(
    ("text", "stronger", "weaker"),
    [
        ("very clean room", "clean", "room"),
        ("slightly dirty room", "room", "dirty"),
        ("cheap but dirty", "dirty", "cheap"),
        ("although small, cosy", "cosy", "small"),
        ("الغرفة نظيفة جدا", "نظيفة", "الغرفة"),
    ],
)
def test_emphasis(text, stronger, weaker):
    words, context = read(text)
    assert context.emphasis[words.index(stronger)] > context.emphasis[words.index(weaker)]


def test_sentences_end_at_full_stops_but_not_abbreviations():
    words, context = read('Dr. Day of the U.S. said "go." We went to shop.com!Fine')
    starts = [words[context.sentence.tolist().index(n)] for n in range(context.sentence[-1] + 1)]
    assert starts == ["Dr", "We", "Fine"]
