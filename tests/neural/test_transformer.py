import json
import os
import pickle
import shutil
import socket
import subprocess
import sys
import weakref
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from sentail.entailment.neural import deberta, int8, loading, runner, transformer  # noqa: E402
from sentail.entailment.neural.models import DefaultModel, default_models  # noqa: E402
from sentail.entailment.neural.runner import VERDICTS  # noqa: E402
from sentail.entailment.neural.transformer import Transformer  # noqa: E402
from sentail.errors import SentailError  # noqa: E402

SMALL = "cross-encoder/nli-MiniLM2-L6-H768"
TEXTS = [
    "A man is playing a guitar on a stage in front of a large crowd.",
    "A woman is reading.",
    "The cat is asleep on the sofa.",
]
HYPOTHESES = [
    "A man is playing an instrument.",
    "A woman is reading a letter from her brother.",
    "The cat is running outside.",
]
V3 = {
    "relative_attention": True,
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "position_buckets": 16,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
}


@pytest.fixture(scope="module")
def small():
    return Transformer(SMALL)


@pytest.fixture(scope="module")
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained(loading.model_folder(SMALL))


@pytest.fixture
def tiny(tmp_path, tokenizer):
    """Saves a DeBERTa of seeded random weights in `tmp_path`, and returns it."""

    def save(labels=VERDICTS, **changes):
        torch.manual_seed(0)
        config = transformers.DebertaV2Config(
            vocab_size=len(tokenizer),
            hidden_size=32,
            pooler_hidden_size=32,
            intermediate_size=64,
            num_attention_heads=4,
            num_hidden_layers=3,
            id2label=dict(enumerate(labels)),
            **V3 | {"initializer_range": 0.3} | changes,
        )
        network = transformers.DebertaV2ForSequenceClassification(config).eval()
        network.save_pretrained(tmp_path)
        tokenizer.save_pretrained(tmp_path)
        return network

    return save


def plain(network, tokenizer, texts, hypotheses):
    """The library's own answer, one pair at a time."""
    with torch.inference_mode():
        pairs = zip(texts, hypotheses, strict=True)
        logits = [network(**tokenizer(*pair, return_tensors="pt")).logits for pair in pairs]
        return torch.cat(logits).softmax(-1).numpy()


