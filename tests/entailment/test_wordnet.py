import sys

import pytest

from sentail import SentailError
from sentail.entailment import Wordnet

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="tiny" label="Tiny" language="en" email="" license="MIT" version="1">
  <LexicalEntry id="w1"><Lemma writtenForm="sofa" partOfSpeech="n"/>
    <Sense id="s1" synset="seat"/></LexicalEntry>
  <LexicalEntry id="w2"><Lemma writtenForm="couch" partOfSpeech="n"/>
    <Sense id="s2" synset="seat"/></LexicalEntry>
  <LexicalEntry id="w3"><Lemma writtenForm="lamp" partOfSpeech="n"/>
    <Sense id="s3" synset="light"/></LexicalEntry>
  <Synset id="seat" ili="" partOfSpeech="n"/>
  <Synset id="light" ili="" partOfSpeech="n"/>
</Lexicon>
</LexicalResource>
"""


@pytest.fixture
def installed(tmp_path):
    wn = pytest.importorskip("wn")
    (tmp_path / "tiny.xml").write_text(LMF)
    before, wn.config.data_directory = wn.config._data_directory, tmp_path
    wn.add(tmp_path / "tiny.xml", progress_handler=None)
    yield
    wn.config.data_directory = before


def test_a_tab_file_gives_lemmas_without_diacritics_and_not_roots(tmp_path):
    rows = [
        "# A wordnet\tarb\tlemma",
        "1-n\tarb:lemma\tبَيْت",
        "1-n\tarb:lemma:root\tنزل",
        "1-n\tlemma\tمَنْزِل",
    ]
    (tmp_path / "wn.tab").write_text("\r\n".join(rows), "utf-8-sig")
    wordnet = Wordnet.load(tmp_path / "wn.tab")
    for copy in (wordnet, Wordnet.from_arrays(wordnet.arrays())):
        assert copy.synsets("بيت") == copy.synsets("مَنزل") == {0}
        assert not copy.synsets("نزل")


@pytest.mark.parametrize("name", ["tiny", "tiny:1"])
def test_an_installed_wordnet(installed, name):
    wordnet = Wordnet.load(name)
    assert wordnet.synsets("sofa") & wordnet.synsets("couch")
    assert wordnet.synsets("lamp").isdisjoint(wordnet.synsets("sofa"))


def test_a_wordnet_that_is_not_installed(installed):
    with pytest.raises(SentailError, match="python -m wn download oewn:2024"):
        Wordnet.load("oewn:2024")


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "wn", None)
    with pytest.raises(SentailError, match=r"pip install .*\[wordnet\]"):
        Wordnet.load("oewn:2024")


@pytest.mark.parametrize(
    ("content", "message"), [(None, "Cannot read"), (b"a,b\n", "no lemmas"), (b"\xff", "UTF-8")]
)
def test_bad_files(tmp_path, content, message):
    if content:
        (tmp_path / "wn.tab").write_bytes(content)
    with pytest.raises(SentailError, match=message):
        Wordnet.load(tmp_path / "wn.tab")
