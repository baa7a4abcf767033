"""What the `aligned` checker promises of any pair, of long ones, and of its files."""

import json
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentail import Checker, SentailError
from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.aligned.model import Model
from sentail.entailment.judge import Options
from sentail.tables.archive import open_archive, save_archive

HERE = Path(__file__).parent
PAIRS = pl.read_csv(HERE / "aligned_pairs.tsv", separator="\t", quote_char=None)
UNRELATED = {
    "en": [
        "Moss covers damp boulders.",
        "Nobody has tamed a quasar.",
        "Perhaps 77 yaks yawned.",
        "It is a zither.",
    ],
    "ar": ["يغطي الطحلب الصخور.", "لم يروض أحد السديم.", "ربما تثاءب 77 يعسوبا."],
}


@pytest.fixture(scope="module")
def checker():
    return Checker.default()


@st.composite
def sentence_and_denial(draw):
    def pick(*choices):
        return draw(st.sampled_from(choices))

    if draw(st.booleans()):
        subject = pick("The farmer", "Our old neighbour", "Maria", "She", "A firm in Leeds")
        past, base = pick(("sold", "sell"), ("built", "build"), ("saw", "see"), ("cut", "cut"))
        rest = pick("the fence", "40 boats", "a red barn") + pick(".", " on Monday.", " again.")
        negator = pick("did not", "didn't", "didn’t", "could not", "failed to")
        return f"{subject} {past} {rest}", f"{subject} {negator} {base} {rest}"
    past, present = pick(("باع", "يبع"), ("اشترى", "يشتر"), ("فتح", "يفتح"), ("زار", "يزر"))
    rest = " ".join(
        [pick("الفلاح", "خالد", "مدير الشركة"), pick("المتجر", "40 محلا"), pick("", "أمس")]
    )
    return f"{past} {rest}", pick(f"لم {present} {rest}", f"ما {past} {rest}")


@given(sentence_and_denial())
def test_a_sentence_entails_itself_until_its_verb_is_negated(checker, sentences):
    plain, negated = sentences
    found = checker.check_many([plain, negated, plain, negated], [plain, negated, negated, plain])
    assert found["verdict"].to_list() == ["entailment"] * 2 + ["contradiction"] * 2


def test_every_written_text_entails_itself(checker):
    texts = pl.concat([PAIRS["text"], PAIRS["hypothesis"]]).unique()
    assert texts.filter(checker.check_many(texts, texts)["verdict"] != "entailment").to_list() == []


@pytest.mark.parametrize("file", ["arbteds/all", "ans/train", "rte3/train", "wiki-nli/train"])
def test_every_public_text_entails_itself(data, file):
    checker = Checker.default("ar" if file.startswith("a") else "en")  # a few are foreign titles
    rows = pl.read_csv(data / "entailment" / f"{file}.tsv", separator="\t", quote_char=None)
    texts = pl.concat([rows["text"], rows["hypothesis"]]).drop_nulls().unique()
    assert texts.filter(checker.check_many(texts, texts)["verdict"] != "entailment").to_list() == []


@pytest.mark.parametrize("repeats", [1, 30])
def test_appending_unrelated_sentences_changes_next_to_no_verdict(checker, repeats):
    longer = [
        f"{text}\n{' '.join(UNRELATED[lang] * repeats)}"
        for lang, text in PAIRS.select("lang", "text").rows()
    ]
    before, after = (
        checker.check_many(texts, PAIRS["hypothesis"]) for texts in (PAIRS["text"], longer)
    )
    assert (before["verdict"] != after["verdict"]).mean() < 0.03


GRAMMAR = (
    "not no لم لا ما إلا فقط may if ? . , and و 1,2 10kg $ % - مليون two علي its who by former"
)
WORDS = "cats saw Paris the rose fell يومين الولد ذهب ليس"
ODD_TEXT = st.lists(
    st.sampled_from(f"{GRAMMAR} {WORDS}".split()) | st.text(max_size=4), max_size=30
).map(" ".join)


@st.composite
def near_copies(draw):
    """The check of edits has most to do where the two sides share their words."""
    text = draw(ODD_TEXT)
    return text, " ".join(draw(st.permutations(text.split()))[: draw(st.integers(1, 8))])


@given(st.lists(st.tuples(ODD_TEXT, ODD_TEXT) | near_copies(), min_size=1, max_size=10))
def test_any_strings_get_the_same_result_alone_as_in_a_batch(checker, pairs):
    found = checker.check_many(*zip(*pairs, strict=True))
    for pair, (verdict, probability, _) in zip(pairs, found.rows(), strict=True):
        alone = checker.check(*pair)
        assert (alone.verdict, alone.probability) == (verdict, probability)
        assert 0 <= probability <= 1


@pytest.mark.parametrize(
    ("ending", "text", "hypothesis"),
    [
        ("It is priced in $", "5m of rope fell.", "5 million of rope fell."),
        ("Get the new version", "2.10 litres leaked.", "2.1 litres leaked."),
        ("It was a cold night", " -5 degrees were measured.", "5 degrees were measured."),
    ],
)
def test_a_number_takes_nothing_from_the_text_before_it(checker, ending, text, hypothesis):
    together = checker.check_many([ending, text], [ending, hypothesis])
    assert together.row(1) == checker.check_many([text], [hypothesis]).row(0)


def report(count):
    """A document whose sentences differ only in a name and a number."""
    names = ["Zo" + "".join("bcdfgklmnp"[int(d)] + "a" for d in str(i)) for i in range(count)]
    return [f"The depot at {name} stores {i + 2} crates." for i, name in enumerate(names)]


