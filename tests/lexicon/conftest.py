import pytest

from sentail import Lexicon

THINGS = {
    "en": ["room", "meal", "driver", "screen", "parcel", "lesson"],
    "ar": ["الفندق", "الطعام", "السائق", "الجهاز", "الطرد", "الدرس"],
}
# Each corpus has made-up words too, which no shipped lexicon could know.
SENTENCES = {
    "en": {
        "positive": ["The {} was great and zorply", "A zorply {}, we loved it", "Such a zorply {}"],
        "negative": ["The {} was awful and blargish", "A blargish {}, we hated it", "Blargish {}"],
        "neutral": ["The {} is on Monday", "They moved the {} to Tuesday", "Monday has one {}"],
    },
    "ar": {
        "positive": ["كان {} رائعا زغطوط", "{} زغطوط أحببناه", "{} ممتاز زغطوط"],
        "negative": ["كان {} سيئا طخمشي", "{} طخمشي كرهناه", "{} فاشل طخمشي"],
        "neutral": ["موعد {} يوم الاثنين", "نقلوا {} إلى الثلاثاء", "{} يوم الاثنين"],
    },
}


def labelled(lang):
    rows = [
        (sentence.format(thing), label)
        for thing in THINGS[lang]
        for label, sentences in SENTENCES[lang].items()
        for sentence in sentences
    ]
    return [text for text, _ in rows], [label for _, label in rows]


@pytest.fixture(scope="session")
def corpora():
    return {lang: labelled(lang) for lang in THINGS}


@pytest.fixture(scope="session")
def built(corpora):
    return Lexicon.build(*corpora["en"])
