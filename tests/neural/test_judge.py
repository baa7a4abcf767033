"""`--method neural` through `Checker` and the command, on a real small model."""

import json
import pickle
from collections import OrderedDict
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

pytest.importorskip("torch")
pytest.importorskip("transformers")

from sentail import Checker, SentailError
from sentail.cli import main
from sentail.entailment.neural import loading, transformer
from sentail.entailment.neural.runner import Runner
from sentail.tables.archive import open_archive, save_archive

HERE = Path(__file__).parent
SMALL = "cross-encoder/nli-MiniLM2-L6-H768"
COPY = "The minister visited the new hospital.", "The minister visited the new hospital."
PARAPHRASE = "A man is playing a guitar on a stage.", "Someone is making music."
KNOWLEDGE = "The cat is asleep on the sofa.", "The cat is running outside."
NEGATION = "The museum is open on Sundays.", "The museum is not open on Sundays."
NUMBER = "The building has three floors.", "The building has five floors."
OPPOSITE = "Oil prices rose sharply on Monday.", "Oil prices fell sharply on Monday."
SMALL_WORD = "Sales grew by 5%.", "Sales grew to 5%."
UNRELATED = "The river flows through the town.", "The bakery does not open on Mondays."
EXPECTED = {
    COPY: ("entailment", "Decided by"),
    PARAPHRASE: ("entailment", "Decided by the model (entailment"),
    KNOWLEDGE: ("contradiction", "Decided by the model (contradiction"),
    NEGATION: ("contradiction", "Vetoed by alignment."),
    NUMBER: ("contradiction", "Vetoed by alignment."),
    OPPOSITE: ("contradiction", "Vetoed by alignment."),
    UNRELATED: ("neutral", "Decided by"),
}
TEXTS, HYPOTHESES = map(list, zip(*EXPECTED, strict=True))
LABELS = [verdict for verdict, _ in EXPECTED.values()]
FILLER = " ".join(f"Crate {n} holds spare bolts for the harbour cranes." for n in range(80))


@pytest.fixture(scope="module")
def checker():
    return Checker.default("en", "neural", model=SMALL)


@pytest.fixture
def read(monkeypatch):
    """Every pair that goes through the model's weights, as it was given to them."""
    seen, run = [], Runner.run

    def watched(self, pairs):
        seen.extend(self._tokenizer.decode(pair["input_ids"]) for pair in pairs)
        return run(self, pairs)

    monkeypatch.setattr(Runner, "run", watched)
    monkeypatch.setattr(transformer, "_LATELY_READ", OrderedDict())
    return seen


@pytest.mark.parametrize("pair", EXPECTED)
def test_the_reason_names_the_part_that_decided(checker, read, pair):
    found, (verdict, opening) = checker.check(*pair), EXPECTED[pair]
    assert (found.verdict, found.reason[: len(opening)]) == (verdict, opening)
    assert '"' in found.reason
    assert (found.probability >= 0.5) == (verdict == "entailment")
    assert len(read) == 1


def test_a_veto_holds_against_a_model_that_accepts_anything(tmp_path):
    folder = loading.model_folder(SMALL)
    network = loading.read_network(folder)
    network.classifier.out_proj.bias.data[network.config.label2id["entailment"]] += 50
    network.save_pretrained(tmp_path)
    loading.read_tokenizer(folder).save_pretrained(tmp_path)
    credulous = Checker.default("en", "neural", model=tmp_path)
    pairs = [*zip(NEGATION, NUMBER, OPPOSITE, SMALL_WORD, KNOWLEDGE, strict=True)]
    for own in (credulous, credulous.with_threshold(0)):
        found = own.check_many(*pairs)
        assert found["verdict"].to_list() == [*["contradiction"] * 3, "neutral", "entailment"]
        assert found["probability"][:4].max() < 0.5
        assert found["reason"].str.starts_with("Vetoed").to_list() == [*[True] * 4, False]


