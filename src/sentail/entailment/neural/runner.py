"""One loaded model: its tokenizer and labels, and batches of like length through its weights."""

import re
import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentail.entailment.neural.models import default_models
from sentail.errors import SentailError
from sentail.languages import COMMON

VERDICTS = ("entailment", "neutral", "contradiction")

_CPU_BATCH_TOKENS = 1024
_GPU_BATCH_TOKENS = 8192
_USUAL_WINDOW = 512
# What models call each verdict, in lower case and with letters only.
_LABELS = {
    "entailment": "entailment|entailed|entails?",
    "neutral": "neutral|(not|non|no)entail(ment|ed|s)?",
    "contradiction": "contradiction|contradictory|contradicts?",
}

# One pair as the model takes it: its token ids, attention mask and so on.
Encoded = dict[str, list[int]]


class Runner:
    """A model's tokenizer and labels, and its weights from the time that a pair needs them."""

    def __init__(self, folder: Path, exact: bool, name: str) -> None:
        from sentail.entailment.neural.loading import read_config, read_fingerprint, read_tokenizer

        config = read_config(folder)
        self._folder = folder
        self._exact = exact
        self._columns = _verdict_columns(config.id2label, name)
        self._tokenizer = read_tokenizer(folder)
        self._lock = threading.RLock()
        self._network: tuple[Callable[[list[Encoded]], Any], int] | None = None
        self.fingerprint = read_fingerprint(folder, len(self._columns))
        self.window = _window(config, self._tokenizer.model_max_length)

    def encode(self, texts: list[str], hypotheses: list[str]) -> list[Encoded]:
        try:
            with self._lock:  # A call rewrites the tokenizer's settings.
                fields = self._tokenizer(texts, hypotheses, truncation=False, verbose=False)
        except (TypeError, ValueError) as error:
            raise SentailError(
                "Every text and hypothesis must be a string of valid Unicode."
            ) from error
        return [dict(zip(fields, pair, strict=True)) for pair in zip(*fields.values(), strict=True)]

    def run(self, pairs: list[Encoded]) -> list[NDArray[np.float32]]:
        """For each pair, the probability of each of `VERDICTS`, and then the model's last state."""
        import torch

        with self._lock:
            network, budget = self._network = self._network or self._load_weights()
        found: dict[int, NDArray[np.float32]] = {}
        with torch.inference_mode():
            for rows in _batches([len(pair["input_ids"]) for pair in pairs], budget):
                logits, states = network([pairs[row] for row in rows])
                probabilities = np.zeros((len(rows), len(VERDICTS)), np.float32)
                probabilities[:, self._columns] = logits.softmax(-1).cpu().numpy()
                found.update(zip(rows, np.hstack([probabilities, states.cpu()]), strict=True))
        return [found[row] for row in range(len(pairs))]

    def _load_weights(self) -> tuple[Callable[[list[Encoded]], Any], int]:
        """The quickest function from pairs to logits and states, and its tokens at a time."""
        from sentail.entailment.neural import int8
        from sentail.entailment.neural.deberta import Deberta, is_standard_deberta
        from sentail.entailment.neural.loading import read_network

        network = read_network(self._folder)
        on_cpu = network.device.type == "cpu"
        if on_cpu and is_standard_deberta(network):
            deberta = Deberta(network, self.window)
            # No other model was measured to keep its verdicts.
            is_default = any(model.fingerprint == self.fingerprint for model in default_models())
            if is_default and not self._exact and int8.kernel_works():
                sample = self.encode(
                    *map(list, zip(*COMMON.settings["neural_sample"], strict=True))
                )
                int8.quantise(network.deberta.encoder, partial(deberta, sample))
            return deberta, _CPU_BATCH_TOKENS
        budget = _CPU_BATCH_TOKENS if on_cpu else _GPU_BATCH_TOKENS
        return partial(_run_padded, network, self._tokenizer), budget


def _run_padded(network: Any, tokenizer: Any, pairs: list[Encoded]) -> Any:
    batch = tokenizer.pad(pairs, padding_side="right", return_tensors="pt", verbose=False)
    output = network(**batch.to(network.device), output_hidden_states=True)
    # An encoder sums a pair up in its first token. A model with a decoder gives no state.
    layers = output.get("hidden_states")
    return output.logits, layers[-1][:, 0] if layers else output.logits[:, :0]


def _batches(lengths: list[int], budget: int) -> Iterator[list[int]]:
    """Rows of like length, longest first, as many at a time as fill `budget` tokens when padded."""
    rows = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    while rows:
        size = max(1, budget // lengths[rows[0]])
        yield rows[:size]
        del rows[:size]


def _verdict_columns(labels: dict[int, str], name: str) -> list[int]:
    """The place in `VERDICTS` of each of the model's outputs."""
    names = [labels[output] for output in sorted(labels)]
    columns = [
        VERDICTS.index(verdict)
        for label in names
        for verdict, pattern in _LABELS.items()
        if re.fullmatch(pattern, re.sub("[^a-z]", "", label.lower()))
    ]
    if not 2 <= len(set(columns)) == len(names) or VERDICTS.index("entailment") not in columns:
        raise SentailError(
            f"The labels of {name!r} are {names[:5]}, not those of an entailment model. Choose "
            f"one whose config.json has {', '.join(VERDICTS)} in id2label, or entailment and "
            "not_entailment."
        )
    return columns


def _window(config: Any, tokenizer_limit: int) -> int:
    positions: int = getattr(config, "max_position_embeddings", 0)
    if positions <= 0:
        positions = _USUAL_WINDOW
    # Where the tokenizer states no limit, allow for the two positions that RoBERTa's kin reserve.
    return tokenizer_limit if tokenizer_limit <= positions else positions - 2