def test_the_deciding_passage_of_a_long_document_is_found_and_quoted(checker):
    sentences = report(3000)
    document, wanted = " ".join(sentences), sentences[1998]
    true, false = (checker.check(document, c) for c in (wanted, wanted.replace("2000", "5000")))
    assert (true.verdict, false.verdict) == ("entailment", "contradiction")
    assert (false.passage, false.passage_start) == (wanted, document.index(wanted))
    assert false.reason.endswith(f'Passage: "{wanted}"')
    assert checker.check(document, "Parking is free.").passage == ""


@pytest.mark.parametrize("count", [3, 400])
def test_a_long_claim_needs_every_sentence_and_a_contradiction_wins(checker, count):
    sentences = report(count)
    document, claim = " ".join(sentences), " ".join(reversed(sentences))
    unsupported, false = "Parking is free.", sentences[1].replace("stores", "does not store")
    claims = [claim, f"{claim} {unsupported}", f"{unsupported} {false} {claim}"]
    found = checker.check_many([document] * 3, claims)
    assert found["verdict"].to_list() == ["entailment", "neutral", "contradiction"]
    assert unsupported[:-1] in found["reason"][1]
    assert false[:-1] in found["reason"][2]


@pytest.mark.parametrize(
    "unit", ["a", "7", "not ", "cat ", "Cats eat. ", "may deny 5 if ", "لا ما علي "]
)
def test_an_odd_shape_gets_a_short_reason(checker, unit):
    text = unit * (50_000 // len(unit)) + " end"
    found = checker.check(text, text)
    assert found.verdict == "entailment"
    assert len(found.reason) < 600


def test_a_word_list_gives_the_checker_its_opinions(checker, tmp_path):
    (tmp_path / "words.csv").write_text("term,polarity\nzorpy,1\nblicky,-1\n")
    pair = "The soup was zorpy.", "The soup was blicky."
    assert checker.check(*pair).verdict == "neutral"
    assert (
        Checker.default("en", lexicon=tmp_path / "words.csv").check(*pair).verdict
        == "contradiction"
    )


def test_a_wordnet_adds_synonyms(checker, tmp_path):
    (tmp_path / "wn.tab").write_text("1-n\teng:lemma\tsofa\n1-n\teng:lemma\tsettee\n")
    pair = "She sold the sofa.", "She sold the settee."
    assert checker.check(*pair).verdict == "neutral"
    assert Checker.default("en", wordnet=tmp_path / "wn.tab").check(*pair).verdict == "entailment"


def test_another_language_can_be_fitted():
    texts = ["El perro come carne en casa", "La niña lee un libro nuevo"] * 2
    hypotheses = [
        "El perro come carne",
        "La niña lee un libro",
        "El tren sale tarde",
        "Llueve mucho",
    ]
    fitted = Checker.fit(texts, hypotheses, ["yes", "yes", "no", "no"], lang="es")
    found = fitted.check_many(
        ["El gato bebe leche fría"] * 2, ["El gato bebe leche", "El gato no bebe leche"]
    )
    assert found["verdict"].to_list() == ["entailment", "contradiction"]
    with pytest.raises(SentailError, match="No checker is shipped for 'es'"):
        Checker.default("es")


def test_arrays_that_do_not_fit_together_are_refused(tmp_path):
    with open_archive(HERE / "format-1-aligned.checker", "checker") as (header, arrays):
        arrays["en/table/root"] = arrays["en/table/root"][:5]
    save_archive(tmp_path / "my.checker", "checker", header, arrays)
    with pytest.raises(SentailError, match="damaged"):
        Checker.load(tmp_path / "my.checker")


def test_a_file_of_format_1_keeps_its_verdicts():
    """The file holds an English checker, cut down to the words of these pairs."""
    kept = pl.read_csv(HERE / "format-1-aligned.tsv", separator="\t", quote_char=None)
    found = Checker.load(HERE / "format-1-aligned.checker").check_many(
        kept["text"], kept["hypothesis"]
    )
    assert found["verdict"].to_list() == kept["verdict"].to_list()


def test_a_file_of_format_1_keeps_its_weights_and_is_saved_anew(tmp_path):
    with open_archive(HERE / "format-1-aligned.checker", "checker") as (old, _):
        Checker.load(HERE / "format-1-aligned.checker").save(tmp_path / "new.checker")
    with open_archive(tmp_path / "new.checker", "checker") as (new, arrays):
        assert (old["format"], new["format"]) == (1, 2)
        assert new["judges"]["en"]["weights"] == old["judges"]["en"]["weights"]
        assert len(arrays["en/synonyms/keys"]) > 0 < len(arrays["en/opinions/keys"])


def test_weights_of_format_1_keep_nine_in_ten_of_their_decisions(data):
    """The file holds what the first release fitted on ANS, and the rows that it then passed."""
    kept = json.loads((HERE / "format-1-ans.json").read_text())
    judge = Aligned(Aligned.default("ar", Options()).knowledge, Model.restored(kept))
    rows = pl.read_csv(data / "entailment/ans/train.tsv", separator="\t", quote_char=None)
    found = Checker("aligned", "ar", {"ar": judge}).check_many(rows["text"], rows["hypothesis"])
    before, now = pl.Series(list(kept["passed"])) == "1", found["verdict"] == "entailment"
    assert min((before == now).mean(), now.filter(before).mean()) >= 0.9


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("The Enterprise plan costs $99.", "The Business plan costs $99."),
        ("The driver braked and then skidded.", "The driver skidded and then braked."),
        ("وقع العقد ثم قرأ الشروط", "قرأ الشروط ثم وقع العقد"),
        ("سيصوت المجلس على الميزانية", "صوت المجلس على الميزانية"),
    ],
)
def test_another_name_order_or_time_is_not_passed(text, claim):
    assert Checker.default().check(text, claim).verdict != "entailment"