def test_sources_that_disagree_are_named_as_such(checker):
    found = checker.check(list(NEGATION), NEGATION[0])
    assert (found.verdict, found.reason[:20]) == ("neutral", "The sources disagree")


def test_a_threshold_asks_more_of_the_model(checker):
    sure = checker.check(*PARAPHRASE).probability
    assert checker.with_threshold(sure - 1e-4).check(*PARAPHRASE).verdict == "entailment"
    assert checker.with_threshold(sure + 1e-4).check(*PARAPHRASE).verdict == "neutral"


def test_a_claim_that_shares_no_word_shows_what_the_model_read(checker):
    found = checker.check(["A puppy barked."], "An animal made a noise.")
    assert (found.verdict, found.passage, found.source) == ("entailment", "A puppy barked.", 0)


def test_a_file_of_format_1_opens_with_its_fitted_weights(checker):
    """It was fitted to take an audience for granted. Its word tables are cut down."""
    kept = pl.read_csv(HERE / "format-1.tsv", separator="\t", quote_char=None)
    found = Checker.load(HERE / "format-1.checker").check_many(kept["text"], kept["hypothesis"])
    assert found["verdict"].to_list() == kept["verdict"].to_list()
    assert checker.check(*kept.row(0)[:2]).verdict != kept["verdict"][0]


def test_a_pair_does_not_depend_on_its_batch(checker, read):
    together = checker.check_many(TEXTS, HYPOTHESES)
    transformer._LATELY_READ.clear()
    for pair, row in zip(EXPECTED, together.iter_rows(), strict=True):
        alone = checker.check(*pair)
        assert (alone.verdict, alone.probability, alone.reason) == pytest.approx(row, abs=1e-4)
    assert len(read) == 2 * len(set(read)) > 0


@pytest.mark.parametrize("layout", ["{0} {1}", "{1} {0}", "{0} {1} {0}"])
def test_a_long_text_is_read_where_it_matters(checker, read, layout):
    sentence = "The violinist was fast asleep in her hotel room."
    found = checker.check(layout.format(FILLER, sentence), "The violinist was giving a concert.")
    assert (found.verdict, found.passage.strip()) == ("contradiction", sentence)
    assert [sentence in pair for pair in read] == [True]


def test_a_long_text_with_no_full_stop_is_read_where_it_matters(checker, read):
    run_on = FILLER.replace(".", " and").lower()
    checker.check(f"{run_on} the violinist fell asleep {run_on}", "The violinist is on stage.")
    assert ["the violinist fell asleep" in pair for pair in read] == [True]


def test_a_long_hypothesis_is_read_to_its_last_word(checker, read):
    claims = f"{'A man is making music. ' * 110}It is so. The man is asleep."
    found = checker.check(PARAPHRASE[0], claims)
    assert found.verdict == "contradiction"
    assert 'This part fails: "The man is asleep"' in found.reason
    assert any("is so." in pair for pair in read)


def test_a_sentence_past_the_window_is_left_to_alignment_and_says_so(checker, read):
    found = checker.check(PARAPHRASE[0], f"A man is playing {'zq' * 2000}.")
    assert found.reason.startswith("Left to alignment, as a sentence is too long for the model.")
    assert (found.verdict, read) == ("neutral", [])


@pytest.mark.parametrize("pair", [("A man sings.", "🙂"), ("A man \ud800 sings.", "Music \ud800")])
def test_odd_pairs_reach_the_model(checker, read, pair):
    assert checker.check_many(*pair)["reason"][0].startswith("Decided by")
    assert len(read) == 1


@pytest.fixture(scope="module")
def fitted(checker):
    return Checker.fit(TEXTS * 3, HYPOTHESES * 3, LABELS * 3, "en", "neural", model=SMALL)