def python(code, **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_real_model_gives_the_librarys_probabilities_in_our_order(small, tokenizer):
    network = loading.read_network(loading.model_folder(SMALL)).cpu()
    order = [network.config.label2id[verdict] for verdict in VERDICTS]
    assert order != [0, 1, 2]
    found = small.probabilities(TEXTS, HYPOTHESES)
    assert found.argmax(1).tolist() == [0, 1, 2]
    assert np.allclose(found, plain(network, tokenizer, TEXTS, HYPOTHESES)[:, order], atol=1e-5)


@pytest.mark.parametrize(
    ("changes", "shortcut"),
    [
        ({}, True),
        ({"position_buckets": -1, "max_relative_positions": 8}, True),
        ({"share_att_key": False}, False),
        ({"pos_att_type": ["c2p"]}, False),
        ({"conv_kernel_size": 3}, False),
        ({"position_biased_input": True}, False),
    ],
)
def test_every_deberta_matches_the_library(tiny, tmp_path, tokenizer, changes, shortcut):
    network = tiny(**changes)
    assert deberta.is_standard_deberta(network) == shortcut
    texts, hypotheses = [*TEXTS, "", *[" ".join(TEXTS * 15)] * 2], [*HYPOTHESES, "No.", "Yes", "A"]
    found = Transformer(str(tmp_path)).probabilities(texts, hypotheses)
    assert np.allclose(found, plain(network, tokenizer, texts, hypotheses), atol=1e-4)


needs_int8 = pytest.mark.skipif(
    not torch.backends.cpu.get_cpu_capability().startswith("AVX") or torch.cuda.is_available(),
    reason="8-bit arithmetic is for x86 CPUs",
)


@needs_int8
def test_only_a_default_model_runs_in_8_bits_and_it_stays_close(tiny, tmp_path, monkeypatch):
    tiny(initializer_range=0.1)
    exact = Transformer(str(tmp_path), exact=True)
    expected = exact.read(TEXTS, HYPOTHESES).states
    assert np.array_equal(Transformer(str(tmp_path)).read(TEXTS, HYPOTHESES).states, expected)
    monkeypatch.setattr(runner, "default_models", lambda: {DefaultModel("", "", exact.fingerprint)})
    monkeypatch.setattr(transformer, "_LATELY_READ", OrderedDict())
    monkeypatch.setattr(transformer, "_PAIRS_REMEMBERED", 0)
    model = Transformer(str(tmp_path))
    quick = model.read(TEXTS, HYPOTHESES).states
    assert 1e-4 < np.abs(quick - expected).max() < 0.1
    with ThreadPoolExecutor(4) as pool:
        alone = pool.map(lambda t, h: model.read([t], [h]).states[0], TEXTS, HYPOTHESES)
    assert np.allclose(list(alone), quick, atol=1e-5, rtol=0)


@needs_int8
def test_a_missing_kernel_means_floats(monkeypatch):
    assert int8.kernel_works()
    monkeypatch.setattr(torch.ops, "onednn", object())
    assert not int8.kernel_works()


@pytest.mark.parametrize(
    ("labels", "columns"),
    [
        (["not_entailment", "ENTAILMENT"], [1, 0]),
        (["entailment", "contradiction"], [0, 2]),
        (["Contradiction", "Neutral", "Entailment"], [2, 1, 0]),
    ],
)
def test_labels_come_from_the_config(tiny, tmp_path, tokenizer, labels, columns):
    expected = np.zeros((3, 3))
    expected[:, columns] = plain(tiny(labels), tokenizer, TEXTS, HYPOTHESES)
    found = Transformer(str(tmp_path)).probabilities(TEXTS, HYPOTHESES)
    assert np.allclose(found, expected, atol=1e-4)


@pytest.mark.parametrize(
    "labels",
    [
        ["negative", "neutral", "positive"],
        ["LABEL_0", "LABEL_1", "LABEL_2"],
        ["entailment"],
        ["neutral", "contradiction"],
        ["entailment", "neutral", "not_entailment"],
        ["entailment", "neutral", "not_entailment", "other"],
    ],
)
def test_other_labels_are_refused(tiny, tmp_path, labels):
    tiny(labels)
    with pytest.raises(SentailError, match="not those of an entailment model"):
        Transformer(str(tmp_path)).probabilities(TEXTS, HYPOTHESES)


def test_a_pair_fits_up_to_the_last_token_and_is_never_cut(small):
    spare = small.spare_tokens(["go"], ["Yes."])[0]
    texts, hypotheses = ["go" + " go" * spare, "go" + " go" * (spare + 1)], ["Yes."] * 2
    assert small.window == 512
    assert small.spare_tokens(texts, hypotheses).tolist() == [0, -1]
    assert small.fits(texts, hypotheses).tolist() == [True, False]
    assert small.probabilities(texts[:1], hypotheses[:1]).sum() == pytest.approx(1)
    with pytest.raises(SentailError, match="Pair 2 has 513 tokens"):
        small.probabilities(texts, hypotheses)


def test_rows_keep_their_order_in_a_long_input(tiny, tmp_path):
    tiny()
    model = Transformer(str(tmp_path))
    expected = np.tile(model.probabilities(TEXTS, HYPOTHESES), (700, 1))
    assert np.allclose(model.probabilities(TEXTS * 700, HYPOTHESES * 700), expected, atol=1e-4)


def test_no_pairs_and_empty_pairs(small):
    assert small.probabilities([], []).shape == (0, 3)
    assert small.fits([], []).shape == (0,)
    assert np.allclose(small.probabilities(["", "Hi"], ["", ""]).sum(1), 1)


def test_a_separator_in_a_text_stays_text(small):
    empty, marked = small.spare_tokens(["", "</s>"], ["Yes."] * 2)
    assert empty - marked > 1


@pytest.mark.parametrize(
    ("texts", "hypotheses"),
    [(["a"], []), ("a", "b"), ([None], ["b"]), (["a"], [None]), (["a"], [1]), (["\ud800"], ["b"])],
)
def test_bad_pairs_are_refused(small, texts, hypotheses):
    with pytest.raises(SentailError):
        small.probabilities(texts, hypotheses)


def test_a_pickle_holds_no_weights(small):
    expected = small.probabilities(TEXTS, HYPOTHESES)
    saved = pickle.dumps(small)
    assert len(saved) < 300
    assert np.array_equal(pickle.loads(saved).probabilities(TEXTS, HYPOTHESES), expected)


def test_threads_and_copies_load_the_weights_once_and_then_free_them(tiny, tmp_path, monkeypatch):
    tiny()
    loads, read = [], loading.read_network

    def counted(folder):
        network = read(folder)
        loads.append(weakref.ref(network))
        return network

    monkeypatch.setattr(loading, "read_network", counted)
    models = [Transformer(str(tmp_path)), Transformer(str(tmp_path))] * 4
    assert models[0].fits(TEXTS, HYPOTHESES).all()
    assert not loads
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda model: model.probabilities(TEXTS, HYPOTHESES), models))
    assert len(loads) == 1
    assert np.allclose(results, results[0])
    models.clear()
    assert loads[0]() is None


def test_a_model_saved_over_another_is_read_afresh(tiny, tmp_path, tmp_path_factory):
    tiny()
    first = Transformer(str(tmp_path))
    before = first.probabilities(TEXTS, HYPOTHESES)
    copy = shutil.copytree(tmp_path, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)
    tiny(initializer_range=0.5)
    second = Transformer(str(tmp_path))
    assert Transformer(str(copy)).fingerprint == first.fingerprint != second.fingerprint
    assert not np.allclose(second.probabilities(TEXTS, HYPOTHESES), before, atol=1e-3)


