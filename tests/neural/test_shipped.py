"""`neural` as users get it, with the real default models."""

import pickle
from pathlib import Path

import numpy as np
import polars as pl
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")

from sentail import Checker  # noqa: E402
from sentail.entailment.neural import int8  # noqa: E402
from sentail.entailment.neural.models import MULTILINGUAL, DefaultModel, default_models  # noqa: E402
from sentail.entailment.neural.transformer import Transformer  # noqa: E402
from sentail.languages import language  # noqa: E402

ENGLISH = DefaultModel.of(language("en"))
FRENCH = "Toutes les places de la salle étaient prises.", "La salle était pleine."
HANDBOOK = " ".join(
    [
        *(f"Locker {n} stands beside the stairs." for n in range(30)),
        "The Basic plan costs $10. The Pro plan includes phone support.",
        "Guests may cancel a booking free of charge until noon.",
        *(f"Room {n} faces the garden." for n in range(30)),
    ]
)


@pytest.fixture(scope="module")
def checker():
    return Checker.default(method="neural")


@pytest.fixture
def readers(monkeypatch):
    """The name of the model that read each claim."""
    names, read = [], Transformer.read

    def watched(self, texts, hypotheses):
        names.extend([self.name_or_folder] * len(texts))
        return read(self, texts, hypotheses)

    monkeypatch.setattr(Transformer, "read", watched)
    return names


def cases(name):
    path = Path(__file__).parents[1] / "cases" / f"{name}.tsv"
    rows = pl.read_csv(path, separator="\t", quote_char=None)
    return rows.with_columns(pl.col("text", "hypothesis").str.replace_all("⏎", "\n"))


@pytest.mark.parametrize("name", ["entailment", "answers"])
def test_the_hard_cases(checker, name):
    rows = cases(name)
    rows = rows.hstack(checker.check_many(rows["text"], rows["hypothesis"]))
    expect, verdict = pl.col("expect"), pl.col("verdict")
    excluded = expect.str.starts_with("not-") & (expect != "not-" + verdict)
    assert rows.filter(~excluded & (expect != verdict)).rows() == []


@pytest.mark.usefixtures("checker")
@pytest.mark.parametrize("model", sorted(default_models()))
def test_a_default_model_has_the_fingerprint_in_its_settings(model):
    assert Transformer(model.name).fingerprint == model.fingerprint


@pytest.mark.parametrize(
    ("hypothesis", "is_entailed"),
    [
        ("It costs nothing to cancel a booking in the morning.", True),
        ("Guests who cancel a booking get a voucher for dinner.", False),
        ("Guests may cancel a booking free of charge by email until noon.", False),
        ("The Pro plan includes phone support. It lets you call for help.", True),
        ("The Basic plan costs $10. It lets you call for help.", False),
    ],
)
def test_answers_reworded_from_a_long_source(checker, hypothesis, is_entailed):
    assert (checker.check(HANDBOOK, hypothesis).verdict == "entailment") == is_entailed


def test_each_row_goes_to_a_model_that_reads_its_language(checker, readers):
    english = "Every seat in the hall had been taken.", "The venue was full."
    arabic = "وصل الوفد إلى العاصمة صباح اليوم على متن طائرة خاصة", "سافر الوفد جوا"
    for own in (checker, pickle.loads(pickle.dumps(checker))):
        found = own.check_many(*zip(FRENCH, english, arabic, strict=True))
        assert found["verdict"].to_list() == ["entailment"] * 3
    assert readers == [ENGLISH.name, MULTILINGUAL.name, MULTILINGUAL.name] * 2


@pytest.mark.usefixtures("checker")
def test_a_named_language_gets_its_own_model_and_no_other(readers):
    assert Checker.default("fr", "neural").check(*FRENCH).verdict == "entailment"
    Checker.default("en", "neural").check(*FRENCH)
    assert readers == [MULTILINGUAL.name, ENGLISH.name]


@pytest.mark.usefixtures("checker")
def test_pairs_of_no_named_language_are_fitted_with_a_model_that_reads_them(readers):
    Checker.fit([FRENCH[0]] * 2, [FRENCH[1], "Il pleuvait dehors."], ["yes", "no"], method="neural")
    assert set(readers) == {MULTILINGUAL.name}


@pytest.mark.usefixtures("checker")
@pytest.mark.skipif(not int8.kernel_works() or torch.cuda.is_available(), reason="needs an x86 CPU")
def test_8_bits_keep_the_english_models_verdicts():
    sides = cases("answers").filter(lang="en").select("text", "hypothesis").to_dict().values()
    texts, hypotheses = (side.to_list() for side in sides)
    quick, exact = (
        Transformer(ENGLISH.name, exact).probabilities(texts, hypotheses) for exact in (False, True)
    )
    assert np.mean(quick.argmax(axis=1) == exact.argmax(axis=1)) >= 0.97
    assert 0 < np.abs(quick - exact).mean() < 0.01