def test_saving_and_pickling_keep_the_results(checker, fitted, tmp_path):
    for original in (checker, fitted):
        expected = original.check_many(TEXTS, HYPOTHESES)
        assert expected["verdict"].to_list() == LABELS
        original.save(tmp_path / "my.checker")
        for copy in (Checker.load(tmp_path / "my.checker"), pickle.loads(pickle.dumps(original))):
            assert_frame_equal(copy.check_many(TEXTS, HYPOTHESES), expected)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda judge: judge.update(fingerprint="other"), "has changed since"),
        (lambda judge: judge["combination"]["entailment"]["weights"].update(x=1), "is damaged"),
        (lambda judge: judge["combination"]["entailment"]["state"].pop(), "is damaged"),
    ],
)
def test_weights_for_another_model_are_refused(fitted, tmp_path, damage, message):
    fitted.save(tmp_path / "my.checker")
    with open_archive(tmp_path / "my.checker", "checker") as (header, arrays):
        damage(header["judges"]["en"])
    save_archive(tmp_path / "my.checker", "checker", header, arrays)
    with pytest.raises(SentailError, match=message):
        Checker.load(tmp_path / "my.checker").check(*PARAPHRASE)


def test_a_saved_checker_finds_its_folder_from_anywhere(checker, tmp_path, monkeypatch):
    folder = loading.model_folder(SMALL)
    monkeypatch.chdir(folder.parent)
    Checker.default("en", "neural", model=folder.name).save(tmp_path / "my.checker")
    monkeypatch.chdir(tmp_path)
    assert Checker.load("my.checker").check(*PARAPHRASE) == checker.check(*PARAPHRASE)


def test_fitting_learns_what_the_users_labels_mean(checker):
    things = ["guitar", "violin", "piano", "flute", "drum", "trumpet", "harp", "cello"]
    people = ["A man", "A girl", "A teacher", "An old woman", "A soldier"]
    texts = [f"{person} is playing a {thing}." for person in people for thing in things] * 2
    hypotheses = ["People are listening."] * 40 + ["Nobody is making a sound."] * 40
    labels = ["entailment"] * 40 + ["not_entailment"] * 40
    lenient = Checker.fit(texts, hypotheses, labels, "en", "neural", model=SMALL)
    pair = "A boy is playing a banjo.", "People are listening."
    assert checker.check(*pair).verdict == "neutral"
    assert lenient.check(*pair).verdict == "entailment"
    assert lenient.check(*pair).reason.startswith("Decided by the combined evidence")


def test_a_model_with_a_decoder_is_fitted_without_its_state(tmp_path):
    tokenizer = loading.read_tokenizer(loading.model_folder(SMALL))
    config = loading.transformers.BartConfig(
        vocab_size=len(tokenizer),
        d_model=16,
        encoder_layers=1,
        decoder_layers=1,
        id2label=dict(enumerate(["contradiction", "neutral", "entailment"])),
    )
    loading.torch.manual_seed(0)
    loading.transformers.BartForSequenceClassification(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    pairs = [*zip(*[COPY, UNRELATED] * 10, strict=True), ["entailment", "neutral"] * 10]
    found = Checker.fit(*pairs, "en", "neural", model=tmp_path)
    assert found.check_many(*pairs[:2])["verdict"].to_list() == pairs[2]


def test_two_pairs_are_enough_to_fit_and_unreadable_ones_are_not():
    options = {"labels": ["entailment", "neutral"], "method": "neural", "model": SMALL}
    few = Checker.fit(*zip(PARAPHRASE, KNOWLEDGE, strict=True), **options)
    assert few.check(*COPY).verdict == "entailment"
    with pytest.raises(SentailError, match="short enough for the model"):
        Checker.fit(["A man sings."] * 2, ["zq" * 2000] * 2, **options)


@pytest.mark.usefixtures("checker")
def test_the_folds_of_evaluate_read_each_pair_once(read, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [("text", "hypothesis", "label"), *zip(TEXTS, HYPOTHESES, LABELS, strict=True)]
    Path("pairs.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    assert not main(f"evaluate pairs.tsv --method neural --model {SMALL} --folds 3 --json".split())
    assert json.loads(capsys.readouterr().out)["rows"] == len(read) == len(TEXTS)