def test_a_download_is_announced(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(loading.hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setitem(loading._FILES, "allow_patterns", ["config.json"])  # to keep it small
    with pytest.raises(SentailError, match="has no safetensors"):
        loading.model_folder(SMALL)
    assert caplog.messages == [f"Downloading {SMALL}, once, into {tmp_path}."]


@pytest.mark.parametrize("model", sorted(default_models()))
def test_a_default_model_stays_at_its_revision_though_a_newer_is_cached(
    model, tmp_path, monkeypatch
):
    monkeypatch.setattr(loading.hub.constants, "HF_HUB_CACHE", str(tmp_path))
    repository = tmp_path / f"models--{model.name.replace('/', '--')}"
    pinned, newer = model.revision, "f" * 40
    for revision in (pinned, newer):
        (folder := repository / "snapshots" / revision).mkdir(parents=True)
        for name in ("config.json", "model.safetensors", "tokenizer.json"):
            (folder / name).touch()
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(newer)
    assert loading.model_folder(model.name).name == pinned


def test_pickled_weights_are_never_loaded(tiny, tmp_path):
    torch.save(tiny().state_dict(), tmp_path / "pytorch_model.bin")
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(SentailError, match="no safetensors weights"):
        Transformer(str(tmp_path)).probabilities(TEXTS, HYPOTHESES)


def test_a_models_own_code_is_never_run(tiny, tmp_path):
    tiny()
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(SentailError, match="custom code"):
        Transformer(str(tmp_path)).probabilities(TEXTS, HYPOTHESES)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "tokenizer.json"])
@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_text("{")])
def test_a_damaged_folder_is_a_one_line_error(tiny, tmp_path, name, damage):
    tiny()
    damage(tmp_path / name)
    with pytest.raises(SentailError, match=r"\A.*(has no|Cannot load).*\Z"):
        Transformer(str(tmp_path)).probabilities(TEXTS, HYPOTHESES)


def test_a_model_with_no_classifier_is_refused(tiny, tmp_path):
    tiny().deberta.save_pretrained(tmp_path)
    with pytest.raises(SentailError, match="weights lack classifier"):
        Transformer(str(tmp_path)).probabilities(TEXTS, HYPOTHESES)


def test_a_mistyped_folder_is_named(tmp_path):
    with pytest.raises(SentailError, match=r"absent' is neither a folder nor a model"):
        Transformer(str(tmp_path / "absent")).fits(TEXTS, HYPOTHESES)


ASK = """
import sys
from sentail.entailment.neural.transformer import Transformer
from sentail.errors import SentailError
model = Transformer({name!r})
assert not {{"torch", "transformers"}} & set(sys.modules)
{before}
try:
    print(model.probabilities(["A dog barks."], ["An animal makes a noise."]).argmax())
except SentailError as error:
    print(error)
{after}
"""


def ask(before="", after="", **environment):
    return python(ASK.format(name=SMALL, before=before, after=after), **environment)


@pytest.fixture
def port():
    """A loopback socket that refuses connections, until it is told to listen."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound


def endpoint(port):
    return {"HF_ENDPOINT": f"http://127.0.0.1:{port.getsockname()[1]}", "no_proxy": "127.0.0.1"}


def test_without_the_extra_the_error_gives_the_command():
    assert 'pip install "sentail[neural]"' in ask(before="sys.modules['torch'] = None")


@pytest.mark.parametrize("silent", [False, True], ids=["refused", "silent"])
def test_no_network_and_no_cache_points_to_a_local_folder(port, tmp_path, silent):
    if silent:
        port.listen()
    said = ask(
        HF_HOME=str(tmp_path),
        HF_HUB_CACHE=str(tmp_path),
        HF_HUB_ETAG_TIMEOUT="1500000000",
        **endpoint(port),
    )
    assert "could not be downloaded" in said
    assert "--model FOLDER" in said
    assert said.count("\n") == 1


@pytest.mark.usefixtures("tokenizer")
def test_a_cached_model_needs_no_network_says_nothing_and_leaves_settings_alone(port):
    before = """
import logging, huggingface_hub, torch, transformers
def settings():
    return (
        torch.get_num_threads(), torch.is_grad_enabled(), torch.get_default_dtype(),
        torch.get_rng_state().tolist(), transformers.logging.get_verbosity(),
        transformers.logging.is_progress_bar_enabled(), transformers.logging.set_tqdm_hook(None),
        logging.getLogger("huggingface_hub").level,
        huggingface_hub.utils.are_progress_bars_disabled(),
    )
at_first = settings()
"""
    assert ask(before, "assert settings() == at_first", **endpoint(port)) == "0\n"
